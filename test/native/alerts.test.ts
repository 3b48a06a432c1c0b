import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ALERT_NAMES, ruleGroupsOf } from '../../src/metrics/alerts';
import { Problems } from '../../src/problems';
import { ClusterSpec, checkCluster } from '../../src/spec/cluster-spec';
import { hasPrograms } from './loopback';

const native = hasPrograms('promtool') ? describe : describe.skip;

/** Series by selector, with a value for each minute in promtool's notation. */
type Input = Record<string, string>;

const OWN = 'namespace="shop",ndb_cluster="db"';
const of = (metric: string, labels = '', pod = 'first') => `${metric}{${OWN},pod="${pod}",${labels}}`;
const ofNode = (metric: string, labels = '', pod?: string) => of(`ndb_${metric}`, `data_node="db-ndbmtd-0-0",${labels}`, pod);
const ofJob = (metric: string) => `kube_cronjob_${metric}{namespace="shop",cronjob="db-backup"}`;
const EXPIRY = of('ndb_certificate_expiry_timestamp_seconds');
const LAST_BACKUP = ofJob('status_last_successful_time');

const HEALTHY: Input = {
  [of('up')]: '1x130',
  [of('ndb_management_nodes')]: '2x130',
  [of('ndb_sql_nodes')]: '2x130',
  [of('ndb_arbitrator_connected')]: '1x130',
  [of('ndb_data_node_started', 'data_node="db-ndbmtd-0-1"')]: '1x130',
  [ofNode('data_node_started')]: '1x130',
  [ofNode('data_node_uptime_seconds')]: '0+60x130',
  [ofNode('data_memory_used_bytes')]: '80x130',
  [ofNode('data_memory_size_bytes')]: '100x130',
  [ofNode('log_used_ratio', 'log="redo"')]: '0.8x130',
  [ofNode('overloads_total')]: '7x130',
  [EXPIRY]: `${8 * 86400}x130`,
  [ofJob('info')]: '1x130',
  [LAST_BACKUP]: '0+60x130',
};
const withoutFigures = Object.fromEntries(Object.keys(HEALTHY).filter((series) => series.startsWith('ndb_')).map((series) => [series, '']));

/** A title, what differs from a healthy cluster, the minute, and all that fires then. */
const CASES: [string, Input, number, string[]][] = [
  ['a healthy cluster', {}, 120, []],
  ['no SQL node answers', { ...withoutFigures, [of('up')]: '0x130' }, 4, ['NdbClusterDown']],
  ['SQL answers without NDB', withoutFigures, 4, ['NdbClusterDown']],
  ['no exporter', { ...withoutFigures, [of('up')]: '' }, 11, ['NdbMetricsMissing']],
  ['a data node restarts in 8 minutes', { [ofNode('data_node_started')]: '0x8 1x20' }, 11, []],
  ['a data node stays down', { [ofNode('data_node_started')]: '0x130' }, 11, ['NdbDataNodeDown']],
  ['a data node stays down while the exporter is replaced',
    { [ofNode('data_node_started')]: '0x5 stale', [ofNode('data_node_started', '', 'second')]: '_x6 0x20' }, 11, ['NdbDataNodeDown']],
  ['three restarts', { [ofNode('data_node_uptime_seconds')]: '9 1 9 1 9 1+60x20' }, 15, []],
  ['four restarts', { [ofNode('data_node_uptime_seconds')]: '9 1 9 1 9 1 9 1+60x20' }, 15, ['NdbDataNodeRestarting']],
  ['four restarts, over an hour ago', { [ofNode('data_node_uptime_seconds')]: '9 1 9 1 9 1 9 1+60x120' }, 70, []],
  ['one management node', { [of('ndb_management_nodes')]: '1x130' }, 11, ['NdbManagementNodeDown']],
  ['one SQL node', { [of('ndb_sql_nodes')]: '1x130' }, 11, ['NdbSqlNodeDown']],
  ['an added SQL node', { [of('ndb_sql_nodes')]: '3x130' }, 11, []],
  ['no arbitrator', { [of('ndb_arbitrator_connected')]: '0x130' }, 4, ['NdbNoArbitrator']],
  ['memory at 85%', { [ofNode('data_memory_used_bytes')]: '85x130' }, 11, ['NdbDataMemoryHigh']],
  ['memory at 91%', { [ofNode('data_memory_used_bytes')]: '91x130' }, 2, ['NdbDataMemoryFull']],
  ['redo at 85%', { [ofNode('log_used_ratio', 'log="redo"')]: '0.85x130' }, 6, ['NdbLogFilling']],
  ['one overload', { [ofNode('overloads_total')]: '0x5 9x130' }, 17, []],
  ['lasting overload', { [ofNode('overloads_total')]: '0+5x130' }, 12, ['NdbOverloaded']],
  ['a certificate with six days left', { [EXPIRY]: `${6 * 86400}x130` }, 11, ['NdbCertificateExpiring']],
  ['a backup 55 minutes ago', { [LAST_BACKUP]: '1800x130' }, 85, []],
  ['a backup 70 minutes ago', { [LAST_BACKUP]: '1800x130' }, 100, ['NdbBackupOverdue']],
  ['no backup yet, after 55 minutes', { [LAST_BACKUP]: '' }, 55, []],
  ['no backup yet, after 70 minutes', { [LAST_BACKUP]: '' }, 70, ['NdbBackupOverdue']],
  ['the first run is under way', { [LAST_BACKUP]: '', [ofJob('status_last_schedule_time')]: '0x130' }, 25, []],
  ['the first run has timed out', { [LAST_BACKUP]: '', [ofJob('status_last_schedule_time')]: '0x130' }, 40, ['NdbBackupOverdue']],
  ['the CronJob was created again after a recent backup', { [LAST_BACKUP]: '0+60x70 stale' }, 90, []],
  ['no kube-state-metrics', { [LAST_BACKUP]: '', [ofJob('info')]: '' }, 31, ['NdbBackupUnwatched']],
  ['another cluster is down', { 'up{namespace="shop",ndb_cluster="other"}': '0x130' }, 11, []],
];

function expectFiring(namespace: string | undefined, changes: Input, minute: number, alerts: string[]): void {
  const checked = checkCluster({ mysqlNode: { nodeCount: 2 }, metrics: { alerts: true } }, { name: 'db', namespace }, new Problems());
  const cluster = { ...checked, tls: {}, backup: { overdueSeconds: 3600, timeoutSeconds: 1800 } } as ClusterSpec;
  const folder = mkdtempSync(join(tmpdir(), 'ndb-alerts-'));
  writeFileSync(join(folder, 'rules.yaml'), JSON.stringify({ groups: ruleGroupsOf(cluster, cluster.metrics!.alerts!) }));
  writeFileSync(join(folder, 'test.yaml'), JSON.stringify({
    rule_files: ['rules.yaml'],
    tests: [{
      interval: '1m',
      input_series: Object.entries({ ...HEALTHY, ...changes }).flatMap(([series, values]) => (values ? [{ series, values }] : [])),
      promql_expr_test: [{
        expr: 'count by (alertname, ndb_cluster) (ALERTS{alertstate="firing"})',
        eval_time: `${minute}m`,
        exp_samples: alerts.map((alert) => ({ labels: `{alertname="${alert}",ndb_cluster="db"}`, value: 1 })),
      }],
    }],
  }));
  const { stdout, stderr, status } = spawnSync('promtool', ['test', 'rules', 'test.yaml'], { cwd: folder, encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  expect(status === 0 ? '' : stdout + stderr).toBe('');
}

native('the alerts, under promtool', () => {
  describe.each(['shop', undefined])('with the namespace %s at synthesis', (namespace) => {
    test.each(CASES)('%s', (_, changes, minute, alerts) => expectFiring(namespace, changes, minute, alerts));
  });

  test('a known namespace keeps out a cluster of the same name elsewhere', () => {
    expectFiring('shop', { 'up{namespace="other",ndb_cluster="db"}': '0x130' }, 11, []);
  });

  test('every alert fires in some case', () => {
    expect(new Set(CASES.flatMap(([, , , alerts]) => alerts))).toEqual(new Set(ALERT_NAMES));
  });
});
