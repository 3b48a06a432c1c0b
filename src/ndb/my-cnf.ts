import { Problems } from '../problems';
import { bytesOfSize } from '../quantity';
import { checkFileText } from '../text-file';
import { readMyCnf, renderMyCnf } from './my-cnf-syntax';
import { OPTION_NAME, checkOption, formatOption } from './mysql-option-checks';
import { BARE_OPTIONS, REPEATABLE_OPTIONS } from './mysql-option-rules';
import { MysqlOption, MysqlOptions, collectOptions, optionValue, parseOptionName } from './mysql-options';
import { MysqldEnvironment, findConflicts } from './mysql-pod-rules';

export { renderMyCnf } from './my-cnf-syntax';
export { type MysqlOptions, optionBytes, optionValue, withDefaults } from './mysql-options';

/** Client-side `kubectl apply` copies the ConfigMap, config.ini included, into an annotation of at most 256 KiB. */
const MAX_BYTES = 128 * 1024;
const DEFAULT_ENVIRONMENT: MysqldEnvironment = { mounts: [], hasTimeZoneTables: true, majorVersion: 9 };

export interface MysqlOptionsInput {
  readonly myCnf?: string;
  readonly config?: Readonly<Record<string, unknown>>;
  readonly environment?: MysqldEnvironment;
}

/** Reports on one option, wherever the user wrote it. */
interface Reporter {
  error(message: string): void;
  warn(message: string): void;
}

interface LocatedOption {
  readonly option: MysqlOption;
  readonly report: Reporter;
}

function createReporter(problems: Problems, path: string, prefix: string = ''): Reporter {
  return { error: (message) => problems.error(path, prefix + message), warn: (message) => problems.warn(path, prefix + message) };
}

/** An option that only repeats what the pods do anyway. */
function isRedundant([name, value]: MysqlOption): boolean {
  const { base } = parseOptionName(name);
  const effective = optionValue({ [name]: value }, base) ?? '';
  return (base === 'ndbcluster' && /^(on|1|true|force)$/i.test(effective)) || (base === 'user' && effective === 'mysql');
}

/**
 * The options that the user gives to the SQL nodes, without those that are reported to `problems` as errors.
 * An option in `config` replaces all that `myCnf` says about the same setting.
 */
export function checkMysqlOptions(input: MysqlOptionsInput, path: string, problems: Problems): MysqlOptions {
  const isValid = ({ option, report }: LocatedOption): boolean => {
    if (isRedundant(option)) return false;
    const error = checkOption(option, path, input.environment ?? DEFAULT_ENVIRONMENT);
    if (error) report.error(error);
    return !error;
  };
  const located = [
    ...mergeRepeated(readText(input.myCnf, path, problems).filter(isValid)),
    ...readMap(input.config, path, problems).filter(isValid),
  ];
  const bySetting = new Map(located.map((it) => [parseOptionName(it.option[0]).setting, it]));
  const options = collectOptions(bySetting.values().map(({ option }) => option).filter((option) => !isEmptyList(option)));

  for (const { name, level, message } of findConflicts(options)) {
    const { option, report } = bySetting.get(name)!;
    report[level](`${formatOption(option)}: ${message}`);
  }
  checkSize(renderMyCnf(options), `${path}.config`, problems);
  return options;
}

function isEmptyList([, value]: MysqlOption): boolean {
  return typeof value === 'object' && value.length === 0;
}

function checkSize(text: string, path: string, problems: Problems): boolean {
  const bytes = Buffer.byteLength(JSON.stringify(text));
  if (bytes > MAX_BYTES) problems.error(path, `the options take ${bytes} bytes, and the limit is ${MAX_BYTES}. Shorten them.`);
  return bytes <= MAX_BYTES;
}

/** The text of a my.cnf, or an empty text if it is too large or was misread. */
export function checkMyCnfText(text: string, path: string, problems: Problems): string {
  return (checkSize(text, path, problems) && checkFileText(text, path, problems)) || '';
}

function readText(input: unknown, path: string, problems: Problems): LocatedOption[] {
  const where = `${path}.myCnf`;
  if (input === undefined) return [];
  if (typeof input !== 'string') {
    problems.error(where, `${describe(input)} is not text. Give the file's contents as a string, or use ${path}.config.`);
    return [];
  }
  return readMyCnf(checkMyCnfText(input, where, problems), where, problems).map(({ line, name, value }) => (
    { option: [name, value], report: createReporter(problems, where, `line ${line}: `) }
  ));
}

/** Joins the lines of each repeatable option into one list. */
function mergeRepeated(lines: readonly LocatedOption[]): LocatedOption[] {
  return [...Map.groupBy(lines, ({ option: [name] }) => parseOptionName(name).setting)].map(([setting, group]) => {
    const { option: [name, value], report } = group.at(-1)!;
    return { option: [name, REPEATABLE_OPTIONS.has(setting) ? group.map(({ option }) => String(option[1])) : value], report };
  });
}

function readMap(config: unknown, path: string, problems: Problems): LocatedOption[] {
  if (config === undefined) return [];
  if (typeof config !== 'object' || config === null || Symbol.iterator in config) {
    problems.error(`${path}.config`, `${describe(config)} is not a plain object. Write { max_connections: 500 }, or use ${path}.myCnf.`);
    return [];
  }
  const options: LocatedOption[] = [];
  const spellings = new Map<string, string>();
  for (const [name, value] of Object.entries(config)) {
    if (value === undefined) continue;
    const report = createReporter(problems, `${path}.config.${OPTION_NAME.test(name) ? name : JSON.stringify(name)}`);
    const { setting } = parseOptionName(name);
    if (spellings.has(setting)) {
      report.error(`${spellings.get(setting)} sets the same option. Keep one of the two.`);
      continue;
    }
    spellings.set(setting, name);
    const option = toOption(name, value, report);
    if (option) options.push({ option, report });
  }
  return options;
}

function toOption(name: string, value: unknown, report: Reporter): MysqlOption | undefined {
  const { base, setting, prefix } = parseOptionName(name);
  if (REPEATABLE_OPTIONS.has(setting)) {
    const items = [value].flat().map((item) => toText(item, report));
    return items.every((item) => item !== undefined) ? [name, items] : undefined;
  }
  if (Array.isArray(value)) {
    report.error(`${name} takes one value, not a list. Give one string, with commas if MySQL expects several items.`);
    return undefined;
  }
  if (typeof value === 'boolean' && prefix !== undefined) return [name, value || '0'];
  if (value === true && BARE_OPTIONS.has(base)) return [name, true];
  if (value === false && base === 'log_bin') return ['skip_log_bin', true];
  // A name with no value is the only way to write these, so an empty list stands for leaving it out.
  if (value === false && BARE_OPTIONS.has(base)) return [name, []];
  const text = toText(value, report);
  return text === undefined ? undefined : [name, text];
}

function toText(value: unknown, report: Reporter): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'ON' : 'OFF';
  const bytes = bytesOfSize(value);
  const number = bytes === undefined ? value : Math.round(bytes);
  if (typeof number !== 'number' || !Number.isFinite(number)) {
    report.error(`${describe(number)} cannot be written to my.cnf. Use a string, a finite number, a boolean or a Size.`);
  } else if (Math.abs(number) > Number.MAX_SAFE_INTEGER) {
    report.error(`${number} is too large for a number to hold exactly. Write it as a string.`);
  } else {
    return String(number);
  }
  return undefined;
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const kind: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof kind === 'string' && kind !== 'Object' ? `an object of class ${kind}` : 'an object';
}
