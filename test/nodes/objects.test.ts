import { STATEFUL_SETS, namesOf, workloadsOf } from '../support/manifests';
import { find, synth } from '../support/synth';

test('pods are labelled with their instance, role and node group', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  const labelsOf = (name: string): Record<string, string> => find(objects, 'StatefulSet', name).spec.template.metadata.labels;
  expect(STATEFUL_SETS.map((name) => labelsOf(name)['app.kubernetes.io/component'])).toEqual(['mgmd', 'ndbmtd', 'mysqld']);
  expect(labelsOf('db-ndbmtd-1')).toMatchObject({ 'app.kubernetes.io/instance': 'db', 'cdk8s-ndb/node-group': '1' });
});

test('versions are on workloads, and not on pods or selectors', () => {
  for (const { metadata, spec } of workloadsOf(synth({ image: 'ndb:8.4.3' }))) {
    expect(metadata.labels['app.kubernetes.io/version']).toBe('8.4.3');
    expect(metadata.labels['cdk8s-ndb/library-version']).toMatch(/^\d+\./);
    expect(JSON.stringify([spec.template.metadata, spec.selector])).not.toContain('version');
  }
});

test("the cluster's labels, annotations and owners are on every object", () => {
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: '1', controller: true }];
  const metadata = { labels: { team: 'a' }, annotations: { note: 'b' }, ownerReferences };
  synth(metadata).forEach((object) => expect(object.metadata).toMatchObject(metadata));
});

test("a role's labels and annotations are on its pods and workload, on top of the cluster's", () => {
  const pod = { labels: { team: 'b' }, annotations: { note: 'c' } };
  const { metadata, spec } = find(synth({ labels: { team: 'a' }, mysqlNode: { pod } }), 'StatefulSet', 'db-mysqld');
  expect([metadata, spec.template.metadata]).toMatchObject([pod, pod]);
});

test('an added node group is kept from pruning, with all that its pods need', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  const kept = objects.filter(({ metadata }) => metadata.annotations?.['helm.sh/resource-policy'] === 'keep');
  expect(namesOf(kept))
    .toEqual(['db-ndbmtd-1', 'db-ndbmtd-1', 'db-ndbmtd-1-0', 'db-ndbmtd-1-1', expect.stringMatching(/^db-ndbmtd-scripts-/)]);
});
