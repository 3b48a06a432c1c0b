import { Yaml } from 'cdk8s';
import { NdbClusterProps } from '../../src';
import { CDK8S_CLI } from '../package/projects';
import { Shell } from '../package/shell';
import { scratch } from '../support/scratch';
import { Cluster } from './cluster';
import { run, sleep } from './kubectl';
import { BASE, expectOnline, timed, withCluster } from './scenario';

const { folder, save } = scratch();
const APP = `const { App, Chart } = require(${JSON.stringify(require.resolve('cdk8s'))});
const { NdbCluster } = require(${JSON.stringify(`${__dirname}/../..`)});
const app = new App();
const db = new NdbCluster(new Chart(app, 'shop'), 'db', require('./props.json'));
db.addDatabase('shop').grantReadWrite(db.addUser('app'));
app.synth();`;

/** Makes a chart with the cdk8s program, from the library as it is compiled into lib/. */
function chartOf(db: Cluster, version: number, props: NdbClusterProps): string {
  const project = `${db.namespace.name}/v${version}/shop`;
  save(`${project}/main.js`, APP);
  save(`${project}/props.json`, JSON.stringify({ name: db.name, image: process.env.NDB_TEST_IMAGE, ...BASE, ...props }));
  const shell = new Shell(`${folder}/${project}`);
  shell.run('npx', '--yes', CDK8S_CLI, 'synth', '--app', 'node main.js', '--format', 'helm', '--chart-version', `${version}.0.0`);
  db.objects = Yaml.load(shell.path('dist/templates/shop.k8s.yaml'));
  return shell.path('dist');
}

async function helm(db: Cluster, [command, ...args]: string[], timeout = '6m') {
  await timed(`helm ${command}`, () => run('helm', [command, 'shop', ...args, '--namespace', db.namespace.name, '--wait', '--timeout', timeout]));
}

// Nothing waits between Helm and the checks, so they also show that --wait ends no earlier than the change.
test.concurrent('a chart installs, upgrades and rolls back online, and its data outlives an uninstall', withCluster('helm', async (db) => {
  const settings = async () => [...await db.running('DataMemory'), await db.sql('SELECT @@max_connections', 0), await db.sql('SELECT @@max_connections', 1)];
  const chart = (version: number, megabytes: number, connections: number) => chartOf(db, version, {
    dataNode: { config: { DataMemory: `${megabytes}M` } },
    mysqlNode: { nodeCount: 2, config: { max_connections: connections } },
  });
  await helm(db, ['install', chart(1, 64, 66)]);
  expect(await db.sql("SELECT Insert_priv FROM mysql.db WHERE User = 'app'")).toBe('Y');
  const passwords = () => Promise.all(['db-mysqld-root-password', 'db-user-app'].map((secret) => db.namespace.password(secret)));
  const before = await passwords();
  const writer = await db.write();

  await helm(db, ['upgrade', chart(2, 80, 88)]);
  expect(await settings()).toEqual([80 * 2 ** 20, 80 * 2 ** 20, 88, 88].map(String));
  await helm(db, ['rollback', '1']);
  expect(await settings()).toEqual([64 * 2 ** 20, 64 * 2 ** 20, 66, 66].map(String));
  expect(await passwords()).toEqual(before);
  await expectOnline(writer, 'helm upgrade and rollback', 8);

  const rows = await db.sql('SELECT COUNT(*) FROM load_test.numbers');
  await helm(db, ['uninstall']);
  await db.allPodsGone(180);
  await helm(db, ['install', chart(1, 64, 66)]);
  expect(await db.sql('SELECT COUNT(*) FROM load_test.numbers')).toBe(rows);
  expect(await passwords()).toEqual(before);
}));

test.concurrent('a rollback of a growth is refused, and the cluster serves until the next upgrade', withCluster('helm-grow', async (db) => {
  const holders = () => db.sql("SELECT COUNT(DISTINCT node_id) FROM ndbinfo.memory_per_fragment WHERE fq_name = 'load_test/def/numbers'");
  await helm(db, ['install', chartOf(db, 1, {})]);
  const writer = await db.write();
  const grown = chartOf(db, 2, { dataNode: { nodeCount: 4 } });
  await helm(db, ['upgrade', grown]);
  expect(await holders()).toBe('4');

  await expect(helm(db, ['rollback', '1'], '45s')).rejects.toThrow(/not ready|deadline|timed out/);
  await db.describes('mgmd', /refused: 4 data nodes hold data, and the manifests have 2/);
  expect((await db.namespace.get('statefulset', 'db-ndbmtd-1')).status.readyReplicas).toBe(2);
  await sleep(15_000);
  await writer.resumed(5);

  await helm(db, ['upgrade', grown]);
  expect(await holders()).toBe('4');
  expect(await db.namespace.isSettled(db.selector)).toBe(true);
  await expectOnline(writer, 'helm growth, rollback and upgrade', 12);
}));
