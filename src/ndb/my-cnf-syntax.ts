import { Problems } from '../problems';
import { MysqlOptions, collectOptions } from './mysql-options';

/** One option as a file spells it. */
export interface OptionLine {
  readonly line: number;
  readonly name: string;
  readonly value: string | true;
}

const SERVER_SECTIONS = ['mysqld', 'server'];
/** mysqld ignores the rest of a header's line. A folded YAML scalar puts a whole file there, or in a leading comment. */
const JOINED_LINES = /^\[[^\]]*\]\s*[^#;\s]|^[#;].* \[(mysqld|server)\] +[-\w]+ ?=/i;
const SPACE = ' \t\r\v\f';
const UNESCAPED = new Map(Object.entries({ 'n': '\n', 't': '\t', 'r': '\r', 'b': '\b', 's': ' ', '"': '"', "'": "'", '\\': '\\' }));
const ESCAPED = new Map([...UNESCAPED].map(([letter, char]) => [char, `\\${letter}`]));

/** The options that a file gives to mysqld, in order. Lines before the first header count as `[mysqld]`. */
export function readMyCnf(text: string, path: string, problems: Problems): OptionLine[] {
  const options: OptionLine[] = [];
  let forServer = true;
  text.split(text.includes('\n') ? '\n' : '\r').map(trim).forEach((content, index) => {
    const line = index + 1;
    if (JOINED_LINES.test(content)) {
      const remedy = 'Put each option on its own line. In YAML, start the text with | and not with >.';
      problems.error(path, `line ${line}: ${JSON.stringify(content.slice(0, 80))} has text after its header. ${remedy}`);
    } else if (content === '' || content.startsWith('#') || content.startsWith(';')) {
      return;
    } else if (content.startsWith('!')) {
      problems.error(path, `line ${line}: ${JSON.stringify(content)} needs a file that the pods do not have. Put its options here.`);
    } else if (!content.startsWith('[')) {
      if (forServer) options.push({ line, ...readOption(content) });
    } else if (!content.includes(']')) {
      problems.error(path, `line ${line}: the header ${JSON.stringify(content)} is not closed. End it with "]".`);
    } else {
      const section = trim(content.slice(1, content.indexOf(']')));
      forServer = SERVER_SECTIONS.includes(section.toLowerCase());
      if (!forServer) {
        problems.warn(path, `line ${line}: [${section}] is left out. Put any option for the SQL nodes under [mysqld].`);
      }
    }
  });
  return options;
}

/** The text of a my.cnf. It does not depend on the order of the keys. */
export function renderMyCnf(options: MysqlOptions): string {
  const lines = Object.entries(collectOptions(Object.entries(options)))
    .flatMap(([name, value]) => (value === true ? [name] : [value].flat().map((item) => `${name}=${quote(item)}`)));
  return ['[mysqld]', ...lines, ''].join('\n');
}

function readOption(content: string): Omit<OptionLine, 'line'> {
  const text = withoutComment(content);
  const equals = text.indexOf('=');
  if (equals < 0) return { name: trim(text), value: true };
  return { name: trim(text.slice(0, equals)), value: unquote(trim(text.slice(equals + 1))) };
}

function withoutComment(text: string): string {
  let open: string | undefined;
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (open === undefined) {
      if (char === '#') return text.slice(0, i);
      if (char === '"' || char === "'") open = char;
    } else if (char === '\\') {
      i++;
    } else if (char === open) {
      open = undefined;
    }
  }
  return text;
}

function unquote(text: string): string {
  const inner = /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text;
  return inner.replace(/\\(.)/gs, (escape, letter: string) => UNESCAPED.get(letter) ?? escape);
}

function quote(value: string): string {
  // MySQL trims Latin-1 spaces, so outside quotes it would cut the last byte off a final "à".
  if (!/[#"'\\]|[^ -~]|^ | $/.test(value)) return value;
  return `"${value.replace(/["\\\n\t\r\b]/g, (char) => ESCAPED.get(char)!)}"`;
}

// String.trim would also take Unicode spaces, which MySQL keeps.
function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.includes(text[start])) start++;
  while (start < end && SPACE.includes(text[end - 1])) end--;
  return text.slice(start, end);
}
