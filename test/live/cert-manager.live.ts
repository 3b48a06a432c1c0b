import { Duration } from 'cdk8s';
import { Credentials, serialOf } from '../support/certificates';
import { asList, until } from './kubectl';
import { expectOnline, withCluster } from './scenario';
import { expectTlsRequired, hurry, logIn, runsWith } from './tls';

const withCertManager = process.env.NDB_TEST_CERT_MANAGER ? test : test.skip;
const resource = (kind: string, name: string, spec: object) => ({ apiVersion: 'cert-manager.io/v1', kind, metadata: { name }, spec });
const AUTHORITY = [
  resource('Issuer', 'self-signed', { selfSigned: {} }),
  resource('Certificate', 'ca', { isCA: true, commonName: 'ca', secretName: 'ca', duration: '87600h', issuerRef: { name: 'self-signed' } }),
  resource('Issuer', 'ca', { ca: { secretName: 'ca' } }),
];

withCertManager("the Certificates meet cert-manager's schema", withCluster('tls-schema', async (db) => {
  const issuers = [{ name: 'ca', kind: 'ClusterIssuer' }, { name: 'ca', kind: 'PrivateIssuer', group: 'pki.example.com' }];
  const dryRun = (objects: any[]) => db.namespace.kubectl(['apply', '-f', '-', '--dry-run=server', '--validate=strict'], asList(objects));
  for (const issuer of issuers) {
    const certificates = db.manifests({ tls: { issuer, duration: Duration.days(30), sqlDnsNames: ['*.example.com'] } })
      .filter(({ kind }) => kind === 'Certificate');
    expect((await dryRun(certificates)).trim().split('\n')).toHaveLength(2);
    await expect(dryRun([{ ...certificates[0], spec: { ...certificates[0].spec, usages: ['none'] } }])).rejects.toThrow(/Unsupported value/);
  }
}));

withCertManager('a cluster starts from an issuer, and follows what it issues next', withCluster('tls-issuer', async (db) => {
  const { namespace } = db;
  const issued = async (name: string) => Object.fromEntries(Object.entries<string>((await namespace.get('secret', name)).data)
    .map(([key, value]) => [key, Buffer.from(value, 'base64').toString()])) as Credentials;
  const props = (days: number) => ({ namespace: namespace.name, tls: { issuer: { name: 'ca' }, duration: Duration.days(days) } });
  await namespace.apply(AUTHORITY);
  await db.change(props(90));
  const ca = (await issued('db-mysqld-tls'))['ca.crt'];
  await expectTlsRequired(db, ca);
  for (const host of ['db-mysqld-admin', 'db-mysqld-1', `db-mysqld.${namespace.name}.svc`]) {
    expect(await logIn(db, { ca, host })).toMatch(/TLSv1.3/);
  }

  const [writer, replaced, first] = [await db.write(), await db.watchRestarts(), serialOf(await issued('db-node-tls'))];
  await db.apply(props(30));
  await until('a new certificate', async () => serialOf(await issued('db-node-tls')) !== first, 60);
  await hurry(db);
  await runsWith(db, serialOf(await issued('db-node-tls')));
  await expectOnline(writer, 'renewal by cert-manager');
  expect(await replaced()).toEqual([]);
}));
