import { Duration } from 'cdk8s';
import { plan, wait } from './cli';
import { Cluster } from './cluster';
import { isReady, sleep, until } from './kubectl';
import { expectNoLoss, expectOnline, withCluster } from './scenario';

/** Keeps a data node down by giving its Service no pod, so that it cannot join when it is started again. */
async function takeDown(db: Cluster, pod: string) {
  await db.namespace.kubectl(['patch', 'service', `db-${pod}`, '-p', '{"spec":{"selector":{"away":"yes"}}}']);
  await db.namespace.kubectl(['delete', 'pod', `db-${pod}`]);
}

const bringBack = (db: Cluster, pod: string) => db.namespace.kubectl(['patch', 'service', `db-${pod}`, '-p', '{"spec":{"selector":{"away":null}}}']);

test.each(['plain', 'prune'] as const)('fewer data nodes are refused, %s', (mode) => withCluster(`shrink-${mode}`, async (db) => {
  const props = { dataNode: { nodeCount: 4 } };
  await db.change(props);
  const writer = await db.write();
  await expect(plan(db, {})).rejects.toMatchObject({ code: 1 });
  await db.apply({}, mode);
  await db.describes('mgmd', /refused: 4 data nodes hold data, and the manifests have 2/);
  await expect(wait(db)).rejects.toThrow(/refused/);
  await sleep(45_000);
  await writer.resumed(5);
  await db.apply(props, mode);
  // Kubernetes does not tell a StatefulSet that was made anew when its predecessor's pod ends, and retries within 1000 s.
  await db.settled(1200);
  await expectOnline(writer, `shrink, ${mode}`, 12);
})());

test('another redundancy level is refused', withCluster('level', async (db) => {
  await db.change({});
  const writer = await db.write();
  const restarted = await db.watchRestarts();
  for (const props of [{ redundancyLevel: 3 }, { redundancyLevel: 1 }]) {
    await expect(db.apply(props)).rejects.toThrow(/Forbidden/);
    await db.describes('agent', /refused: the cluster runs at redundancy level 2/);
    await db.change({});
  }
  expect(await restarted()).toEqual([]);
  await expectOnline(writer, 'redundancy level', 0);
}));

test('a config that NDB does not start with takes one node, until the old manifests are back', withCluster('badconfig', async (db) => {
  await db.change({});
  await db.sql(`CREATE DATABASE d; CREATE TABLE d.t (id INT PRIMARY KEY, c BINARY(250)); SET cte_max_recursion_depth = 30000;
    INSERT INTO d.t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 25000) SELECT i, i FROM n`);
  const writer = await db.write();
  await db.apply({ dataNode: { config: { DataMemory: '4M' } }, mysqlNode: { nodeCount: 2, config: { no_such_option: 1 } } });
  await db.describes('ndbmtd', /NDB does not start: .*memory/i);
  await db.describes('mysqld', /unknown variable 'no_such_option/);
  await expect(wait(db)).rejects.toThrow(/NDB does not start|mysqld ended/);
  expect((await plan(db, {})).length).toBeGreaterThan(0);
  await db.change({});
  // The stop and each failed start abort at most one statement of each client.
  await expectOnline(writer, 'bad config', 12);
}));

test('an image that does not exist takes one pod of each role, until the old manifests are back', withCluster('badimage', async (db) => {
  await db.change({});
  const writer = await db.write();
  await db.apply({ image: 'localhost:1/no-such-image:9.7.2' });
  await db.describes('ndbmtd', /ErrImagePull|ImagePullBackOff/);
  await expect(wait(db)).rejects.toThrow(/image/i);
  await db.change({});
  await expectOnline(writer, 'bad image');
}));

test('after an apply, the last replica serves until its partner is back', withCluster('last', async (db) => {
  await db.change({});
  const writer = await db.write();
  await takeDown(db, 'ndbmtd-0-0');
  await db.apply({ dataNode: { pod: { labels: { round: 'two' } } } });
  await db.logs('ndbmtd-0-1', /last replica/);
  await sleep(30_000);
  await bringBack(db, 'ndbmtd-0-0');
  await db.settled();
  await expectOnline(writer, 'last replica', 6);
}));

test('the last replica stops cleanly when its grace period nearly ends', withCluster('grace', async (db) => {
  const gracePeriod = Duration.seconds(60);
  await db.change({ dataNode: { gracePeriod } });
  const writer = await db.write();
  await takeDown(db, 'ndbmtd-0-0');
  await db.apply({ dataNode: { gracePeriod, pod: { labels: { round: 'two' } } } });
  await sleep(20_000);
  await writer.resumed(5);
  await db.logs('ndbmtd-0-1', /sending ALL STOP/, 30);
  await until('the SQL nodes to notice', async () => !(await db.pods('mysqld')).some(isReady));
  await bringBack(db, 'ndbmtd-0-0');
  await db.settled();
  await expectNoLoss(writer, 'grace period');
}));
