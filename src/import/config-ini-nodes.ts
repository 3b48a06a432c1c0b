import { PARAMETERS } from '../ndb/parameter-table';
import { Section } from '../ndb/parameters';
import { parseNumber } from '../ndb/settings';
import { Version } from '../ndb/version';
import { Problems } from '../problems';
import { IniEntry, IniSection } from './config-ini-syntax';
import { leaveOut, splitProblem } from './draft';
import { Value, importParameter } from './parameters';

/** These exist to tell nodes apart, so no one value can stand for several. */
const PER_NODE = /^(HeartbeatOrder|LocationDomainId)$/;

export function linesText(entries: readonly { readonly line: number }[]): string {
  const lines = [...new Set(entries.map(({ line }) => line))].sort((a, b) => a - b);
  return `line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}`;
}

/** The nodes of one kind, each with the defaults that NDB gives it. With no node, the defaults alone. */
export function nodesOf(sections: readonly IniSection[], kind: Section, problems: Problems):
{ readonly nodes: IniSection[]; readonly holders: IniSection[] } {
  const defaults = sections.find((section) => section.kind === kind && section.isDefault);
  const own = sections.filter((section) => section.kind === kind && !section.isDefault && kind !== 'tcp');
  // NDB gives a default section only to the nodes below it.
  const nodes = own.map((node) => (
    defaults && defaults.line < node.line ? { ...node, entries: new Map([...defaults.entries, ...node.entries]) } : node
  ));
  if (defaults?.entries.size && own.length > 0 && own.every(({ line }) => line < defaults.line)) {
    leaveOut(problems, `line ${defaults.line}`, `[${defaults.name} default]`, 'NDB ignores it below its nodes. Move it above them.');
  }
  return { nodes, holders: nodes.length === 0 && defaults ? [defaults] : nodes };
}

interface Choice {
  readonly name: string;
  readonly value: Value;
  readonly where: string;
}

/** Reports what several lines have in common once. */
function importEntries(kind: Section, entries: readonly IniEntry[], version: Version, problems: Problems): [string, Value][] {
  const reports = { error: new Map<string, IniEntry[]>(), warn: new Map<string, IniEntry[]>() };
  const settings = entries.flatMap((entry) => {
    const scratch = new Problems();
    const setting = importParameter(kind, entries[0].name, entry.value, 'line', version, scratch);
    for (const [level, found] of [['error', scratch.errors], ['warn', scratch.warnings]] as const) {
      found.map(splitProblem).forEach(({ message }) => reports[level].set(message, [...reports[level].get(message) ?? [], entry]));
    }
    return setting ? [setting] : [];
  });
  for (const level of ['error', 'warn'] as const) reports[level].forEach((lines, message) => problems[level](linesText(lines), message));
  return settings;
}

/** One value of each parameter for all the nodes of a kind. `taken` names, in lower case, those that become props of their own. */
export function sharedConfig(kind: Section, nodes: readonly IniSection[], taken: readonly string[], version: Version, problems: Problems):
Choice[] {
  const keys = new Set(nodes.flatMap(({ entries }) => [...entries.keys()]).filter((key) => !taken.includes(key)));
  return [...keys].flatMap((key) => {
    const entries = nodes.flatMap((node) => node.entries.get(key) ?? []);
    const settings = importEntries(kind, entries, version, problems);
    if (settings.length === 0) return [];
    const [[name]] = settings;
    const where = linesText(entries);
    const definition = PARAMETERS[kind][name];
    const amount = (value: Value): Value => (definition?.type === 'number' ? parseNumber(String(value)) : value);
    const values = settings.map(([, value]) => value);
    const all = entries.length < nodes.length ? [...values, definition?.default] : values;
    if (all.every((value) => value !== undefined && amount(value) === amount(values[0]))) return [{ name, value: values[0], where }];
    if (PER_NODE.test(name)) {
      leaveOut(problems, where, name, 'it differs from node to node, and they share one config.');
      return [];
    }
    const value = values.reduce((best, next) => (definition?.type === 'number' && amount(next) > amount(best) ? next : best));
    problems.warn(where, `${name} differs from node to node, and they share one config. All get ${value}.`);
    return [{ name, value, where }];
  });
}
