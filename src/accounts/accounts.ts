import { Secret } from 'cdk8s-plus-27';
import { INdbUser } from '../access/api';
import { Entrance } from '../access/entrance';
import { Login } from '../access/login';
import { COLLATIONS } from '../ndb/mysql-option-table';
import { checkMember } from '../ndb/mysql-option-values';
import { Checks, checked, show } from '../spec/checks';
import { INdbDatabase, NdbDatabaseOptions, NdbGrantOptions, NdbUserOptions } from './api';
import { Account, Declarations } from './declarations';
import { READ, READ_WRITE, checkPrivileges, patternOf } from './privileges';

const METRICS_USER = 'ndb_metrics';
const DAY = 24 * 60 * 60;
const USER = /^[A-Za-z0-9]([-\w.]{0,30}[A-Za-z0-9])?$/;
const OWN_USER = /^(root|ndb_(agent|local|hash|metrics)|mysql\..*)$/i;
const OWN_DATABASE = /^(mysql|sys|ndbinfo|information_schema|performance_schema|cdk8s_ndb(_backup)?)$/i;
/** MySQL's own rule, less the characters that NDB, grants or Helm give a meaning to. */
const OBJECT_NAME = /^(?!.*\{\{)[^\p{Cc}\p{Cs}\u{10000}-\u{10ffff}/\\]{1,63}(?<! )$/u;
const OBJECT_REMEDY = 'Use 1 to 63 characters, with no slash, backslash, emoji or "{{", and no space at the end.';
const TWICE = 'is added twice. Keep what the first call returns.';

/** In SQL, unlike in my.cnf, `utf8` is still an alias. */
function checkCharacterSet(check: Checks, options: NdbDatabaseOptions): NdbDatabaseOptions {
  const resolveAlias = (name: string): string => String(name).toLowerCase().replace(/^utf8(?=_|$)/, 'utf8mb3');
  const checkName = (key: keyof NdbDatabaseOptions, names: readonly string[]): string | undefined => (
    check.rule(key, check.text(key, options[key], /^/, 'Use a string.'), (name) => checkMember(resolveAlias(name), names))
  );
  const characterSet = checkName('characterSet', Object.keys(COLLATIONS));
  const collations = characterSet ? COLLATIONS[resolveAlias(characterSet)] : Object.values(COLLATIONS).flat();
  return { characterSet, collation: checkName('collation', collations) };
}

/** Takes users, databases and grants from the app, and checks each as it comes. */
export class Accounts {
  private readonly accountOf = new Map<INdbUser, Account>();

  public constructor(
    private readonly entrance: Entrance,
    private readonly declarations: Declarations,
    private readonly generateSecret: (name: string) => void,
  ) {}

  public addUser(name: string, given?: NdbUserOptions): INdbUser {
    const account = checked(this.title('user', name), (check) => this.checkUser(check, name, given));
    this.add(account);
    const secret = given?.passwordSecret ?? Secret.fromSecretName(this.entrance.scope, `user-${name}`, account.secret);
    const databases = (): string[] => [...new Set(account.grants.flatMap(({ database }) => database ?? []))];
    const user = new Login(this.entrance, name, secret, account.key, databases);
    this.accountOf.set(user, account);
    return user;
  }

  /** Adds the exporter's account. */
  public addMetricsUser(supplied: string | undefined): Account {
    const secret = supplied ?? this.entrance.address.names.userSecret(METRICS_USER);
    const grants = [{ privilege: 'SELECT', database: 'ndbinfo' }];
    return this.add({ user: METRICS_USER, secret, key: 'password', isGenerated: !supplied, oldPasswordSeconds: DAY, grants });
  }

  public addDatabase(name: string, given?: NdbDatabaseOptions): INdbDatabase {
    this.declarations.databases.set(name, checked(this.title('database', name), (check) => {
      const options = check.struct('', given, { characterSet: 1, collation: 1 });
      if (check.text('name', name ?? '', OBJECT_NAME, OBJECT_REMEDY) && patternOf(name).length > 64) {
        check.problems.error('name', `${show(name)} is too long for a grant, where each _ and % counts twice. Shorten it.`);
      }
      if (OWN_DATABASE.test(name)) check.problems.error('name', `${show(name)} is the cluster's own database. Use another name.`);
      if (this.declarations.databases.has(name)) check.problems.error('name', `${show(name)} ${TWICE}`);
      return { name, ...checkCharacterSet(check, options) };
    }));
    return {
      name,
      grantRead: (user) => this.grant(name, user, { privileges: READ }),
      grantReadWrite: (user) => this.grant(name, user, { privileges: READ_WRITE }),
      grant: (user, options) => this.grant(name, user, options),
    };
  }

  private add(account: Account): Account {
    this.declarations.accounts.set(account.user, account);
    if (account.isGenerated) this.generateSecret(account.secret);
    return account;
  }

  private checkUser(check: Checks, user: string, given: NdbUserOptions | undefined): Account {
    const options = check.struct('', given, { passwordSecret: 1, passwordKey: 1, oldPasswordLifetime: 1, globalPrivileges: 1 });
    check.text('name', user ?? '', USER, 'Use up to 32 letters, digits and inner dashes, underscores or dots.');
    const supplied = check.reference('passwordSecret', options.passwordSecret, 'Secret.fromSecretName');
    const secret = supplied ?? this.entrance.address.names.userSecret(String(user));
    const key = check.mapKey('passwordKey', options.passwordKey ?? 'password')!;
    const rival = supplied ? undefined : [...this.declarations.accounts.values()].find((it) => it.isGenerated && it.secret === secret);
    if (OWN_USER.test(user)) {
      check.problems.error('name', `${show(user)} is one of the cluster's own accounts. Use another name.`);
    } else if (this.declarations.accounts.has(user)) {
      check.problems.error('name', `${show(user)} ${TWICE}`);
    } else if (rival) {
      check.problems.error('name', `${show(user)} would share the Secret ${secret} with ${show(rival.user)}. Give one a passwordSecret.`);
    }
    if (options.passwordSecret === undefined && key !== 'password') {
      check.problems.error('passwordKey', `${show(key)} is not the key of a generated Secret. Remove it, or give a passwordSecret.`);
    }
    return {
      user,
      secret,
      key,
      isGenerated: supplied === undefined,
      oldPasswordSeconds: check.seconds('oldPasswordLifetime', options.oldPasswordLifetime, 0) ?? DAY,
      grants: checkPrivileges(check, 'globalPrivileges', options.globalPrivileges, 'the server').map((privilege) => ({ privilege })),
    };
  }

  private grant(database: string, user: INdbUser, given: NdbGrantOptions): void {
    const account = this.accountOf.get(user);
    const grants = checked(this.title('grant on', database), (check) => {
      const options = check.struct('', given, { privileges: 1, tables: 1 });
      if (!account) check.problems.error('user', `${show(user?.name ?? user)} is not from this cluster's addUser. Give what that returns.`);
      if (!options.privileges?.length) check.problems.error('privileges', "none is named. Give some, such as ['SELECT'].");
      if (options.tables?.length === 0) check.problems.error('tables', 'none is named. Name one, or leave it out for the whole database.');
      const privileges = checkPrivileges(check, 'privileges', options.privileges, options.tables ? 'a table' : 'a database');
      const tables = check.list('tables', options.tables)
        .map((table, index) => check.text(`tables[${index}]`, table, OBJECT_NAME, OBJECT_REMEDY));
      return (tables.length > 0 ? tables : [undefined]).flatMap((table) => privileges.map((privilege) => ({ privilege, database, table })));
    });
    grants.forEach((grant) => account!.grants.push(grant));
  }

  private title(kind: string, name: string): string {
    return `Invalid ${kind} ${show(name)} of NdbCluster "${this.entrance.scope.node.path}"`;
  }
}
