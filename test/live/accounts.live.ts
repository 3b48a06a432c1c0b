import { Duration } from 'cdk8s';
import { ConfigMap, Secret } from 'cdk8s-plus-27';
import { Cluster } from './cluster';
import { until } from './kubectl';
import { expectOnline, note, withCluster } from './scenario';

const NODES = ['mysqld-0', 'mysqld-1'];
const getsIn = (db: Cluster, user: string, password: string, services = NODES) => Promise.all(services.map((service) => (
  db.sqlAs(user, password, 'SELECT 1', service).then(() => true, (error) => /ERROR 1045/.test(error.message) ? false : Promise.reject(error))
)));

test('accounts and grants follow the code on every SQL node, with no restart and no loss of data', withCluster('accounts', async (db) => {
  const initScripts = { schema: 'USE my_shop; CREATE TABLE items (id INT PRIMARY KEY); INSERT INTO items VALUES (1)' };
  db.compose = (cluster) => cluster.addDatabase('my_shop').grantReadWrite(cluster.addUser('app'));
  await db.change({ mysqlNode: { nodeCount: 2, initScripts } });
  const app = await db.namespace.password('db-user-app');
  await db.sqlAs('app', app, 'INSERT INTO my_shop.items VALUES (2)', 'mysqld-0');
  expect(await db.sqlAs('app', app, 'SELECT COUNT(*) FROM my_shop.items', 'mysqld-1')).toBe('2');
  await db.sql('CREATE DATABASE myXshop');
  for (const forbidden of ['DROP TABLE my_shop.items', 'USE myXshop', 'SELECT * FROM cdk8s_ndb.accounts']) {
    await expect(db.sqlAs('app', app, forbidden)).rejects.toThrow(/denied/);
  }

  const restarts = await db.watchRestarts();
  const writer = await db.write();
  const session = db.sqlAs('app', app, 'USE my_shop; SELECT SLEEP(100); DELETE FROM items').catch((error) => error.message);
  const odd = "it's `odd` $(x) é";
  db.compose = (cluster) => {
    const [shop, report] = [cluster.addDatabase('my_shop'), cluster.addUser('Re.port', { globalPrivileges: ['process'] })];
    shop.grantRead(cluster.addUser('app'));
    shop.grant(report, { privileges: ['select', 'insert'], tables: ['later'] });
    cluster.addDatabase(odd, { characterSet: 'latin1' }).grant(report, { privileges: ['ALL'] });
  };
  const start = Date.now();
  await db.change({ mysqlNode: { nodeCount: 2, initScripts } });
  note(`accounts: a user and changed grants took ${(Date.now() - start) / 1000} s`);
  expect(await session).toMatch(/ERROR 2013/);
  const report = await db.namespace.password('db-user-re-port');
  await expect(db.sqlAs('Re.port', report, 'CREATE TABLE my_shop.later (id INT)')).rejects.toThrow(/denied/);
  await db.sql('CREATE TABLE my_shop.later (id INT PRIMARY KEY)');
  await db.sqlAs('Re.port', report, "CREATE TABLE `it's ``odd`` $(x) é`.t (id INT PRIMARY KEY); INSERT INTO my_shop.later VALUES (7)");

  await db.change({ mysqlNode: { nodeCount: 3, initScripts } });
  for (const node of [...NODES, 'mysqld-2']) {
    expect(await db.sqlAs('app', app, 'SELECT COUNT(*) FROM my_shop.items', node)).toBe('2');
    await expect(db.sqlAs('app', app, 'DELETE FROM my_shop.items', node)).rejects.toThrow(/denied/);
    expect(await db.sqlAs('Re.port', report, 'SELECT id FROM my_shop.later; DO (SELECT 1 FROM information_schema.innodb_trx)', node)).toBe('7');
    await expect(db.sqlAs('Re.port', report, 'SELECT id FROM my_shop.items', node)).rejects.toThrow(/denied/);
  }

  db.compose = undefined;
  await db.change({ mysqlNode: { nodeCount: 3, initScripts } });
  expect([...await getsIn(db, 'app', app), ...await getsIn(db, 'Re.port', report)]).toEqual([false, false, false, false]);
  expect(await db.sql('SELECT COUNT(*) FROM my_shop.items')).toBe('2');
  expect(await restarts()).toEqual([]);
  await expectOnline(writer, 'accounts', 0);
}));

test('a password follows its Secret with no apply, and the old one works for its lifetime only', withCluster('rotation', async (db) => {
  const [first, second] = ['first \'"\\ $(x) é\n', 'second'];
  await db.namespace.setPassword('mine', first);
  db.compose = (cluster, chart) => {
    cluster.addUser('app', { passwordSecret: Secret.fromSecretName(chart, 'mine', 'mine'), oldPasswordLifetime: Duration.seconds(75) });
    cluster.addUser('late', { passwordSecret: Secret.fromSecretName(chart, 'late', 'late') });
  };
  await db.apply({});
  await db.logs('agent', /late\/password, for late, is missing/);
  await until('the first password', async () => (await getsIn(db, 'app', first)).every(Boolean), 30);
  expect([await getsIn(db, 'app', first.trim()), await getsIn(db, 'late', '')]).toEqual([[true, true], [false, false]]);

  await Promise.all([db.namespace.setPassword('mine', second), db.namespace.setPassword('late', 'at last')]);
  const start = Date.now();
  await until('the new password', async () => {
    expect(await getsIn(db, 'app', first)).toEqual([true, true]);
    return (await getsIn(db, 'app', second)).every(Boolean);
  }, 120);
  note(`rotation: the new password took ${(Date.now() - start) / 1000} s`);

  // A new node, and a new agent that must not take the same password for another change.
  await db.namespace.kubectl(['rollout', 'restart', 'deployment/db-agent']);
  await db.change({ mysqlNode: { nodeCount: 3 } });
  const all = [...NODES, 'mysqld-2'];
  expect(await Promise.all([getsIn(db, 'app', first, all), getsIn(db, 'app', second, all), getsIn(db, 'late', 'at last', all)]))
    .toEqual(Array(3).fill([true, true, true]));
  await until('the old password to end', async () => !(await getsIn(db, 'app', first, all)).some(Boolean), 90);
  expect(await getsIn(db, 'app', second, all)).toEqual([true, true, true]);
  expect(await db.namespace.kubectl(['logs', '-l', db.selector, '--tail=-1'])).not.toMatch(/at last|\$\(x\)/);
}));

test('a grant on a name with an underscore works with partial_revokes, and after it is turned off', withCluster('revokes', async (db) => {
  await db.namespace.apply([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'seed' }, data: { a: '\uFEFFCREATE DATABASE myXapp;' } }]);
  db.compose = (cluster) => cluster.addDatabase('my_app').grant(cluster.addUser('app'), { privileges: ['ALL'] });
  for (const partial_revokes of [true, false]) {
    await db.change((chart) => ({
      mysqlNode: { config: { partial_revokes }, initScriptConfigMaps: [{ configMap: ConfigMap.fromConfigMapName(chart, 'seed', 'seed') }] },
    }));
    const password = await db.namespace.password('db-user-app');
    expect(await db.sqlAs('app', password, 'CREATE TABLE my_app.t (id INT PRIMARY KEY); SELECT COUNT(*) FROM my_app.t; DROP TABLE my_app.t')).toBe('0');
    await expect(db.sqlAs('app', password, 'USE myXapp')).rejects.toThrow(/denied/);
    expect(await db.sql("SHOW DATABASES LIKE 'myXapp'")).toBe('myXapp');
  }
}));
