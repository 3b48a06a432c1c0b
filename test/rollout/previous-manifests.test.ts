import { dirname, join } from 'path';
import { JsonPatch, Size, Testing } from 'cdk8s';
import { NdbCluster, NdbClusterProps } from '../../src';
import { scratch } from '../support/scratch';
import { synth } from '../support/synth';

const { folder, save } = scratch();
const FOUR = { namespace: 'shop', dataNode: { nodeCount: 4 } };
const previousManifests = dirname(save('last/db.k8s.yaml', synth(FOUR)));
const after = (props: NdbClusterProps) => () => synth({ ...FOUR, previousManifests, ...props });

test('a safe change gives the same manifests as without the prop', () => {
  expect(after({ freeApiSlots: 5 })()).toEqual(synth({ ...FOUR, freeApiSlots: 5 }));
});

test('refusals join the other mistakes in one error', () => {
  expect(after({ freeApiSlots: -1, dataNode: { nodeCount: 2, port: 2000 } }))
    .toThrow(/^Invalid NdbCluster.*\n {2}freeApiSlots: .*\n {2}dataNode.nodeCount: 4 -> 2 .*\n {2}dataNode.port: 11860 -> 2000 .*$/);
});

test('a prop that is not valid is not refused for its default as well', () => {
  expect(after({ dataNode: { nodeCount: 0.5 } })).toThrow(/^[^\n]*\n {2}dataNode.nodeCount: 0.5 is not valid[^\n]*$/);
});

test('claim templates are compared with their patches', () => {
  expect(after({ mysqlNode: { storage: { size: Size.gibibytes(9) } } })).toThrow(/mysqlNode.storage: .*5Gi -> 9Gi.*#grow-the-volumes/);
  const patched = (path?: string) => {
    const chart = Testing.chart();
    const db = new NdbCluster(chart, 'db', { previousManifests: path });
    db.dataNodes.statefulSets[0].addJsonPatch(JsonPatch.add('/spec/volumeClaimTemplates/0/metadata/labels', { backup: 'daily' }));
    return chart.toJson();
  };
  expect(patched(save('patched.yaml', patched()))).toEqual(patched());
});

test('a rename or a move is refused', () => {
  expect(after({ name: 'orders' })).toThrow(/name: shop\/db -> shop\/orders looks like a rename/);
  expect(after({ namespace: 'other' })).toThrow(/namespace: shop\/db -> other\/db looks like a move/);
});

test('a first cluster is new, and so is a second beside the first', () => {
  expect(after({ previousManifests: save('app.yaml', [{ kind: 'ConfigMap', metadata: { name: 'app' } }]) })).not.toThrow();
  const chart = Testing.chart();
  new NdbCluster(chart, 'second', { name: 'second', namespace: 'shop', previousManifests });
  new NdbCluster(chart, 'db', { name: 'db', ...FOUR });
  expect(() => chart.toJson()).not.toThrow();
});

test('a path that is missing or was emptied is an error', () => {
  expect(after({ previousManifests: join(folder, 'dist') })).toThrow(/previousManifests: .*dist does not exist.*cdk8s synth empties/);
  expect(after({ previousManifests: dirname(save('emptied/.keep', '')) })).toThrow(/holds no Kubernetes objects/);
});
