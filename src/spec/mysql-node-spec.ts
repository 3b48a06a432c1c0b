import { MysqlOptions, checkMysqlOptions, optionBytes, optionValue, withDefaults } from '../ndb/my-cnf';
import { hasBinaryLog } from '../ndb/mysql-pod-rules';
import { GIB, MIB } from '../ndb/settings';
import { mysqldDefaults, mysqldMemory } from '../ndb/sizing';
import { formatBytes } from '../quantity';
import { checkFileText } from '../text-file';
import { Checks, show } from './checks';
import { PodSpec, checkPod } from './pod-spec';
import { NdbMysqlNodeProps, NdbServiceProps } from './props';
import { withRequests } from './resources';
import { RoleContext } from './role-context';
import { checkService } from './service-spec';
import { StorageSpec, checkStorage } from './storage-spec';

/** Client-side `kubectl apply` keeps a copy of an object in an annotation, and those hold 256 KiB. */
const MAX_INLINE_BYTES = 128 * 1024;
const EMPTY_DATA_DIRECTORY = 150 * MIB;

const DEFAULT_OPTIONS: Readonly<Record<string, string | true>> = {
  default_storage_engine: 'ndbcluster',
  // With no host cache, the bare connects of a load balancer cannot get its address blocked.
  host_cache_size: '0',
  loose_mysqlx: 'OFF',
  secure_file_priv: 'NULL',
};
/** Temporary tables need an engine that is not ruled out, and NDB has none. */
const NDB_TABLES_ONLY = { disabled_storage_engines: 'InnoDB,MyISAM,ARCHIVE,CSV', default_tmp_storage_engine: 'MEMORY' };
const DEBUG_OPTIONS = { log_error_verbosity: '3', ndb_extra_logging: '99' };

export interface MysqlNodeSpec {
  readonly nodeCount: number;
  readonly maxNodeCount: number;
  readonly poolSize: number;
  readonly autoscaling?: { readonly targetCpuPercent: number };
  readonly options: MysqlOptions;
  /** Absent when the cluster makes its own. */
  readonly rootPasswordSecret?: string;
  readonly rootHost: string;
  readonly initScripts: Readonly<Record<string, string>>;
  /** By ConfigMap, in alphabetical order. No keys means all. */
  readonly initScriptMaps: readonly { readonly name: string; readonly keys?: string[] }[];
  readonly nodeScripts: Readonly<Record<string, string>>;
  readonly timeZoneTables: boolean;
  readonly drainSeconds: number;
  readonly port: number;
  readonly service: NdbServiceProps;
  readonly storage: StorageSpec;
  readonly pod: PodSpec;
}

export type SqlCounts = Pick<MysqlNodeSpec, 'nodeCount' | 'maxNodeCount' | 'poolSize'>;

function checkInlineScripts(check: Checks, path: string, scripts: Record<string, string> | undefined, remedy: string):
Record<string, string> {
  const entries = check.entries(path, scripts).sort(([a], [b]) => (a < b ? -1 : 1)).filter(([name, sql]) => (
    check.mapKey(path, name) && check.text(`${path}.${name}`, sql, /^/, 'Use the SQL as a string.')
  ));
  const bytes = Buffer.byteLength(JSON.stringify(entries));
  if (bytes > MAX_INLINE_BYTES) {
    check.problems.error(path, `${bytes} bytes are more than the ${MAX_INLINE_BYTES} that fit inline. ${remedy}`);
  }
  return Object.fromEntries(entries.map(([name, sql]) => [name, checkFileText(sql, `${path}.${name}`, check.problems) ?? '']));
}

function checkAutoscaling(check: Checks, props: NdbMysqlNodeProps, counts: SqlCounts): MysqlNodeSpec['autoscaling'] {
  if (props.autoscaling === undefined) return undefined;
  const { targetCpuPercent } = check.struct('mysqlNode.autoscaling', props.autoscaling, { targetCpuPercent: 1 });
  if (counts.maxNodeCount === counts.nodeCount) {
    check.problems.error('mysqlNode.autoscaling', `a maxNodeCount of ${counts.maxNodeCount} leaves no room above nodeCount. Raise it.`);
  }
  return { targetCpuPercent: check.integer('mysqlNode.autoscaling.targetCpuPercent', targetCpuPercent, 1, 10_000) ?? 80 };
}

function checkScriptMaps(check: Checks, props: NdbMysqlNodeProps): MysqlNodeSpec['initScriptMaps'] {
  const maps = new Map<string, string[] | undefined>();
  check.list('mysqlNode.initScriptConfigMaps', props.initScriptConfigMaps).forEach((given, index) => {
    const path = `mysqlNode.initScriptConfigMaps[${index}]`;
    const source = check.struct(path, given, { configMap: 1, keys: 1 });
    const name = check.reference(`${path}.configMap`, source.configMap ?? ({} as never), 'ConfigMap.fromConfigMapName');
    const keys = [...new Set(check.list(`${path}.keys`, source.keys))].filter((key) => check.mapKey(`${path}.keys`, key)).sort();
    if (name === undefined) return;
    if (maps.has(name)) check.problems.error(`${path}.configMap`, `${show(name)} is given twice. List all its keys in one entry.`);
    maps.set(name, keys.length > 0 ? keys : undefined);
  });
  return [...maps.keys()].sort().map((name) => ({ name, keys: maps.get(name) }));
}

export function checkMysqlNode({ check, small, version }: RoleContext, props: NdbMysqlNodeProps, counts: SqlCounts): MysqlNodeSpec {
  const { problems } = check;
  const hostRemedy = 'Use a host pattern such as %, 10.%, 10.0.0.0/8 or localhost.';
  const rootHost = check.text('mysqlNode.rootHost', props.rootHost, /^[-\w.%:/]{1,255}$/, hostRemedy)?.toLowerCase() ?? '%';
  const namesAHost = rootHost !== 'localhost' && !rootHost.includes(':') && /[a-z]/.test(rootHost);
  const pod = checkPod(check, 'mysqlNode.pod', props.pod);
  const timeZoneTables = check.flag('mysqlNode.timeZoneTables', props.timeZoneTables) ?? true;
  const environment = { mounts: pod.volumeMounts ?? [], hasTimeZoneTables: timeZoneTables, majorVersion: version.major };
  const given = checkMysqlOptions({ myCnf: props.myCnf, config: props.config, environment }, 'mysqlNode', problems);
  const defaultsToNdb = /^ndb/i.test(optionValue(given, 'default_storage_engine') ?? 'ndb');
  const options = withDefaults({
    ...DEFAULT_OPTIONS,
    ...mysqldDefaults(small),
    ...(!hasBinaryLog(given) && { skip_log_bin: true }),
    ...(!(check.flag('mysqlNode.allowLocalTables', props.allowLocalTables) ?? !defaultsToNdb) && NDB_TABLES_ONLY),
    ...(!namesAHost && { skip_name_resolve: true }),
    ...(check.flag('mysqlNode.debugLogging', props.debugLogging) && DEBUG_OPTIONS),
  }, given);

  const storage = checkStorage(check, 'mysqlNode.storage', props.storage, { bytes: 5 * GIB });
  const disk = EMPTY_DATA_DIRECTORY + (optionBytes(options, 'innodb_redo_log_capacity') ?? 100 * MIB);
  if (storage.bytes < disk && !storage.ephemeral) {
    const message = `${formatBytes(storage.bytes)} is less than the ${formatBytes(disk)} that mysqld needs. Raise it.`;
    problems.error('mysqlNode.storage.size', message);
  }
  const memory = mysqldMemory({
    bytesOf: (option) => optionBytes(options, option),
    performanceSchema: !/^(off|false|0)$/i.test(optionValue(options, 'performance_schema') ?? 'ON'),
    connectionPoolSize: counts.poolSize,
  });
  return {
    ...counts,
    autoscaling: checkAutoscaling(check, props, counts),
    options,
    rootPasswordSecret: check.reference('mysqlNode.rootPasswordSecret', props.rootPasswordSecret, 'Secret.fromSecretName'),
    rootHost,
    initScripts: checkInlineScripts(check, 'mysqlNode.initScripts', props.initScripts, 'Use initScriptConfigMaps.'),
    nodeScripts: checkInlineScripts(check, 'mysqlNode.nodeScripts', props.nodeScripts, 'Shorten them.'),
    initScriptMaps: checkScriptMaps(check, props),
    timeZoneTables,
    drainSeconds: check.seconds('mysqlNode.drainTimeout', props.drainTimeout, 0) ?? 15,
    port: check.integer('mysqlNode.port', props.port, 1024, 65535) ?? 3306,
    service: checkService(check, 'mysqlNode.service', props.service),
    storage,
    pod: withRequests(pod, 'mysqlNode.pod', { memory, cpu: small ? '100m' : '250m' }, problems),
  };
}
