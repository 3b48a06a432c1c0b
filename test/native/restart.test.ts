import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskFormat, Settings } from '../../src/ndb/parameters';
import { dataNodeDefaults, mysqldDefaults } from '../../src/ndb/sizing';
import { hasPrograms, LoopbackCluster } from './loopback';

const native = hasPrograms('ndb_mgmd', 'ndbmtd', 'ndb_mgm', 'mysqld', 'mysql') ? describe : describe.skip;

const TABLES = 100;

function smallSettings(given: Settings = {}): Settings {
  return { ...dataNodeDefaults({ small: true, cpus: undefined, given }), TimeBetweenGlobalCheckpoints: '200', ...given };
}

native('a cluster of the development profile', () => {
  let cluster: LoopbackCluster;

  async function restart(id: number, settings: Settings): Promise<void> {
    await cluster.stop(`ndbmtd-${id}`);
    // The survivor needs the management node as its arbitrator before that restarts too.
    await sleep(2000);
    await cluster.configure(settings);
    await cluster.startDataNodes([id]);
  }

  beforeAll(async () => {
    cluster = new LoopbackCluster(21310);
    await cluster.configure(smallSettings());
    await Promise.all([cluster.startDataNodes(), cluster.startMysqld(mysqldDefaults(true))]);
    await cluster.sql('CREATE DATABASE shop; CREATE TABLE shop.kept (id INT PRIMARY KEY); INSERT INTO shop.kept VALUES (1), (2), (3)');
  });
  afterAll(() => cluster.destroy());

  test('takes more CPUs and the other profile, and goes back, in a plain rolling restart', async () => {
    const larger = { ...dataNodeDefaults({ small: false, cpus: 8, given: {} }), TimeBetweenGlobalCheckpoints: '200' };
    await restart(1, larger);
    await restart(2, larger);
    await cluster.sql('INSERT INTO shop.kept VALUES (4)');
    await restart(1, smallSettings());
    await restart(2, smallSettings());
    expect(await cluster.sql('SELECT SUM(id) FROM shop.kept')).toBe('10');
  });

  test('does not get more redo files from a plain restart', async () => {
    const settings = smallSettings({ NoOfFragmentLogFiles: '20' });
    expect(diskFormat(settings)).not.toBe(diskFormat(smallSettings()));
    await restart(2, settings);
    expect(readdirSync(join(cluster.folder, 'ndb_2_fs', 'D8', 'DBLQH'))).toHaveLength(16);
  });

  test.each<Settings>([{ FragmentLogFileSize: '32M' }, { NoOfFragmentLogParts: '8' }])('refuses %j in a plain restart', async (given) => {
    expect(diskFormat(smallSettings(given))).not.toBe(diskFormat(smallSettings()));
    await expect(restart(2, smallSettings(given))).rejects.toThrow(/initial/);
  });

  test(`holds ${TABLES} tables, each with 15 columns, one of them TEXT, and three indexes`, async () => {
    const columns = Array.from({ length: 13 }, (_, index) => `c${index} VARCHAR(100)`).join(', ');
    for (let table = 0; table < TABLES; table++) {
      await cluster.sql(`CREATE TABLE shop.t${table} (id INT PRIMARY KEY, body TEXT, ${columns}, UNIQUE (c0), KEY (c1));
        INSERT INTO shop.t${table} (id, body, c0) VALUES (1, REPEAT('x', 1000), 'a')`);
    }
    const used = await cluster.sql('SELECT MAX(used / total) FROM ndbinfo.memoryusage WHERE memory_type = "Data memory"');
    expect(Number(used)).toBeLessThan(0.6);
  });
});
