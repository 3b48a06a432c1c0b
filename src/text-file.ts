import { readFileSync } from 'fs';
import { getSystemErrorMap } from 'util';
import { Problems } from './problems';

export interface TextFile {
  /** What messages call it. */
  readonly name: string;
  readonly text: string;
}

export function describeSource(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** Turns a failure of the file system into one clear line. */
export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { errno, code, path: file = describeSource(path) } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new Error(code === 'ENOENT' ? `${file} does not exist.` : `${file} cannot be read: ${getSystemErrorMap().get(errno)?.[1]}.`);
  }
}

/** Drops a byte order mark, and throws on bytes that are not UTF-8. */
function decodeText(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
}

/** Reads a file, or standard input for `-`. */
export function readText(path: string): TextFile {
  const [name, bytes] = [describeSource(path), reading(path, () => readFileSync(path === '-' ? 0 : path))];
  try {
    return { name, text: decodeText(bytes) };
  } catch {
    throw new Error(`${name} is not valid UTF-8. Save it in that encoding.`);
  }
}

/** The text of a file that the app has read itself, as `readText` would return it. Undefined if the app has misread the file. */
export function checkFileText(text: string, path: string, problems: Problems): string | undefined {
  const index = text.search(/[\0\uFFFD\p{Cs}]/u);
  if (index < 0) return decodeText(Buffer.from(text));
  const codePoint = `U+${text.charCodeAt(index).toString(16).toUpperCase().padStart(4, '0')}`;
  const line = text.slice(0, index).split('\n').length;
  problems.error(path, `line ${line}: ${codePoint} shows that the file is not UTF-8. Save it as UTF-8, or read it in its own encoding.`);
  return undefined;
}
