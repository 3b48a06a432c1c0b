import { Size } from 'cdk8s';
import { PersistentVolumeAccessMode } from 'cdk8s-plus-27';
import { NdbClusterProps } from '../../src';
import { STATEFUL_SETS, namesOf, ofKind, selectedBy, workloadsOf } from '../support/manifests';
import { find, podOf, synth } from '../support/synth';

function claimsOf(props: NdbClusterProps): any[] {
  const objects = synth(props);
  return STATEFUL_SETS.map((name) => find(objects, 'StatefulSet', name).spec.volumeClaimTemplates?.[0].spec);
}

describe('with two node groups', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  const statefulSets = ofKind(objects, 'StatefulSet');

  test('each workload selects its own pods and no others', () => {
    workloadsOf(objects).forEach(({ metadata, spec }) => expect(selectedBy(objects, spec.selector)).toEqual([metadata.name]));
  });

  test('each group and role has a budget of one pod', () => {
    const budgets = ofKind(objects, 'PodDisruptionBudget');
    expect(budgets.map(({ spec }) => selectedBy(objects, spec.selector).join()).sort()).toEqual(namesOf(statefulSets));
    budgets.forEach(({ spec }) => expect(spec.maxUnavailable).toBe(1));
  });

  test('pods start in parallel, and volumes outlive them', () => {
    for (const { spec } of statefulSets) {
      expect(spec.podManagementPolicy).toBe('Parallel');
      expect(spec.persistentVolumeClaimRetentionPolicy).toBeUndefined();
    }
  });
});

test('each role claims a volume of a constant size in the default class', () => {
  expect(claimsOf({ dataNode: { config: { DataMemory: '4G' } } }))
    .toEqual(['1Gi', '20Gi', '5Gi'].map((storage) => ({ accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } })));
});

test('storage props reach the claim', () => {
  const accessModes = [PersistentVolumeAccessMode.READ_WRITE_ONCE_POD];
  const given = { storageClassName: 'fast', accessModes, selector: { matchLabels: { a: 'b' } } };
  expect(claimsOf({ dataNode: { storage: { ...given, size: Size.gibibytes(50) } } })[1])
    .toEqual({ ...given, resources: { requests: { storage: '50Gi' } } });
});

test.each(['fast', ''])("management nodes follow the data nodes' storage class %j", (storageClassName) => {
  expect(claimsOf({ dataNode: { storage: { storageClassName } } }).map((claim) => claim.storageClassName))
    .toEqual([storageClassName, storageClassName, undefined]);
});

test('ephemeral storage claims nothing, and management nodes follow unless they describe a claim', () => {
  const dataNode = { storage: { ephemeral: true } };
  expect(claimsOf({ dataNode }).map(Boolean)).toEqual([false, false, true]);
  expect(claimsOf({ dataNode, managementNode: { storage: { storageClassName: 'fast' } } }).map(Boolean)).toEqual([true, false, true]);
  expect(podOf(synth({ dataNode }), 'db-ndbmtd-0').volumes).toContainEqual({ name: 'data', emptyDir: {} });
});

test('management nodes have longer to stop than the data nodes that need them', () => {
  const [management, data] = STATEFUL_SETS.map((name) => podOf(synth(), name).terminationGracePeriodSeconds);
  expect(management).toBeGreaterThan(data);
});
