import fc from 'fast-check';
import { longestGap } from '../../src/spec/schedule';

const [HOUR, DAY] = [3600, 86_400];

test.each([
  ['* * * * *', 60],
  ['*/25 * * * *', 25 * 60],
  ['0 0 * * *', DAY],
  ['0 9-17/4 * * *', 16 * HOUR],
  ['30 2 * * MON-fri', 3 * DAY],
  ['0 0 31 * *', 61 * DAY],
  ['0 0 29 feb ?', 1461 * DAY],
  ['0 0 1 * 0', 7 * DAY],
  ['0 20/2 * * *', 22 * HOUR],
])('the longest gap of %s is %d s', (expression, seconds) => {
  expect(longestGap(expression)).toBe(seconds);
});

test.each([
  '', '* * * *', '* * * * * *', '60 * * * *', '*/0 * * * *', '5-1 * * * *', 'x * * * *', '0 0 0 * *', '0 0 * * 7',
  '0 0 30 2 *', '1, * * * *',
])('%j has none', (expression) => expect(longestGap(expression)).toBeUndefined());

test('a weekly schedule has the gap that stepping through the minutes finds', async () => {
  const some = (max: number) => fc.uniqueArray(fc.integer({ min: 0, max }), { minLength: 1, maxLength: 4 });
  await fc.assert(fc.property(some(59), some(23), some(6), (minutes, hours, weekdays) => {
    let [last, longest] = [NaN, 0];
    for (let minute = 0; minute < 15 * 1440; minute++) {
      const [hour, weekday] = [Math.floor(minute / 60) % 24, Math.floor(minute / 1440) % 7];
      if (!minutes.includes(minute % 60) || !hours.includes(hour) || !weekdays.includes(weekday)) continue;
      [last, longest] = [minute, Math.max(longest, minute - last || 0)];
    }
    expect(longestGap(`${minutes} ${hours} * * ${weekdays}`)).toBe(longest * 60);
  }), { seed: 6, numRuns: 40 });
});
