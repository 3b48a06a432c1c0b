import { Duration } from 'cdk8s';
import { mistakesIn } from '../support/manifests';
import { synth } from '../support/synth';

const issuer = { name: 'ca' };
const [nodeSecret, sqlSecret] = [{ name: 'node' }, { name: 'sql' }];
const TWO = { mysqlNode: { nodeCount: 2 } };

test.each<[object, RegExp]>([
  [{ tls: {} }, /^tls: it names no certificate/],
  [{ tls: { issuer: {} } }, /^tls\.issuer\.name: '' is not valid/],
  [{ tls: { issuer: { name: 'ca', kind: 'clusterissuer' } } }, /^tls\.issuer\.kind: .* Issuer, ClusterIssuer/],
  [{ tls: { issuer: { name: 'ca', group: 'pki.example.com' } } }, /^tls\.issuer\.kind: .* external issuer/],
  [{ tls: { issuer, nodeSecret, sqlSecret } }, /^tls\.issuer: it has no effect/],
  [{ tls: { issuer, duration: Duration.minutes(59) } }, /^tls\.duration: 3540 .* at least 3600/],
  [{ tls: { issuer, sqlDnsNames: ['10.0.0.1'] } }, /^tls\.sqlDnsNames\[0\]: '10.0.0.1' is not valid/],
  [{ tls: { nodeSecret, duration: Duration.days(1) } }, /^tls\.duration: it has no effect/],
  [{ tls: { issuer, sqlSecret, sqlDnsNames: ['a'] } }, /^tls\.sqlDnsNames: it has no effect/],
  [{ tls: { sqlSecret, requireBetweenNodes: true } }, /^tls\.requireBetweenNodes: it has no effect/],
  [{ tls: { nodeSecret, sqlSecret: nodeSecret } }, /^tls\.sqlSecret: 'node' is the nodes' Secret too/],
  [{ tls: { nodeSecret }, image: 'ndb:8.0.40' }, /^tls: NDB 8.0.40 has no TLS between nodes/],
  [{ tls: { sqlSecret }, mysqlNode: { myCnf: '[mysqld]\nssl-cert=server-cert.pem' } }, /^mysqlNode\.config\.ssl_cert: tls decides it/],
  [{ tls: { nodeSecret }, mysqlNode: { config: { require_secure_transport: false } } }, /tls\.requireFromClients/],
  [{ dataNode: { config: { RequireTls: 1 } } }, /^dataNode\.config\.RequireTls: .* Use tls\./],
])('%j is a mistake', (props, message) => {
  expect(mistakesIn({ ...TWO, ...props })).toEqual([expect.stringMatching(message)]);
});

test.each<object>([
  { tls: { issuer: { name: 'ca', kind: 'PrivateIssuer', group: 'pki.example.com' }, sqlDnsNames: ['*.db.example.com'] } },
  { tls: { sqlSecret }, image: 'ndb:8.0.40' },
  { tls: { nodeSecret }, mysqlNode: { config: { ssl_cert: 'server-cert.pem' } } },
])('%j is accepted', (props) => {
  expect(mistakesIn({ ...TWO, ...props })).toEqual([]);
});

test('renewals that would take the database away come with a warning', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  synth({ ...TWO, tls: { issuer } });
  expect(warn).not.toHaveBeenCalled();
  synth({ mysqlNode: { nodeCount: 1 }, tls: { issuer } });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('each renewal restarts the nodes'));
  warn.mockRestore();
});
