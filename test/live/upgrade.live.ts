import { join } from 'path';
import { ROOT } from '../package/shell';
import { Cluster } from './cluster';
import { asList, run } from './kubectl';
import { RELEASE_COMMIT, buildRelease } from './release';
import { expectNoLoss, timed, withCluster } from './scenario';

const MAX_PAUSE_SECONDS = 10;
const STORE_CLAIM = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'backups' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
};
/** Every row and object that the app and the test create, as one SQL node has them. */
const DESCRIBE_CONTENT = `SELECT name, price, web_shop.add_tax(price) FROM web_shop.items ORDER BY id;
  SELECT * FROM web_shop.cheap_items; SELECT * FROM web_shop.item_count;
  SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = 'web_shop' ORDER BY 1;
  SELECT trigger_name, action_statement FROM information_schema.triggers WHERE trigger_schema = 'web_shop';
  SHOW GRANTS FOR web; SHOW GRANTS FOR report; SHOW GRANTS FOR unmanaged`;

function runCli(packageDirectory: string, db: Cluster, args: string[], input?: string) {
  return run(process.execPath, [join(packageDirectory, 'lib/cli/main.js'), ...args, '-n', db.namespace.name], input);
}

/** Plans, applies and waits as a user of that version of the package would. */
async function deploy(packageDirectory: string, db: Cluster, ...appArguments: string[]) {
  db.objects = JSON.parse(await run('npx', ['tsx', join(__dirname, 'upgrade-app.ts'), packageDirectory, ...appArguments]));
  await runCli(packageDirectory, db, ['plan', '-', '--first-install'], asList(db.objects));
  await db.namespace.apply(db.objects);
  await runCli(packageDirectory, db, ['wait', db.name, '--timeout', '10m']);
}

const readContent = (db: Cluster) => Promise.all([0, 1].map((ordinal) => db.sql(DESCRIBE_CONTENT, ordinal)));

async function readPasswords(db: Cluster) {
  const secrets = { root: 'db-mysqld-root-password', web: 'db-user-web', report: 'db-user-report' };
  const entries = await Promise.all(Object.entries(secrets).map(async ([user, secret]) => [user, await db.namespace.password(secret)]));
  return { ...Object.fromEntries(entries), unmanaged: 'for-this-test-only' };
}

async function expectLoginsToWork(db: Cluster, passwords: Record<string, string>) {
  for (const [user, password] of Object.entries(passwords)) {
    for (const service of ['mysqld-0', 'mysqld-1']) expect(await db.sqlAs(user, password, 'SELECT * FROM web_shop.cheap_items', service)).toBe('té');
  }
}

test(`a cluster of ${RELEASE_COMMIT} upgrades and rolls back under writes, and its backup restores`, async () => {
  const release = buildRelease();
  await withCluster('upgrade', async (db) => {
    await db.namespace.apply([STORE_CLAIM]);
    await timed('install of the release', () => deploy(release, db));
    await db.sql(`CREATE USER unmanaged IDENTIFIED BY 'for-this-test-only'; GRANT SELECT ON web_shop.* TO unmanaged;
      GRANT NDB_STORED_USER ON *.* TO unmanaged`);
    await db.sql('CREATE VIEW web_shop.unmanaged_view AS SELECT 1', 0);
    const [content, passwords] = [await readContent(db), await readPasswords(db)];
    expect(content[0]).toMatch(/^té\t3\t6\nkettle\t30\t60\nté\n2\n[^]*unmanaged_view[^]*trim_name/);
    const backupName = (await runCli(release, db, ['backup', 'db'])).trim();

    for (const [step, packageDirectory] of [['upgrade', ROOT], ['rollback', release]]) {
      const writer = await db.write();
      await timed(step, () => deploy(packageDirectory, db));
      expect((await expectNoLoss(writer, step)).longestPause).toBeLessThan(MAX_PAUSE_SECONDS);
      expect(await readContent(db)).toEqual(content);
      expect(await readPasswords(db)).toEqual(passwords);
      await expectLoginsToWork(db, passwords);
      await runCli(packageDirectory, db, ['backup', 'db']);
    }

    const copy = new Cluster(db.namespace, 'copy');
    await timed('restore', () => deploy(ROOT, copy, backupName));
    expect(await readContent(copy)).toEqual([content[0], content[0]]);
    await expectLoginsToWork(copy, { unmanaged: passwords.unmanaged });
  })();
});
