import { FakeCluster } from '../rollout/fake-cluster';
import { synth } from '../support/synth';
import { program } from './program';

jest.setTimeout(60_000);
const { cli, serve, calls } = program();
const manifests = synth({ mysqlNode: { connectionPoolSize: 2 } });
const changed = synth({ mysqlNode: { connectionPoolSize: 2 }, dataNode: { config: { DataMemory: '1G' } } });
const ready = new FakeCluster(manifests);
const halfway = (log: string) => new FakeCluster(manifests).apply(changed).replace('db-mgmd-0').replace('db-mgmd-1')
  .replace('db-ndbmtd-0-1').unready('db-ndbmtd-0-1', { log });

test('status shows each node, and what the rollout waits for', async () => {
  serve([halfway('ndbmtd is starting')]);
  expect((await cli('status')).stdout.split('\n').map((line) => line.replace(/ +/g, ' '))).toEqual([
    'POD ID GROUP HOST ZONE STATE CURRENT',
    'db-mgmd-0 145 - host-a zone-a ready yes',
    'db-mgmd-1 146 - host-a zone-a ready yes',
    'db-ndbmtd-0-0 1 0 host-a zone-a ready no',
    'db-ndbmtd-0-1 2 0 host-a zone-a waiting no',
    'db-mysqld-0 151-152 - host-a zone-a ready yes',
    'shop/db is rolling: db-ndbmtd-0-1: ndbmtd is starting',
  ]);
});

test('status does without the zones and logs that it may not read', async () => {
  serve([halfway('ndbmtd is starting')], ['nodes', 'db-ndbmtd-0-1']);
  const [cluster] = JSON.parse((await cli('status', 'db', '--json')).stdout).clusters;
  expect(cluster.message).toBe('db-ndbmtd-0-1: it is not ready');
  expect(cluster.nodes[0]).toEqual({ pod: 'db-mgmd-0', role: 'mgmd', ids: [145], host: 'host-a', state: 'ready', current: true });
});

test.each(['status', 'wait'])('%s of a cluster that is not there exits 2', async (command) => {
  serve([ready]);
  expect(await cli(command, 'other')).toMatchObject({ status: 2, stderr: expect.stringContaining("no cluster 'other'") });
});

test('wait returns after one poll when nothing is rolling, with no password in an argument', async () => {
  serve([ready]);
  expect(await cli('wait', 'db')).toMatchObject({ status: 0, stdout: expect.not.stringContaining('Warning') });
  expect(calls().filter((call) => /^(get|exec) /.test(call)).map((call) => call.split(/[ ,.]/)[1]))
    .toEqual(['statefulsets', 'secrets', 'db-mysqld-0']);
  expect(calls().join()).not.toMatch(/\bsecret\b/);
});

test('wait returns only once a changed password works', async () => {
  serve([{ objects: ready.objects, execOutput: 'stale\ncurrent' }, ready]);
  const stderr = expect.stringContaining('db-mysqld-0 does not use the password in the Secret db-mysqld-root-password yet');
  expect(await cli('wait', 'db')).toMatchObject({ status: 0, stderr });
});

test.each(['secrets', 'db-mysqld-0'])('wait says that it has not checked the passwords if it may not use %s', async (denied) => {
  serve([ready], [denied]);
  expect(await cli('wait', 'db')).toMatchObject({ status: 0, stdout: expect.stringMatching(/Warning: .* is not known: .*Forbidden/) });
});

test('wait shows progress, and outlasts a lost connection and a failure that passes', async () => {
  serve([halfway('refused: for a moment'), { failure: 'Unable to connect to the server' }, halfway('ndbmtd is starting'), ready]);
  const { status, stdout, stderr } = await cli('wait', 'db', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { outcome: 'done', phase: 'ready' }]);
  expect(stderr).toMatch(/Unable to connect.*\n.*3\/5 nodes current {2}db-ndbmtd-0-1: ndbmtd is starting/);
});

test('wait fails early, with the cause', async () => {
  serve([halfway('this volume is empty and the cluster is down.')]);
  expect(await cli('wait', 'db')).toMatchObject({ status: 1, stdout: expect.stringMatching(/cannot finish.*0-1: this volume is empty/) });
});

test('wait gives up at its timeout, and says what was left', async () => {
  serve([halfway('ndbmtd is starting')]);
  const { status, stdout } = await cli('wait', 'db', '--timeout', '0.5s', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { outcome: 'timeout', message: 'db-ndbmtd-0-1: ndbmtd is starting' }]);
});
