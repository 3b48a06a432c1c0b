import { readFileSync, readdirSync } from 'fs';
import { join, relative } from 'path';
import { Chart } from 'cdk8s';
import { operator } from '../../bench/contenders';
import { NdbClusterProps, NdbProfile } from '../../src';
import { manifestProps } from '../../src/import/manifest-props';
import { Props } from '../support/synth';
import { Cluster } from './cluster';
import { Namespace, until } from './kubectl';
import { timed, withCluster } from './scenario';
import { Store, hasStore } from './store';
import { WalkThrough } from './walk-through';

/** The variable says that Oracle's operator is installed. */
const withOperator = process.env.NDB_TEST_OPERATOR ? test : test.skip;

const imported = (resource: object, name: string, more: (chart: Chart) => NdbClusterProps = () => ({})): Props => (chart) => (
  manifestProps({ scope: chart, id: name }, resource, { name, profile: NdbProfile.DEVELOPMENT, ...more(chart) }).props
);

/** Steps 6 and 7, and then the app's view of each SQL node. */
async function compareAndSwitch(guide: WalkThrough, db: Cluster) {
  const newName = db.name;
  expect(await guide.step('6. Compare', { newName })).toBe('identical\n');
  await guide.step('7. Switch', { newName });
  for (const node of [0, 1]) {
    const login = { host: '127.0.0.1', user: 'app', password: 'kept as it was' };
    const asApp = (statements: string) => db.namespace.sql(`${db.name}-mysqld-${node}`, login, statements);
    expect(await asApp('SELECT name, price FROM shop.prices WHERE price > 2')).toBe('thé 🍵\t12.00');
    expect(await asApp(`CALL shop.add_item('through node ${node}')`)).toBe('1');
    await expect(asApp('DELETE FROM shop.audit')).rejects.toThrow('ERROR 1142');
    expect(await db.sql(`SELECT @@max_connections, default_character_set_name, (SELECT COUNT(*) FROM information_schema.events)
      FROM information_schema.schemata WHERE schema_name = 'no tables'`, node)).toBe(`77\tlatin1\t${node === 0 ? 1 : 0}`);
  }
  // The comparison can fail: the new cluster has more rows now.
  expect(await guide.step('6. Compare', { newName }).catch((error) => error.stdout)).toMatch(/^> shop.items/m);
  expect((await db.pods('mysqld')).map(({ status }) => status.containerStatuses[0].restartCount)).toEqual([0, 0]);
}

async function moveByDump(guide: WalkThrough, db: Cluster, resource: object) {
  const newName = db.name;
  await timed('dump and load', () => guide.step('5. Copy', { newName }));
  const nodeScripts = { objects: readFileSync(join(guide.folder, 'objects.sql'), 'utf8') };
  await db.change(imported(resource, newName, () => ({ mysqlNode: { nodeScripts } })));
  await guide.step('5. Copy', { index: 1, newName });
  await compareAndSwitch(guide, db);
}

async function moveByBackup(guide: WalkThrough, namespace: Namespace, resource: object) {
  const store = await Store.start();
  try {
    await guide.step('With a native backup');
    const files = readdirSync(join(guide.folder, 'from-operator'), { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
    for (const file of files.map(({ parentPath, name }) => join(parentPath, name))) {
      const upload = ['sh', '-c', 'base64 -d | rclone --config=/dev/null rcat "$0"', `s3:backups/moved/${relative(guide.folder, file)}`];
      await store.namespace.exec('s3', upload, readFileSync(file, 'base64'));
    }
    await store.admit(namespace);
    const db = new Cluster(namespace, 'db3');
    await timed('start and restore', async () => {
      await db.apply(imported(resource, db.name, (chart) => ({ restore: { store: store.at(chart, 'moved'), backupName: 'from-operator' } })));
      await db.settled(180);
    });
    await compareAndSwitch(guide, db);
  } finally {
    await store.remove();
  }
}

withOperator("docs/import.md moves a running operator cluster's data, and leaves a way back", withCluster('move', async ({ namespace }) => {
  await operator.apply(namespace, { dataNodes: 2, dataMemory: '100M', maxConnections: 77 });
  await until("the operator's cluster", () => operator.isDone(namespace));
  const resource = await namespace.get('ndbclusters.mysql.oracle.com', 'db');
  const db = new Cluster(namespace, 'db2');
  await db.change(imported(resource, db.name));

  const guide = new WalkThrough(namespace.name, 'db');
  try {
    await guide.shell(`old <<'END'\n${readFileSync(join(__dirname, 'operator-data.sql'), 'utf8')}END`);
    expect(await guide.step('2. Find')).toBe('db-mysqld-0\tshop\tforgotten\n');
    await guide.shell("old <<<'ALTER TABLE shop.forgotten ENGINE=NDB'");

    const writeToEach = "each_old 'UPDATE shop.items SET price = price + 1'";
    await guide.step('3. Freeze');
    expect((await guide.shell(`${writeToEach} 2>&1 || true`)).match(/ERROR 1290/g)).toHaveLength(2);
    await guide.step('4. Save');
    const results = await Promise.allSettled([moveByDump(guide, db, resource), hasStore && moveByBackup(guide, namespace, resource)]);
    expect(results.flatMap((result) => (result.status === 'rejected' ? [result.reason.message] : []))).toEqual([]);

    await guide.step('The way back');
    expect(await guide.shell(`${writeToEach}; old <<<'SELECT MAX(price) FROM shop.items'`)).toBe('12.00\n');
  } finally {
    guide.remove();
  }
}, 'privileged'));
