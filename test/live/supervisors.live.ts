import { find, podOf } from '../support/synth';
import { cli } from './cli';
import { isReady, sleep, until } from './kubectl';
import { restrictedPod } from './pods';
import { note, withCluster } from './scenario';

/** Child processes exit continuously while the shell sleeps, as the daemon, its log filter and timed-out clients do in a pod. */
const SLEEP_WHILE_CHILDREN_EXIT = `. /opt/ndb/common.sh
while ((SECONDS < 40)); do
  for delay in 0 0.0005 0.001; do sleep $delay & done
  nap .002
done
echo "completed on bash $BASH_VERSION"`;

test('a supervisor does not hang when child processes exit while it sleeps', withCluster('sleep', async (db) => {
  const objects = db.manifests({});
  const { containers: [{ image }], volumes } = podOf(objects, 'db-mgmd');
  const scripts = volumes.find(({ name }: any) => name === 'ndb-scripts');
  const pod = restrictedPod({ name: 'shell' }, {
    image,
    command: ['sleep', '300'],
    volumeMounts: [{ name: scripts.name, mountPath: '/opt/ndb' }, { name: 'run', mountPath: '/run/ndb' }],
  }, { volumes: [scripts, { name: 'run', emptyDir: {} }] });
  await db.namespace.apply([find(objects, 'ConfigMap', scripts.configMap.name), pod]);
  await until('the pod', async () => isReady(await db.namespace.get('pod', 'shell')), 60, 500);

  const runShell = () => db.namespace.exec('shell', ['timeout', '--signal=KILL', '60', 'bash', '-c', SLEEP_WHILE_CHILDREN_EXIT]);
  const outputs = await Promise.all([runShell(), runShell(), runShell(), runShell()]);
  note(outputs[0].trim());
  expect(outputs).toEqual(outputs.map(() => expect.stringMatching(/^completed/)));
}));

test('SQL nodes start on the serving replica while the other data node loads its data', withCluster('loading', async (db) => {
  // A restarting node writes its checkpoint at this rate, so 100 MB keep it in its start phases for well over a minute.
  const speeds = ['MinDiskWriteSpeed', 'MaxDiskWriteSpeed', 'MaxDiskWriteSpeedOtherNodeRestart', 'MaxDiskWriteSpeedOwnRestart'];
  await db.change({ dataNode: { config: { DataMemory: '200M', ...Object.fromEntries(speeds.map((name) => [name, '1M'])) } } });
  await db.fill(100);

  const readStatus = () => db.namespace.exec('db-mgmd-0', ['ndb_mgm', '--no-defaults', '-c', 'localhost', '-e', '2 STATUS']);
  const isLoading = async () => /^Node 2: starting/m.test(await readStatus());
  await db.loseVolume('ndbmtd-0-1');
  await until('data node 2 to start loading', isLoading, 120, 500);
  await sleep(5000);

  const getRestartedPods = await db.watchRestarts();
  const startedAt = Date.now();
  await db.deletePods('mysqld-0', 'mysqld-1');
  await until('both SQL pods to be replaced and ready', async () => (
    (await getRestartedPods()).filter((name) => name.includes('mysqld')).length === 2 && (await db.pods('mysqld')).filter(isReady).length === 2
  ), 300, 500);
  note(`both SQL nodes restarted in ${Math.round((Date.now() - startedAt) / 1000)} s`);
  expect(await db.sql("INSERT INTO shop.items (body) VALUES ('new'); SELECT COUNT(*) FROM shop.items")).toBe('12501');
  expect(await isLoading()).toBe(true);
  expect(await cli(db, ['status'])).toMatch(/db-ndbmtd-0-1: ndbmtd is still starting, and has completed start phase \d/);
}));
