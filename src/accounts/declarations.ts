import { digest } from '../digest';
import { Grant, grantStatements } from './privileges';
import { identifier, literal, unlessExists } from './sql-text';

/** An account, and where its password is. */
export interface Account {
  readonly user: string;
  readonly secret: string;
  readonly key: string;
  readonly isGenerated: boolean;
  readonly oldPasswordSeconds: number;
  readonly grants: Grant[];
}

export interface Database {
  readonly name: string;
  readonly characterSet?: string;
  readonly collation?: string;
}

export interface DeclaredSql {
  readonly files: Readonly<Record<string, string>>;
  readonly stamp: string;
}

/** What users have stored: a later release must read these tables as they are. */
const LEDGER_TABLES = `CREATE DATABASE IF NOT EXISTS cdk8s_ndb;
CREATE TABLE IF NOT EXISTS cdk8s_ndb.accounts (
  user VARBINARY(32) PRIMARY KEY, secret VARBINARY(510) NOT NULL, grants MEDIUMTEXT NOT NULL, lifetime BIGINT NOT NULL,
  salt VARBINARY(32) NOT NULL, fingerprint VARBINARY(64) NOT NULL DEFAULT '', changed_at BIGINT NOT NULL DEFAULT 0,
  hash VARBINARY(400), trimmed_hash VARBINARY(400), old_hash VARBINARY(400)) ENGINE=NDB CHARSET=utf8mb4;
CREATE TABLE IF NOT EXISTS cdk8s_ndb.node_scripts (
  name VARBINARY(253) PRIMARY KEY, checksum VARBINARY(64) NOT NULL, body MEDIUMBLOB NOT NULL,
  worked BOOL NOT NULL DEFAULT 0, error VARBINARY(500) NOT NULL DEFAULT '') ENGINE=NDB;`;

function createDatabase({ name, characterSet, collation }: Database): string {
  const options = `${characterSet ? ` CHARACTER SET ${characterSet}` : ''}${collation ? ` COLLATE ${collation}` : ''}`;
  const rows = `information_schema.schemata WHERE schema_name = ${literal(name)}`;
  return unlessExists(rows, `CREATE DATABASE IF NOT EXISTS ${identifier(name)}${options}`);
}

function writeAccount({ user, secret, key, oldPasswordSeconds, grants }: Account): string {
  const values = [`'${user}'`, `'${secret}/${key}'`, oldPasswordSeconds, literal(JSON.stringify(grantStatements(user, grants)))];
  return `INSERT INTO cdk8s_ndb.accounts (user, secret, lifetime, grants, salt)
  VALUES (${values.join(', ')}, HEX(RANDOM_BYTES(16))) AS given
  ON DUPLICATE KEY UPDATE secret = given.secret, lifetime = given.lifetime, grants = given.grants;`;
}

function writeScript([name, text]: [string, string]): string {
  const row = `name = '${name}' AND checksum != '${digest(text)}'`;
  return `DELETE FROM cdk8s_ndb.node_scripts WHERE ${row};
INSERT IGNORE INTO cdk8s_ndb.node_scripts (name, checksum, body) VALUES ('${name}', '${digest(text)}', ${literal(text)});`;
}

function sorted<T>(map: Map<string, T>): T[] {
  return [...map.keys()].sort().map((key) => map.get(key)!);
}

/** What the code says the database should hold. It grows after the cluster is constructed, so it is read at synthesis. */
export class Declarations {
  public readonly accounts = new Map<string, Account>();
  public readonly databases = new Map<string, Database>();
  private rendered?: { readonly size: number; readonly sql: DeclaredSql };

  public constructor(private readonly nodeScripts: Readonly<Record<string, string>>, private readonly diskData: readonly string[]) {}

  public get sortedAccounts(): Account[] {
    return sorted(this.accounts);
  }

  public get needsLedger(): boolean {
    return this.accounts.size > 0 || Object.keys(this.nodeScripts).length > 0;
  }

  /**
   * The agent's SQL: databases.sql prints the statements that are still to be run, and ledger.sql writes the ledger.
   * Each ends with the stamp, by which a pod knows its own.
   */
  public render(): DeclaredSql {
    // Nothing is ever taken away, so the same size means the same content.
    const size = [...this.accounts.values()].reduce((sum, { grants }) => sum + 1 + grants.length, this.databases.size);
    if (this.rendered?.size !== size) this.rendered = { size, sql: this.write() };
    return this.rendered.sql;
  }

  private write(): DeclaredSql {
    const others = (names: Iterable<string>): string => ['', ...names].sort().map(literal).join(', ');
    const databases = [...sorted(this.databases).map(createDatabase), ...this.diskData];
    const ledger = [
      LEDGER_TABLES,
      'BEGIN;',
      `DELETE FROM cdk8s_ndb.accounts WHERE user NOT IN (${others(this.accounts.keys())});`,
      `DELETE FROM cdk8s_ndb.node_scripts WHERE name NOT IN (${others(Object.keys(this.nodeScripts))});`,
      ...this.sortedAccounts.map(writeAccount),
      ...Object.entries(this.nodeScripts).map(writeScript),
      'COMMIT;',
    ];
    const stamp = digest(databases, ledger);
    const file = (statements: string[]): string => [...statements, `-- ${stamp}\n`].join('\n');
    return { files: { 'databases.sql': file(databases), 'ledger.sql': file(ledger) }, stamp };
  }
}
