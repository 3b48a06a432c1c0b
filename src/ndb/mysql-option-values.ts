import { closest } from './suggest';

/** What mysqld reports about one of its options. */
export interface OptionDefinition {
  /** A `switch` takes no value, a `set` takes several members, and `flags` takes `name=on` pairs. */
  readonly type: 'boolean' | 'switch' | 'integer' | 'float' | 'enum' | 'set' | 'flags' | 'text';
  readonly min?: bigint | number;
  readonly max?: bigint | number;
  /** The members of an enum, in index order, or those of a set or of flags. */
  readonly values?: readonly string[];
  /** Whether mysqld accepts the name with no value. */
  readonly optionalValue?: boolean;
  /** Whether the prefix `maximum_` can limit the value of a session. */
  readonly hasMaximum?: boolean;
  /** Whether `SET GLOBAL` changes it on a running server. */
  readonly dynamic?: boolean;
}

const SUFFIXES = 'KMGTPE';

/** An integer as mysqld parses it. mysqld ignores what follows the suffix, so `4GB` and `4GiB` are 4 GiB. */
export function parseInteger(text: string): bigint | undefined {
  const [, digits, suffix] = /^([-+]?\d{1,30})(?:([KMGTPE])i?B?)?$/i.exec(text) ?? [];
  return digits === undefined ? undefined : BigInt(digits) * 1024n ** BigInt(suffix ? SUFFIXES.indexOf(suffix.toUpperCase()) + 1 : 0);
}

/** Undefined for any other text, such as `yes`, which mysqld would read as OFF. */
export function parseBoolean(text: string): boolean | undefined {
  return /^(on|true|1)$/i.test(text) || (/^(off|false|0)$/i.test(text) ? false : undefined);
}

/** The remedy if `text` is not one of `members`, which mysqld matches in any letter case. */
export function checkMember(text: string, members: readonly string[]): string | undefined {
  if (members.some((member) => member.toLowerCase() === text.toLowerCase())) return undefined;
  const match = closest(text, members);
  const listing = members.length > 30 ? 'Look it up in the MySQL manual.' : `Use one of: ${members.join(', ')}.`;
  return `${JSON.stringify(text)} is not one of its values. ${match ? `Did you mean ${match}?` : listing}`;
}

/** The first remedy for the items of a comma-separated list, which may be empty. */
export function checkItems(text: string, checkItem: (item: string) => string | undefined, separator: string = ','): string | undefined {
  return text === '' ? undefined : text.split(separator).map(checkItem).find(Boolean);
}

function checkRange(value: bigint | number | undefined, { min, max }: OptionDefinition, syntax: string): string | undefined {
  return value !== undefined && value >= min! && value <= max! ? undefined : `Use ${syntax} from ${min} to ${max}.`;
}

function checkFlags(text: string, flags: readonly string[]): string | undefined {
  const names = text.toLowerCase().split(',').map((item) => item.split('=')[0]);
  if (new Set(names).size < names.length) return 'Give each flag once.';
  return checkItems(text, (item) => {
    const [, name] = /^([^=]*)=(on|off|default)$/i.exec(item) ?? [];
    if (name !== undefined) return checkMember(name, flags);
    return /^default$/i.test(item) ? undefined : `Use pairs such as ${flags[0]}=on, separated by commas.`;
  });
}

/** The remedy if mysqld would reject `text`, or would replace it with another value. */
export function checkTypedValue(definition: OptionDefinition, text: string): string | undefined {
  const { type, values = [] } = definition;
  switch (type) {
    case 'switch': return 'It takes no value: give the name alone.';
    case 'boolean': return parseBoolean(text) === undefined ? 'Use ON or OFF.' : undefined;
    case 'integer': return checkRange(parseInteger(text), definition, 'an integer, with or without a suffix such as K, M or G,');
    case 'float': return checkRange(/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text) ? Number(text) : undefined, definition, 'a number');
    case 'enum': return /^\d+$/.test(text) && Number(text) < values.length ? undefined : checkMember(text, values);
    case 'set': return text === '0' ? undefined : checkItems(text, (item) => checkMember(item, values));
    case 'flags': return checkFlags(text, values);
    case 'text': return undefined;
  }
}
