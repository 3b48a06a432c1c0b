import { Chart, Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { Props } from '../support/synth';
import { cli, plan, wait } from './cli';
import { ApplyMode, Cluster } from './cluster';
import { sleep, until } from './kubectl';
import { expectNoLoss, expectOnline, withCluster } from './scenario';

const MGMD = ['db-mgmd-0', 'db-mgmd-1'];
const SQL = ['db-mysqld-0', 'db-mysqld-1'];
const DATA = ['db-ndbmtd-0-0', 'db-ndbmtd-0-1'];
const twice = (value: number) => [`${value}`, `${value}`];
const memory = (mib: number) => ({ config: { DataMemory: `${mib}M` } });

/** Applies a change under load. The pods that restart must be those expected, and those that `plan` names. */
async function expectChange(db: Cluster, label: string, props: Props, pods: string[], mode?: ApplyMode) {
  const writer = await db.write();
  const planned = await plan(db, props);
  const restarted = await db.watchRestarts();
  await db.apply(props, mode);
  await wait(db);
  expect(await db.namespace.isSettled(db.selector)).toBe(true);
  expect(await restarted()).toEqual(pods);
  expect(planned.sort()).toEqual(pods);
  // Each stop of a data node aborts at most one statement of each client. A pod whose config comes late stops twice.
  await expectOnline(writer, label, pods.includes(DATA[0]) ? (mode === 'reverse' ? 6 : 4) : 0);
}

test('each kind of change restarts only the roles that it concerns, online', withCluster('kinds', async (db) => {
  await db.change({});
  let props: any = { mysqlNode: { nodeCount: 2, config: { max_connections: 99 } } };
  await expectChange(db, 'my.cnf', props, SQL);
  expect([await db.sql('SELECT @@max_connections', 0), await db.sql('SELECT @@max_connections', 1)]).toEqual(twice(99));

  await expectChange(db, 'more SQL nodes', { mysqlNode: { ...props.mysqlNode, nodeCount: 3 } }, []);
  await expectChange(db, 'fewer SQL nodes, and a label', { ...props, labels: { team: 'shop' } }, []);
  await expectChange(db, 'management config', props = { ...props, managementNode: { config: { ArbitrationDelay: 1 } } }, MGMD);
  await expectChange(db, 'DataMemory', props = { ...props, dataNode: memory(64) }, [...MGMD, ...DATA]);
  expect(await db.running('DataMemory')).toEqual(twice(64 * 2 ** 20));

  const pod = { tolerations: [{ key: 'database', operator: 'Exists' }], resources: { limits: { memory: '1Gi' } } };
  await expectChange(db, 'placement and resources', { ...props, dataNode: { ...props.dataNode, pod } }, DATA);
  expect(await db.arbitrator()).toBe(146);
}));

test.each<ApplyMode>(['plain', 'server-side', 'prune', 'reverse'])('many changes at once, %s', (mode) => withCluster(`many-${mode}`, async (db) => {
  await db.change({}, mode === 'reverse' ? 'plain' : mode);
  await expectChange(db, `many changes, ${mode}`, {
    image: process.env.NDB_TEST_OTHER_IMAGE ?? 'container-registry.oracle.com/mysql/community-cluster:9.7.1',
    tcpConfig: { SendBufferMemory: '4M' },
    dataNode: { ...memory(64), pod: { resources: { requests: { cpu: '120m' } } } },
    mysqlNode: { nodeCount: 2, connectionPoolSize: 2, config: { max_connections: 99 } },
  }, [...MGMD, ...SQL, ...DATA], mode);
  expect(await db.running('DataMemory')).toEqual(twice(64 * 2 ** 20));
  const settings = 'SELECT @@max_connections, @@ndb_cluster_connection_pool';
  expect([await db.sql(settings, 0), await db.sql(settings, 1)]).toEqual(['99\t2', '99\t2']);
})());

test('later applies may overtake one that is still rolling', withCluster('overtake', async (db) => {
  await db.change({});
  const writer = await db.write();
  for (const [step, pause] of [[1, 3], [2, 11], [3, 21], [4, 0]]) {
    await db.apply({ dataNode: memory(60 + step), mysqlNode: { nodeCount: 2, config: { max_connections: 100 + step } } });
    await sleep(pause * 1000);
  }
  await db.settled();
  expect(await db.running('DataMemory')).toEqual(twice(64 * 2 ** 20));
  expect([await db.sql('SELECT @@max_connections', 0), await db.sql('SELECT @@max_connections', 1)]).toEqual(twice(104));
  await expectOnline(writer, 'four applies', 12);
}));

test('a new redo log layout, encryption and a new password each refill one node at a time', withCluster('refill', async (db) => {
  await db.change({});
  const redo = { config: { FragmentLogFileSize: '8M', NoOfFragmentLogFiles: 6 } };
  await expectChange(db, 'redo log', { dataNode: redo }, [...MGMD, ...DATA]);
  expect(await db.sql("SELECT DISTINCT total FROM ndbinfo.logspaces WHERE log_type = 'REDO'")).toBe(`${48 * 2 ** 20}`);

  await db.sql("CREATE DATABASE d; CREATE TABLE d.t (t CHAR(30) PRIMARY KEY); INSERT INTO d.t VALUES ('a-readable-text')");
  const readable = () => db.namespace.exec(DATA[0], ['grep', '-rlaF', 'a-readable-text', '/var/lib/ndb']).then(() => true, () => false);
  await until('the row to reach the disk', readable, 20);
  await db.namespace.setPassword('key', 'first key\n');
  const encrypted = (chart: Chart) => ({ dataNode: { ...redo, encryptionSecret: Secret.fromSecretName(chart, 'key', 'key') } });
  await expectChange(db, 'encryption', encrypted, [...MGMD, ...DATA]);
  expect(await readable()).toBe(false);

  const writer = await db.write();
  await db.namespace.setPassword('key', 'second key');
  for (const pod of ['ndbmtd-0-0', 'ndbmtd-0-1']) await db.logs(pod, /refilling[^]*refilling[^]*\] ready/, 240);
  await expectOnline(writer, 'encryption password');
  await db.apply((chart) => ({ ...encrypted(chart), suspended: true }));
  await db.allPodsGone(150);
  await db.change(encrypted);
  expect(await db.sql('SELECT t FROM d.t')).toBe('a-readable-text');
}));

test('at redundancy 1 a change is a clean stop and start, and one that would wipe the data is refused', withCluster('single', async (db) => {
  const props = (config: object) => ({ redundancyLevel: 1, dataNode: { nodeCount: 2, config } });
  await db.change(props({}));
  const writer = await db.write();
  await db.change(props({ DataMemory: '64M' }));
  expect(await db.running('DataMemory')).toEqual(twice(64 * 2 ** 20));
  await db.apply(props({ DataMemory: '64M', FragmentLogFileSize: '8M' }));
  await db.describes('mgmd', /refused: this change needs empty data volumes/);
  await db.logs('ndbmtd-0-0', /serving with another config/);
  await writer.resumed();
  await db.change(props({ DataMemory: '64M' }));
  await expectNoLoss(writer, 'redundancy 1');
}));

test('a rollout restart is online, and a suspended cluster resumes with its rows', withCluster('restart', async (db) => {
  await db.change({});
  let writer = await db.write();
  const restarted = await db.watchRestarts();
  await db.namespace.kubectl(['rollout', 'restart', 'statefulset']);
  await db.settled();
  expect(await restarted()).toEqual([...MGMD, ...SQL, ...DATA]);
  await expectOnline(writer, 'rollout restart');
  await expectChange(db, 'the same manifests again', {}, []);
  const [status] = JSON.parse(await cli(db, ['status', '--json'])).clusters;
  const hosts = Object.fromEntries((await db.pods()).map((pod) => [pod.metadata.name, pod.spec.nodeName]));
  expect(status.phase).toBe('ready');
  expect(status.nodes.map((node: any) => [node.pod, node.ids[0], node.host, node.current]))
    .toEqual([...MGMD, ...DATA, ...SQL].map((pod, index) => [pod, [145, 146, 1, 2, 151, 152][index], hosts[pod], true]));

  writer = await db.write();
  await db.apply({ suspended: true });
  await db.allPodsGone(150);
  await db.change({});
  await expectNoLoss(writer, 'suspend');
}));

test('volumes grow by the way in the runbook', withCluster('volumes', async (db) => {
  await db.change({});
  const writer = await db.write();
  await db.namespace.kubectl(['delete', 'statefulset', 'db-ndbmtd-0', '--cascade=orphan']);
  await db.change({ dataNode: { storage: { size: Size.gibibytes(30) } } });
  const restarted = await db.watchRestarts();
  for (const pod of ['ndbmtd-0-0', 'ndbmtd-0-1']) {
    await db.loseVolume(pod);
    await db.settled();
    expect((await db.namespace.get('pvc', `data-db-${pod}`)).status.capacity.storage).toBe('30Gi');
  }
  expect(await restarted()).toEqual(DATA);
  await expectOnline(writer, 'volumes');
}));
