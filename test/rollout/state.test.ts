import { find, podOf, synth } from '../support/synth';
import { FakeCluster, ago } from './fake-cluster';

const manifests = synth();
const changed = synth({ dataNode: { config: { DataMemory: '1G' } } });
const ended = (message: string, restartCount: number, seconds = 0) => (
  { restartCount, lastState: { terminated: { message, exitCode: 1, reason: 'Error', finishedAt: ago(seconds) } } }
);
const waiting = (reason: string) => ({ state: { waiting: { reason } } });
const unschedulable = { phase: 'Pending', conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] };

test('a cluster is done when it is ready, or suspended with no pod left', () => {
  const live = new FakeCluster(manifests);
  expect(live.state().phase).toBe('ready');
  expect(live.apply(synth({ suspended: true })).state()).toMatchObject({ phase: 'rolling', message: expect.stringMatching(/not removed/) });
  expect(live.settle().state().phase).toBe('suspended');
});

test('a change is not done while any one of its objects has yet to arrive', () => {
  for (const late of ['db-config', 'db-mgmd', 'db-ndbmtd-0', 'db-agent']) {
    const live = new FakeCluster(manifests).apply(changed.filter(({ metadata }) => metadata.name !== late)).settle();
    expect(live.state().phase).toBe('rolling');
  }
});

test('a change is not done before the controller has seen it', () => {
  const live = new FakeCluster(manifests);
  find(live.objects, 'StatefulSet', 'db-mysqld').metadata.generation++;
  expect(live.state()).toMatchObject({ phase: 'rolling', stalled: false });
});

test('a new image is rolling although every pod is ready', () => {
  const live = new FakeCluster(manifests).apply(synth({ image: 'ndb:9.7.2' })).replace('db-agent-0').replace('db-secrets-0');
  expect(live.state()).toMatchObject({ phase: 'rolling', message: 'db-mgmd has pods to replace' });
});

test('a reorganization is waited for however long it takes', () => {
  const live = new FakeCluster(manifests).unready('db-agent-0', { log: 'reorganizing `a`.`b`', seconds: 9999 });
  expect(live.state()).toMatchObject({ phase: 'rolling', message: 'db-agent-0: reorganizing `a`.`b`', stalled: false });
});

test('the retry of a failed reorganization still shows the failure', () => {
  const live = new FakeCluster(manifests).unready('db-agent-0', { log: 'reorganizing `a`.`b` failed: full' });
  live.logs['db-agent-0'] += live.logs['db-agent-0'].replace(' failed: full', '');
  expect(live.state()).toMatchObject({ message: 'db-agent-0: reorganizing `a`.`b` failed: full', stalled: true });
});

test('a change is not done while a ConfigMap of scripts is missing', () => {
  const { name } = podOf(manifests, 'db-mgmd').volumes[0].configMap;
  expect(new FakeCluster(manifests).remove('ConfigMap', name).state().message).toBe(`the ConfigMap ${name} does not exist`);
});

test('a node group that is no longer in the config is not waited for', () => {
  const live = new FakeCluster(synth({ dataNode: { nodeCount: 4 } })).apply(manifests).settle().unready('db-ndbmtd-1-0');
  expect(live.state().phase).toBe('ready');
});

test.each<[string, any, boolean]>([
  ['ErrImagePull', { container: waiting('ErrImagePull'), seconds: 3 }, false],
  ['ErrImagePull', { container: waiting('ErrImagePull'), seconds: 400, conditions: [{ lastTransitionTime: ago(3) }] }, false],
  ['ImagePullBackOff', { container: waiting('ImagePullBackOff'), seconds: 130 }, true],
  ['InvalidImageName', { container: waiting('InvalidImageName') }, true],
  ['CreateContainerConfigError', { container: waiting('CreateContainerConfigError'), seconds: 3 }, false],
  ['CreateContainerConfigError', { container: waiting('CreateContainerConfigError'), seconds: 130 }, true],
  ['Unschedulable', { ...unschedulable, seconds: 1000 }, true],
  ['Unschedulable', { ...unschedulable, seconds: 400 }, false],
  ['refused: no', { container: ended('refused: no', 1) }, true],
  ['NDB does not start: x', { container: ended('NDB does not start: x', 1), log: 'ndbmtd is starting' }, true],
  ['ndbmtd is starting', { container: ended('NDB does not start: x', 1, 500), log: 'ndbmtd is starting' }, false],
  ['ndbmtd is starting', { container: ended('this volume is empty and the cluster is down.', 1), log: 'ndbmtd is starting' }, false],
  ['mysqld ended: x', { container: { ...ended('mysqld ended: x', 2), ...waiting('CrashLoopBackOff') } }, true],
  ['mysqld ended: x', { container: { ...ended('mysqld ended: x', 1), ...waiting('CrashLoopBackOff') } }, false],
  ['init script a.sql failed: x', { log: 'init script a.sql failed: x' }, true],
  ['the cluster has no slot for SQL node 9', { log: 'the cluster has no slot for SQL node 9' }, true],
  ['other redo log', { log: 'this volume was written with other redo log settings', seconds: 60 }, true],
  ['other redo log', { log: 'this volume was written with other redo log settings', seconds: 2 }, false],
])('case %#, a pod that shows "%s"', (cause, status, fails) => {
  const { phase, message } = new FakeCluster(manifests).unready('db-mysqld-0', status).state();
  expect([phase, message]).toEqual([fails ? 'failing' : 'degraded', expect.stringContaining(cause)]);
});

test('a failed pod that a fix is about to replace is no failure', () => {
  const live = new FakeCluster(manifests).unready('db-ndbmtd-0-1', { container: waiting('ImagePullBackOff') });
  expect(live.apply(changed).state().phase).toBe('rolling');
});

test('a missing slot is no failure while the management nodes may still bring it', () => {
  const live = new FakeCluster(manifests).apply(changed).unready('db-mysqld-0', { log: 'the cluster has no slot for SQL node 0' });
  expect(live.state().phase).toBe('rolling');
});

test('a missing Secret and a pod that admission turns down are failures', () => {
  const live = new FakeCluster(manifests).unready('db-mysqld-0', { phase: 'Pending', seconds: 200 });
  live.events.push({ involvedObject: { uid: 'db-mysqld-0' }, reason: 'FailedMount', message: 'secret "root" not found' });
  expect(live.state()).toMatchObject({ phase: 'failing', message: 'db-mysqld-0: secret "root" not found' });
  live.events.push({ involvedObject: { uid: 'StatefulSet-db-mysqld' }, reason: 'FailedCreate', message: 'quota', firstTimestamp: ago(40) });
  expect(live.remove('Pod', 'db-mysqld-0').state()).toMatchObject({ phase: 'failing', message: 'db-mysqld: quota' });
});
