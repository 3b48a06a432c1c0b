import { COLLATIONS, LOCALES, MYSQL_OPTIONS, TLS_CIPHERS } from './mysql-option-table';
import { checkItems, checkMember } from './mysql-option-values';

/** Gives the remedy if mysqld would reject or ignore the text. */
type TextCheck = (text: string) => string | undefined;

const LOCAL_ENGINES = ['InnoDB', 'MyISAM', 'MEMORY', 'HEAP', 'CSV', 'ARCHIVE', 'BLACKHOLE', 'MRG_MYISAM', 'MERGE'];
const SESSION_VARIABLES = [
  'time_zone', 'character_set_client', 'character_set_connection', 'character_set_database', 'character_set_results',
  'collation_connection', 'collation_database', 'foreign_key_checks', 'last_insert_id', 'sql_auto_is_null', 'sql_safe_updates',
  'sql_select_limit', 'unique_checks',
];
const LOG_SERVICES = ['log_filter_internal', 'log_filter_dragnet', 'log_sink_internal'];

const oneOf = (members: readonly string[]): TextCheck => (text) => checkMember(text, members);
const listOf = (check: TextCheck, separator?: string): TextCheck => (text) => checkItems(text, check, separator);
const trimmed = (check: TextCheck): TextCheck => (text) => check(text.trim());
const matching = (pattern: RegExp, example: string): TextCheck => (text) => (pattern.test(text) ? undefined : `Use ${example}.`);

function checkCharacterSet(text: string): string | undefined {
  if (/^utf8$/i.test(text)) return 'Use utf8mb4, or utf8mb3 for the encoding that utf8 used to name.';
  return checkMember(text, Object.keys(COLLATIONS));
}

function checkTrackedVariables(text: string): string | undefined {
  const names = text.toLowerCase().split(',').map((name) => name.trim());
  if (new Set(names).size < names.length) return 'Give each variable once.';
  const variables = [...Object.keys(MYSQL_OPTIONS).filter((name) => MYSQL_OPTIONS[name].dynamic), ...SESSION_VARIABLES];
  return text === '*' ? undefined : checkItems(text, trimmed(oneOf(variables)));
}

function checkBooleanSyntax(text: string): string | undefined {
  const isValid = /^.? /.test(text) && /^[ -/:-@[-`{-~]{14}$/.test(text) && new Set(text.slice(0, 10) + text.slice(11)).size === 13;
  return isValid ? undefined : 'Use 14 distinct punctuation characters, in the order of + -><()~*:""&|.';
}

/** A zone name is not checked here: it depends on the time zone tables. */
function checkTimeZoneOffset(text: string): string | undefined {
  return !/^[-+\d]/.test(text) || /^([-+](0?\d|1[0-3]):[0-5]\d|\+14:00)$/.test(text) ? undefined : 'Use an offset from -13:59 to +14:00.';
}

const DATA_FILES = /^(\w[-\w.]*:[1-9]\d*[MG];)*\w[-\w.]*:[1-9]\d*[MG](:autoextend(:max:[1-9]\d*[MG])?)?$/;

const RULES: readonly (readonly [names: string, check: TextCheck])[] = [
  ['character_set_server character_set_filesystem', checkCharacterSet],
  ['collation_server', oneOf(Object.values(COLLATIONS).flat())],
  ['lc_messages lc_time_names', oneOf(LOCALES)],
  ['default_time_zone', checkTimeZoneOffset],
  ['default_storage_engine', oneOf(['ndbcluster', 'ndb', ...LOCAL_ENGINES])],
  ['default_tmp_storage_engine', oneOf(LOCAL_ENGINES)],
  ['disabled_storage_engines', listOf(trimmed(oneOf([...LOCAL_ENGINES, 'FEDERATED'])))],
  ['tls_version admin_tls_version', listOf(oneOf(['TLSv1.2', 'TLSv1.3']))],
  ['ssl_cipher admin_ssl_cipher mysqlx_ssl_cipher', listOf(checkCipher(false), ':')],
  ['tls_ciphersuites admin_tls_ciphersuites', listOf(checkCipher(true), ':')],
  ['enforce_gtid_consistency', oneOf(['OFF', 'ON', 'WARN', 'FALSE', 'TRUE', '0', '1', '2'])],
  ['protocol_compression_algorithms', listOf(oneOf(['zlib', 'zstd', 'uncompressed']))],
  ['session_track_system_variables', checkTrackedVariables],
  ['ft_boolean_syntax', checkBooleanSyntax],
  ['log_error_services', (text) => checkItems(text.replaceAll(',', ';'), trimmed(oneOf(LOG_SERVICES)), ';')],
  ['log_error_suppression_list', listOf(trimmed(matching(/^((MY-)?0*([1-9]\d{0,2}|1\d{4})|ER_\w+)$/, 'error codes such as MY-010914')))],
  ['replica_skip_errors slave_skip_errors', listOf(trimmed(matching(/^(\d+|all|off|ddl_exist_errors)$/i, 'error numbers, or all')))],
  ['replicate_do_table replicate_ignore_table replicate_wild_do_table replicate_wild_ignore_table', matching(/.\../, 'DATABASE.TABLE')],
  ['replicate_rewrite_db', matching(/^[^-\s].*->\s*\S/, 'FROM_DATABASE->TO_DATABASE')],
  ['performance_schema_instrument', matching(/^[^=]+=(on|off|true|false|0|1|counted|enabled|disabled|yes|no)$/i, "'INSTRUMENT=ON'")],
  ['performance_schema_logger performance_schema_meter', matching(/^[^=]+=\w+:\w/, "'NAME=PROPERTY:VALUE'")],
  ['plugin_load plugin_load_add early_plugin_load', listOf(matching(/^(\w+=)?[-\w.]+\.so$/, 'file names such as mysql_clone.so'), ';')],
  ['ndb_index_stat_option', listOf(matching(/^[a-z_]+=\d+\w*$/, 'pairs such as loop_enable=1000ms'))],
  ['ndb_recv_thread_cpu_mask', matching(/^[\da-f]*$/i, 'a hexadecimal mask')],
  ['innodb_data_file_path innodb_temp_data_file_path', matching(DATA_FILES, 'a specification such as ibdata1:12M:autoextend')],
  ['authentication_policy', matching(/^(\*|(\*:)?(caching_sha2|sha256|mysql_native)_password)(,\*?){0,2}$/, '* or caching_sha2_password')],
  ['admin_address', matching(/^(localhost|127\.0\.0\.1)$/, "127.0.0.1: a pod's own address is not known at synthesis")],
  ['mysqlx_bind_address', matching(/^(\*|0\.0\.0\.0|::|localhost|127\.0\.0\.1)$/, "*: a pod's own address is not known at synthesis")],
];

/** Unlike other members, cipher names are case-sensitive. */
function checkCipher(isTls13: boolean): TextCheck {
  const ciphers = TLS_CIPHERS.filter((cipher) => cipher.startsWith('TLS_') === isTls13);
  return (text) => (ciphers.includes(text) ? undefined : `Use some of ${ciphers.join(', ')}, separated by colons.`);
}

/** The text options that have a syntax of their own, which mysqld does not report. */
export const TEXT_CHECKS: ReadonlyMap<string, TextCheck> = new Map(
  RULES.flatMap(([names, check]) => names.split(' ').map((name) => [name, check])),
);
