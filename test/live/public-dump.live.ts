import { readFileSync } from 'fs';
import { basename, delimiter } from 'path';
import { Cluster } from './cluster';
import { note, withCluster } from './scenario';

/** SQL files that each create their own databases, separated like the folders of PATH. */
const DUMPS = process.env.NDB_TEST_DUMPS?.split(delimiter) ?? [];

/** CHECKSUM TABLE will not do: for a NULL it reads what the row before left behind, and NDB's order of rows varies. */
async function tablesOn(db: Cluster, node: number) {
  const rowsOf = async (query: string) => (await db.sql(query, node)).split('\n').filter(Boolean).map((row) => row.split('\t'));
  const tables = await rowsOf(`SET group_concat_max_len = 1000000;
    SELECT sys.quote_identifier(table_schema), sys.quote_identifier(table_name), engine,
      GROUP_CONCAT('CRC32(', sys.quote_identifier(column_name), ')' ORDER BY ordinal_position)
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('mysql', 'sys', 'performance_schema', 'ndbinfo', 'cdk8s_ndb')
    GROUP BY table_schema, table_name, engine ORDER BY 1, 2`);
  const facts = await rowsOf(tables.map(([schema, name, , columns]) => (
    `SELECT COUNT(*), SUM(CRC32(JSON_ARRAY(${columns}))) FROM ${schema}.${name};`
  )).join('\n'));
  return tables.map(([schema, name, engine], index) => ({ schema, name, engine, rows: Number(facts[index][0]), checksum: facts[index][1] }));
}

async function load(db: Cluster, path: string) {
  const password = await db.namespace.password('db-mysqld-root-password');
  const client = 'IFS= read -rd "" MYSQL_PWD; export MYSQL_PWD; base64 -d | mysql --no-defaults -uroot --default-character-set=utf8mb4 "$@"';
  const args = ['-h', 'db-mysqld-admin', '--init-command=SET ndb_use_transactions = 0'];
  // In base64, since a dump may hold raw BLOBs and text that is not UTF-8.
  await db.namespace.exec('deployment/db-agent', ['bash', '-c', client, '-', ...args], `${password}\0${readFileSync(path, 'base64')}`);
}

(DUMPS.length > 0 ? test : test.skip)('a public dump gives NDB tables, with the same rows on both SQL nodes', withCluster('dump', async (db) => {
  await db.change({ profile: undefined });
  for (const path of DUMPS) {
    const start = Date.now();
    await load(db, path);
    const seconds = (Date.now() - start) / 1000;
    const tables = await tablesOn(db, 0);
    const rows = tables.reduce((sum, table) => sum + table.rows, 0);
    note(`${basename(path)}: ${tables.length} tables and ${rows} rows in ${seconds.toFixed(1)} s`);
    expect(rows).toBeGreaterThan(0);
    expect(tables.filter(({ engine }) => engine !== 'ndbcluster')).toEqual([]);
    expect(await tablesOn(db, 1)).toEqual(tables);
    await db.sql([...new Set(tables.map(({ schema }) => `DROP DATABASE ${schema};`))].join('\n'), 0);
  }
}));
