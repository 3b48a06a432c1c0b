import { Cluster } from './cluster';
import { drain, fullStrength, hostTest, whileDown } from './hosts';
import { asList, hostNames, sleep } from './kubectl';
import { expectNoLoss, expectOnline, withCluster } from './scenario';

const hostOf = async (db: Cluster, pod: string): Promise<string> => (await db.namespace.get('pod', `db-${pod}`)).spec.nodeName;
const otherThan = async (node: string) => (await hostNames()).find((name) => name !== node);

hostTest('each host can be drained in turn, online', withCluster('drain', async (db) => {
  await db.change({});
  const writer = await db.write();
  for (const node of await hostNames()) {
    await drain(db, node);
    await fullStrength(db);
  }
  await expectOnline(writer, 'drains');
}));

hostTest.each([['crash', 2], ['cut', 10]] as const)('writes resume after a %s of each host within %i s', (fault, limit) => withCluster(fault, async (db) => {
  await db.change({});
  for (const node of await hostNames()) {
    const writer = await db.write(await otherThan(node));
    await whileDown(fault, [node], async () => {
      await sleep(limit * 1000 + 5000);
      await writer.resumed(10);
      const started = await db.namespace.exec(`db-mgmd-${node === await hostOf(db, 'mgmd-0') ? 1 : 0}`, ['ndb_mgm', '--no-defaults', '-e', 'ALL STATUS']);
      expect(started).toMatch(/: started/);
    });
    await fullStrength(db);
    expect((await expectNoLoss(writer, `${fault} of ${node}`)).longestPause).toBeLessThan(limit);
  }
})());

hostTest('a host may reboot halfway through a change, and through a growth', withCluster('reboot', async (db) => {
  await db.change({});
  for (const [nodeCount, pod] of [[2, 'ndbmtd-0-1'], [4, 'mgmd-1']] as const) {
    const node = await hostOf(db, pod);
    const writer = await db.write(await otherThan(node));
    await db.apply({ dataNode: { nodeCount, config: { DataMemory: '64M' } }, mysqlNode: { nodeCount: 2, config: { max_connections: 99 } } });
    await sleep(16_000);
    await whileDown('crash', [node], () => sleep(5000));
    await fullStrength(db, nodeCount);
    expect(await db.running('DataMemory')).toEqual(Array(nodeCount).fill(`${64 * 2 ** 20}`));
    await expectNoLoss(writer, `reboot with ${nodeCount} data nodes`);
  }
}));

hostTest('`kubectl delete -f` ends, and loses nothing, while a host is down', withCluster('uninstall', async (db) => {
  await db.change({});
  const node = await hostOf(db, 'ndbmtd-0-0');
  const writer = await db.write(await otherThan(node));
  await whileDown('crash', [node], async () => {
    await sleep(5000);
    await db.namespace.kubectl(['delete', '-f', '-'], asList(db.objects));
    const reachable = (await db.pods()).filter((pod) => pod.spec.nodeName !== node).map((pod) => `pod/${pod.metadata.name}`);
    await db.namespace.kubectl(['wait', '--for=delete', '--timeout=100s', ...reachable]);
  });
  await db.change({});
  await expectNoLoss(writer, 'delete -f with a host down');
}));

hostTest('the cluster restarts by itself after all hosts crash, short of at most the last second', withCluster('blackout', async (db) => {
  await db.change({});
  const writer = await db.write();
  await sleep(5000);
  await whileDown('crash', await hostNames(), () => sleep(2000));
  await fullStrength(db);
  const { acknowledged, lost } = await writer.finish();
  process.stderr.write(`    all hosts crashed: ${lost.length} of ${acknowledged} rows lost\n`);
  expect(acknowledged).toBeGreaterThan(100);
  expect(lost.length).toBeLessThanOrEqual(40);
}));

hostTest('pods restart after a reboot although the ConfigMaps of their scripts were pruned', withCluster('pruned', async (db) => {
  await db.change({ mysqlNode: { nodeCount: 2, initScripts: { a: 'CREATE DATABASE shop' } } });
  const pruned = db.objects.filter(({ kind, metadata }) => kind === 'ConfigMap' && /^db-(mgmd|ndbmtd|mysqld)-/.test(metadata.name));
  expect(pruned).toHaveLength(4);
  await db.namespace.kubectl(['delete', '-f', '-'], asList(pruned));
  await whileDown('crash', await hostNames(), () => sleep(2000));
  await fullStrength(db);
  expect(await db.namespace.exec('db-mysqld-0', ['ls', '/etc/ndb-init/_inline', '/opt/ndb-sources/etc/ndb-init/_inline']))
    .toBe('/etc/ndb-init/_inline:\na\n\n/opt/ndb-sources/etc/ndb-init/_inline:\n');
}));
