import { Chart } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbTlsProps } from '../../src';
import { Authority, Credentials } from '../support/certificates';
import { Cluster } from './cluster';
import { until } from './kubectl';

const MANAGEMENT_NODE = 'db-mgmd-0';

export const withSecrets = (more: NdbTlsProps = {}) => (chart: Chart) => (
  { tls: { nodeSecret: Secret.fromSecretName(chart, 'node', 'node'), sqlSecret: Secret.fromSecretName(chart, 'sql', 'sql'), ...more } }
);

export const sqlCertificateFrom = (ca: Authority) => ca.issue({ name: 'db-mysqld', hosts: ['db-mysqld', 'db-mysqld-0', 'db-mysqld-1'], usage: 'serverAuth' });

export function setSecret(db: Cluster, name: string, stringData: Credentials) {
  return db.namespace.apply([{ apiVersion: 'v1', kind: 'Secret', metadata: { name }, type: 'kubernetes.io/tls', stringData }], '--server-side');
}

/** Any change to a pod makes the kubelet refresh its volumes, which otherwise takes a minute or more. */
export const hurry = (db: Cluster) => db.namespace.kubectl(['annotate', 'pods', '-l', db.selector, '--overwrite', `hurry=${Date.now()}`]);

/** The serial numbers of the node certificates that the data nodes hold or have been shown. */
export async function serialsInUse(db: Cluster) {
  const serials = await db.sql('SELECT DISTINCT serial FROM ndbinfo.certificates');
  return serials.replaceAll(':', '').split('\n');
}

/** Waits until all nodes run with one certificate, and have nothing left to do. */
export async function runsWith(db: Cluster, serial: string, seconds = 400) {
  await until(`all nodes to use ${serial}`, async () => (await serialsInUse(db)).every((it) => it && serial.startsWith(it)), seconds, 5000);
  await db.settled();
}

/** Whether each link of a data node is encrypted: two nodes, each with a partner, two management and two SQL nodes. */
export async function expectLinks(db: Cluster, encrypted: boolean) {
  const links = () => db.sql("SELECT COUNT(*), SUM(encrypted) FROM ndbinfo.transporters WHERE status = 'CONNECTED'");
  expect(await until('all links', async () => (await links()).match(/^10\t(\d+)$/)?.[1], 30)).toBe(encrypted ? '10' : '0');
}

/** What one of NDB's tools prints, in a pod that may reach the management nodes. */
export function tool(db: Cluster, program: string, ...args: string[]): Promise<string> {
  const command = [program, '--no-defaults', '--connect-retries=1', '-c', 'db-mgmd-1', ...args];
  return db.namespace.exec(MANAGEMENT_NODE, ['bash', '-c', 'timeout 30 "$@" 2>&1; true', '-', ...command]);
}

/** Logs in as root through a Service, and returns the TLS version or the error. `ca` makes the client verify the server. */
export async function logIn(db: Cluster, mode: 'DISABLED' | { ca: string; host?: string }) {
  const client = 'IFS= read -rd "" MYSQL_PWD; export MYSQL_PWD; cat >/tmp/ca.crt; mysql --no-defaults -BN -u root "$@" 2>&1; true';
  const flags = mode === 'DISABLED'
    ? ['-h', 'db-mysqld', '--ssl-mode=DISABLED', '--get-server-public-key']
    : ['-h', mode.host ?? 'db-mysqld', '--ssl-mode=VERIFY_IDENTITY', '--ssl-ca=/tmp/ca.crt'];
  const input = `${await db.namespace.password('db-mysqld-root-password')}\0${mode === 'DISABLED' ? '' : mode.ca}`;
  return (await db.namespace.exec(MANAGEMENT_NODE, ['bash', '-c', client, '-', ...flags, '-e', "SHOW STATUS LIKE 'Ssl_version'"], input)).trim();
}

/** Every link is encrypted, and neither a tool with no certificate nor a login in clear gets in. */
export async function expectTlsRequired(db: Cluster, ca: string) {
  await expectLinks(db, true);
  expect(await tool(db, 'ndb_mgm', '-e', 'SHOW')).toMatch(/TLS Required/);
  expect(await tool(db, 'ndb_show_tables')).not.toMatch(/ndb_schema/);
  expect(await tool(db, 'ndb_show_tables', '--ndb-tls-search-path=/run/ndb-tls/running')).toMatch(/ndb_schema/);
  expect(await logIn(db, 'DISABLED')).toMatch(/^ERROR 3159 /);
  expect(await logIn(db, { ca })).toBe('Ssl_version\tTLSv1.3');
}

/** How often a pod has started its daemon with a certificate. */
export async function startsOf(db: Cluster, pod: string) {
  return (await db.namespace.kubectl(['logs', `db-${pod}`])).match(/starting with the node certificate/g)?.length;
}
