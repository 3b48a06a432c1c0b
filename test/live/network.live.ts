// Needs a cluster that enforces NetworkPolicy, and fails on any other.
import { ApiObject, Chart, Cron } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbBackupStore, NdbProfile } from '../../src';
import { LABEL, selectorOf } from '../../src/labels';
import { Compose } from '../support/synth';
import { Cluster } from './cluster';
import { Namespace, asList, isReady, kubectl, until } from './kubectl';
import { restrictedPod } from './pods';
import { expectOnline, note, withCluster } from './scenario';

const PASSWORD = 'for-this-test-only';
const NDB = ['data', 'management'];

/** What each client must reach, and no more. `other` is a pod outside the policies. Those named `far-` are in another namespace. */
const CLIENTS: Record<string, { reaches: string[]; labels?: Record<string, string> }> = {
  'sql': { reaches: ['other', 'sql'] },
  'far-sql': { reaches: ['other', 'sql'] },
  'far-no-egress': { reaches: ['sql'] },
  'api': { reaches: [...NDB, 'other'] },
  'far-api': { reaches: [...NDB, 'other'] },
  'listed': { reaches: [...NDB, 'other'] },
  'stranger': { reaches: ['other'] },
  'far-stranger': { reaches: ['other'] },
  'far-namesake': { reaches: ['other'], labels: selectorOf('db', 'agent') },
  'like-exporter': { reaches: ['other', 'sql', 'sql beacon'], labels: selectorOf('db', 'metrics') },
};

const POLICY = {
  closeSqlPort: true,
  allowFrom: [{ podSelector: { matchLabels: { client: 'listed' } } }],
  // This is the writer, which has no labels.
  allowSqlFrom: [{ podSelector: { matchExpressions: ['client', LABEL.cluster].map((key) => ({ key, operator: 'DoesNotExist' })) } }],
};

/** It never runs, but opens the port where a data pod offers its share. */
function backupIn(chart: Chart) {
  const credentialsSecret = Secret.fromSecretName(chart, 'credentials', 'unused');
  return { schedule: Cron.annually(), store: NdbBackupStore.s3({ bucket: 'unused', credentialsSecret, rcloneImage: process.env.NDB_TEST_RCLONE_IMAGE }) };
}

/** Prints the addresses that accept a connection. A beacon takes one caller at a time, so each gets several tries. */
const CONNECT = `for address; do
  for try in 1 2 3 4 5; do timeout 2 bash -c "</dev/tcp/$address" 2>/dev/null && echo "$address" && break; sleep 0.$((RANDOM % 3 + 1)); done &
done; wait`;

function clientsOf(image: string, near: string, far: string): Compose {
  return (db, chart) => {
    const pods = Object.fromEntries(Object.entries(CLIENTS).map(([name, { labels }]) => {
      const metadata = { name, namespace: name.startsWith('far-') ? far : near, labels: { client: name, ...labels } };
      return [name, new ApiObject(chart, name, restrictedPod(metadata, { image, command: ['sleep', '3600'] }))];
    }));
    new ApiObject(chart, 'dns-only', {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: 'dns-only', namespace: far },
      spec: { podSelector: { matchLabels: { client: 'far-no-egress' } }, policyTypes: ['Egress'], egress: [{ ports: [{ protocol: 'UDP', port: 53 }] }] },
    });
    const passwordSecret = Secret.fromSecretName(chart, 'password', 'app');
    const app = db.addUser('app', { passwordSecret });
    db.addDatabase('shop').grantReadWrite(app);
    app.connect(pods.sql);
    app.connect(pods['far-sql'], { passwordSecret });
    app.connect(pods['far-no-egress'], { passwordSecret, allowEgress: true });
    db.connectNdbApi(pods.api);
    db.connectNdbApi(pods['far-api']);
  };
}

/** Every port of every node, on its pod and on each Service, by what is behind it. */
async function addressesOf(db: Cluster): Promise<Map<string, string>> {
  const kinds: Record<string, string> = { mgmd: 'management', ndbmtd: 'data', mysqld: 'sql', metrics: 'other' };
  const suffixes: Record<string, string> = { 'tcp-beacon': ' beacon', 'tcp-backup': ' share' };
  const served = (await db.namespace.list('endpointslices', db.selector)).filter((slice) => slice.endpoints?.length > 0)
    .map((slice) => slice.metadata.labels['kubernetes.io/service-name']);
  const objects = await db.namespace.list('pods,services', db.selector);
  return new Map(objects.flatMap(({ kind, metadata, spec, status }) => {
    const host = kind === 'Pod' ? status.podIP : served.includes(metadata.name) && spec.clusterIP !== 'None' && spec.clusterIP;
    const ports: any[] = host ? spec.ports ?? spec.containers.flatMap((it: any) => it.ports ?? []) : [];
    return ports.map(({ name, port, containerPort }) => (
      [`${host}/${port ?? containerPort}`, kinds[metadata.labels[LABEL.role]] + (suffixes[name] ?? '')] as const
    ));
  }));
}

async function expectReach(db: Cluster, homeOf: (client: string) => Namespace) {
  const addresses = await addressesOf(db);
  const describe = (list: string[]) => list.map((address) => `${addresses.get(address)} ${address}`).sort();
  const all = [...addresses.keys()];
  const reachedFrom = async (home: Namespace, pod: string) => describe((await home.exec(pod, ['bash', '-c', CONNECT, '-', ...all])).match(/.+/g) ?? []);
  expect([...new Set(addresses.values())].sort())
    .toEqual(['data', 'data beacon', 'data share', 'management', 'management beacon', 'other', 'sql', 'sql beacon']);
  // Something listens on each, so a refusal is the policy's.
  expect(await reachedFrom(db.namespace, 'deployment/db-agent')).toEqual(describe(all));

  await Promise.all(Object.entries(CLIENTS).map(async ([client, { reaches }]) => {
    const allowed = describe(all.filter((address) => reaches.includes(addresses.get(address)!)));
    expect({ client, reached: await reachedFrom(homeOf(client), client) }).toEqual({ client, reached: allowed });
    expect(await homeOf(client).exec(client, ['getent', 'hosts', 'kubernetes.default'])).toContain('kubernetes.default');
  }));
  note(`${Object.keys(CLIENTS).length} clients tried ${all.length} addresses each`);
}

async function expectClientsWork(db: Cluster, homeOf: (client: string) => Namespace) {
  const inPod = (client: string, command: string) => homeOf(client).exec(client, ['bash', '-c', command]);
  for (const client of ['sql', 'far-sql', 'far-no-egress']) {
    expect(await inPod(client, 'MYSQL_PWD=$DB_PASSWORD mysql --no-defaults -BN -h "$DB_HOST" -P "$DB_PORT" -u "$DB_USER" "$DB_NAME" \
      -e \'SELECT name FROM items\'')).toBe('tea\n');
  }
  for (const client of ['api', 'far-api']) {
    // The image's my.cnf names another management node, and would win over NDB_CONNECTSTRING.
    expect(await inPod(client, 'timeout 60 ndb_select_all --no-defaults -d shop items 2>&1; true')).toContain('tea');
  }
  const [exporter] = await db.pods('metrics');
  expect(await inPod('far-stranger', `curl -sS ${exporter.status.podIP}:9399/metrics`)).toContain('ndb_sql_nodes{ndb_cluster="db"} 2');
}

test('a closed cluster starts, rolls and is scraped, and admits only those granted', withCluster('network', async (db) => {
  const far = await Namespace.create('network-far');
  const homeOf = (client: string) => (client.startsWith('far-') ? far : db.namespace);
  const change = async (props: object) => {
    db.objects = db.manifests((chart) => ({ namespace: db.namespace.name, networkPolicy: POLICY, metrics: {}, backup: backupIn(chart), ...props }));
    await kubectl(['apply', '-f', '-'], asList(db.objects));
    await db.settled();
  };
  try {
    await Promise.all([db.namespace, far].map((namespace) => namespace.setPassword('app', PASSWORD)));
    db.objects = db.manifests({});
    db.compose = clientsOf(db.image, db.namespace.name, far.name);
    await change({});
    await until('the clients to start', async () => [...await far.list('pods'), ...await db.namespace.list('pods')].every(isReady), 60);
    await db.sql("CREATE TABLE shop.items (id INT PRIMARY KEY, name VARCHAR(20)); INSERT INTO shop.items VALUES (1, 'tea')");
    await expectReach(db, homeOf);
    await expectClientsWork(db, homeOf);

    const [writer, restarted] = [await db.write(), await db.watchRestarts()];
    await change({ dataNode: { config: { DataMemory: '120M' } }, mysqlNode: { nodeCount: 2, config: { max_connections: 77 } } });
    expect(await restarted()).toEqual(['db-mgmd-0', 'db-mgmd-1', 'db-mysqld-0', 'db-mysqld-1', 'db-ndbmtd-0-0', 'db-ndbmtd-0-1']);
    await expectOnline(writer, 'a roll under the policies');
    await expectReach(db, homeOf);
    await expectClientsWork(db, homeOf);
  } finally {
    await far.remove();
  }
}));

test('with allowEgress, a cluster starts in a namespace that denies all traffic, and reaches no other pod', withCluster('egress', async (db) => {
  const spec = { podSelector: {}, policyTypes: ['Ingress', 'Egress'] };
  await db.namespace.apply([{ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata: { name: 'deny-all' }, spec }]);
  const other = new Cluster(await Namespace.create('egress-other'), 'db', { profile: NdbProfile.DEVELOPMENT });
  try {
    await Promise.all([db.change({ networkPolicy: { allowEgress: true, closeSqlPort: true } }), other.change({})]);
    expect(await db.sql('CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY); SELECT COUNT(*) FROM shop.t')).toBe('0');
    const address = `db-mysqld.${other.namespace.name}/3306`;
    const connectFrom = ({ namespace }: Cluster) => namespace.exec('deployment/db-agent', ['bash', '-c', CONNECT, '-', address]);
    expect([await connectFrom(other), await connectFrom(db)]).toEqual([`${address}\n`, '']);
  } finally {
    await other.namespace.remove();
  }
}));
