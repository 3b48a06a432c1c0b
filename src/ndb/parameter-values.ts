import { bytesOfSize } from '../quantity';
import { parseDiskObjects } from './disk-data';
import { Definition, formatSize, GIB, KIB, UNITS } from './settings';
import { parseCpuList, parseThreadConfig } from './thread-config';

/** A value as config.ini takes it, or why there is none. */
export type Conversion = { readonly text: string } | { readonly refusal: string };

/** NDB reads 1,023 characters at a time, and takes what is left for a line of its own. */
const MAX_LINE = 1000;

const TIME_PARAMETER = /Time|Interval|Delay|Frequency|Latency|Spintime/;
const TRUE = /^(true|yes|y|on|1)$/i;
const FALSE = /^(false|no|n|off|0)$/i;

/** Text parameters whose values NDB's table does not list. A misspelt one would be ignored. */
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  InitFragmentLogFiles: ['sparse', 'full'],
  SpinMethod: ['StaticSpinning', 'CostBasedSpinning', 'LatencyOptimisedSpinning', 'DatabaseMachineSpinning'],
};

/** Text parameters with a grammar of their own. Each function says what is wrong, if anything. */
const GRAMMARS: Readonly<Record<string, (text: string) => string | undefined>> = {
  HeartbeatThreadPriority: (text) => /^(fifo|rr)(,\d{1,2})?$/.test(text) ? undefined
    : 'Use fifo or rr, with or without a priority, such as "rr,50".',
  InitialLogfileGroup: (text) => parseDiskObjects(text, 'undo_buffer_size') ? undefined
    : 'Use the form "name=lg;undo_buffer_size=64M;undo1.log:256M", with files on the node\'s volume.',
  InitialTablespace: (text) => parseDiskObjects(text, 'extent_size') ? undefined
    : 'Use the form "name=ts;extent_size=1M;data1.dat:1G", with files on the node\'s volume.',
  LockExecuteThreadToCPU: (text) => parseCpuList(text) ? undefined : 'Use CPU numbers up to 65535 and ranges of them, such as "0,2-5".',
  ThreadConfig: (text) => {
    const parsed = parseThreadConfig(text);
    return typeof parsed === 'string' ? parsed : undefined;
  },
};

/** Converts what the user gave for a parameter. With no definition, it only makes sure that the value stays one value. */
export function convertValue(name: string, definition: Definition | undefined, value: unknown): Conversion {
  const plain = toText(definition, value);
  if ('refusal' in plain) {
    return plain;
  }
  const { text } = plain;
  if (name.length + text.length > MAX_LINE) {
    return { refusal: `the value has ${text.length} characters. Shorten it to ${MAX_LINE - name.length}, to fit a line of config.ini.` };
  }
  if (text === '') {
    return { refusal: 'the value is empty. Give one, or leave the parameter out.' };
  }
  const unsafe = /[^ -~]|#|\{\{|\$\{/.exec(text);
  if (unsafe) {
    return { refusal: `${JSON.stringify(text)} holds ${JSON.stringify(unsafe[0])}, which is not safe in config.ini. Remove it.` };
  }
  switch (definition?.type) {
    case 'number': return convertNumber(name, definition, text);
    case 'boolean': return convertBoolean(text);
    case 'text': return convertText(name, definition, text);
    default: return plain;
  }
}

function toText(definition: Definition | undefined, value: unknown): Conversion {
  if (typeof value === 'string') {
    return { text: value.replace(/^ +| +$/g, '') };
  }
  if (typeof value === 'boolean' || (typeof value === 'number' && Number.isFinite(value))) {
    return { text: String(value) };
  }
  const takesSize = definition === undefined || definition.type === 'number';
  const bytes = bytesOfSize(value);
  if (bytes !== undefined && takesSize) {
    return { text: formatSize(bytes) };
  }
  const kinds = takesSize ? 'a string, a number, a Size or a boolean' : 'a string, a number or a boolean';
  return { refusal: `${describe(value)} is not a value for config.ini. Use ${kinds}.` };
}

function describe(value: unknown): string {
  if (Array.isArray(value)) {
    return 'a list';
  }
  if (typeof value === 'object' && value !== null) {
    const type: unknown = value.constructor?.name;
    return typeof type === 'string' && type !== 'Object' ? `an object of class ${type}` : 'an object';
  }
  return typeof value === 'number' || value === null ? String(value) : `a ${typeof value}`;
}

function convertBoolean(text: string): Conversion {
  return TRUE.test(text) || FALSE.test(text)
    ? { text: String(TRUE.test(text)) }
    : { refusal: `"${text}" is not a boolean. Use true or false.` };
}

function convertNumber(name: string, definition: Definition, text: string): Conversion {
  const { min = 0, max = Number.MAX_SAFE_INTEGER } = definition;
  if (max === 1 && (TRUE.test(text) || FALSE.test(text))) {
    return { text: TRUE.test(text) ? '1' : '0' };
  }
  const isTime = TIME_PARAMETER.test(name);
  const limit = (value: number): string => (value >= 64 * KIB && !isTime ? formatSize(value) : String(value));
  const range = `from ${limit(min)} to ${limit(max)}`;

  const match = /^(-?\d+(?:\.\d+)?) ?(?:([KMGT])(i?B?))?$/i.exec(text);
  if (!match || (isTime && match[2])) {
    const units = isTime ? 'with no unit' : 'with or without K, M or G';
    return { refusal: `"${text}" is not a number that NDB reads. Use a whole number ${range}, ${units}.` };
  }
  const [, digits, letter = '', tail = ''] = match;
  const suffix = letter.toUpperCase();
  if (/^0\d/.test(digits)) {
    return { refusal: `NDB would read "${text}" as octal. Use ${Number(digits)}${suffix}.` };
  }
  if (tail.toUpperCase() === 'B') {
    return { refusal: `"${text}" could count in 1000s or in 1024s. Use ${digits}${suffix}, which counts in 1024s.` };
  }
  const value = Number(digits) * (suffix === 'T' ? KIB * GIB : UNITS[suffix] ?? 1);
  if (value < min || value > max) {
    return { refusal: `${text} is out of range. Use a value ${range}.` };
  }
  if (!Number.isInteger(value)) {
    const step = suffix === '' ? 1 : UNITS[suffix === 'G' || suffix === 'T' ? 'M' : 'K'];
    return { refusal: `${text} is not a whole number. Use ${limit(Math.ceil(value / step) * step)}.` };
  }
  const keepsForm = suffix === '' || (suffix !== 'T' && Number.isInteger(Number(digits)));
  return { text: keepsForm ? `${Number(digits)}${suffix}` : formatSize(value) };
}

function convertText(name: string, definition: Definition, text: string): Conversion {
  const choices = definition.allowed ?? CHOICES[name];
  if (choices) {
    const choice = choices.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
    return choice ? { text: choice } : { refusal: `"${text}" is not one of its values. Use one of ${choices.join(', ')}.` };
  }
  const fault = GRAMMARS[name]?.(text);
  return fault ? { refusal: `"${text}" is not valid. ${fault}` } : { text };
}
