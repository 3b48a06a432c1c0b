import { PARAMETERS } from './parameter-table';

/** A `[... default]` section of config.ini: data nodes, management nodes, API slots or the links between them. */
export type Section = 'ndbd' | 'mgmd' | 'api' | 'tcp';

/** Checked parameters: names in NDB's spelling and in order, values ready for config.ini. */
export type Settings = Readonly<Record<string, string>>;

/** What NDB says about one of its parameters. */
export interface Definition {
  readonly type: 'number' | 'boolean' | 'text';
  readonly min?: number;
  readonly max?: number;
  readonly allowed?: readonly string[];
  readonly default?: number | boolean | string;
  readonly deprecated?: boolean;
}

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

/** NDB's size suffixes, largest first. */
export const UNITS: Readonly<Record<string, number>> = { G: GIB, M: MIB, K: KIB };

/** The value of a number as config.ini writes it, such as `4096` or `512M`. */
export function parseNumber(text: string): number {
  return parseInt(text, 10) * (UNITS[text.slice(-1).toUpperCase()] ?? 1);
}

/** A number as config.ini writes it, with the largest suffix that keeps it exact. */
export function formatSize(value: number): string {
  const unit = Object.keys(UNITS).find((suffix) => value > 0 && value % UNITS[suffix] === 0);
  return unit ? `${value / UNITS[unit]}${unit}` : String(value);
}

/** The value in effect: the one that is set, else NDB's default, else 0. Booleans are 0 and 1. */
export function numberOf(section: Section, settings: Settings, name: string): number {
  const definition: Definition | undefined = PARAMETERS[section][name];
  if (definition === undefined || definition.type === 'text') {
    throw new Error(`${name} is not a numeric parameter of the ${section} section`);
  }
  const text: string | undefined = settings[name];
  if (text === undefined) {
    return Number(definition.default ?? 0);
  }
  return definition.type === 'boolean' ? Number(text === 'true' || text === '1') : parseNumber(text);
}

export function sortSettings(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1)));
}
