import { Chart } from 'cdk8s';
import { ConfigMap, Secret } from 'cdk8s-plus-27';
import { isReady, sleep, until } from './kubectl';
import { note, withCluster } from './scenario';

test('root has the password in its Secret, whatever that holds and whenever it changes', withCluster('password', async (db) => {
  const { namespace } = db;
  const first = 'it\'s a \\ $HOME "pass"; #é\n';
  await namespace.setPassword('mine', first);
  await db.change((chart) => ({
    mysqlNode: {
      nodeCount: 2,
      rootPasswordSecret: Secret.fromSecretName(chart, 'mine', 'mine'),
      config: { default_time_zone: 'Europe/Paris', sql_mode: 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES', autocommit: 0 },
      debugLogging: true,
      pod: { env: [{ name: 'MYSQL_HOST', value: 'tcp://nowhere:1' }, { name: 'MYSQL_PORT', value: 'tcp://nowhere:1' }] },
    },
    dataNode: { nodeCount: 4 },
  }));
  const login = (password: string, node: number) => namespace.sql('deployment/db-agent', { host: `db-mysqld-${node}`, password }, 'SELECT @@time_zone');
  expect([await login(first, 0), await login(first.trimEnd(), 1)]).toEqual(['Europe/Paris', 'Europe/Paris']);
  expect(await db.sql("SELECT COUNT(*) FROM mysql.user WHERE authentication_string = ''")).toBe('0');
  expect(await db.sql("SELECT COUNT(*) FROM mysql.global_grants WHERE priv = 'NDB_STORED_USER'")).toBe('0');
  expect(await namespace.list('roles,rolebindings')).toEqual([]);

  await namespace.exec('deployment/db-agent', ['bash', '-c', 'for _ in {1..200}; do : </dev/tcp/db-mysqld-0/3306; done']);
  expect(await login(first, 0)).toBe('Europe/Paris');

  const restarted = await db.watchRestarts();
  const start = Date.now();
  await namespace.setPassword('mine', 'second');
  await until('the new password', async () => await login('second', 0) && login('second', 1), 120);
  note(`a new password took ${Math.round((Date.now() - start) / 1000)} s`);
  await expect(login(first, 0)).rejects.toThrow(/Access denied/);
  await expect(login(first.trimEnd(), 1)).rejects.toThrow(/Access denied/);
  expect(await restarted()).toEqual([]);
  expect(await namespace.kubectl(['logs', 'db-mysqld-0'])).not.toMatch(/\$HOME|'second'/);
}));

test('rootHost keeps root out from elsewhere, and a kill during the first start does no harm', withCluster('roothost', async (db) => {
  await db.apply({ mysqlNode: { nodeCount: 2, rootHost: '127.0.0.1' } });
  const killOnceInitializing = `until [[ -e /var/lib/ndb/mysql.new/mysql.ibd ]]; do [[ ! -d /var/lib/ndb/mysql ]] || exit 3; sleep .02; done
    kill -KILL $(grep -lsa 'initialize-[i]nsecure' /proc/[0-9]*/cmdline | cut -d/ -f3); echo killed`;
  const hasEnded = async () => (await db.namespace.get('pod', 'db-mysqld-0')).status.containerStatuses[0].restartCount === 1;
  await until('the kill', () => db.namespace.exec('db-mysqld-0', ['bash', '-c', killOnceInitializing]).catch(hasEnded), 60, 50);
  await db.settled();
  expect(await hasEnded()).toBe(true);
  expect(await db.sql('SELECT CURRENT_USER()', 0)).toBe('root@127.0.0.1');
  await expect(db.sql('SELECT 1')).rejects.toThrow(/Access denied/);
  const asAgent = { host: 'db-mysqld', user: 'ndb_agent', password: await db.namespace.password('db-mysqld-root-password') };
  await expect(db.namespace.sql('deployment/db-agent', asAgent, 'SELECT 1')).rejects.toThrow(/Access denied/);

  await db.change({});
  expect(await db.sql("SELECT GROUP_CONCAT(host ORDER BY host) FROM mysql.user WHERE user = 'root'")).toBe('%,localhost');
}));

test('init scripts run once and in order, reach every node, and hold the pods back when one fails', withCluster('init', async (db) => {
  const step = (name: string) => `UPDATE shop.log SET steps = CONCAT(steps, ' ${name}');`;
  const map = (name: string, data: object) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
  await db.namespace.apply([
    map('b-map', { two: step('b2'), one: step('b1'), skipped: step('never') }),
    map('a-map', { z: step('az'), y: `\uFEFF${step('ay')}\r\n` }),
  ]);
  const schema = `CREATE DATABASE shop; USE shop; CREATE TABLE log (id INT PRIMARY KEY, steps VARCHAR(200)); INSERT INTO log VALUES (1, '{{é');
    CREATE VIEW z AS SELECT steps FROM log; CREATE VIEW a AS SELECT steps FROM z; CREATE USER app IDENTIFIED BY 'app';
    CREATE FUNCTION twice(x INT) RETURNS INT DETERMINISTIC RETURN 2 * x;
    CREATE USER caller IDENTIFIED BY 'caller'; GRANT EXECUTE ON FUNCTION twice TO caller;
    CREATE TABLE t (id INT PRIMARY KEY); CREATE TRIGGER up BEFORE INSERT ON t FOR EACH ROW SET NEW.id = NEW.id + 100;`;
  const props = (nodeCount: number, more: object) => (chart: Chart) => ({
    mysqlNode: {
      nodeCount,
      initScripts: { '1-schema': schema, ...more },
      initScriptConfigMaps: [
        { configMap: ConfigMap.fromConfigMapName(chart, 'b', 'b-map'), keys: ['two', 'one'] },
        { configMap: ConfigMap.fromConfigMapName(chart, 'a', 'a-map') },
      ],
    },
  });

  await db.apply(props(2, { '2-step': 'UPDATE shop.nowhere SET x = 1;' }));
  await db.logs('mysqld-0', /init script _inline\/2-step failed: ERROR 1146/);
  await db.logs('mysqld-1', /init script _inline\/2-step failed/);
  await db.namespace.kubectl(['delete', 'pod', 'db-mysqld-0']);
  await db.logs('mysqld-0', /init script _inline\/2-step failed/);
  await sleep(3000);
  expect((await db.pods('mysqld')).filter(isReady)).toEqual([]);

  await db.change(props(2, { '2-step': step('inline') }));
  await db.change(props(3, { '2-step': step('inline') }));
  for (const node of [0, 1, 2]) {
    const facts = `SELECT steps FROM shop.a; SELECT shop.twice(4); SELECT user FROM mysql.user WHERE user = 'app';
      INSERT INTO shop.t VALUES (${node}); SELECT MAX(id) FROM shop.t`;
    expect((await db.sql(facts, node)).split('\n')).toEqual(['{{é inline ay az b1 b2', '8', 'app', `${100 + node}`]);
    expect(await db.sqlAs('caller', 'caller', 'SELECT shop.twice(4)', `mysqld-${node}`)).toBe('8');
  }
}));
