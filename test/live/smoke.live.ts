import { expectOnline, withCluster } from './scenario';

test('one apply gives a cluster that shares writes, and a second changes it online', withCluster('smoke', async (db) => {
  const props = { profile: undefined, mysqlNode: { nodeCount: 2 } };
  await db.change(props);
  await db.sql("CREATE DATABASE shop; CREATE TABLE shop.items (id INT PRIMARY KEY, name TEXT); INSERT INTO shop.items VALUES (1, 'tea')", 0);
  expect(await db.sql('SELECT name FROM shop.items', 1)).toBe('tea');

  const password = await db.namespace.password('db-mysqld-root-password');
  const writer = await db.write();
  await db.change({ ...props, dataNode: { config: { DataMemory: '120M' } }, mysqlNode: { nodeCount: 2, config: { max_connections: 77 } } });
  expect(await db.running('DataMemory')).toEqual([`${120 * 2 ** 20}`, `${120 * 2 ** 20}`]);
  expect([await db.sql('SELECT @@max_connections', 0), await db.sql('SELECT @@max_connections', 1)]).toEqual(['77', '77']);
  expect(await db.namespace.password('db-mysqld-root-password')).toBe(password);
  await expectOnline(writer, 'smoke');
}));
