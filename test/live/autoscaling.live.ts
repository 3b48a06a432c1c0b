// Needs metrics-server, or something else that serves the pods' use of CPU.
import { wholePlan } from './cli';
import { Cluster } from './cluster';
import { isReady, until } from './kubectl';
import { expectOnline, note, withCluster } from './scenario';

const PROPS = { mysqlNode: { nodeCount: 2, maxNodeCount: 3, autoscaling: {} } };

const sqlNodes = (db: Cluster) => db.namespace.get('statefulset', 'db-mysqld');

async function cpuPercent(db: Cluster): Promise<number | undefined> {
  return (await db.namespace.get('hpa', 'db-mysqld')).status.currentMetrics?.[0]?.containerResource?.current.averageUtilization;
}

/** Keeps a SQL node's CPU busy until something else has happened, which has a time limit of its own. */
async function underLoad(db: Cluster, wait: Promise<unknown>) {
  let done = false;
  const load = async () => {
    while (!done) await db.sql("DO BENCHMARK(5000000, SHA2('load', 512))", 0);
  };
  await Promise.all([load(), wait.finally(() => (done = true))]);
}

test('load adds a SQL node that serves, an apply keeps it, and it goes when the load does', withCluster('autoscaling', async (db) => {
  db.compose = (cluster) => cluster.addDatabase('shop').grantReadWrite(cluster.addUser('app'));
  await db.apply(PROPS);
  await until('the least number of SQL nodes', async () => (await sqlNodes(db)).status.readyReplicas >= 2);
  await db.settled();
  await db.sql("CREATE TABLE shop.items (id INT PRIMARY KEY, name TEXT); INSERT INTO shop.items VALUES (1, 'tea')");
  await until('the autoscaler to find the nodes idle', async () => (await cpuPercent(db))! < 80, 180);
  note(`idle SQL nodes use ${await cpuPercent(db)}% of their request`);
  expect((await sqlNodes(db)).spec.replicas).toBe(2);

  const [restarted, start] = [await db.watchRestarts(), Date.now()];
  await underLoad(db, until('a third SQL node', async () => isReady(await db.namespace.get('pod', 'db-mysqld-2')), 240));
  note(`the third SQL node was ready ${Math.round((Date.now() - start) / 1000)} s after the load began`);
  expect(await db.sqlAs('app', await db.namespace.password('db-user-app'), 'SELECT name FROM shop.items', 'mysqld-2')).toBe('tea');

  // The autoscaler could hide a reset by undoing it, but not the two generations that this would take.
  const { generation } = (await sqlNodes(db)).metadata;
  expect(await wholePlan(db, PROPS)).toMatchObject({ action: 'none', changes: [] });
  await db.change(PROPS);
  expect(await sqlNodes(db)).toMatchObject({ metadata: { generation }, spec: { replicas: 3 } });
  await db.change({ ...PROPS, labels: { applied: 'again' } });
  expect(await sqlNodes(db)).toMatchObject({ metadata: { labels: { applied: 'again' } }, spec: { replicas: 3 } });

  // The writer is a load too, so the target goes up as the five minutes of patience go down.
  const writer = await db.write();
  await db.namespace.kubectl(['patch', 'hpa', 'db-mysqld', '-p', '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":0}}}}']);
  await db.apply({ mysqlNode: { ...PROPS.mysqlNode, autoscaling: { targetCpuPercent: 1000 } } });
  await until('the third SQL node to go', async () => (await db.pods('mysqld')).length === 2, 240);
  await db.settled();
  await expectOnline(writer, 'scaling in', 0);
  expect(await restarted()).toEqual([]);
}));

test('turning autoscaling on leaves one SQL node for a while, and turns no client away', withCluster('autoscaling-on', async (db) => {
  const props = { mysqlNode: { ...PROPS.mysqlNode, autoscaling: { targetCpuPercent: 1000 } } };
  await db.change({ mysqlNode: { ...PROPS.mysqlNode, autoscaling: undefined } });
  const [writer, restarted] = [await db.write(), await db.watchRestarts()];
  expect((await wholePlan(db, props)).warnings).toHaveLength(1);
  await db.apply(props);
  await until('the autoscaler', async () => (await db.namespace.get('hpa', 'db-mysqld')).status.desiredReplicas === 2);
  await db.settled();
  await expectOnline(writer, 'turning autoscaling on', 0);
  expect(await restarted()).toEqual(['db-mysqld-1']);
}));
