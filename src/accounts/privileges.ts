import { closest } from '../ndb/suggest';
import { Checks, show } from '../spec/checks';
import { identifier } from './sql-text';

export const READ = ['SELECT', 'SHOW VIEW'];
export const READ_WRITE = [...READ, 'INSERT', 'UPDATE', 'DELETE', 'EXECUTE', 'CREATE TEMPORARY TABLES', 'LOCK TABLES'];

const ON_TABLE = [...READ, 'INSERT', 'UPDATE', 'DELETE', 'ALTER', 'CREATE', 'CREATE VIEW', 'DROP', 'INDEX', 'REFERENCES', 'TRIGGER'];
const ON_DATABASE = [...new Set([...ON_TABLE, ...READ_WRITE, 'ALTER ROUTINE', 'CREATE ROUTINE', 'EVENT'])];
const ON_SERVER = [
  ...ON_DATABASE, 'CREATE TABLESPACE', 'PROCESS', 'RELOAD', 'REPLICATION CLIENT', 'REPLICATION SLAVE', 'SHOW DATABASES', 'BACKUP_ADMIN',
  'CONNECTION_ADMIN', 'FLUSH_TABLES', 'SESSION_VARIABLES_ADMIN', 'SHOW_ROUTINE', 'SYSTEM_VARIABLES_ADMIN', 'XA_RECOVER_ADMIN',
];
const KNOWN = { 'a table': ON_TABLE, 'a database': ON_DATABASE, 'the server': ON_SERVER };

/** One privilege on the server, a database or a table. */
export interface Grant {
  readonly privilege: string;
  readonly database?: string;
  readonly table?: string;
}

/** The privileges as MySQL lists them. `ALL` stands for all that the level has. */
export function checkPrivileges(check: Checks, path: string, given: readonly string[] | undefined, level: keyof typeof KNOWN): string[] {
  const known = KNOWN[level];
  return check.list(path, given).flatMap((text, index) => {
    const name = String(text).trim().toUpperCase().replace(/\s+/g, ' ');
    if (/^ALL( PRIVILEGES)?$/.test(name) && level !== 'the server') return known;
    if (known.includes(name)) return [name];
    const meant = closest(name, known);
    const remedy = meant ? `Did you mean ${meant}?` : `Use some of: ${known.join(', ')}.`;
    check.problems.error(`${path}[${index}]`, `${show(text)} cannot be granted on ${level}. ${remedy}`);
    return [];
  });
}

/** In a grant on a whole database, `_` and `%` would match other databases too. */
export function patternOf(database: string): string {
  return database.replace(/[_%]/g, '\\$&');
}

function targetOf({ database, table }: Grant): string {
  if (database === undefined) return '*.*';
  return table === undefined ? `${identifier(patternOf(database))}.*` : `${identifier(database)}.${identifier(table)}`;
}

/** Each privilege as scripts/mysqld-users.sh names it, with the statements that give it. */
export function grantStatements(user: string, grants: readonly Grant[]): [what: string, statements: string][] {
  const account = `'${user}'@'%'`;
  const wanted = new Map(grants.map((grant) => [`${grant.privilege} ON ${targetOf(grant)}`, grant]));
  return [...wanted.keys()].sort().map((what) => {
    const grant = wanted.get(what)!;
    const create = `CREATE ON ${targetOf(grant)}`;
    if (grant.table === undefined || what === create) return [what, `GRANT ${what} TO ${account};`];
    // Only a grant that includes CREATE can name a table that a migration has yet to make.
    return [what, `GRANT CREATE, ${what} TO ${account};${wanted.has(create) ? '' : ` REVOKE ${create} FROM ${account};`}`];
  });
}
