import type { Change } from './changes';
import { DeclaredState, DeclaredUser } from './declared-state';

/** A change inside the database, with a warning if it is harmful or will not do what it seems to. */
export interface DeclaredChange extends Change {
  readonly warning?: string;
}

type Verb = 'added' | 'removed' | 'changed';

function compareMaps(kind: string, before: ReadonlyMap<string, unknown>, after: ReadonlyMap<string, unknown>,
  effects: Partial<Record<Verb, string>> = {}): DeclaredChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().filter((name) => before.get(name) !== after.get(name)).map((name) => {
    const verb = !before.has(name) ? 'added' : after.has(name) ? 'changed' : 'removed';
    return { subject: `${kind} ${name} ${verb}`, ...(effects[verb] && { warning: `The ${kind} ${name} ${effects[verb]}` }) };
  });
}

/** A phrase such as "SELECT, UPDATE on `shop`.*" for each object. */
function formatPrivileges(privileges: Set<string>): string[] {
  const parts = privileges.values().map((privilege) => /^(.*?) ON (.*)$/s.exec(privilege)!);
  return [...Map.groupBy(parts, ([, , object]) => object)]
    .map(([object, group]) => `${group.map(([, name]) => name).join(', ')} on ${object}`);
}

function compareUser(name: string, before: DeclaredUser | undefined, after: DeclaredUser): DeclaredChange[] {
  const [had, has] = [new Set(before?.privileges), new Set(after.privileges)];
  const settings = before && [
    { subject: `password Secret of user ${name}`, from: before.secret, to: after.secret },
    { subject: `oldPasswordLifetime of user ${name}`, from: `${before.oldPasswordSeconds} s`, to: `${after.oldPasswordSeconds} s` },
  ];
  return [
    ...settings?.filter(({ from, to }) => from !== to) ?? [],
    ...formatPrivileges(has.difference(had)).map((phrase) => ({ subject: `user ${name} gains ${phrase}` })),
    ...formatPrivileges(had.difference(has)).map((phrase) => (
      { subject: `user ${name} loses ${phrase}`, warning: `The user ${name} loses privileges, and its sessions are ended.` }
    )),
  ];
}

function compareFileCounts(prop: string, before: number, after: number, fileMebibytes: number): DeclaredChange[] {
  const subject = `dataNode.diskData.${prop}`;
  const [from, to] = [before, after].map((count) => (count ? `${count * fileMebibytes}Mi` : undefined));
  const warning = after < before ? `${subject} cannot shrink: the files that exist stay.` : undefined;
  return before === after ? [] : [{ subject, from, to, warning }];
}

export function compareDeclaredStates(before: DeclaredState, after: DeclaredState): DeclaredChange[] {
  const [oldUsers, newUsers] = [before, after].map(({ users }) => new Map(users.keys().map((name) => [name, true])));
  return [
    ...compareMaps('database', before.databases, after.databases, {
      removed: 'is not dropped: it stays with its tables.',
      changed: 'keeps its character set and collation, which apply only when it is created. Use ALTER DATABASE.',
    }),
    ...compareMaps('user', oldUsers, newUsers, { removed: 'is dropped, and its sessions are ended.' }),
    ...[...after.users].flatMap(([name, user]) => compareUser(name, before.users.get(name), user)),
    ...compareMaps('init script', before.initScripts, after.initScripts, {
      changed: 'does not run again if it has succeeded. Put new statements in a script with a new name.',
    }),
    ...compareMaps('init script ConfigMap', before.initScriptConfigMaps, after.initScriptConfigMaps),
    ...compareMaps('node script', before.nodeScripts, after.nodeScripts, {
      removed: 'leaves its objects on the SQL nodes that have run it, and a new SQL node will lack them.',
    }),
    ...compareFileCounts('size', before.dataFileCount, after.dataFileCount, 1024),
    ...compareFileCounts('undoLogSize', before.undoFileCount, after.undoFileCount, 256),
  ];
}
