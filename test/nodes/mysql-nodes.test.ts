import { mistakesIn } from '../support/manifests';
import { find, synth } from '../support/synth';

test('under an autoscaler the manifests leave the count alone, unless the cluster is suspended', () => {
  const mysqlNode = { nodeCount: 2, maxNodeCount: 5, autoscaling: {} };
  const objects = synth({ mysqlNode });
  expect(find(objects, 'StatefulSet', 'db-mysqld').spec).not.toHaveProperty('replicas');
  expect(find(objects, 'HorizontalPodAutoscaler', 'db-mysqld').spec).toMatchObject({ minReplicas: 2, maxReplicas: 5 });
  expect(find(synth({ mysqlNode, suspended: true }), 'StatefulSet', 'db-mysqld').spec.replicas).toBe(0);
  expect(mistakesIn({ mysqlNode: { autoscaling: {} } })).toEqual([expect.stringMatching(/maxNodeCount of 1 leaves no room/)]);
});

test('the admin Service reaches the first SQL node, and only while it is ready', () => {
  const { spec } = find(synth({ mysqlNode: { nodeCount: 3 } }), 'Service', 'db-mysqld-admin');
  expect(Object.values(spec.selector)).toEqual(['db-mysqld-0']);
  expect(spec.publishNotReadyAddresses).toBeUndefined();
});
