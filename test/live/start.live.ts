import { Size } from 'cdk8s';
import { ConfigMap, Secret, ServiceType } from 'cdk8s-plus-27';
import { NdbAddressing, NdbBackupStore, NdbProfile } from '../../src';
import { Props } from '../support/synth';
import { Cluster } from './cluster';
import { asList, hostNames, isReady, sleep, until } from './kubectl';
import { BASE, expectOnline, note, withCluster } from './scenario';

async function expectSharedWrites(db: Cluster) {
  await db.sql('CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY); INSERT INTO shop.t VALUES (7)', 0);
  expect(await db.sql('SELECT id FROM shop.t', 1)).toBe('7');
}

const groupsOf = (db: Cluster) => db.sql('SELECT GROUP_CONCAT(DISTINCT node_id ORDER BY node_id) FROM ndbinfo.membership GROUP BY group_id');

test('the API server accepts every object under the restricted level', withCluster('strict', async (db) => {
  const variants: Props[] = [
    { profile: NdbProfile.STANDARD },
    { redundancyLevel: 4, dataNode: { nodeCount: 144 }, platformAssignsUserIds: true, strictZoneSpread: true, suspended: true },
    { redundancyLevel: 1, addressing: NdbAddressing.POD_DNS, dataNode: { storage: { ephemeral: true } } },
    (chart) => ({
      imagePullSecrets: [Secret.fromSecretName(chart, 'pull', 'pull')],
      labels: { on: 'on', mode: '0755' },
      networkPolicy: { allowFrom: [{ podSelector: { matchLabels: { app: 'web' } } }, { ipBlock: { cidr: '10.0.0.0/8' } }] },
      managementNode: { service: { type: ServiceType.LOAD_BALANCER, loadBalancerSourceRanges: ['10.0.0.0/8'] } },
      dataNode: {
        encryptionSecret: Secret.fromSecretName(chart, 'key', 'key'),
        storage: { size: Size.gibibytes(50), storageClassName: '' },
        pod: { hosts: ['a', 'b'], resources: { limits: { cpu: 4, memory: '8Gi' } }, tolerations: [{ operator: 'Exists' }] },
      },
      mysqlNode: {
        rootHost: '10.%',
        service: { type: ServiceType.NODE_PORT },
        initScripts: { 'a.sql': 'SELECT \'{{"a"}}\'' },
        initScriptConfigMaps: [{ configMap: ConfigMap.fromConfigMapName(chart, 'map', 'map'), keys: ['b'] }],
        pod: { sidecars: [{ name: 'side', image: 'side' }], volumes: [{ name: 'x', emptyDir: {} }], env: [{ name: 'TZ', value: 'UTC' }] },
      },
    }),
  ];
  const store = NdbBackupStore.s3({ bucket: 'b', serviceAccount: { name: 'backups' } as any });
  variants.push({
    imageRegistry: 'mirror.example.com/ndb',
    networkPolicy: { closeSqlPort: true },
    dataNode: { diskData: {} },
    mysqlNode: { nodeCount: 2, autoscaling: {}, nodeScripts: { a: 'SELECT 1' } },
    tls: { nodeSecret: { name: 'nodes' } as any, sqlSecret: { name: 'sql' } as any },
    metrics: { dashboard: true },
    backup: { store },
    restore: { store },
  });
  db.compose = (cluster) => cluster.addDatabase('shop').grantRead(cluster.addUser('app'));
  for (const props of variants) {
    const objects = db.manifests(props);
    // The Pod Security level only warns about a workload, and refuses its pods later.
    const flags = ['--dry-run=server', '--validate=strict', '--warnings-as-errors'];
    expect((await db.namespace.kubectl(['apply', '-f', '-', ...flags], asList(objects))).trim().split('\n')).toHaveLength(objects.length);
  }
}));

test.each([[1, '1'], [3, '1,2,3'], [4, '1,2,3,4']])('redundancy %i comes up', (redundancyLevel, group) => withCluster('level', async (db) => {
  await db.change({ redundancyLevel });
  await expectSharedWrites(db);
  expect(await groupsOf(db)).toBe(group);
})());

test('two node groups and a pool of 2 come up apart from each other and from the arbitrator', withCluster('groups', async (db) => {
  await db.change({ dataNode: { nodeCount: 4 }, mysqlNode: { nodeCount: 3, connectionPoolSize: 2 }, strictZoneSpread: true });
  await expectSharedWrites(db);
  expect(await groupsOf(db)).toBe('1,2\n3,4');
  const sqlIds = () => db.sql("SELECT GROUP_CONCAT(node_id ORDER BY node_id) FROM ndbinfo.processes WHERE process_name = 'mysqld'");
  expect(await sqlIds()).toBe('151,152,153,154,155,156');
  const host = Object.fromEntries((await db.pods()).map((pod) => [pod.metadata.name, pod.spec.nodeName]));
  expect(new Set([host['db-ndbmtd-0-0'], host['db-ndbmtd-0-1'], host['db-mgmd-1']]).size).toBe(3);
  expect(host['db-ndbmtd-1-0']).not.toBe(host['db-ndbmtd-1-1']);
  expect(await db.arbitrator()).toBe(146);

  const restarted = await db.watchRestarts();
  await db.change({ dataNode: { nodeCount: 4 }, mysqlNode: { nodeCount: 2, connectionPoolSize: 2 }, strictZoneSpread: true });
  expect(await sqlIds()).toBe('151,152,153,154');
  expect(await restarted()).toEqual([]);
}));

test('two clusters share a namespace and nothing else, also when all is on one host', withCluster('pair', async (db) => {
  const other = new Cluster(db.namespace, 'other', BASE);
  const pod = { hosts: (await hostNames()).slice(0, 1) };
  await Promise.all([db.change({}), other.change({ managementNode: { pod }, dataNode: { pod }, mysqlNode: { nodeCount: 2, pod } })]);
  await expectSharedWrites(db);
  await expectSharedWrites(other);
  expect(await db.namespace.password('db-mysqld-root-password')).not.toBe(await db.namespace.password('other-mysqld-root-password'));
  expect((await other.pods('ndbmtd')).map((it) => it.spec.nodeName)).toEqual([pod.hosts[0], pod.hosts[0]]);
}));

test('the laptop profile holds under 2 GiB, an NDB tool gets a free slot, and one pod has a token', withCluster('laptop', async (db) => {
  await db.change({});
  await expectSharedWrites(db);
  const pods = await db.pods();
  const resident = 'awk \'/^Pss:/ { kib += $2 } END { print kib }\' <(cat /proc/[0-9]*/smaps_rollup 2>/dev/null)';
  const mib = await Promise.all(pods.map(async (pod) => Number(await db.namespace.exec(pod.metadata.name, ['bash', '-c', resident])) / 1024));
  note(pods.map((pod, index) => `${pod.metadata.name} ${Math.round(mib[index])} MiB`).join(', '));
  expect(mib.reduce((sum, value) => sum + value)).toBeLessThan(2048);
  pods.forEach((pod, index) => expect(mib[index]).toBeLessThan(parseInt(pod.spec.containers[0].resources.requests.memory)));

  const count = await db.namespace.exec('deployment/db-agent', ['ndb_select_count', '--no-defaults', '-c', 'db-mgmd', '-d', 'shop', 't']);
  expect(count).toContain('1 records');

  const hasToken = (pod: any) => db.namespace.exec(pod.metadata.name, ['ls', '/var/run/secrets/kubernetes.io']).then(() => true, () => false);
  const tokens = await Promise.all(pods.map(hasToken));
  expect(pods.filter((_, index) => tokens[index]).map((pod) => pod.spec.containers[0].name)).toEqual(['secrets']);
  const as = `--as=system:serviceaccount:${db.namespace.name}:db-secrets`;
  await expect(db.namespace.kubectl(['create', 'secret', 'generic', 'another', as])).rejects.toThrow(/forbidden/);
  await expect(db.namespace.kubectl(['get', 'secrets', as])).rejects.toThrow(/forbidden/);
}));

test('host networking, custom ports and a host path come up and roll', withCluster('hostnet', async (db) => {
  const pod = { hostNetwork: true };
  const hostPath = { privileged: true, volumes: [{ name: 'host', hostPath: { path: '/var/log' } }], volumeMounts: [{ name: 'host', mountPath: '/host' }] };
  const props = {
    managementNode: { port: 21186, pod },
    dataNode: { port: 21860, pod },
    mysqlNode: { nodeCount: 2, port: 23306, pod: { ...pod, ...hostPath } },
  };
  await db.change(props);
  await expectSharedWrites(db);
  expect((await db.pods('ndbmtd')).map(({ status }) => status.podIP === status.hostIP)).toEqual([true, true]);
  expect(await db.namespace.exec('db-mysqld-0', ['ls', '/host'])).toContain('pods');
  await db.change({ ...props, dataNode: { ...props.dataNode, config: { DataMemory: '64M' } } });
  expect(await db.sql('SELECT id FROM shop.t')).toBe('7');
}, 'privileged'));

test('pod DNS and no volumes come up, and a roll keeps the rows', withCluster('poddns', async (db) => {
  const storage = { ephemeral: true };
  const props = { addressing: NdbAddressing.POD_DNS, dataNode: { storage }, mysqlNode: { nodeCount: 2, storage } };
  await db.change(props);
  expect(await db.namespace.list('pvc')).toEqual([]);
  const writer = await db.write();
  await db.change({ ...props, dataNode: { storage, config: { DataMemory: '64M' } } });
  await expectOnline(writer, 'pod DNS');
}));

test('pods run under a user id that the platform assigns', withCluster('userid', async (db) => {
  db.objects = db.manifests({ platformAssignsUserIds: true });
  for (const { spec } of db.objects.filter((it) => it.spec?.template)) {
    expect(Object.keys(spec.template.spec.securityContext)).not.toContain('runAsUser');
    Object.assign(spec.template.spec.securityContext, { runAsUser: 1000680000, fsGroup: 1000680000 });
  }
  await db.namespace.apply(db.objects);
  await db.settled();
  await expectSharedWrites(db);
}));

test('nodes wait, unharmed, for management nodes that are late or away, and for data nodes and slots', withCluster('late', async (db) => {
  const props = { mysqlNode: { nodeCount: 2, maxNodeCount: 2, connectionPoolSize: 2 }, freeApiSlots: 101 };
  const sets = (role: string) => db.objects.filter((it) => it.kind === 'StatefulSet' && it.metadata.name.startsWith(`db-${role}`));
  db.objects = db.manifests(props);
  await db.namespace.apply(db.objects.filter((it) => !sets('mgmd').includes(it)));
  await sleep(120_000);
  await db.describes('ndbmtd', /no management node answers/);
  await db.change(props);
  const restarts = async () => (await db.pods()).map((pod) => pod.status.containerStatuses[0].restartCount).filter(Boolean);
  expect(await restarts()).toEqual([]);

  const writer = await db.write();
  await db.namespace.kubectl(['scale', 'statefulset/db-mgmd', '--replicas=0']);
  await until('the management nodes to end', async () => (await db.pods('mgmd')).length === 0);
  await sleep(15_000);
  expect([...await db.pods('ndbmtd'), ...await db.pods('mysqld')].every(isReady)).toBe(true);
  await db.change(props);
  await expectOnline(writer, 'no management node', 0);

  await db.namespace.kubectl(['scale', 'statefulset/db-mysqld', '--replicas=3']);
  await db.logs('mysqld-2', /no slot for SQL node 2/);
  await sleep(5000);
  expect(isReady(await db.namespace.get('pod', 'db-mysqld-2'))).toBe(false);

  await db.namespace.kubectl(['delete', 'pod', 'db-ndbmtd-0-0', 'db-ndbmtd-0-1', '--grace-period=1', '--wait=false']);
  await db.logs('mysqld-0', /mysqld has lost the data nodes/);
  await db.change(props);
  expect(await restarts()).toEqual([]);
}));
