import { Duration } from 'cdk8s';
import { ISecret } from 'cdk8s-plus-27';
import { INdbUser, NdbPasswordOptions } from '../access/api';

/** Describes an account. */
export interface NdbUserOptions extends NdbPasswordOptions {
  /**
   * The Secret with the password, in the cluster's namespace.
   * @default - `NAME-user-USER`, made once inside the cluster
   */
  readonly passwordSecret?: ISecret;
  /**
   * How long the previous password goes on working after the Secret has changed.
   * @default Duration.days(1)
   */
  readonly oldPasswordLifetime?: Duration;
  /**
   * Privileges on the whole server, such as `PROCESS`.
   * @default - none
   */
  readonly globalPrivileges?: string[];
}

/** Describes a database. Both settings count only when it is created. */
export interface NdbDatabaseOptions {
  /**
   * The default character set of its tables.
   * @default - the server's, which is utf8mb4
   */
  readonly characterSet?: string;
  /**
   * The default collation of its tables.
   * @default - the character set's
   */
  readonly collation?: string;
}

/** Named privileges in a database. */
export interface NdbGrantOptions {
  /** Privileges as MySQL names them, such as `SELECT` or `CREATE VIEW`. `ALL` is all that a database or table has. */
  readonly privileges: string[];
  /**
   * The tables that they hold for. These need not exist yet.
   * @default - the whole database
   */
  readonly tables?: string[];
}

/** A database of the cluster. Removing it from the code never drops it. */
export interface INdbDatabase {
  /** The database's name. */
  readonly name: string;
  /** Lets a user read every table and view. */
  grantRead(user: INdbUser): void;
  /** Lets a user read and change rows, call routines, lock tables and make temporary ones, but not change the schema. */
  grantReadWrite(user: INdbUser): void;
  /** Gives a user named privileges, on the database or on some of its tables. */
  grant(user: INdbUser, options: NdbGrantOptions): void;
}
