import { memoize } from '../memoize';
import { parseInteger } from './mysql-option-values';

/** `true` is a name with no value after it. A list holds the values of an option that may be repeated. */
export type MysqlOptionValue = string | true | readonly string[];

/** Options for mysqld: sorted, spelled with underscores, prefixes kept, and no two of them for the same setting. */
export type MysqlOptions = Readonly<Record<string, MysqlOptionValue>>;

export type MysqlOption = readonly [name: string, value: MysqlOptionValue];

/** An option's name, taken apart. */
export interface OptionName {
  /** The name without its prefixes. */
  readonly base: string;
  /** The same for any two names of which the later overrides the earlier. */
  readonly setting: string;
  readonly loose: boolean;
  /** The prefix next to the base, which is the only one besides `loose` that mysqld obeys. */
  readonly prefix?: string;
}

const ONLY_LOOK_PREFIXED = new Set([
  'enable_secondary_engine_statistics',
  'skip_grant_tables',
  'skip_name_resolve',
  'skip_networking',
  'skip_new',
  'skip_replica_start',
  'skip_show_database',
  'skip_slave_start',
  'skip_stack_trace',
]);

/** Underscores and lower case. What comes before a dot may be a key cache's name, and keeps its case. */
export function canonicalName(name: string): string {
  return name.replace(/-/g, '_').replace(/[^.]*$/, (last) => last.toLowerCase());
}

export const parseOptionName = memoize((name: string): OptionName => {
  let base = canonicalName(name);
  let loose = false;
  let prefix: string | undefined;
  while (!ONLY_LOOK_PREFIXED.has(base)) {
    const match = /^(loose|skip|disable|enable|maximum)_(.+)$/.exec(base);
    if (!match) break;
    base = match[2];
    loose ||= match[1] === 'loose';
    prefix = match[1] === 'loose' ? undefined : match[1];
  }
  return { base, setting: prefix === 'maximum' ? `${base} maximum` : base, loose, prefix };
});

/** Keeps the last option given for each setting. */
export function collectOptions(options: Iterable<MysqlOption>): MysqlOptions {
  const bySetting = new Map<string, MysqlOption>();
  for (const [name, value] of options) {
    bySetting.set(parseOptionName(name).setting, [canonicalName(name), value]);
  }
  // By setting and not by name, so that no prefix can move plugin_load after the plugin_load_add that it would reset.
  const sorted = [...bySetting].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(sorted.map(([, option]) => option));
}

/** `options`, and those of `defaults` whose setting it does not name in any spelling. */
export function withDefaults(defaults: Readonly<Record<string, string | true>>, options: MysqlOptions): MysqlOptions {
  return collectOptions([...Object.entries(defaults), ...Object.entries(options)]);
}

/**
 * The value of the setting `name`, whatever prefix it was given with. A name with no value reads as `ON`,
 * `skip_NAME` as `OFF`, and a repeated option as its last value.
 */
export function optionValue(options: MysqlOptions, name: string): string | undefined {
  const { setting } = parseOptionName(name);
  const found = Object.entries(options).find(([key]) => parseOptionName(key).setting === setting);
  if (!found) return undefined;
  const value = typeof found[1] === 'object' ? found[1].at(-1) : found[1];
  // After a prefix, mysqld takes exactly "0" for a negation and ignores any other value, even OFF.
  switch (parseOptionName(found[0]).prefix) {
    case 'skip':
    case 'disable':
      return value === '0' ? 'ON' : 'OFF';
    case 'enable':
      return value === '0' ? 'OFF' : 'ON';
    default:
      return value === true ? 'ON' : value;
  }
}

/** The setting `name` as a number, with a suffix such as `M` multiplied out. Undefined if it is unset or no whole number. */
export function optionBytes(options: MysqlOptions, name: string): number | undefined {
  const value = parseInteger(optionValue(options, name) ?? '');
  return value === undefined ? undefined : Number(value);
}
