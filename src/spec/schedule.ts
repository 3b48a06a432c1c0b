const DAY_MS = 86_400_000;
/** The calendar repeats after 28 years, until 2100. */
const CYCLE = { start: Date.UTC(2024, 0, 1), days: 28 * 366 };
const FIELDS = [
  { min: 0, max: 59, names: '' },
  { min: 0, max: 23, names: '' },
  { min: 1, max: 31, names: '' },
  { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { min: 0, max: 6, names: 'sun mon tue wed thu fri sat' },
];

/** The values that a field picks, in order, as Kubernetes reads it. */
function valuesOf(text: string, { min, max, names }: typeof FIELDS[number]): number[] | undefined {
  const numberOf = (word: string): number => (/^\d+$/.test(word) ? Number(word) : min + names.split(' ').indexOf(word.toLowerCase()));
  const values = new Set<number>();
  for (const part of text.split(',')) {
    const [match, from, to, step] = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(part) ?? [];
    const first = from === undefined ? min : numberOf(from);
    const last = to === undefined ? (from === undefined || step ? max : first) : numberOf(to);
    if (match === undefined || first < min || last > max || first > last || Number(step) === 0) return undefined;
    for (let value = first; value <= last; value += Number(step ?? 1)) values.add(value);
  }
  return [...values].sort((a, b) => a - b);
}

function longestStep(values: readonly number[]): number {
  return values.slice(1).reduce((longest, value, index) => Math.max(longest, value - values[index]), 0);
}

/** The longest time between two starts of a cron schedule, in seconds. Undefined if it is not valid, or never starts. */
export function longestGap(expression: string): number | undefined {
  const texts = expression.trim().split(/\s+/);
  const fields = FIELDS.map((field, index) => valuesOf(texts[index] ?? '', field));
  if (texts.length !== FIELDS.length || fields.includes(undefined)) return undefined;
  const [minutes, hours, dates, months, weekdays] = fields as number[][];
  // With both kinds of day given, either will do.
  const needsBoth = [texts[2], texts[4]].some((text) => /(^|,)[*?](\/0*1)?(,|$)/.test(text));
  const days: number[] = [];
  // Unless dates or months are picked, two weeks show every gap, in a fraction of the time.
  const span = dates.length === 31 && months.length === 12 ? 14 : CYCLE.days;
  for (let day = 0; day < span; day++) {
    const date = new Date(CYCLE.start + day * DAY_MS);
    const [byDate, byWeekday] = [dates.includes(date.getUTCDate()), weekdays.includes(date.getUTCDay())];
    if (months.includes(date.getUTCMonth() + 1) && (needsBoth ? byDate && byWeekday : byDate || byWeekday)) days.push(day);
  }
  if (days.length < 2) return undefined;
  const times = hours.flatMap((hour) => minutes.map((minute) => hour * 60 + minute));
  return 60 * Math.max(longestStep(times), longestStep(days) * 24 * 60 - times[times.length - 1] + times[0]);
}
