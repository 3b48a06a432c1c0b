import { JsonPatch, Testing } from 'cdk8s';
import fc from 'fast-check';
import { NdbCluster, NdbRole, StatefulSetList } from '../../src';
import { find, synth } from '../support/synth';
import { FakeCluster, clone } from './fake-cluster';

const listOf = (objects: any[]) => StatefulSetList.forCluster(objects, 'db');
const manifests = synth({ mysqlNode: { nodeCount: 2, storage: { ephemeral: true } } });

test('the order is natural, whatever the order of the input', async () => {
  const objects = synth({ dataNode: { nodeCount: 24 } }).filter(({ kind }) => kind === 'StatefulSet');
  const expected = ['db-mgmd', 'db-mysqld', ...Array.from({ length: 12 }, (_, group) => `db-ndbmtd-${group}`)];
  await fc.assert(fc.property(fc.shuffledSubarray(objects, { minLength: objects.length }), (shuffled) => {
    expect(new StatefulSetList(shuffled).names).toEqual(expected);
  }), { seed: 1, numRuns: 20 });
});

test.each([['synthesized', manifests], ['live', [{ kind: 'List', items: new FakeCluster(manifests).objects }]]])(
  '%s sets tell their pods, claims and counts', (_, objects) => {
    const list = listOf(objects);
    expect(list.podNames).toEqual(['db-mgmd-0', 'db-mgmd-1', 'db-mysqld-0', 'db-mysqld-1', 'db-ndbmtd-0-0', 'db-ndbmtd-0-1']);
    expect(list.claimNames).toEqual(['data-db-mgmd-0', 'data-db-mgmd-1', 'data-db-ndbmtd-0-0', 'data-db-ndbmtd-0-1']);
    expect([list.expectedNodeCount, list.expectedNodeCountOf(NdbRole.DATA)]).toEqual([6, 2]);
    expect([list.tryFind('db-mgmd').spec.replicas, list.tryFind('other')]).toEqual([2, undefined]);
    expect([list.pendingUpdate().names, list.pendingReconciliation().names]).toEqual([[], []]);
  },
);

test('other clusters and namespaces are left out', () => {
  const objects = [...synth({ namespace: 'a' }), ...synth({ namespace: 'b' }), ...synth({ name: 'db-mgmd', namespace: 'a' })];
  expect(StatefulSetList.forCluster(objects, 'db', 'a').names).toEqual(['db-mgmd', 'db-mysqld', 'db-ndbmtd-0']);
});

test('a set has an update pending until its last pod is replaced', () => {
  const live = new FakeCluster(synth()).apply(synth({ mysqlNode: { config: { max_connections: 9 } } }));
  expect(listOf(live.objects).pendingUpdate().names).toEqual(['db-mysqld']);
  expect(listOf(live.replace('db-mysqld-0').objects).pendingUpdate().names).toEqual([]);
});

test('a set whose generation has not been observed is pending reconciliation', () => {
  const { objects } = new FakeCluster(manifests);
  find(objects, 'StatefulSet', 'db-mgmd').metadata.generation++;
  expect(listOf(objects).pendingReconciliation().names).toEqual(['db-mgmd']);
});

test('pods match when none is missing or left over, ready or not', () => {
  const live = new FakeCluster(manifests).unready('db-mgmd-0');
  expect(listOf(manifests).matchPods(live.objects)).toEqual({ matches: true });
  expect(listOf(synth()).matchPods(live.remove('Pod', 'db-mgmd-1').objects))
    .toEqual({ matches: false, reason: 'not created yet: db-mgmd-1; not removed yet: db-mysqld-1' });
});

test('copies share nothing with the list that they come from', () => {
  const list = listOf(manifests);
  const scaled = clone(list.tryFind('db-mysqld'));
  scaled.spec.replicas = 5;
  list.copy().items[0].spec.replicas = 9;
  expect(list.withStatefulSet(scaled).expectedNodeCount).toBe(9);
  expect(list.withStatefulSet({ ...scaled, metadata: { name: 'db-mysqld', namespace: 'other' } }).items).toHaveLength(4);
  expect(list.expectedNodeCount).toBe(6);
});

test('a version range includes its start and not its end, and no unknown version', () => {
  const list = listOf(synth({ image: 'ndb:8.4.10' }));
  const ranges = [{ atLeast: '8.4.10' }, { atLeast: '8.4.9', below: '9.0' }, { below: '8.4.10' }, { atLeast: '9.0' }];
  expect(ranges.map((range) => list.anyVersionIn(range))).toEqual([true, true, false, false]);
  expect(listOf(synth({ image: 'ndb:latest' })).anyVersionIn({})).toBe(false);
  expect(() => list.anyVersionIn({ below: 'new' })).toThrow("below: 'new' is not a version");
});

test("a cluster's list shows patches, and takes nothing but JSON", () => {
  const db = new NdbCluster(Testing.chart(), 'db', { name: 'db' });
  expect(db.statefulSets.expectedNodeCountOf(NdbRole.MYSQL)).toBe(1);
  db.mysqlNodes.statefulSets[0].addJsonPatch(JsonPatch.replace('/spec/replicas', 3));
  expect(db.statefulSets.expectedNodeCountOf(NdbRole.MYSQL)).toBe(3);
  expect(() => new StatefulSetList(db.dataNodes.statefulSets)).toThrow('Use toJson()');
});
