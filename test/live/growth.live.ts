import { plan, wait } from './cli';
import { ApplyMode, Cluster } from './cluster';
import { expectOnline, withCluster } from './scenario';

const ROWS = 20000;

async function fill(db: Cluster) {
  await db.sql(`CREATE DATABASE shop; USE shop; SET cte_max_recursion_depth = ${ROWS};
    CREATE TABLE \`odd\`\` name'é\` (id INT PRIMARY KEY, code INT UNIQUE, body TEXT); INSERT INTO \`odd\`\` name'é\` VALUES (1, 1, REPEAT('x', 9000));
    CREATE TABLE everywhere (id INT PRIMARY KEY) COMMENT 'NDB_TABLE=FULLY_REPLICATED=1';
    CREATE TABLE fixed (id INT PRIMARY KEY) PARTITION BY KEY (id) PARTITIONS 1;
    CREATE TABLE items (id INT PRIMARY KEY, name CHAR(50));
    INSERT INTO items WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${ROWS}) SELECT i, i FROM n`);
}

async function expectSpreadOver(db: Cluster, nodes: number) {
  const holders = (table: string) => db.sql(`SELECT COUNT(DISTINCT node_id) FROM ndbinfo.memory_per_fragment WHERE ${table}`);
  expect(await holders("fq_name = 'shop/def/items' AND fixed_elem_count > 100")).toBe(`${nodes}`);
  for (const table of ['shop/def/odd%', 'shop/def/everywhere', 'load_test/def/numbers']) {
    expect(await holders(`fq_name LIKE '${table}'`)).toBe(`${nodes}`);
  }
  expect(await db.sql('SELECT COUNT(*), SUM(id) FROM shop.items')).toBe(`${ROWS}\t${(ROWS * (ROWS + 1)) / 2}`);
}

test('2 data nodes grow to 4, and to 6 in spite of interruptions', withCluster('grow', async (db) => {
  await db.change({});
  await fill(db);
  let writer = await db.write();
  await db.apply({ dataNode: { nodeCount: 4 } });
  await wait(db);
  await expectSpreadOver(db, 4);
  await expectOnline(writer, '2 to 4');

  writer = await db.write();
  await db.apply({ dataNode: { nodeCount: 6 } });
  for (const stage of [/creating a node group/, /reorganizing/]) {
    await db.logs('agent', stage, 400);
    await db.namespace.kubectl(['delete', 'pod', '-l', 'app.kubernetes.io/component=agent']);
  }
  await db.settled();
  await expectSpreadOver(db, 6);
  await expectOnline(writer, '4 to 6', 8);
}));

test.each<ApplyMode>(['server-side', 'prune', 'reverse'])('2 data nodes grow to 4, %s', (mode) => withCluster(`grow-${mode}`, async (db) => {
  await db.change({}, mode === 'reverse' ? 'plain' : mode);
  await fill(db);
  const writer = await db.write();
  const planned = await plan(db, { dataNode: { nodeCount: 4 } });
  const restarted = await db.watchRestarts();
  await db.change({ dataNode: { nodeCount: 4 } }, mode);
  expect(await restarted()).toEqual(planned.sort());
  await expectSpreadOver(db, 4);
  await expectOnline(writer, `2 to 4, ${mode}`, mode === 'reverse' ? 6 : 4);
})());
