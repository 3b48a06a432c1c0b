import { Size } from 'cdk8s';
import { sleep, until } from './kubectl';
import { withCluster } from './scenario';

const scripts = (factor: number) => ({
  '1-view': `CREATE OR REPLACE VIEW shop.scaled AS SELECT id * ${factor} n, '{{it''s}}\\\\' t FROM shop.items`,
  '2-trigger': '\uFEFFDELIMITER //\r\nCREATE TRIGGER IF NOT EXISTS shop.stamp BEFORE INSERT ON shop.items FOR EACH ROW'
    + " BEGIN SET NEW.note = 'seen'; END //\r\n",
});

test('node scripts wait for a migration, and then reach every SQL node, new ones too', withCluster('node-scripts', async (db) => {
  db.compose = (cluster) => cluster.addDatabase('shop').grant(cluster.addUser('owner'), { privileges: ['ALL'] });
  await db.apply({ mysqlNode: { nodeCount: 2, nodeScripts: scripts(2) } });
  await db.logs('agent', /node script 1-view failed: ERROR 1146/);
  const password = await db.namespace.password('db-user-owner');
  const on = (service: string, statements: string) => db.sqlAs('owner', password, statements, service);
  await until('the migration', async () => await on('mysqld-admin', 'CREATE TABLE shop.items (id INT PRIMARY KEY, note CHAR(9))') === '', 30);
  await db.settled();
  for (let round = 0; round < 6; round++) expect(await on('mysqld-admin', 'SELECT @@hostname')).toBe('db-mysqld-0');

  const restarts = await db.watchRestarts();
  await db.change({ mysqlNode: { nodeCount: 3, nodeScripts: scripts(10) } });
  for (const node of [0, 1, 2]) {
    const statements = `INSERT INTO shop.items VALUES (${node}, NULL); SELECT note FROM shop.items WHERE id = ${node}; SELECT MAX(n), MAX(t) FROM shop.scaled`;
    expect(await on(`mysqld-${node}`, statements)).toBe(`seen\n${node * 10}\t{{it's}}\\\\`);
  }
  expect(await restarts()).toEqual([]);

  // A change that copies the table makes the other nodes install it anew.
  await on('mysqld-admin', 'ALTER TABLE shop.items MODIFY note VARCHAR(20), ALGORITHM=COPY');
  await until('the trigger', async () => on('mysqld-1', 'SHOW TRIGGERS FROM shop'), 15);

  await on('mysqld-admin', 'RENAME TABLE shop.items TO shop.moved');
  await db.apply({ mysqlNode: { nodeCount: 4, nodeScripts: scripts(10) } });
  await db.logs('mysqld-3', /node script 1-view failed/);
  expect((await db.namespace.get('pod', 'db-mysqld-3')).status.containerStatuses[0].ready).toBe(false);
}));

const COUNTED = `CREATE DATABASE \`it's\`; USE \`it's\`; CREATE TABLE \`a b\` (id INT PRIMARY KEY, n INT);
  CREATE TRIGGER one BEFORE INSERT ON \`a b\` FOR EACH ROW SET NEW.n = 1;
  CREATE TRIGGER ten BEFORE INSERT ON \`a b\` FOR EACH ROW SET NEW.n = NEW.n * 10;`;

test('triggers outlive an ALTER TABLE through another SQL node, and those that are dropped stay dropped', withCluster('triggers', async (db) => {
  const props = (nodeCount: number) => ({ mysqlNode: { nodeCount, maxNodeCount: 4, initScripts: { schema: COUNTED } } });
  const on = (node: number, statements: string) => db.sql(`USE \`it's\`; ${statements}`, node);
  const count = (node: number) => on(node, 'SELECT COUNT(*) FROM information_schema.triggers WHERE trigger_schema = DATABASE()');
  const counts = () => Promise.all([0, 1, 2].map(count));
  const allHaveThem = () => until('the triggers', async () => `${await counts()}` === '2,2,2', 30);
  const copy = (table: string) => `ALTER TABLE ${table} MODIFY n BIGINT, ALGORITHM=COPY`;
  await db.change(props(3));

  await on(1, copy('`a b`'));
  await allHaveThem();
  for (const node of [0, 1, 2]) expect(await on(node, `INSERT INTO \`a b\` VALUES (${node}, 0); SELECT n FROM \`a b\` WHERE id = ${node}`)).toBe('10');

  await on(0, 'RENAME TABLE `a b` TO moved');
  await allHaveThem();

  await sleep(5000);
  await db.change(props(2));
  await on(0, copy('moved'));
  await db.change(props(3));
  expect(await counts()).toEqual(['2', '2', '2']);

  await on(0, `${copy('moved')}; DO SLEEP(8); DROP TRIGGER one; DROP TRIGGER ten`);
  await sleep(8000);
  expect(await counts()).toEqual(['0', '2', '2']);

  await on(1, 'DROP TABLE moved; CREATE TABLE moved (id INT PRIMARY KEY, n INT)');
  await sleep(8000);
  expect(await counts()).toEqual(['0', '0', '0']);
}));

test('no table ends up on one SQL node, and disk data can be added and grown', withCluster('engines', async (db) => {
  await db.change({});
  await db.sql('CREATE DATABASE shop; CREATE TABLE shop.plain (id INT PRIMARY KEY); CREATE TEMPORARY TABLE shop.scratch (id INT)');
  for (const statement of ['CREATE TABLE shop.t (a INT) ENGINE=InnoDB', 'CREATE TABLE shop.t (a INT) ENGINE=MyISAM', 'ALTER TABLE shop.plain ENGINE=InnoDB']) {
    await expect(db.sql(statement)).rejects.toThrow(/ERROR 3161/);
  }
  await db.sql("SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'; CREATE TABLE shop.dumped (id INT PRIMARY KEY) ENGINE=InnoDB; INSERT INTO shop.dumped VALUES (5)", 0);
  expect(await db.sql('SELECT id FROM shop.dumped', 1)).toBe('5');

  const restarts = await db.watchRestarts();
  const used = () => db.sql("SELECT COUNT(*), SUM(total_extents > free_extents) > 0 FROM information_schema.files WHERE tablespace_name = 'disk_data'");
  await db.change({ dataNode: { diskData: {} } });
  await db.sql(`CREATE TABLE shop.big (id INT PRIMARY KEY, body VARCHAR(999)) TABLESPACE disk_data STORAGE DISK;
    INSERT INTO shop.big VALUES (1, REPEAT('x', 999))`, 0);
  expect(await used()).toBe('1\t1');
  await db.change({ dataNode: { diskData: { size: Size.mebibytes(1025) } } });
  expect(await used()).toBe('2\t1');
  expect(await restarts()).toEqual([]);
  await db.loseVolume('ndbmtd-0-1');
  await db.settled();
  await db.deletePods('ndbmtd-0-0');
  await db.settled();
  expect(await db.sql('SELECT LENGTH(body) FROM shop.big', 1)).toBe('999');
}));
