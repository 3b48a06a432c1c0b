import { mistakesIn, namesOf, ofKind, sectionsOf } from '../support/manifests';
import { configIniOf, find, synth } from '../support/synth';

test.each([
  [undefined, 1, 1],
  [{ nodeCount: 0 }, 1, 1],
  [{ nodeCount: 0, maxNodeCount: 4 }, 1, 4],
  [{ nodeCount: 1 }, 1, 3],
  [{ nodeCount: 2, maxNodeCount: 0 }, 2, 4],
  [{ nodeCount: 2, maxNodeCount: 2 }, 2, 2],
])('mysqlNode %j runs %i SQL nodes, with addresses for %i', (mysqlNode, running, most) => {
  const objects = synth({ mysqlNode });
  expect(find(objects, 'StatefulSet', 'db-mysqld').spec.replicas).toBe(running);
  expect(namesOf(ofKind(objects, 'Service')).filter((name) => /^db-mysqld-\d+$/.test(name))).toHaveLength(most);
});

test.each([
  [undefined, 2, 2], [1, 1, 1], [3, 3, 2], [4, 4, 2],
])('redundancy %s runs %i data and %i management nodes', (redundancyLevel, ...counts) => {
  const objects = synth({ redundancyLevel });
  expect(['db-ndbmtd-0', 'db-mgmd'].map((name) => find(objects, 'StatefulSet', name).spec.replicas)).toEqual(counts);
});

test.each([0, 3, 50])('%i free API slots are exactly that many', (freeApiSlots) => {
  expect(sectionsOf(configIniOf(synth({ freeApiSlots })), 'api')).toHaveLength(freeApiSlots);
});

test('every node id can be used', () => {
  const text = configIniOf(synth({ freeApiSlots: 5, mysqlNode: { maxNodeCount: 25, connectionPoolSize: 4 } }));
  expect([...sectionsOf(text, 'mysqld'), ...sectionsOf(text, 'api')]).toHaveLength(105);
});

test.each([
  [{ redundancyLevel: 3, dataNode: { nodeCount: 1 } }, /^dataNode.nodeCount: 1 is not a multiple of redundancyLevel \(3\). Use 3\./],
  [{ redundancyLevel: 0 }, /^redundancyLevel: 0 .*from 1 to 4/],
  [{ redundancyLevel: 5 }, /^redundancyLevel: 5 .*from 1 to 4/],
  [{ dataNode: { nodeCount: 146 } }, /^dataNode.nodeCount: 146 .*to 144/],
  [{ redundancyLevel: 1, dataNode: { nodeCount: 73 } }, /^dataNode.nodeCount: 73 .*to 72/],
  [{ freeApiSlots: -1 }, /^freeApiSlots: -1 /],
  [{ freeApiSlots: 1.5 }, /^freeApiSlots: 1.5 /],
  [{ freeApiSlots: 300 }, /^freeApiSlots: 300 /],
  [{ mysqlNode: { nodeCount: 3, maxNodeCount: 2 } }, /^mysqlNode.maxNodeCount: 2 .*at least 3/],
  [{ mysqlNode: { connectionPoolSize: 64 } }, /^mysqlNode.connectionPoolSize: 64 .*to 63/],
  [{ mysqlNode: { nodeCount: 24, connectionPoolSize: 4 } }, /^mysqlNode.maxNodeCount: .*take 106 node ids, and there are 105/],
])('%j is refused', (props, message) => {
  expect(mistakesIn(props)).toEqual([expect.stringMatching(message)]);
});
