import { FIRST_SQL_ID } from '../ndb/topology';
import type { ClusterSpec } from '../spec/cluster-spec';
import type { TlsSpec } from '../spec/tls-spec';

const PAGE_BYTES = 32768;

/** One query of ndbinfo, and the metrics that its rows give. */
interface Query {
  /** What follows FROM. */
  readonly from: string;
  /** The SQL for each label. Rows are grouped by them. */
  readonly labels: Readonly<Record<string, string>>;
  /** By name, less the prefix `ndb_`. A name that ends in `_total` is a counter's. */
  readonly metrics: Readonly<Record<string, readonly [sql: string, help: string]>>;
}

/** Compares bytes: the words in ndbinfo's views have a collation that does not mix with the connection's. */
const is = (column: string, word: string): string => `CAST(${column} AS BINARY) <=> '${word}'`;
const counted = (counter: string): string => `SUM(IF(${is('counter_name', counter)}, val, 0))`;

/** ndbinfo lists only the certificates that NDB's nodes show each other. */
function buildCertificateQuery({ nodes, sql }: TlsSpec): Query {
  const sources = [
    nodes && "SELECT CAST(name AS BINARY) name, STR_TO_DATE(expires, '%d-%b-%Y') day FROM certificates",
    sql && "SELECT CAST('SQL' AS BINARY) name, DATE(STR_TO_DATE(variable_value, '%b %e %T %Y GMT')) day "
      + "FROM performance_schema.global_status WHERE variable_name = 'Ssl_server_not_after'",
  ];
  return {
    from: `(${sources.filter(Boolean).join(' UNION ALL ')}) expiries`,
    labels: { certificate: 'name' },
    metrics: {
      certificate_expiry_timestamp_seconds: ['MIN(UNIX_TIMESTAMP(day))', 'The start of the day on which a certificate in use expires.'],
    },
  };
}

function queriesOf({ names, topology, mysql, tls }: ClusterSpec): Record<string, Query> {
  // Data node ids run from 1 with no gap.
  const pods = topology.groups.flatMap((ids, group) => ids.map((_, ordinal) => names.pod('ndbmtd', ordinal, group)));
  const byNode = { data_node: `COALESCE(ELT(node_id, '${pods.join("', '")}'), node_id)` };
  const lastSqlId = topology.sqlIds.flat().at(-1);
  const sqlNode = `IF(node_id BETWEEN ${FIRST_SQL_ID} AND ${lastSqlId}, (node_id - ${FIRST_SQL_ID}) DIV ${mysql.poolSize}, NULL)`;
  return {
    states: {
      from: `config_nodes LEFT JOIN nodes USING (node_id) WHERE ${is('node_type', 'NDB')}`,
      labels: byNode,
      metrics: { data_node_started: [`MAX(${is('status', 'STARTED')})`, 'Whether the data node serves.'] },
    },
    uptimes: {
      from: 'nodes',
      labels: byNode,
      metrics: { data_node_uptime_seconds: ['MAX(uptime)', 'Time since the data node last started.'] },
    },
    processes: {
      from: 'processes',
      labels: {},
      metrics: {
        management_nodes: [`COUNT(IF(${is('node_type', 'MGM')}, 1, NULL))`, 'Connected management nodes.'],
        sql_nodes: [`COUNT(DISTINCT ${sqlNode})`, 'Connected SQL nodes.'],
        api_clients: [`COUNT(IF(node_id > ${lastSqlId}, 1, NULL))`, 'Free API slots that are in use.'],
      },
    },
    arbitrator: {
      from: 'arbitrator_validity_detail',
      labels: {},
      metrics: {
        arbitrator_connected: [
          `COALESCE(MAX(${is('arb_connected', 'Yes')} AND ${is('arb_state', 'ARBIT_RUN')}), 0)`,
          'Whether the data nodes have an arbitrator.',
        ],
      },
    },
    data_memory: {
      from: `resources WHERE ${is('resource_name', 'DATA_MEMORY')}`,
      labels: byNode,
      metrics: {
        data_memory_used_bytes: [`SUM(used) * ${PAGE_BYTES}`, 'DataMemory that rows and indexes take.'],
        data_memory_size_bytes: [`SUM(max) * ${PAGE_BYTES}`, 'DataMemory.'],
      },
    },
    pools: {
      from: `resources WHERE NOT ${is('resource_name', 'DATA_MEMORY')}`,
      labels: { ...byNode, pool: 'LOWER(resource_name)' },
      metrics: { memory_pool_used_bytes: [`SUM(used) * ${PAGE_BYTES}`, 'Memory in use for transactions, buffers and the like.'] },
    },
    logs: {
      from: 'logspaces',
      labels: { ...byNode, log: 'LOWER(log_type)' },
      metrics: { log_used_ratio: ['MAX(used / total)', 'How full the fullest part of a log is.'] },
    },
    log_buffers: {
      from: 'logbuffers',
      labels: { ...byNode, log: 'LOWER(log_type)' },
      metrics: { log_buffer_used_ratio: ['MAX(used / total)', 'How full the fullest buffer of a log is.'] },
    },
    counters: {
      from: 'counters',
      labels: byNode,
      metrics: {
        transactions_total: [counted('TRANSACTIONS'), 'Transactions begun.'],
        commits_total: [counted('COMMITS'), 'Transactions committed.'],
        aborts_total: [counted('ABORTS'), 'Transactions rolled back.'],
        reads_total: [counted('READS'), 'Reads by key.'],
        writes_total: [counted('WRITES'), 'Inserts, updates and deletes.'],
        range_scans_total: [counted('RANGE_SCANS'), 'Scans of an ordered index.'],
        table_scans_total: [counted('TABLE_SCANS'), 'Scans of a whole table.'],
        overloads_total: [counted('LQHKEY_OVERLOAD'), 'Operations refused because a send buffer was overloaded.'],
      },
    },
    threads: {
      from: 'threadstat',
      labels: { ...byNode, thread: "CONCAT(thr_nm, '-', thr_no)" },
      metrics: { thread_cpu_seconds_total: ['SUM(os_ru_utime + os_ru_stime) / 1e6', 'CPU time of a thread of the data node.'] },
    },
    transporters: {
      from: `transporters WHERE ${is('status', 'CONNECTED')}`,
      labels: { ...byNode, peer: 'remote_node_id' },
      metrics: {
        sent_bytes_total: ['SUM(bytes_sent)', 'Bytes sent to the node with this id.'],
        received_bytes_total: ['SUM(bytes_received)', 'Bytes received from the node with this id.'],
      },
    },
    ...(tls && { certificates: buildCertificateQuery(tls) }),
  };
}

function sqlOf({ from, labels, metrics }: Query): string {
  const keys = Object.entries(labels).map(([name, sql]) => `${sql} AS ${name}`);
  const values = Object.entries(metrics).map(([name, [sql]]) => `${sql} AS ${name}`);
  const grouping = keys.length > 0 ? ` GROUP BY ${Object.keys(labels).join(', ')}` : '';
  return `SELECT ${[...keys, ...values].join(', ')} FROM ${from}${grouping}`;
}

/** The queries and metrics, as sql_exporter's config describes a collector. */
export function collectorOf(cluster: ClusterSpec): { readonly collector_name: string } & Record<string, unknown> {
  const queries = Object.entries(queriesOf(cluster));
  return {
    collector_name: 'ndbinfo',
    queries: queries.map(([name, query]) => ({ query_name: name, query: sqlOf(query), no_prepared_statement: true })),
    metrics: queries.flatMap(([queryName, { labels, metrics }]) => Object.entries(metrics).map(([name, [, help]]) => ({
      metric_name: `ndb_${name}`,
      type: name.endsWith('_total') ? 'counter' : 'gauge',
      help,
      key_labels: Object.keys(labels),
      values: [name],
      query_ref: queryName,
    }))),
  };
}
