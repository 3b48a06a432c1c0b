// Compares the restore prop with ndb_restore run by hand. Usage: tsx bench/restore.ts [MIB], with the variables of test/live/store.ts
import { Chart, Cron } from 'cdk8s';
import { range } from '../src/ndb/topology';
import { cli } from '../test/live/cli';
import { Cluster } from '../test/live/cluster';
import { Namespace, isReady, until } from '../test/live/kubectl';
import { Store } from '../test/live/store';

const MIB = Number(process.argv[2] ?? 1024);
const BASE = { dataNode: { config: { DataMemory: `${Math.ceil(MIB * 1.4) + 64}M` } } };
const CHECK = 'SELECT COUNT(*), BIT_XOR(CRC32(CONCAT(id, k, payload))) FROM bench.t';
/** Rows of 1 KiB, with a second index. */
const SCHEMA = 'CREATE DATABASE bench; CREATE TABLE bench.t (id INT PRIMARY KEY, k INT, payload VARBINARY(1016), KEY (k))';
const oneMib = (mib: number) => `REPLACE INTO bench.t WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 1023)
  SELECT ${mib * 1024} + i, CRC32(${mib * 1024} + i) >> 1, RANDOM_BYTES(1016) FROM n;`;
/** The steps of NDB's manual, one after the other. The files are there before the clock starts. */
const BY_HAND = `set -e; id=$(ls /tmp/b/node-1 | grep -om1 '[0-9]\\{10\\}' | head -n1)
  restore() { ndb_restore --no-defaults -c db-mgmd-0 -b "$id" -n "$1" --backup-path="/tmp/b/node-$1" "\${@:2}" >/dev/null; }
  restore 1 --restore-meta --disable-indexes
  restore 1 --restore-data --disable-indexes
  restore 2 --restore-data --disable-indexes
  restore 1 --rebuild-indexes`;

async function timed(body: () => Promise<unknown>) {
  const start = Date.now();
  await body();
  return (Date.now() - start) / 1000;
}

async function inNamespace<T>(store: Store, body: (db: Cluster) => Promise<T>) {
  const namespace = await Namespace.create('bench');
  try {
    await Promise.all([store.admit(namespace), namespace.setPassword('db-mysqld-root-password', 'bench')]);
    return await body(new Cluster(namespace, 'db', BASE));
  } catch (error) {
    console.error(await namespace.story());
    throw error;
  } finally {
    await namespace.remove();
    await until('the pods to end', async () => (await namespace.list('pods')).length === 0, 120);
  }
}

/** In batches that can be repeated, since NDB turns writes down while its redo log is full. */
async function fill(db: Cluster) {
  await db.sql(SCHEMA);
  for (let first = 0; first < MIB; first += 64) {
    const batch = range(Math.min(64, MIB - first), first).map(oneMib).join('\n');
    await until('a batch of rows', () => db.sql(`SET cte_max_recursion_depth = 1024; ${batch} SELECT 1`), 120);
  }
}

async function byHand(db: Cluster, backup: (chart: Chart) => any, name: string) {
  await db.change({});
  const cronJob = db.manifests((chart) => ({ backup: backup(chart) })).find(({ kind }) => kind === 'CronJob');
  const { spec } = cronJob.spec.jobTemplate.spec.template;
  const [container] = spec.containers;
  const needed = (volume: { name: string }) => volume.name !== 'ndb-scripts';
  const envFrom = [{ secretRef: { name: 'store' } }];
  const containers = [{ ...container, command: ['sleep', '3600'], volumeMounts: container.volumeMounts.filter(needed), envFrom }];
  const volumes = spec.volumes.filter(needed);
  const metadata = { name: 'hand', labels: { 'cdk8s-ndb/cluster': 'db' } };
  await db.namespace.apply([{ apiVersion: 'v1', kind: 'Pod', metadata, spec: { ...spec, containers, volumes } }]);
  await until('the pod', async () => isReady(await db.namespace.get('pod', 'hand')), 60, 500);
  const shell = (script: string) => db.namespace.exec('hand', ['bash', '-c', script]);
  const fetch = await timed(() => shell(`export RCLONE_CONFIG_STORE_ACCESS_KEY_ID=$AWS_ACCESS_KEY_ID
    export RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY=$AWS_SECRET_ACCESS_KEY
    /opt/ndb-rclone/rclone --config=/dev/null copy "$NDB_STORE/${name}" /tmp/b`));
  const restore = await timed(() => shell(BY_HAND));
  const sync = await timed(async () => {
    await db.sql('SET GLOBAL ndb_metadata_sync = 1');
    await until('the tables', async () => await db.sql('SELECT @@ndb_metadata_sync') === '0', 60, 200);
  });
  return { fetch, restore, sync, check: await db.sql(CHECK) };
}

async function byProp(db: Cluster, store: Store) {
  await db.apply((chart) => ({ restore: { store: store.at(chart, 'bench') } }));
  await db.settled(900);
  const log = await db.namespace.kubectl(['logs', 'deployment/db-restore', '--timestamps']);
  const at = (text: string) => Date.parse(log.split('\n').find((line) => line.includes(text))!.split(' ')[0]) / 1000;
  if (log.includes('earlier try')) console.error(log);
  const [start, loading, loaded, end] = [': fetching', ': making the tables', ': the SQL nodes are taking in', '] restored'].map(at);
  return { fetch: loading - start, restore: loaded - loading, sync: end - loaded, check: await db.sql(CHECK) };
}

async function main() {
  const store = await Store.start();
  const backup = (chart: Chart) => ({ store: store.at(chart, 'bench'), schedule: Cron.annually() });
  try {
    const source = await inNamespace(store, async (db) => {
      await db.change((chart) => ({ backup: backup(chart) }));
      await fill(db);
      let name = '';
      const seconds = await timed(async () => void (name = (await cli(db, ['backup', 'db'])).trim()));
      console.log(`backup: ${seconds.toFixed(1)} s\n${await cli(db, ['backups', 'db'])}`);
      return { name, check: await db.sql(CHECK) };
    });
    const contenders = { 'restore prop': (db: Cluster) => byProp(db, store), 'by hand': (db: Cluster) => byHand(db, backup, source.name) };
    for (const [label, contender] of Object.entries(contenders)) {
      const { check, fetch, restore, sync } = await inNamespace(store, contender);
      if (check !== source.check) throw new Error(`${label} gave ${check}, and the source has ${source.check}`);
      const [a, b, c, total] = [fetch, restore, sync, fetch + restore + sync].map((seconds) => seconds.toFixed(1));
      console.log(`${label}: fetch ${a} s, ndb_restore ${b} s, SQL nodes ${c} s, in all ${total} s`);
    }
  } finally {
    await store.remove();
  }
}

void main();
