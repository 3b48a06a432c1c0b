import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import { LoopbackCluster } from './loopback';

const TABLE_IS_FULL = 1114;

const numbers = (count: number): string => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;

/** Inserts rows of 4 kB into `shop.filler` until DataMemory is full. */
export async function fillDataMemory(cluster: LoopbackCluster, table: 'logged' | 'unlogged'): Promise<void> {
  await cluster.sql(`CREATE DATABASE IF NOT EXISTS shop;
    CREATE TABLE shop.filler (id BIGINT AUTO_INCREMENT PRIMARY KEY, k INT, v VARBINARY(4000), KEY (k))
    COMMENT 'NDB_TABLE=NOLOGGING=${Number(table === 'unlogged')}'`);
  const connection = await createConnection({ socketPath: cluster.socket, user: 'root' });
  try {
    for (let failures = 0; ;) {
      try {
        await connection.query(`INSERT INTO shop.filler (k, v) ${numbers(250)} SELECT i, REPEAT('x', 4000) FROM n`);
        failures = 0;
      } catch (error) {
        if ((error as { errno?: number }).errno === TABLE_IS_FULL) {
          return;
        }
        // The redo log pushes back when writes outrun the disk.
        if (++failures > 100) {
          throw error;
        }
        await sleep(200);
      }
    }
  } finally {
    await connection.end();
  }
}

/** Opens `count` connections, and with all of them open has each one look up, scan, join and sort rows of `shop.filler`. */
export async function useConnections(cluster: LoopbackCluster, count: number): Promise<void> {
  const connections = [];
  while (connections.length < count) {
    connections.push(await createConnection({ socketPath: cluster.socket, user: 'root', database: 'shop' }));
  }
  const waiting = [...connections];
  await Promise.all(Array.from({ length: 8 }, async () => {
    for (let connection = waiting.pop(); connection; connection = waiting.pop()) {
      await connection.query('SELECT * FROM filler WHERE id = 1');
      await connection.query('SELECT a.id, b.v FROM filler a JOIN filler b ON b.id = a.k WHERE a.k = 7 ORDER BY b.v LIMIT 10');
    }
  }));
  await Promise.all(connections.map((connection) => connection.end()));
}

/** Writes `bytes` to an InnoDB table, which fills a buffer pool of that size. */
export async function fillBufferPool(cluster: LoopbackCluster, bytes: number): Promise<void> {
  const insert = `INSERT INTO shop.local (v) ${numbers(1000)} SELECT REPEAT('x', 4000) FROM n;`;
  await cluster.sql(`SET sql_log_bin = 0; DROP TABLE IF EXISTS shop.local;
    CREATE TABLE shop.local (id INT AUTO_INCREMENT PRIMARY KEY, v VARBINARY(4000)) ENGINE=InnoDB;
    ${insert.repeat(Math.ceil(bytes / 4_000_000))}`);
}
