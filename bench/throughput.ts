// Compares SQL throughput with and without a Service between the nodes. Usage: tsx bench/throughput.ts IMAGE_WITH_SYSBENCH
import { NdbAddressing } from '../src';
import { Cluster } from '../test/live/cluster';
import { Namespace, until } from '../test/live/kubectl';

const ROUNDS = 7;
const SECONDS = 6;
/** A mixed workload in sysbench's own Lua, so that the image needs nothing but the program. */
const WORKLOAD = `
function thread_init() con = sysbench.sql.driver():connect() end
function event()
  con:query('BEGIN')
  for i = 1, 10 do con:query('SELECT c FROM t WHERE id = ' .. sysbench.rand.uniform(1, 20000)) end
  con:query('UPDATE t SET k = k + 1 WHERE id = ' .. sysbench.rand.uniform(1, 20000))
  con:query('COMMIT')
end`;

async function start(namespace: Namespace, name: string, addressing: NdbAddressing) {
  const db = new Cluster(namespace, name);
  await db.change({ addressing });
  await db.sql(`CREATE DATABASE sbtest; USE sbtest; CREATE TABLE t (id INT PRIMARY KEY, k INT, c CHAR(120));
    SET cte_max_recursion_depth = 20000;
    INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) SELECT i, i, i FROM n;
    CREATE USER sbtest IDENTIFIED BY 'sbtest'; GRANT ALL ON sbtest.* TO sbtest`);
}

async function transactionsPerSecond(namespace: Namespace, name: string) {
  const flags = `--mysql-host=${name}-mysqld --mysql-password=sbtest --threads=8 --time=${SECONDS}`;
  const sysbench = `cat >/tmp/w.lua && sysbench /tmp/w.lua ${flags} run`;
  return Number(/transactions:.*\(([\d.]+) per sec/.exec(await namespace.exec('sysbench', ['bash', '-c', sysbench], WORKLOAD))![1]);
}

const median = (values: number[]) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

async function main(image: string) {
  const namespace = await Namespace.create('throughput', 'baseline');
  try {
    await Promise.all([start(namespace, 'stable', NdbAddressing.SERVICE), start(namespace, 'direct', NdbAddressing.POD_DNS)]);
    await namespace.kubectl(['run', 'sysbench', `--image=${image}`, '--restart=Never', '--command', '--', 'sleep', '900']);
    await until('sysbench', () => namespace.exec('sysbench', ['sysbench', '--version']));
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const rates: Record<string, number> = {};
      const order = round % 2 ? ['stable', 'direct'] : ['direct', 'stable'];
      for (const name of order) rates[name] = await transactionsPerSecond(namespace, name);
      console.log(`round ${round + 1}: ${rates.stable} transactions/s through Services, ${rates.direct} through pod DNS`);
      rounds.push(rates.stable / rates.direct);
    }
    console.log(`median ratio: ${median(rounds).toFixed(3)}`);
  } finally {
    await namespace.remove();
  }
}

void main(process.argv[2]);
