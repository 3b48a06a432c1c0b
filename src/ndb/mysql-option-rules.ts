import { memoize } from '../memoize';
import { MYSQL_OPTIONS } from './mysql-option-table';

type Rule = readonly [names: readonly string[], text: string];

function table(rules: readonly Rule[]): ReadonlyMap<string, string> {
  return new Map(rules.flatMap(([names, text]) => names.map((name) => [name, text] as const)));
}

function renamed(replacement: string, ...names: string[]): Rule {
  return [names, `Use ${replacement}`];
}

/** The options that the pods depend on, each with the reason and the remedy. `path` is that of the SQL nodes' props. */
export const ownedOptions = memoize((path: string) => table([
  [['ndbcluster'], 'SQL nodes always run the NDB engine. Remove it.'],
  [['ndb_connectstring', 'ndb_mgmd_host'], "SQL nodes are given the addresses of this cluster's management nodes. Remove it."],
  [['ndb_nodeid'], `each SQL node is given its own node id. Remove it; ${path}.maxNodeCount reserves the ids.`],
  [
    ['ndb_cluster_connection_pool', 'ndb_cluster_connection_pool_nodeids'],
    `each connection needs a node id in config.ini. Use ${path}.connectionPoolSize.`,
  ],
  [['ndb_wait_connected', 'ndb_wait_setup'], "the pod's probes decide how long a SQL node waits for NDB. Remove it."],
  [['port'], `the Services and probes must know the port. Use ${path}.port.`],
  [['datadir'], `the data directory is on the pod's volume. Use ${path}.storage.`],
  [['basedir', 'chroot'], 'the image decides where MySQL is installed. Remove it, or set image.'],
  [['socket', 'pid_file'], "the pod's scripts and probes must find this file. Remove it."],
  [['user'], "mysqld runs as the pod's user. Remove it."],
  [['bind_address', 'skip_networking'], "the Services need mysqld to listen on the pod's address. Remove it."],
  [['skip_grant_tables'], 'it would let anyone in without a password. Remove it.'],
  [['init_file'], `the pod runs its own statements at start-up. Use ${path}.nodeScripts.`],
  [['initialize', 'initialize_insecure'], 'the pod initializes an empty data directory by itself. Remove it.'],
  [['daemonize'], 'the container would stop as soon as mysqld left the foreground. Remove it.'],
  [['log_error'], "logs go to the container's output, where kubectl logs shows them. Remove it."],
  [
    ['defaults_file', 'defaults_extra_file', 'defaults_group_suffix', 'no_defaults', 'login_path', 'no_login_paths'],
    `SQL nodes read one option file. Put the options in ${path}.myCnf or ${path}.config.`,
  ],
  [
    [
      'help', 'version', 'print_defaults', 'validate_config', 'tc_heuristic_recover',
      ...Object.keys(MYSQL_OPTIONS).filter((name) => name.startsWith('keyring_migration_')),
    ],
    'mysqld would exit without serving. Remove it.',
  ],
  [['verbose'], 'it applies only to --help. Use log_error_verbosity.'],
  [['ndb_tls_search_path'], 'the pod keeps the node certificate. Use tls.'],
]));

/** Options that older files carry and that stop MySQL 9 from starting, each with the start of a remedy. */
export const REMOVED_OPTIONS: ReadonlyMap<string, string> = table([
  renamed('authentication_policy', 'default_authentication_plugin'),
  renamed('binlog_expire_logs_seconds', 'expire_logs_days'),
  renamed('character_set_server', 'default_character_set'),
  renamed('collation_server', 'default_collation'),
  renamed('default_storage_engine', 'storage_engine', 'default_table_type'),
  renamed('host_cache_size=0', 'host_cache'),
  renamed('innodb_checksum_algorithm', 'innodb_checksums'),
  renamed('innodb_redo_log_capacity', 'innodb_log_file_size', 'innodb_log_files_in_group'),
  renamed('innodb_rollback_segments', 'innodb_undo_logs'),
  renamed('innodb_stats_transient_sample_pages', 'innodb_stats_sample_pages'),
  renamed('key_buffer_size', 'key_buffer'),
  renamed('lc_messages', 'language'),
  renamed('log_error_verbosity', 'log_warnings'),
  renamed('myisam_recover_options', 'myisam_recover'),
  renamed('optimizer_switch=engine_condition_pushdown=on (the default)', 'engine_condition_pushdown'),
  renamed('slow_query_log', 'log_slow_queries'),
  renamed('table_open_cache', 'table_cache'),
  renamed('tls_version', 'ssl'),
  renamed('admin_tls_version', 'admin_ssl'),
  renamed('transaction_isolation', 'tx_isolation'),
  renamed('transaction_read_only', 'tx_read_only'),
  [['mysql_native_password', 'old_passwords', 'secure_auth'], 'Use accounts with caching_sha2_password'],
  [
    [
      'query_cache_limit', 'query_cache_min_res_unit', 'query_cache_size', 'query_cache_type', 'query_cache_wlock_invalidate',
      'ndb_cache_check_time',
    ],
    'There is no query cache now: remove it',
  ],
  [
    ['master_info_file', 'master_info_repository', 'relay_log_info_file', 'relay_log_info_repository'],
    'A replica always keeps its state in tables now: remove it',
  ],
  [
    [
      'avoid_temporal_upgrade', 'binlog_transaction_dependency_tracking', 'character_set_client_handshake', 'date_format',
      'datetime_format', 'ignore_db_dir', 'innodb', 'innodb_additional_mem_pool_size', 'innodb_file_format', 'innodb_file_format_check',
      'innodb_file_format_max', 'innodb_large_prefix', 'innodb_locks_unsafe_for_binlog', 'innodb_support_xa', 'innodb_undo_tablespaces',
      'internal_tmp_disk_storage_engine', 'locking', 'log_bin_use_v1_row_events', 'log_syslog', 'max_tmp_tables',
      'metadata_locks_cache_size', 'myisam_repair_threads', 'old_style_user_limits', 'replica_parallel_type', 'show_compatibility_56',
      'show_old_temporals', 'slave_parallel_type', 'slave_rows_search_algorithms', 'sync_frm', 'temp_pool', 'thread_concurrency',
      'time_format', 'transaction_write_set_extraction',
    ],
    'Remove it',
  ],
]);

/** Options of which a second line adds to the first. */
export const REPEATABLE_OPTIONS: ReadonlySet<string> = new Set([
  'binlog_do_db',
  'binlog_ignore_db',
  'optimizer_switch',
  'optimizer_trace',
  'optimizer_trace_features',
  'performance_schema_instrument',
  'performance_schema_logger',
  'performance_schema_meter',
  'plugin_load_add',
  'replicate_do_db',
  'replicate_do_table',
  'replicate_ignore_db',
  'replicate_ignore_table',
  'replicate_rewrite_db',
  'replicate_wild_do_table',
  'replicate_wild_ignore_table',
]);

/** Options that their name alone turns on, and that reject `ON` or take it for a file name. */
export const BARE_OPTIONS: ReadonlySet<string> = new Set([
  'log_bin', ...Object.keys(MYSQL_OPTIONS).filter((name) => MYSQL_OPTIONS[name].type === 'switch'),
]);

/** The options that an initialized data directory depends on, with their defaults. mysqld exits if one of them changes. */
export const FIXED_AT_INITIALIZATION: Readonly<Record<string, string>> = {
  innodb_data_file_path: 'ibdata1:12M:autoextend',
  innodb_data_home_dir: './',
  innodb_log_group_home_dir: './',
  innodb_page_size: '16384',
  innodb_undo_directory: './',
  lower_case_table_names: '0',
};
