import { Secret } from 'cdk8s-plus-27';
import { Authority, Credentials, newKey, serialOf } from '../support/certificates';
import { Cluster } from './cluster';
import { until } from './kubectl';
import { expectNoLoss, expectOnline, timed, withCluster } from './scenario';
import { expectLinks, expectTlsRequired, hurry, logIn, runsWith, setSecret, sqlCertificateFrom, startsOf, tool, withSecrets } from './tls';

/** All but the management node that also restarts to hand back the role of arbitrator. */
const NODES = ['mgmd-1', 'ndbmtd-0-0', 'ndbmtd-0-1', 'mysqld-0', 'mysqld-1'];
const ARBITRATOR = 146;
/** For each restart of both data nodes. */
const TEMPORARY_ERRORS = 4;

const allStarts = (db: Cluster) => Promise.all(NODES.map((pod) => startsOf(db, pod)));
const caOf = (authority: Authority) => authority.credentials['ca.crt'];

async function setSecrets(db: Cluster, ca: Authority, node: Credentials = ca.issue()) {
  await setSecret(db, 'node', node);
  await setSecret(db, 'sql', sqlCertificateFrom(ca));
  return serialOf(node);
}

test('one apply switches TLS on, and renewed Secrets take effect with none', withCluster('tls-on', async (db) => {
  const ca = new Authority();
  await setSecrets(db, ca);
  await db.change({});
  await expectLinks(db, false);
  expect(await tool(db, 'ndb_show_tables')).toMatch(/ndb_schema/);
  expect(await logIn(db, 'DISABLED')).toBe('Ssl_version');

  let writer = await db.write();
  await timed('switching on', () => db.change(withSecrets()));
  await expectOnline(writer, 'switching on', 2 * TEMPORARY_ERRORS);
  await expectTlsRequired(db, caOf(ca));

  writer = await db.write();
  const [replaced, starts] = [await db.watchRestarts(), await allStarts(db)];
  const other = new Authority();
  await setSecret(db, 'sql', sqlCertificateFrom(other));
  await hurry(db);
  for (const host of ['db-mysqld-0', 'db-mysqld-1']) {
    await until(`${host} to show its new certificate`, async () => /TLSv1.3/.test(await logIn(db, { ca: caOf(other), host })), 120);
  }
  expect(await logIn(db, { ca: caOf(ca) })).toMatch(/^ERROR 2026 /);
  expect(await allStarts(db)).toEqual(starts);

  const renewed = ca.issue();
  await setSecret(db, 'node', renewed);
  await timed('renewal', () => runsWith(db, serialOf(renewed)));
  await expectOnline(writer, 'renewal');
  expect(await replaced()).toEqual([]);
  await expectLinks(db, true);
  await until('the arbitrator to be back in its place', async () => await db.arbitrator() === ARBITRATOR, 30);
}));

test('a new cluster requires TLS from its first start, turns bad Secrets down, and follows a new CA', withCluster('tls-ca', async (db) => {
  const ca = new Authority();
  await setSecrets(db, ca);
  await timed('first start', () => db.change(withSecrets()));
  await expectTlsRequired(db, caOf(ca));

  const writer = await db.write();
  const refusals: [string, Credentials, RegExp][] = [
    ['sql', { ...sqlCertificateFrom(ca), 'tls.key': newKey() }, /refused: the SQL certificate in the Secret does not load/],
    ['node', ca.issue({ until: -5 }), /refused: the node certificate in the Secret has expired/],
  ];
  for (const [secret, content, reason] of refusals) {
    await setSecret(db, secret, content);
    await hurry(db);
    await db.describes('agent', reason);
  }
  expect(await allStarts(db)).toEqual(NODES.map(() => 1));
  expect(await logIn(db, { ca: caOf(ca) })).toMatch(/TLSv1.3/);

  const next = new Authority();
  const serial = await setSecrets(db, next);
  await hurry(db);
  await timed('a new CA', () => runsWith(db, serial, 500));
  await expectOnline(writer, 'a new CA', 3 * TEMPORARY_ERRORS);
  await expectTlsRequired(db, caOf(next));
  for (const pod of NODES) {
    expect((await db.namespace.kubectl(['logs', `db-${pod}`])).match(/trusting .*/g)?.at(-1)).toMatch(/^trusting the CAs \w+$/);
  }
}));

test('an apply that would shut nodes out is refused, and TLS goes off in two', withCluster('tls-off', async (db) => {
  const ca = new Authority();
  await setSecrets(db, ca);
  await setSecret(db, 'foreign', new Authority().issue());
  await db.change(withSecrets());
  const writer = await db.write();

  await db.apply({});
  for (const role of ['mgmd', 'ndbmtd', 'mysqld']) await db.describes(role, /refused: the running nodes require TLS/);
  await db.apply((chart) => withSecrets({ nodeSecret: Secret.fromSecretName(chart, 'foreign', 'foreign') })(chart));
  for (const role of ['mgmd', 'ndbmtd', 'mysqld']) await db.describes(role, /refused: .* is from a CA that the running nodes do not trust/);
  await db.apply((chart) => withSecrets({ nodeSecret: Secret.fromSecretName(chart, 'missing', 'missing') })(chart));
  for (const role of ['mgmd', 'ndbmtd', 'mysqld']) await db.describes(role, /secret "missing" not found/);
  await writer.resumed();
  await db.change(withSecrets());
  await expectTlsRequired(db, caOf(ca));

  await timed('lifting the requirement', () => db.change(withSecrets({ requireBetweenNodes: false, requireFromClients: false })));
  expect(await tool(db, 'ndb_show_tables')).toMatch(/ndb_schema/);
  expect(await logIn(db, 'DISABLED')).toBe('Ssl_version');
  await timed('removing the certificates', () => db.change({}));
  await expectLinks(db, false);
  await expectOnline(writer, 'switching off', 3 * TEMPORARY_ERRORS);
}));

test('a cluster whose certificate has expired serves on, and is mended by a suspension', withCluster('tls-late', async (db) => {
  const ca = new Authority();
  await setSecrets(db, ca, ca.issue({ until: 120 }));
  await db.change(withSecrets());
  const writer = await db.write();
  await db.describes('agent', /refused: the node certificate in use has expired/, 200);
  const serial = await setSecrets(db, ca);
  await hurry(db);
  await db.logs('mysqld-0', /(has the certificate in its Secret[^]*){2}/);
  await writer.resumed();
  expect(await allStarts(db)).toEqual(NODES.map(() => 1));

  await db.apply((chart) => ({ ...withSecrets()(chart), suspended: true }));
  await timed('stopping', () => db.allPodsGone(200));
  await db.change(withSecrets());
  await runsWith(db, serial);
  await expectNoLoss(writer, 'expiry');
}));

test('with a password for the disks, no file holds a row, and no process or log shows the password', withCluster('at-rest', async (db) => {
  const [password, row] = ['the key to the disks', 'a-readable-text'];
  await db.namespace.setPassword('key', password);
  await db.change((chart) => ({ dataNode: { encryptionSecret: Secret.fromSecretName(chart, 'key', 'key') } }));
  await db.sql(`CREATE DATABASE d; CREATE TABLE d.t (t CHAR(30) PRIMARY KEY); INSERT INTO d.t VALUES ('${row}')`);
  // A backup is written in clear, and ends only once the redo log has the row.
  expect(await tool(db, 'ndb_mgm', '-e', 'START BACKUP 1 WAIT COMPLETED')).toMatch(/completed/);

  const pods = ['db-ndbmtd-0-0', 'db-ndbmtd-0-1'];
  const inPods = async (script: string) => (await Promise.all(pods.map((pod) => db.namespace.exec(pod, ['bash', '-c', `${script}; true`])))).join('');
  const readable = (await inPods(`grep -rlaF ${row} /var/lib/ndb`)).trim().split('\n');
  expect(readable).toEqual([expect.stringContaining('/BACKUP-1/')]);
  const processes = await inPods('cat /proc/[0-9]*/{cmdline,environ} 2>/dev/null');
  expect(processes).toContain('--filesystem-password-from-stdin');
  const logs = await Promise.all(pods.map((pod) => db.namespace.kubectl(['logs', pod])));
  expect([processes, ...logs, JSON.stringify(db.objects)].filter((text) => text.includes(password))).toEqual([]);
}));
