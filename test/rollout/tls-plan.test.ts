import { Secret } from 'cdk8s-plus-27';
import { clustersIn } from '../../src/rollout/cluster-objects';
import { planUpdate } from '../../src/rollout/plan';
import { Props, synth } from '../support/synth';

const PLAIN = { mysqlNode: { nodeCount: 2 } };
const planOf = (old: Props, next: Props) => planUpdate(clustersIn(synth(old))[0], clustersIn(synth(next))[0]);
const issued = (more = {}) => ({ ...PLAIN, tls: { issuer: { name: 'ca' }, ...more } });
const fromSecret = (name: string): Props => (chart) => ({ ...PLAIN, tls: { nodeSecret: Secret.fromSecretName(chart, 'node', name) } });

test('switching TLS on is safe, is told by its props, and warns of the clients that it shuts out', () => {
  const plan = planOf(PLAIN, issued());
  expect(plan.changes.map(({ subject }) => subject).sort())
    .toEqual(['tls.nodeSecret', 'tls.requireBetweenNodes', 'tls.requireFromClients', 'tls.sqlSecret']);
  expect(plan).toMatchObject({ refusals: [], downtime: [] });
  expect(plan.warnings).toEqual([expect.stringMatching(/^NDB API/), expect.stringMatching(/^SQL clients/)]);
  expect(plan.restarts).toHaveLength(6);
});

test('TLS goes off in two applies, or in one while the cluster is suspended', () => {
  const optional = issued({ requireBetweenNodes: false });
  expect(planOf(issued(), PLAIN).refusals).toMatchObject([{ rule: 'tls-required', path: 'tls' }]);
  expect(planOf(issued(), optional).refusals).toEqual([]);
  expect(planOf(optional, PLAIN).refusals).toEqual([]);
  expect(planOf({ ...issued(), suspended: true }, PLAIN).refusals).toEqual([]);
});

test('another issuer or host name replaces no pod, and letting clients in without TLS replaces only the SQL pods', () => {
  expect(planOf(issued(), issued({ issuer: { name: 'other' }, sqlDnsNames: ['db.example.com'] })).restarts).toEqual([]);
  expect(planOf(issued(), issued({ requireFromClients: false })).restarts).toEqual(['db-mysqld-1', 'db-mysqld-0']);
});

test('a node Secret of another name comes with a warning about its CA', () => {
  expect(planOf(fromSecret('a'), fromSecret('b')).warnings).toEqual([expect.stringContaining('a CA that the running nodes trust')]);
  expect(planOf(fromSecret('a'), fromSecret('a')).warnings).toEqual([]);
});
