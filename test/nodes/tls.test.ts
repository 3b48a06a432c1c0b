import { execFileSync } from 'child_process';
import { readFileSync } from 'fs';
import { Duration } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import fc from 'fast-check';
import { NdbAddressing } from '../../src';
import { envOf, namesOf, ofKind, sectionsOf, workloadsOf } from '../support/manifests';
import { configIniOf, find, podOf, synth } from '../support/synth';

const TWO = { mysqlNode: { nodeCount: 2 } };
const issued = (more = {}) => ({ ...TWO, tls: { issuer: { name: 'ca' }, ...more } });
const mounting = (objects: any[], secret: string) => namesOf(workloadsOf(objects).filter(({ spec }) => (
  spec.template.spec.volumes.some((volume: any) => volume.secret?.secretName === secret)
)));

test('the node certificate names no host, and the SQL certificate cannot act as a client', () => {
  const objects = synth(issued({ duration: Duration.minutes(90) }));
  const [node, sql] = ['db-node-tls', 'db-mysqld-tls'].map((name) => find(objects, 'Certificate', name).spec);
  expect(node).toMatchObject({ commonName: 'NDB Node', secretName: 'db-node-tls', duration: '1h30m0s', issuerRef: { name: 'ca' } });
  expect(node.dnsNames).toBeUndefined();
  expect(node.usages).toEqual(expect.arrayContaining(['client auth', 'server auth']));
  expect(sql.usages).not.toContain('client auth');
});

test('the SQL certificate names every SQL Service, short and in full', () => {
  const objects = synth({ ...issued({ sqlDnsNames: ['db.example.com'] }), namespace: 'shop' });
  const services = namesOf(ofKind(objects, 'Service')).filter((name) => /^db-mysqld(?!-headless)/.test(name));
  expect(services).toEqual(expect.arrayContaining(['db-mysqld', 'db-mysqld-admin', 'db-mysqld-1']));
  expect(find(objects, 'Certificate', 'db-mysqld-tls').spec.dnsNames)
    .toEqual(expect.arrayContaining([...services.flatMap((name) => [name, `${name}.shop.svc`]), 'db.example.com']));
  expect(find(synth({ ...issued(), addressing: NdbAddressing.POD_DNS }), 'Certificate', 'db-mysqld-tls').spec.dnsNames)
    .toContain('db-mysqld-1.db-mysqld-headless');
});

test('each key goes only to the pods that need it, and its copies stay in memory', () => {
  const objects = synth(issued());
  expect(mounting(objects, 'db-node-tls')).toEqual(['db-agent', 'db-mgmd', 'db-mysqld', 'db-ndbmtd-0']);
  expect(mounting(objects, 'db-mysqld-tls')).toEqual(['db-mysqld']);
  expect(podOf(objects, 'db-mgmd').volumes).toContainEqual({ name: 'ndb-tls', emptyDir: { medium: 'Memory' } });
});

test('a Secret takes the place of the issuer on its side', () => {
  const objects = synth((chart) => issued({ sqlSecret: Secret.fromSecretName(chart, 'own', 'own') }));
  expect(namesOf(ofKind(objects, 'Certificate'))).toEqual(['db-node-tls']);
  expect(mounting(objects, 'own')).toEqual(['db-mysqld']);
});

test('a SQL certificate alone leaves the management and data nodes as they were', () => {
  const [plain, objects] = [synth(), synth((chart) => ({ tls: { sqlSecret: Secret.fromSecretName(chart, 'own', 'own') } }))];
  for (const set of ['db-mgmd', 'db-ndbmtd-0']) expect(podOf(objects, set)).toEqual(podOf(plain, set));
  expect(envOf(podOf(objects, 'db-mysqld')).NDB_SQL_REQUIRES_TLS).toBe('1');
});

test('management and data nodes require TLS unless told otherwise', () => {
  const requirements = (more: object) => ['ndbd default', 'ndb_mgmd default']
    .map((section) => sectionsOf(configIniOf(synth(issued(more))), section)[0].RequireTls);
  expect(requirements({})).toEqual(['1', '1']);
  expect(requirements({ requireBetweenNodes: false })).toEqual([undefined, undefined]);
});

test('the config that a management node serves while TLS is being switched on is that of the cluster without it', async () => {
  const [, edit] = /must_defer_tls \|\| sed -i '(.*?)'/.exec(readFileSync(`${__dirname}/../../scripts/mgmd.sh`, 'utf8'))!;
  await fc.assert(fc.property(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4096 }), (groups, megabytes) => {
    const props = { ...TWO, name: 'db', dataNode: { nodeCount: 2 * groups, config: { DataMemory: `${megabytes}M` } } };
    const input = configIniOf(synth({ ...issued(), ...props }));
    expect(execFileSync('sed', [edit], { input, encoding: 'utf8' })).toBe(configIniOf(synth(props)));
  }), { seed: 1, numRuns: 8 });
});
