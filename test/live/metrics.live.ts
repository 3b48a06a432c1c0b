// Needs the Prometheus operator's CRDs in the cluster, but not the operator.
import { Duration } from 'cdk8s';
import { dashboardQueriesOf, exportedNamesOf, rulesOf } from '../metrics/support';
import { Authority } from '../support/certificates';
import { Cluster } from './cluster';
import { until } from './kubectl';
import { Prometheus } from './prometheus';
import { note, withCluster } from './scenario';
import { setSecret, sqlCertificateFrom, withSecrets } from './tls';

const METRICS = { podMonitor: true, scrapeInterval: Duration.seconds(3), alerts: true, dashboard: true };
const DAY = 86_400;
const SECRET = 'db-user-ndb-metrics';

async function watch(db: Cluster) {
  const prometheus = await Prometheus.start(db.namespace, db.objects);
  await prometheus.shows('count(ndb_data_node_started == 1) == 2', 180);
  return prometheus;
}

async function expectAllFigures(db: Cluster, prometheus: Prometheus) {
  await prometheus.shows('rate(ndb_writes_total[1m])');
  for (const expr of [...exportedNamesOf(db.objects), ...dashboardQueriesOf(db.objects, db.namespace.name)]) {
    const values = await prometheus.values(expr);
    expect({ expr, hasNumbers: values.length > 0 && values.every(Number.isFinite) }).toEqual({ expr, hasNumbers: true });
  }
  const { groups } = await prometheus.api('rules');
  expect(groups[0].rules.map(({ name, health, state }: any) => [name, health, state]))
    .toEqual(rulesOf(db.objects).map(({ alert }) => [alert, 'ok', 'inactive']));
}

test('figures: turning metrics on restarts no node, and Prometheus sees what the database does', withCluster('metrics', async (db) => {
  const props = { mysqlNode: { nodeCount: 2, connectionPoolSize: 2 } };
  await db.change(props);
  const restarted = await db.watchRestarts();
  // kubectl has the server refuse any field that a CRD's schema lacks.
  await db.change({ ...props, metrics: METRICS });
  const prometheus = await watch(db);
  expect(await restarted()).toEqual([]);
  await expectAllFigures(db, prometheus);
  expect(await prometheus.values('ndb_management_nodes')).toEqual([2]);
  expect(await prometheus.values('ndb_sql_nodes')).toEqual([2]);
  expect(await prometheus.values('ndb_api_clients')).toEqual([0]);
  expect(await prometheus.values('ndb_data_memory_size_bytes')).toEqual((await db.running('DataMemory')).map(Number));
  note(`a scrape takes ${await prometheus.values('quantile_over_time(0.5, scrape_duration_seconds{ndb_cluster="db"}[1m])')} s`);

  await db.sql('CREATE DATABASE shop; CREATE TABLE shop.items (id INT AUTO_INCREMENT PRIMARY KEY, text VARCHAR(8000)) CHARSET latin1');
  const password = await db.namespace.password(SECRET);
  for (const statement of ['SELECT * FROM shop.items', 'SELECT * FROM mysql.user']) {
    await expect(db.sqlAs('ndb_metrics', password, statement)).rejects.toThrow(/command denied/);
  }

  await db.deletePods('ndbmtd-0-1');
  expect((await prometheus.shows('ALERTS{alertname="NdbDataNodeDown"}', 90)).labels)
    .toMatchObject({ namespace: db.namespace.name, ndb_cluster: 'db', data_node: 'db-ndbmtd-0-1' });
  await db.settled();
  expect((await prometheus.shows('resets(ndb_data_node_uptime_seconds[10m]) > 0')).labels.data_node).toBe('db-ndbmtd-0-1');

  const [writes] = await prometheus.values('sum(ndb_writes_total)');
  const insert = `INSERT INTO shop.items (text) VALUES ${Array(20).fill("(REPEAT('x', 8000))").join()};`;
  await expect(db.sql(insert.repeat(2000))).rejects.toThrow(/is full/);
  await prometheus.shows(`sum(ndb_writes_total) >= ${writes + Number(await db.sql('SELECT COUNT(*) FROM shop.items'))}`);
  await prometheus.shows('ALERTS{alertname="NdbDataMemoryFull", alertstate="firing"}', 120);
}));

test('rotation: under TLS, the exporter follows a new password and reports an outage', withCluster('metrics-password', async (db) => {
  const [ca, expiry] = [new Authority(), Date.now() / 1000 + 3 * DAY];
  await setSecret(db, 'node', ca.issue({ until: 3 * DAY }));
  await setSecret(db, 'sql', sqlCertificateFrom(ca));
  await db.change((chart) => ({ ...withSecrets()(chart), mysqlNode: { nodeCount: 1 }, metrics: METRICS }));
  const prometheus = await watch(db);
  await prometheus.shows(`ndb_certificate_expiry_timestamp_seconds > ${expiry - DAY} < ${expiry + 60}`);
  await prometheus.shows('ALERTS{alertname="NdbCertificateExpiring"}');

  const start = Date.now();
  const exporterLog = () => db.namespace.kubectl(['logs', 'deployment/db-metrics']);
  await db.namespace.setPassword(SECRET, 'unlikely $HOME@:/?#%41 \\\'"é\n');
  await until('the exporter to start again', async () => (await exporterLog()).match(/Listening on/g)!.length > 1, 300);
  const seconds = Math.round((Date.now() - start) / 1000);
  note(`the exporter had the new password after ${seconds} s`);

  // With the old password discarded, only the new one can be what works.
  await db.sql('ALTER USER ndb_metrics DISCARD OLD PASSWORD');
  const [discarded] = await prometheus.values('vector(time())');
  await prometheus.shows(`timestamp(ndb_sql_nodes) > ${discarded + 3}`);
  expect(await prometheus.values(`min_over_time(up{ndb_cluster="db"}[${seconds}s])`)).toEqual([1]);
  expect(await exporterLog()).not.toMatch(/unlikely|%75%6e/);

  await db.namespace.kubectl(['scale', 'statefulset/db-mysqld', '--replicas=0']);
  await prometheus.shows('ALERTS{alertname="NdbClusterDown"}', 120);
}));
