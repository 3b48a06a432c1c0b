import { isPlainMap } from '../plain-data';
import { Problems } from '../problems';
import { releaseNeeded, SECTION_PROPS, whyOwned } from './parameter-policy';
import { PARAMETERS, TABLE_VERSION } from './parameter-table';
import { convertValue } from './parameter-values';
import { Definition, Section, Settings, sortSettings } from './settings';
import { closest } from './suggest';
import { formatVersion, Version } from './version';

export { diskFormat } from './disk-format';
export { checkDataNodeSettings } from './parameter-rules';
export { numberOf } from './settings';
export type { Section, Settings } from './settings';

/** Marks a parameter as newer than the table, so that its name is taken on trust. */
export const NEWER = '+';

const SECTIONS = Object.keys(PARAMETERS) as Section[];

const SPELLINGS = Object.fromEntries(SECTIONS.map((section) => [
  section, new Map(Object.keys(PARAMETERS[section]).map((name) => [name.toLowerCase(), name])),
]));

/** A parameter that the user may set. One that is newer than the table has no definition. */
interface Parameter {
  readonly name: string;
  readonly definition?: Definition;
}

/** Checks one section's parameters, each by itself, and returns those that pass. */
export function checkParameters(
  section: Section, config: Record<string, unknown> | undefined, path: string, version: Version, problems: Problems,
): Settings {
  if (config === undefined) {
    return {};
  }
  if (!isPlainMap(config)) {
    problems.error(path, 'it is not a plain map. Use one from parameter names to values.');
    return {};
  }

  const settings = new Map<string, string>();
  const keys = new Map<string, string>();
  for (const key of Object.keys(config).filter((candidate) => config[candidate] !== undefined).sort()) {
    const where = /^\+?\w+$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
    const parameter = resolve(section, key, version);
    if (typeof parameter === 'string') {
      problems.error(where, parameter);
      continue;
    }
    const { name, definition } = parameter;
    const earlier = keys.get(name.toLowerCase());
    if (earlier !== undefined) {
      problems.error(where, `it is the same parameter as ${earlier}. Keep one of them.`);
      continue;
    }
    keys.set(name.toLowerCase(), key);

    const value = convertValue(name, definition, config[key]);
    if ('refusal' in value) {
      problems.error(where, value.refusal);
      continue;
    }
    if (definition?.deprecated) {
      const remedy = name === 'IndexMemory' ? 'Add its value to DataMemory, which holds the indexes too.' : 'Remove it.';
      problems.warn(where, `NDB has deprecated ${name}. ${remedy}`);
    }
    settings.set(name, value.text);
  }
  return sortSettings(Object.fromEntries(settings));
}

/** Finds the parameter that a key names, or says why there is none. */
function resolve(section: Section, key: string, version: Version): Parameter | string {
  const isNewer = key.startsWith(NEWER);
  const typed = isNewer ? key.slice(NEWER.length) : key;
  const owned = whyOwned(section, typed);
  if (owned) {
    return `the construct decides this parameter: ${owned}`;
  }

  const name = SPELLINGS[section].get(typed.toLowerCase());
  if (name) {
    const needed = releaseNeeded(name, version);
    return needed
      ? `NDB ${formatVersion(version)} does not have this parameter. Remove it, or use NDB ${needed}.`
      : { name, definition: PARAMETERS[section][name] };
  }
  const homes = SECTIONS.filter((other) => SPELLINGS[other].has(typed.toLowerCase()));
  if (homes.length > 0) {
    return `this parameter belongs to another section of config.ini. Move it to ${homes.map((home) => SECTION_PROPS[home]).join(' or ')}.`;
  }
  if (isNewer) {
    return /^[A-Za-z][A-Za-z0-9]*$/.test(typed)
      ? { name: typed }
      : 'this is not a parameter name. Use letters and digits, beginning with a letter.';
  }
  const guess = closest(typed, SPELLINGS[section].values());
  return `NDB has no such parameter.${guess ? ` Did you mean ${guess}?` : ''} `
    + `For one that is newer than NDB ${TABLE_VERSION}, put ${NEWER} before its name.`;
}
