import { fullStrength } from './hosts';
import { asList, isReady, sleep, until } from './kubectl';
import { expectNoLoss, expectOnline, withCluster } from './scenario';

test('no row is lost when all pods are deleted at once', withCluster('allpods', async (db) => {
  await db.change({ dataNode: { nodeCount: 4 } });
  const writer = await db.write();
  await db.namespace.kubectl(['delete', 'pods', '-l', db.selector, '--timeout=200s']);
  await db.settled();
  await expectNoLoss(writer, 'all pods');
}));

/** A host so busy that its data node gets a fifth of each half second. It ends by itself. */
const STUTTER = `pid=$(grep -lx ndbmtd /proc/[0-9]*/comm | cut -d/ -f3)
until [[ -e /tmp/calm ]] || ((SECONDS > 90)); do kill -STOP $pid; sleep .4; kill -CONT $pid; sleep .1; done; rm -f /tmp/calm`;

test('the arbitrator stays until a slow data node has asked it about a partner that left', withCluster('arbitrator', async (db) => {
  await db.change({});
  const writer = await db.write();
  for (let round = 0; round < 3; round++) {
    await fullStrength(db);
    await db.deletePods('ndbmtd-0-1');
    await until('the stop', () => db.sql("SELECT 1 FROM ndbinfo.nodes WHERE status LIKE 'STOPPING%'"), 60, 200);
    const [restarted, stutter] = [await db.watchRestarts(), db.namespace.exec('db-ndbmtd-0-0', ['bash', '-c', STUTTER])];
    await db.deletePods('mgmd-1');
    await until('the arbitrator to go', async () => (await restarted()).includes('db-mgmd-1'), 90, 500);
    await Promise.all([stutter, db.namespace.exec('db-ndbmtd-0-0', ['touch', '/tmp/calm'])]);
    await db.settled();
    expect(await db.namespace.kubectl(['logs', 'db-ndbmtd-0-0'])).not.toContain('ndbmtd ended');
  }
  await expectNoLoss(writer, 'a slow survivor');
}));

test('no client is turned away when the second SQL pod is deleted while the first is draining', withCluster('sqlpods', async (db) => {
  await db.change({});
  const writer = await db.write();
  for (const [first, second] of [['mysqld-1', 'mysqld-0'], ['mysqld-0', 'mysqld-1']]) {
    await db.deletePods(first);
    await sleep(500);
    await db.deletePods(second);
    await db.settled();
  }
  await expectOnline(writer, 'both SQL pods', 0);
}));

test('a SQL pod keeps its clients while the other is deleted on its way into the Service', withCluster('newcomer', async (db) => {
  db.objects = db.manifests({});
  const { spec } = db.objects.find((it) => it.kind === 'StatefulSet' && it.metadata.name === 'db-mysqld');
  spec.template.spec.containers[0].startupProbe.initialDelaySeconds = 15;
  await db.namespace.apply(db.objects);
  await db.settled();
  const [writer, restarted] = [await db.write(), await db.watchRestarts()];
  await db.deletePods('mysqld-1');
  await until('the new pod', async () => (await restarted()).includes('db-mysqld-1'), 60, 200);
  await db.deletePods('mysqld-0');
  await db.logs('mysqld-1', /\[cdk8s-ndb\] ready/);
  await db.deletePods('mysqld-1');
  await db.settled();
  await expectOnline(writer, 'a newcomer', 0);
}));

test('pods that miss the signal to stop still hand over, and go', withCluster('deaf', async (db) => {
  db.objects = db.manifests({});
  for (const { data } of db.objects.filter((it) => it.data?.['common.sh'])) {
    expect(data['common.sh']).toMatch(/^trap /m);
    data['common.sh'] = data['common.sh'].replace(/^trap .*/m, 'trap : TERM');
  }
  await db.namespace.apply(db.objects);
  await db.settled();
  const writer = await db.write();
  await db.namespace.kubectl(['delete', 'pod', '--timeout=60s', 'db-mgmd-1', 'db-ndbmtd-0-1', 'db-mysqld-1']);
  await db.settled();
  await expectOnline(writer, 'no signal');
}));

test('the cluster comes back from `kubectl delete -f` with its rows and its password', withCluster('uninstall', async (db) => {
  await db.change({});
  const password = await db.namespace.password('db-mysqld-root-password');
  const writer = await db.write();
  await db.namespace.kubectl(['delete', '-f', '-'], asList(db.objects));
  await db.allPodsGone(90);
  await db.change({});
  await writer.resumed();

  await db.namespace.kubectl(['delete', '-f', '-'], asList(db.objects));
  await db.change({});
  expect(await db.namespace.password('db-mysqld-root-password')).toBe(password);
  await expectNoLoss(writer, 'delete -f');
}));

test('an empty volume beside a stale one waits for a person, who has a way on', withCluster('stale', async (db) => {
  await db.change({});
  await db.sql('CREATE DATABASE d; CREATE TABLE d.t (id INT PRIMARY KEY); INSERT INTO d.t VALUES (1)');
  await db.apply({ suspended: true });
  await db.allPodsGone(150);
  await db.namespace.kubectl(['delete', 'pvc', 'data-db-ndbmtd-0-1']);
  await db.apply({});
  await db.describes('ndbmtd', /this volume is empty and the cluster is down/);
  await sleep(40_000);
  expect((await db.pods('ndbmtd')).filter(isReady)).toEqual([]);
  await db.namespace.exec('db-ndbmtd-0-1', ['touch', '/var/lib/ndb/accept-partner']);
  await db.settled();
  expect(await db.sql('SELECT id FROM d.t')).toBe('1');
}));

test('after a full stop, a node starts without its partner only when told to', withCluster('alone', async (db) => {
  await db.change({});
  await db.sql('CREATE DATABASE d; CREATE TABLE d.t (id INT PRIMARY KEY); INSERT INTO d.t VALUES (1)');
  await db.apply({ suspended: true });
  await db.allPodsGone(150);
  db.objects = db.manifests({});
  db.objects.find((it) => it.kind === 'StatefulSet' && it.metadata.name === 'db-ndbmtd-0').spec.replicas = 1;
  await db.namespace.apply(db.objects);
  await db.logs('ndbmtd-0-0', /still starting.*Down: node 2/);
  await db.namespace.exec('db-ndbmtd-0-0', ['bash', '-c', 'echo 2 >/var/lib/ndb/start-alone']);
  await db.deletePods('ndbmtd-0-0');
  expect(await until('the row', () => db.sql('SELECT id FROM d.t'))).toBe('1');
  await db.change({});
}));
