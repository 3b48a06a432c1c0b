import { Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { Authority, serialOf } from '../support/certificates';
import { cli, wait, wholePlan } from './cli';
import { Cluster } from './cluster';
import { asList } from './kubectl';
import { BASE, timed, withCluster } from './scenario';
import { logIn, serialsInUse, setSecret, sqlCertificateFrom, withSecrets } from './tls';

const withMemory = (DataMemory: string) => ({ dataNode: { config: { DataMemory } } });

test('plan measures the data, names the accounts, and sees the claims', withCluster('plan', async (db) => {
  db.compose = (cluster) => cluster.addDatabase('shop').grantRead(cluster.addUser('web'));
  await db.change(withMemory('100M'));
  await db.fill(30);
  await expect(wholePlan(db, withMemory('16M'))).rejects.toMatchObject({ stdout: expect.stringMatching(/16Mi cannot hold the [34]\dMi in use/) });
  expect(await wholePlan(db, withMemory('64M'))).toMatchObject({ refusals: [], warnings: [expect.stringMatching(/[34]\dMi is in use/)] });
  expect(await wholePlan(db, withMemory('100M'))).toMatchObject({ action: 'none', warnings: [] });

  db.compose = (cluster) => cluster.addDatabase('shop');
  expect(await wholePlan(db, withMemory('100M'))).toMatchObject({ changes: [{ subject: 'user web removed' }], warnings: [expect.any(String)] });

  const larger = { dataNode: { ...withMemory('100M').dataNode, storage: { size: Size.gibibytes(30) } } };
  await db.namespace.kubectl(['delete', 'statefulset', 'db-ndbmtd-0', '--cascade=orphan']);
  await db.apply(larger);
  const drift = /smaller than the 30Gi of their template: data-db-ndbmtd-0-0 \(20Gi\), data-db-ndbmtd-0-1/;
  expect(await wait(db)).toMatch(drift);
  expect(await cli(db, ['status'])).toMatch(drift);
  expect((await wholePlan(db, larger)).warnings).toEqual([expect.stringMatching(drift)]);

  // A rename that was applied with pruning, and its revert.
  await db.namespace.kubectl(['delete', '-f', '-'], asList(db.objects));
  await db.allPodsGone(120);
  await new Cluster(db.namespace, 'renamed', BASE).apply({ suspended: true });
  expect(await cli(db, ['status'])).toMatch(/No cluster owns the claims data-db-mgmd-0/);
  expect(await wholePlan(db, larger)).toMatchObject({ action: 'create', refusals: [] });
  await db.change(larger);
  expect(await db.sql('SELECT COUNT(*) FROM shop.items')).toBe('3750');
}));

test('wait returns once changed passwords and certificates are in use', withCluster('secrets', async (db) => {
  const [ca, otherCa] = [new Authority(), new Authority()];
  await Promise.all([setSecret(db, 'node', ca.issue()), setSecret(db, 'sql', sqlCertificateFrom(ca)), db.namespace.setPassword('disk', 'first\n')]);
  db.compose = (cluster) => cluster.addUser('web');
  await db.apply((chart) => ({ ...withSecrets()(chart), dataNode: { encryptionSecret: Secret.fromSecretName(chart, 'disk', 'disk') } }));
  expect(await wait(db)).not.toMatch(/Warning/);
  await timed('wait with nothing to wait for', () => wait(db));

  const password = 'it\'s \\ "new" $(x) é\n';
  await db.namespace.setPassword('db-user-web', password);
  await timed('password', () => wait(db));
  for (const service of ['mysqld-0', 'mysqld-1']) expect(await db.sqlAs('web', password, 'SELECT 1', service)).toBe('1');

  const renewed = ca.issue();
  await Promise.all([setSecret(db, 'node', renewed), setSecret(db, 'sql', sqlCertificateFrom(otherCa))]);
  await timed('certificates', () => wait(db));
  for (const host of ['db-mysqld-0', 'db-mysqld-1']) expect(await logIn(db, { ca: otherCa.credentials['ca.crt'], host })).toMatch(/TLSv1.3/);
  expect((await serialsInUse(db)).filter((serial) => !serialOf(renewed).startsWith(serial))).toEqual([]);

  await db.namespace.setPassword('disk', 'second');
  expect(JSON.parse(await cli(db, ['status', '--json'])).clusters[0]).toMatchObject({ phase: 'rolling', message: expect.stringMatching(/Secret disk/) });
  await timed('disk password', () => wait(db));
}));
