import { namesOf, ofKind, selectedBy, workloadsOf } from '../support/manifests';
import { find, synth } from '../support/synth';

test("management and data nodes admit the cluster's own pods and nobody else", () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  const { spec } = find(objects, 'NetworkPolicy', 'db-ndb');
  expect(selectedBy(objects, spec.podSelector)).toEqual(['db-mgmd', 'db-ndbmtd-0', 'db-ndbmtd-1']);
  expect(spec.policyTypes).toEqual(['Ingress']);
  expect(spec.ingress).toEqual([{ from: [{ podSelector: expect.anything() }] }]);
  expect(selectedBy(objects, spec.ingress[0].from[0].podSelector))
    .toEqual(namesOf(workloadsOf(objects)).filter((it) => it !== 'db-secrets'));
  expect(selectedBy(synth({ name: 'other' }), spec.ingress[0].from[0].podSelector)).toEqual([]);
});

test('other pods are let in to the two NDB ports, and address ranges to all', () => {
  const allowFrom = [{ podSelector: { matchLabels: { app: 'shop' } } }, { ipBlock: { cidr: '10.0.0.0/24' } }];
  const { spec } = find(synth({ networkPolicy: { allowFrom } }), 'NetworkPolicy', 'db-ndb');
  expect(spec.ingress.slice(1)).toEqual([{ from: [allowFrom[1]] }, { from: [allowFrom[0]], ports: [{ port: 'tcp-ndb' }] }]);
});

test('the policy can be left out', () => {
  expect(ofKind(synth({ networkPolicy: { enabled: false } }), 'NetworkPolicy')).toEqual([]);
});

test('the SQL port is open until it is closed, or someone is let in to it', () => {
  const peer = { ipBlock: { cidr: '192.0.2.0/24' } };
  expect(namesOf(synth().filter(({ kind }) => kind === 'NetworkPolicy'))).toEqual(['db-ndb']);
  expect(find(synth({ networkPolicy: { closeSqlPort: true } }), 'NetworkPolicy', 'db-sql').spec.ingress).toHaveLength(1);
  const objects = synth({ networkPolicy: { allowSqlFrom: [peer] } });
  const { spec } = find(objects, 'NetworkPolicy', 'db-sql');
  expect(selectedBy(objects, spec.podSelector)).toEqual(['db-mysqld']);
  expect(spec.ingress[1]).toEqual({ from: [peer], ports: [{ port: 'mysql' }] });
  expect(() => synth({ networkPolicy: { enabled: false, closeSqlPort: true } })).toThrow(/SQL port cannot be closed/);
});
