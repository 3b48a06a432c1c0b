import { Section } from '../ndb/parameters';
import { Problems } from '../problems';
import { show } from '../spec/checks';

export interface IniEntry {
  readonly line: number;
  readonly name: string;
  readonly value: string;
}

export interface IniSection {
  readonly line: number;
  /** As the header spells it, in lower case and without `default`. */
  readonly name: string;
  /** Absent for the sections that no prop stands for. */
  readonly kind?: Section;
  readonly isDefault: boolean;
  /** By lower-case name. */
  readonly entries: Map<string, IniEntry>;
}

const KINDS = new Map<string, Section | undefined>(Object.entries({
  ...{ ndbd: 'ndbd', db: 'ndbd', ndb_mgmd: 'mgmd', mgm: 'mgmd', mysqld: 'api', api: 'api', tcp: 'tcp' } as const,
  ...{ system: undefined, computer: undefined, shm: undefined, sci: undefined },
}));

/** In any other value, a semicolon after a space starts a comment. */
const SEMICOLON_LISTS = /^(\+\w+|InitialLogfileGroup|InitialTablespace|LogDestination)$/i;

/** The lines of a file from any system. */
export function linesOf(text: string): string[] {
  return text.split(/\r*\n|\r/);
}

/** Whether the text starts as no manifest does, or holds a header that only config.ini has. */
export function looksLikeIni(text: string): boolean {
  const lines = linesOf(text).map(contentOf).filter(Boolean);
  return /^(\[\s*\w|\w+\s*=)/.test(lines[0] ?? '') || lines.some((line) => /^\[\s*(ndbd|ndb_mgmd)(\s+default)?\s*\]$/i.test(line));
}

function contentOf(line: string): string {
  return line.replace(/^\s*;.*|#.*/s, '').trim();
}

function valueOf(name: string, text: string): string {
  return (SEMICOLON_LISTS.test(name) ? text : text.replace(/\s+;.*/s, '')).replace(/^(["'])(.*)\1$/, '$2');
}

function readHeader(content: string, line: number, earlier: readonly IniSection[], problems: Problems): IniSection {
  const [, name = '', suffix] = /^\[\s*(\w+)(\s+default)?\s*\]\s*(;.*)?$/.exec(content.toLowerCase()) ?? [];
  const section = { line, name, kind: KINDS.get(name), isDefault: suffix !== undefined, entries: new Map() };
  const twin = section.kind && section.isDefault && earlier.find(({ kind, isDefault }) => isDefault && kind === section.kind);
  if (!KINDS.has(name)) {
    problems.error(`line ${line}`, `${show(content)} is not a section of config.ini. Use [ndbd], [ndb_mgmd], [mysqld], [api] or [tcp].`);
  } else if (twin) {
    problems.error(`line ${line}`, `line ${twin.line} starts the same default section. Join the two.`);
  }
  return section;
}

/** The sections of a config.ini as people write it, in order. */
export function readConfigIni(text: string, problems: Problems): IniSection[] {
  const sections: IniSection[] = [];
  linesOf(text).map(contentOf).forEach((content, index) => {
    const line = index + 1;
    if (content === '') return;
    if (content.startsWith('[')) return void sections.push(readHeader(content, line, sections, problems));
    const [, name, value] = /^(\+?\w+)\s*[=:]\s*(.*)$/s.exec(content) ?? [];
    const entries = sections.at(-1)?.entries;
    const twin = entries?.get(name?.toLowerCase());
    if (name === undefined) problems.error(`line ${line}`, `${show(content)} is neither a header nor a parameter. Write Name=value.`);
    else if (!entries) problems.error(`line ${line}`, `${name} comes before any section. Put a header such as [ndbd default] above it.`);
    else if (twin) problems.error(`line ${line}`, `${name} is set in line ${twin.line} too. Keep one of them.`);
    else entries.set(name.toLowerCase(), { line, name, value: valueOf(name, value) });
  });
  return sections;
}
