import type { BackupSpec } from '../spec/backup-spec';
import type { ClusterSpec } from '../spec/cluster-spec';
import type { MetricsSpec } from '../spec/metrics-spec';
import { CLUSTER_LABEL, Series, dataMemoryRatio, select, seriesOf } from './series';

interface Alert {
  readonly severity: 'warning' | 'critical';
  readonly minutes: number;
  /** The texts are no templates, since a Helm chart could not hold them. The labels tell what is meant. */
  readonly summary: string;
  readonly description: string;
  /** Gives nothing for a cluster that the alert does not apply to. */
  readonly expr: (series: Series, cluster: ClusterSpec) => string | false | undefined;
}

const CLUSTER = `namespace, ${CLUSTER_LABEL}`;

/** Drops the labels of the exporter's pod, so that an alert outlasts its replacement. */
const highest = (expr: string, ...labels: string[]): string => `max by (${[CLUSTER, ...labels].join(', ')}) (${expr})`;
const fullness = (series: Series): string => highest(dataMemoryRatio(series), 'data_node');
const ofBackupJob = (metric: string, { names, namespace }: ClusterSpec): string => (
  select(`kube_cronjob_${metric}`, { cronjob: names.workload('backup'), namespace })
);

/** It avoids `kube_cronjob_created`, which kube-prometheus drops. */
function buildOverdueExpression(cluster: ClusterSpec, { overdueSeconds, timeoutSeconds }: BackupSpec): string {
  const getSeries = (metric: string, modifier: string = ''): string => `max by (namespace) (${ofBackupJob(metric, cluster)}${modifier})`;
  // Over a range, so that the last success outlasts a CronJob that was created again.
  const lastSuccess = `max by (namespace) (max_over_time(${ofBackupJob('status_last_successful_time', cluster)}[${overdueSeconds}s]))`;
  const hasExistedLongEnough = getSeries('info', ` offset ${overdueSeconds}s`);
  // For a schedule whose gaps are longer than Prometheus keeps its data.
  const firstRunHasFailed = `time() - ${getSeries('status_last_schedule_time')} > ${timeoutSeconds}`;
  return `(time() - ${lastSuccess} > ${overdueSeconds} or ((${hasExistedLongEnough} or ${firstRunHasFailed}) unless ${lastSuccess}))`
    + ` and ${getSeries('info')}`;
}

const ALERTS: Readonly<Record<string, Alert>> = {
  NdbClusterDown: {
    severity: 'critical',
    minutes: 3,
    summary: 'No SQL node answers with a started data node.',
    description: 'Run "cdk8s-ndb status". If the cluster is ready, the log of the exporter says why it cannot read ndbinfo.',
    expr: (series) => `${highest(series('up'))} unless ${highest(series('ndb_data_node_started'))} == 1`,
  },
  NdbMetricsMissing: {
    severity: 'warning',
    minutes: 10,
    summary: 'Prometheus gets nothing from the exporter, so the other alerts cannot fire.',
    description: 'Check that the pod of the exporter runs, and that Prometheus selects it and can reach it.',
    expr: (series) => `absent(${series('up')})`,
  },
  NdbDataNodeDown: {
    severity: 'warning',
    minutes: 10,
    summary: 'A data node is not started, so its node group lacks a replica.',
    description: 'Run "kubectl describe pod" on the pod that the label data_node names.',
    expr: (series) => `${highest(series('ndb_data_node_started'), 'data_node')} == 0`,
  },
  NdbDataNodeRestarting: {
    severity: 'warning',
    minutes: 0,
    summary: 'A data node has restarted more than three times in an hour.',
    description: 'Unless changes were applied that often, read the log of the pod that the label data_node names.',
    expr: (series) => `resets(${highest(series('ndb_data_node_uptime_seconds'), 'data_node')}[1h:1m]) > 3`,
  },
  NdbManagementNodeDown: {
    severity: 'warning',
    minutes: 10,
    summary: 'A management node is not connected.',
    description: 'Run "cdk8s-ndb status". With no management node, no other node can start.',
    expr: (series, { topology }) => `${highest(series('ndb_management_nodes'))} < ${topology.managementIds.length}`,
  },
  NdbSqlNodeDown: {
    severity: 'warning',
    minutes: 10,
    summary: 'Fewer SQL nodes are connected than mysqlNode.nodeCount.',
    description: 'Run "cdk8s-ndb status".',
    expr: (series, { mysql }) => `${highest(series('ndb_sql_nodes'))} < ${mysql.nodeCount}`,
  },
  NdbNoArbitrator: {
    severity: 'critical',
    minutes: 3,
    summary: 'There is no arbitrator, so losing one data node can stop the cluster.',
    description: 'Bring a management node back before any data node restarts.',
    expr: (series, { redundancyLevel }) => redundancyLevel > 1 && `${highest(series('ndb_arbitrator_connected'))} == 0`,
  },
  NdbDataMemoryHigh: {
    severity: 'warning',
    minutes: 10,
    summary: 'DataMemory is more than 80% full.',
    description: 'Raise DataMemory in dataNode.config, add a node group or delete rows.',
    expr: (series) => `${fullness(series)} > 0.8`,
  },
  NdbDataMemoryFull: {
    severity: 'critical',
    minutes: 1,
    summary: 'DataMemory is more than 90% full. By default, inserts fail at 95%.',
    description: 'Raise DataMemory in dataNode.config, or delete rows.',
    expr: (series) => `${fullness(series)} > 0.9`,
  },
  NdbLogFilling: {
    severity: 'warning',
    minutes: 5,
    summary: 'A redo or undo log is more than 80% full. Writes fail when it is full.',
    description: 'Checkpoints do not keep up with the writes. Use faster volumes or a larger log.',
    expr: (series) => `${highest(series('ndb_log_used_ratio'), 'data_node', 'log')} > 0.8`,
  },
  NdbOverloaded: {
    severity: 'warning',
    minutes: 10,
    summary: 'A data node keeps refusing operations because a send buffer is overloaded.',
    description: 'Look for a slow network or client, or raise SendBufferMemory in tcpConfig.',
    expr: (series) => `${highest(`rate(${series('ndb_overloads_total')}[5m])`, 'data_node')} > 0`,
  },
  NdbCertificateExpiring: {
    severity: 'critical',
    minutes: 10,
    summary: 'A node runs with a certificate that expires within a week.',
    description: 'Renew it, and see that the nodes load it: with an expired certificate, a node or a verifying client cannot connect.',
    expr: (series, { tls }) => tls && `min by (${CLUSTER}) (${series('ndb_certificate_expiry_timestamp_seconds')}) < time() + 7 * 86400`,
  },
  NdbBackupOverdue: {
    severity: 'critical',
    minutes: 5,
    summary: 'No scheduled backup has succeeded in time.',
    description: 'Read the log of the latest backup Job.',
    expr: (_, cluster) => cluster.backup && buildOverdueExpression(cluster, cluster.backup),
  },
  NdbBackupUnwatched: {
    severity: 'warning',
    minutes: 30,
    summary: 'Prometheus knows nothing of the backup CronJob, so an overdue backup would go unnoticed.',
    description: 'Check that the CronJob exists, and that Prometheus scrapes kube-state-metrics.',
    expr: (_, cluster) => cluster.backup && `absent(${ofBackupJob('info', cluster)})`,
  },
};

export const ALERT_NAMES = Object.keys(ALERTS);

/** The rule groups of a PrometheusRule, which are also those of a rule file. A suspended cluster is down on purpose, and has none. */
export function ruleGroupsOf(cluster: ClusterSpec, { labels, disabled }: NonNullable<MetricsSpec['alerts']>): object[] {
  const series = seriesOf(cluster, cluster.namespace);
  const rules = Object.entries(ALERTS).flatMap(([alert, { severity, minutes, summary, description, expr }]) => {
    const condition = !cluster.suspended && !disabled.includes(alert) && expr(series, cluster);
    return condition ? [{
      alert,
      expr: condition,
      for: `${minutes}m`,
      labels: { severity, ...labels, [CLUSTER_LABEL]: cluster.names.cluster },
      annotations: { summary, description },
    }] : [];
  });
  return rules.length > 0 ? [{ name: `ndb-${cluster.names.cluster}`, rules }] : [];
}
