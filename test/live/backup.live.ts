import { Chart, Cron } from 'cdk8s';
import { NdbBackupStore, NdbCluster, NdbClusterProps, NdbS3StoreProps } from '../../src';
import { Authority } from '../support/certificates';
import { Bank } from './bank';
import { cli, wholePlan } from './cli';
import { Cluster } from './cluster';
import { isReady, until } from './kubectl';
import { note, withCluster } from './scenario';
import { Store, hasStore, secretIn } from './store';
import { setSecret, sqlCertificateFrom, withSecrets } from './tls';

const PASSWORD = 'a pass;word & *for* this test\n';
const NEVER_SOON = Cron.annually();
const scenario = hasStore ? test : test.skip;
let store: Store;

beforeAll(async () => void (hasStore && (store = await Store.start())));
afterAll(() => store?.remove());

/** A cluster that can reach the store. Its root password is there from the start, so that no pod waits for it. */
const inNamespace = (purpose: string, body: (db: Cluster) => Promise<void>) => withCluster(purpose, async (db) => {
  await Promise.all([store.admit(db.namespace), db.namespace.setPassword('key', PASSWORD), db.namespace.setPassword('db-mysqld-root-password', purpose)]);
  await body(db);
})();

const encrypted = (chart: Chart, path: string, props: Partial<NdbS3StoreProps> = {}) => (
  store.at(chart, path, { encryptionSecret: secretIn(chart, 'key'), ...props })
);
const backUp = async (db: Cluster) => (await cli(db, ['backup', db.name, '--timeout', '4m'])).trim();
const listed = async (db: Cluster): Promise<any[]> => JSON.parse(await cli(db, ['backups', db.name, '--json'])).backups;
const restoreLog = (db: Cluster) => db.namespace.kubectl(['logs', 'deployment/db-restore']);
const restorerSays = (db: Cluster, text: RegExp) => until(`${text} from the restore`, async () => text.test(await restoreLog(db)), 240, 500);
const localCopies = (db: Cluster, pod: string) => db.namespace.exec(`db-ndbmtd-${pod}`, ['ls', '-A', '/var/lib/ndb/BACKUP']);
const servingSqlNodes = async (db: Cluster) => (await db.pods('mysqld')).filter(isReady).length;

async function change(db: Cluster, props: (chart: Chart) => NdbClusterProps) {
  await db.apply(props);
  await cli(db, ['wait', db.name, '--timeout', '4m']);
}

async function backUpUnderLoad(db: Cluster) {
  const bank = new Bank(db);
  const { result: name, before, transfers } = await bank.during(() => backUp(db));
  return { name, before, transfers, constants: await bank.constants(), epoch: (await listed(db)).find((it) => it.name === name).epoch };
}

type Source = Awaited<ReturnType<typeof backUpUnderLoad>>;

/** The cluster holds the bank as it was at one instant during the backup. */
async function expectRestored(db: Cluster, source: Source) {
  const bank = new Bank(db);
  const transfers = await bank.transfers();
  note(`${transfers.length} transfers restored: ${source.before} were made before the backup, ${source.transfers.length} by its end`);
  expect(transfers.length).toBeGreaterThan(source.before);
  expect(transfers.length).toBeLessThan(source.transfers.length);
  expect(transfers).toEqual(source.transfers.slice(0, transfers.length));
  for (const node of [0, 1]) {
    expect(await bank.constants(node)).toBe(source.constants);
    await bank.expectBalanced(node);
    await bank.expectUsersGetIn(node);
  }
  expect([await bank.events(0), await bank.events(1)]).toEqual(['yearly', '']);
  expect(await db.sql('SELECT epoch FROM mysql.ndb_apply_status WHERE server_id = 0')).toBe(source.epoch);
}

scenario('a backup under load restores 2 data nodes into 4 under TLS, which then prune only their own backups', async () => {
  const backup = (chart: Chart) => ({ store: encrypted(chart, 'chain'), schedule: NEVER_SOON, keep: 1 });
  const initScripts = { 'once.sql': 'CREATE DATABASE IF NOT EXISTS seeded; CREATE TABLE seeded.t (a INT); CREATE VIEW seeded.v AS SELECT 1' };
  let first: Source;

  await inNamespace('two', async (db) => {
    await change(db, (chart) => ({ backup: backup(chart), mysqlNode: { nodeCount: 2, initScripts } }));
    await new Bank(db).create();
    await db.sql('CREATE OR REPLACE VIEW seeded.v AS SELECT 2', 0);
    first = await backUpUnderLoad(db);
    expect([await localCopies(db, '0-0'), await localCopies(db, '0-1')]).toEqual(['', '']);
    expect(await store.rclone('cat', '--count=8', '--exclude={MD5SUMS,backup.txt}', `s3:backups/chain/${first.name}`)).toMatch(/^(NDBXFRM1){10,}$/);
    expect(await store.rclone('cat', `s3:backups/chain/${first.name}`)).not.toMatch(/stamped|clerk|transfers/);
  });

  await inNamespace('four', async (db) => {
    const ca = new Authority();
    await Promise.all([setSecret(db, 'node', ca.issue()), setSecret(db, 'sql', sqlCertificateFrom(ca))]);
    await change(db, (chart) => ({
      ...withSecrets()(chart),
      backup: backup(chart),
      restore: { store: encrypted(chart, 'chain') },
      dataNode: { nodeCount: 4 },
      mysqlNode: { nodeCount: 2, initScripts },
    }));
    await expectRestored(db, first);
    expect((await db.pods('mysqld')).map(({ status }) => status.containerStatuses[0].restartCount)).toEqual([0, 0]);
    expect(await db.sql('SELECT * FROM seeded.v', 1)).toBe('2');
    expect(await db.sql(`SELECT COUNT(DISTINCT replica_node_id) FROM ndbinfo.table_replicas JOIN ndbinfo.dictionary_tables USING (table_id)
      WHERE table_name = 'transfers'`)).toBe('4');
    await backUp(db);
    const second = await backUpUnderLoad(db);
    // It keeps one of its own, and leaves the one that it came from.
    expect(await listed(db)).toMatchObject([{ name: first.name, state: 'complete', dataNodes: 2 }, { name: second.name, state: 'complete', dataNodes: 4 }]);
    expect(await store.folders('chain')).toEqual([first.name, second.name]);
  });
});

scenario('4 data nodes restore into 2, once, through an unreachable store, a wrong password, a missing part and interruptions', async () => {
  let source: Source;
  await inNamespace('source', async (db) => {
    await change(db, (chart) => ({ backup: { store: encrypted(chart, 'faults'), schedule: NEVER_SOON }, dataNode: { nodeCount: 4 } }));
    await new Bank(db).create();
    source = await backUpUnderLoad(db);
  });
  const folder = `s3:backups/faults/${source!.name}`;
  const [part] = await store.list(`faults/${source!.name}/node-2`, '-R', '--include=*.Data');
  await store.rclone('copy', folder, 's3:backups/faults/20990101T000000Z-lacking', `--exclude=/node-2/${part}`);
  await store.rclone('copy', folder, 's3:backups/faults/spoilt');
  await store.write(`faults/spoilt/node-2/${part}`, 'not a backup');

  await inNamespace('faults', async (db) => {
    const restore = (backupName?: string, props: (chart: Chart) => Partial<NdbS3StoreProps> = () => ({})) => (
      db.apply((chart) => ({ restore: { store: encrypted(chart, 'faults', props(chart)), backupName } }))
    );
    const expectRefusal = async (text: RegExp) => {
      await restorerSays(db, text);
      expect(await servingSqlNodes(db)).toBe(0);
      expect(await db.sql("SHOW DATABASES LIKE 'bank'", 0)).toBe('');
    };
    await restore(source.name, () => ({ endpoint: 'http://127.0.0.1:9' }));
    await expectRefusal(/the store .* cannot be read: .*connection refused/);
    await db.namespace.setPassword('other-key', 'another password');
    await restore(source.name, (chart) => ({ encryptionSecret: secretIn(chart, 'other-key') }));
    await expectRefusal(/refused: the password .* does not open the backup/);
    await expect(cli(db, ['wait', 'db', '--timeout', '1m'])).rejects.toMatchObject({ code: 1, stdout: expect.stringMatching(/cannot finish.*password/) });
    await restore();
    await expectRefusal(/refused: the backup 20990101T000000Z-lacking lacks its file node-2\/.*Data/);
    await restore('spoilt');
    await expectRefusal(/refused: the file node-2\/.*Data of the backup spoilt is damaged/);

    const killRestorer = () => db.namespace.kubectl(['delete', 'pods', '-l', 'app.kubernetes.io/component=restore', '--grace-period=1']);
    await restore(source.name);
    await restorerSays(db, /loading the rows/);
    await db.namespace.kubectl(['delete', 'deployment', 'db-restore', '--cascade=foreground']);
    await db.apply({});
    await db.logs('mysqld-1', /refused: the cluster holds part of a backup/);
    expect(await servingSqlNodes(db)).toBe(0);
    await restore(source.name);
    await restorerSays(db, /building the indexes/);
    await killRestorer();
    await db.settled(240);
    expect(await restoreLog(db)).toMatch(/removing what an earlier try has loaded[^]*restored /);
    await expectRestored(db, source);

    const bank = new Bank(db);
    await db.sql('INSERT INTO bank.transfers (payer, payee, amount) VALUES (1, 1, 5)');
    const transfers = await bank.transfers();
    await killRestorer();
    await db.settled(60);
    expect(await restoreLog(db)).not.toMatch(/fetching/);
    expect(await listed(db)).toMatchObject([{ state: 'complete' }, { state: 'damaged' }, { name: 'spoilt' }]);

    await db.change({ mysqlNode: { nodeCount: 3 } }, 'prune');
    expect([await bank.transfers(), await bank.constants(2), await bank.events(2)]).toEqual([transfers, source.constants, '']);
  });
});

scenario('backups come on schedule, a failed one prunes nothing, and a cluster with data is never restored over', () => (
  inNamespace('schedule', async (db) => {
    await db.namespace.apply([{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'conf' }, stringData: { 'rclone.conf': store.rcloneConf } }]);
    const rcloneImage = process.env.NDB_TEST_RCLONE_IMAGE;
    const mine = (chart: Chart) => NdbBackupStore.rclone({ remote: 'mine:backups/schedule', configSecret: secretIn(chart, 'conf'), rcloneImage });
    const lastSuccess = async () => (await db.namespace.get('cronjob', 'db-backup')).status.lastSuccessfulTime;
    const everyMinute = (chart: Chart) => ({ backup: { store: mine(chart), schedule: Cron.everyMinute(), keep: 1 } });
    await change(db, everyMinute);
    expect(await wholePlan(db, everyMinute)).toMatchObject({ action: 'none', changes: [] });
    await db.sql('CREATE DATABASE shop; CREATE TABLE shop.t (id INT PRIMARY KEY); INSERT INTO shop.t VALUES (1)');
    await until('a scheduled backup', lastSuccess, 150);

    const restarted = await db.watchRestarts();
    await db.apply((chart) => ({ backup: { store: store.at(chart, 'schedule', { endpoint: 'http://127.0.0.1:9' }), schedule: NEVER_SOON, keep: 1 } }));
    await until('the last Job', async () => !(await db.namespace.get('cronjob', 'db-backup')).status.active, 120);
    const [good, succeededAt] = [await store.folders('schedule'), await lastSuccess()];
    await expect(backUp(db)).rejects.toThrow(/failed: the store .* cannot be written: .*connection refused/);
    expect((await db.namespace.list('jobs')).filter((job) => job.status.failed)).toHaveLength(1);
    expect([await store.folders('schedule'), await lastSuccess()]).toEqual([good, succeededAt]);
    expect(await restarted()).toEqual([]);

    const unfinished = good[0].replace(/^\d{8}/, '20200101');
    await store.write(`schedule/${unfinished}/objects.sql`, '--');
    await store.write('schedule/notes/readme.txt', 'not a backup');
    await db.sql('INSERT INTO shop.t VALUES (2)');
    await change(db, (chart) => ({ backup: { store: mine(chart), schedule: NEVER_SOON, keep: 1 }, restore: { store: mine(chart) } }));
    expect(await restoreLog(db)).toMatch(/nothing is restored/);
    expect(await db.sql('SELECT COUNT(*) FROM shop.t')).toBe('2');
    const latest = await backUp(db);
    expect(await store.folders('schedule')).toEqual([latest, 'notes']);
    await until('the CronJob to count it', async () => await lastSuccess() > succeededAt, 30);
  })
));

scenario('a backup with a data node down restores into another redundancy level, with its disk data and no old password', async () => {
  const compose = (cluster: NdbCluster) => cluster.addDatabase('bank').grantReadWrite(cluster.addUser('app'));
  const shape = { dataNode: { diskData: {} }, mysqlNode: { nodeCount: 1 } };
  const diskTable = `CREATE TABLE bank.cold (id INT PRIMARY KEY, text CHAR(100)) TABLESPACE disk_data STORAGE DISK;
    INSERT INTO bank.cold WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500) SELECT i, SHA2(i, 256) FROM n`;
  let checksum: string, oldPassword: string;
  await inNamespace('degraded', async (db) => {
    db.compose = compose;
    await change(db, (chart) => ({ backup: { store: store.at(chart, 'degraded'), schedule: NEVER_SOON }, ...shape }));
    await db.sql(diskTable);
    expect(await listed(db)).toEqual([]);
    await db.namespace.kubectl(['scale', 'statefulset', 'db-ndbmtd-0', '--replicas=1']);
    await until('a data node to go', async () => (await db.pods('ndbmtd')).length === 1, 90);
    await backUp(db);
    expect(await listed(db)).toMatchObject([{ state: 'complete', dataNodes: 1, encrypted: false }]);
    [checksum, oldPassword] = [await db.sql('CHECKSUM TABLE bank.cold'), await db.namespace.password('db-user-app')];
  });
  await inNamespace('single', async (db) => {
    db.compose = compose;
    await change(db, (chart) => ({ restore: { store: store.at(chart, 'degraded') }, redundancyLevel: 1, ...shape }));
    const asApp = (password: string) => db.sqlAs('app', password, 'CHECKSUM TABLE bank.cold');
    expect(await asApp(await db.namespace.password('db-user-app'))).toBe(checksum);
    await expect(asApp(oldPassword)).rejects.toThrow(/Access denied/);
  });
});

scenario('pruning keeps the versions of a versioned bucket, and its failure does not fail the backup', () => inNamespace('versions', async (db) => {
  await store.rclone('mkdir', 's3:versioned');
  await store.rclone('backend', 'versioning', 's3:versioned', 'Enabled');
  const backupWith = (env: { name: string; value: string }[]) => (chart: Chart) => (
    { mysqlNode: { nodeCount: 1 }, backup: { store: store.at(chart, '', { bucket: 'versioned' }), schedule: NEVER_SOON, keep: 1, pod: { env } } }
  );
  await change(db, backupWith([]));
  const [first, second] = [await backUp(db), await backUp(db)];
  expect((await listed(db)).map(({ name }) => name)).toEqual([second]);
  const versions = await store.rclone('lsf', '-R', '--files-only', '--fast-list', '--s3-versions', 's3:versioned');
  expect(versions).toMatch(new RegExp(`^${first}/MD5SUMS`, 'm'));
  expect(versions).toMatch(new RegExp(`^${first}/node-1/.*\\.Data`, 'm'));

  await change(db, backupWith([{ name: 'RCLONE_MAX_DELETE', value: '0' }]));
  const third = await backUp(db);
  expect(await listed(db)).toMatchObject([{ name: second }, { name: third, state: 'complete' }]);
}));
