import { posix } from 'path';
import { isTimeZone } from '../time-zone';
import { DATA_DIRECTORY } from './config-ini';
import { COLLATIONS, MYSQL_OPTIONS } from './mysql-option-table';
import { parseBoolean, parseInteger } from './mysql-option-values';
import { MysqlOptions, optionValue, parseOptionName } from './mysql-options';

/** What the pod of a SQL node provides to mysqld. */
export interface MysqldEnvironment {
  /** The user's mounts. */
  readonly mounts: readonly { readonly mountPath: string; readonly readOnly?: boolean }[];
  readonly hasTimeZoneTables: boolean;
  readonly majorVersion: number;
}

const WRITTEN_FILES = /^((log_bin|relay_log)(_index)?|\w+_log_file|log_(isam|tc)|mysqlx_socket|innodb_buffer_pool_filename)$/;
const WRITTEN_DIRECTORIES = /^(((replica|slave)_load_|innodb_)?tmpdir|innodb_\w+_(dir|directory|directories)|secure_file_priv)$/;
const READ_PATHS = /(ssl_(ca|capath|cert|crl|crlpath|key)|_key_path|^(plugin|lc_messages|character_sets)_dir|^ft_stopword_file)$/;
/** What the image has, and mysqld accepts as it is. */
const SPECIAL_PATHS: Readonly<Record<string, RegExp>> = {
  secure_file_priv: /^(null|\/var\/lib\/mysql-files\/?)$/i,
  slow_query_log_file: /^\/dev\/(stdout|stderr)$/,
  general_log_file: /^\/dev\/(stdout|stderr)$/,
};
/** The certificates and keys that mysqld writes to its data directory. */
const GENERATED_FILES = /(ssl_ca=ca|ssl_cert=server-cert|ssl_key=server-key|_(private|public)_key_path=\2_key)\.pem$/;
const NO_KEYRING = 'it needs a keyring component, which the pods do not load';

/** The options that stop a SQL node when they are on, with the reason. */
const MUST_BE_OFF: ReadonlyMap<string, string> = new Map(Object.entries({
  super_read_only: 'a SQL node must write its own accounts and dictionary to join NDB. Use read_only, or grantRead',
  transaction_read_only: 'a SQL node must write its own accounts. Use read_only, or grantRead',
  innodb_read_only: "mysqld must write NDB's tables to its dictionary. Use read_only, or grantRead",
  offline_mode: 'the pod would be ready and reject every application. Use suspended',
  binlog_encryption: NO_KEYRING,
  default_table_encryption: `${NO_KEYRING}. Use dataNode.encryptionSecret`,
  innodb_redo_log_encrypt: NO_KEYRING,
  innodb_undo_log_encrypt: NO_KEYRING,
}));

/** The only values of some options with which a SQL node starts. */
const WORKING_VALUES: ReadonlyMap<string, readonly string[]> = new Map(Object.entries({
  innodb_force_recovery: ['0'],
  innodb_page_size: ['4096', '8192', '16384', '32768', '65536'],
  lower_case_table_names: ['0', '1'],
  ndbinfo: ['ON'],
  thread_handling: ['one-thread-per-connection'],
  upgrade: ['AUTO', 'FORCE', 'MINIMAL'],
}));

/** A value in one spelling: ON or OFF, an enum's member for its index, and an integer with no suffix. */
export function normalizeValue(name: string, text: string): string {
  const { type, values } = MYSQL_OPTIONS[name] ?? {};
  if (type === 'boolean') return parseBoolean(text) ? 'ON' : 'OFF';
  if (type === 'enum') return values!.find((member, index) => member.toLowerCase() === text.toLowerCase() || text === `${index}`) ?? text;
  return type === 'integer' ? String(parseInteger(text) ?? text) : text;
}

function checkPath(name: string, path: string, { mounts }: MysqldEnvironment): string | undefined {
  const [isFile, isRead] = [WRITTEN_FILES.test(name), READ_PATHS.test(name)];
  if (path === '' || SPECIAL_PATHS[name]?.test(path)) return undefined;
  // A name with no directory is in the data directory.
  if (isFile ? !path.includes('/') : GENERATED_FILES.test(`${name}=${path}`)) return undefined;
  const directory = posix.resolve('/var/lib/ndb/mysql', isFile ? posix.dirname(path) : path);
  if (isRead && directory.startsWith('/usr/')) return undefined;
  if (!isRead && path.startsWith('/') && ['/tmp', ...isFile ? [DATA_DIRECTORY] : []].includes(directory)) return undefined;
  if (name.startsWith('innodb_') && /^\.\/?$/.test(path)) return undefined;
  const usableMounts = mounts.filter(({ readOnly }) => isRead || !readOnly);
  if (usableMounts.some(({ mountPath }) => `${directory}/`.startsWith(posix.join(mountPath, '/')))) return undefined;
  const alternative = isFile ? ', or give a file name with no directory' : name.startsWith('ssl_') ? ', or use tls.sqlSecret' : '';
  return `the pod has no ${isRead ? 'file' : 'writable directory'} ${directory}. Mount a volume there${alternative}`;
}

/** Why an option that mysqld would parse cannot work in the pod. `text` is its effective value. */
export function checkInPod(name: string, text: string, environment: MysqldEnvironment): string | undefined {
  const value = normalizeValue(name, text);
  if (value === 'ON' && MUST_BE_OFF.has(name)) return MUST_BE_OFF.get(name);
  if (WORKING_VALUES.get(name)?.includes(value) === false) return `a SQL node starts only with ${WORKING_VALUES.get(name)!.join(', ')}`;
  if ([WRITTEN_FILES, WRITTEN_DIRECTORIES, READ_PATHS].some((pattern) => pattern.test(name))) {
    return text.split(name === 'tmpdir' ? ':' : ';').map((path) => checkPath(name, path, environment)).find(Boolean);
  }
  if (name === 'default_time_zone' && !/^([-+\d]|system$)/i.test(text)) {
    if (!isTimeZone(text, { ignoreCase: true })) return 'it is not a time zone. Use a name such as Europe/Stockholm, or +01:00';
    if (!environment.hasTimeZoneTables) return 'a named zone needs timeZoneTables. Use an offset such as +01:00';
  }
  const isNativePassword = name === 'authentication_policy' && text.includes('mysql_native_password');
  return isNativePassword && environment.majorVersion >= 9 ? 'MySQL 9 has no mysql_native_password. Use caching_sha2_password' : undefined;
}

/** Whether the options turn on the binary log, which is off by default. */
export function hasBinaryLog(options: MysqlOptions): boolean {
  const logBin = optionValue(options, 'log_bin');
  return logBin === undefined ? parseBoolean(optionValue(options, 'ndb_log_bin') ?? 'OFF')! : logBin !== 'OFF';
}

export interface Conflict {
  readonly name: string;
  readonly level: 'error' | 'warn';
  readonly message: string;
}

/** The rules that span several options. Each conflict names an option that is set. */
export function findConflicts(options: MysqlOptions): Conflict[] {
  const get = (name: string, defaultValue: string = ''): string => normalizeValue(name, optionValue(options, name) ?? defaultValue);
  const [characterSet, collation] = [get('character_set_server', 'utf8mb4').toLowerCase(), get('collation_server').toLowerCase()];
  const rules: [name: string, level: Conflict['level'], message: string | false][] = [
    ['collation_server', 'error', collation !== '' && !COLLATIONS[characterSet].includes(collation)
      && `it is not a collation of ${characterSet}. Set character_set_server to match.`],
    ['gtid_mode', 'error', get('gtid_mode') === 'ON' && !parseBoolean(get('enforce_gtid_consistency'))
      && 'it needs enforce_gtid_consistency=ON.'],
    ['ndb_log_bin', 'error', get('ndb_log_bin') === 'ON' && !hasBinaryLog(options) && 'the binary log is turned off. Remove skip_log_bin.'],
    ['log_bin', 'warn', hasBinaryLog(options) && optionValue(options, 'ndb_log_bin') === undefined
      && 'the binary log will hold no rows of NDB tables. Set ndb_log_bin to ON, or to OFF if that is intended.'],
  ];
  for (const { base, setting, prefix } of Object.keys(options).map(parseOptionName)) {
    const alias = base.replace('slave', 'replica').replace('master', 'source');
    const exceedsMaximum = prefix === 'maximum' && get(base) !== '' && Number(get(base)) > Number(parseInteger(get(`maximum_${base}`)));
    rules.push(
      [setting, 'error', alias !== base && optionValue(options, alias) !== undefined && `${alias} sets the same option. Keep only that.`],
      [base, 'error', exceedsMaximum && `mysqld would lower it to maximum_${base}. Raise that, or lower this.`],
    );
  }
  return rules.flatMap(([name, level, message]) => (message ? [{ name, level, message }] : []));
}
