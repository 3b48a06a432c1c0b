import { Size } from 'cdk8s';
import { ConfigMap } from 'cdk8s-plus-27';
import { NdbMysqlNodeProps } from '../../src';
import { envOf, mistakesIn } from '../support/manifests';
import { find, myCnfOf, podOf, synth } from '../support/synth';

const myCnf = (mysqlNode: NdbMysqlNodeProps): string => myCnfOf(synth({ mysqlNode })).replaceAll('"', '');

function volumeAt(objects: any[], path: string): any {
  const pod = podOf(objects, 'db-mysqld');
  const { name } = pod.containers[0].volumeMounts.find((mount: any) => mount.mountPath === path);
  return pod.volumes.find((volume: any) => volume.name === name);
}

describe('my.cnf', () => {
  test('NDB is the default engine, and bare connects cannot get an address blocked', () => {
    expect(myCnf({}).split('\n')).toEqual(expect.arrayContaining(['default_storage_engine=ndbcluster', 'host_cache_size=0']));
  });

  test('a map, and text with or without its header, give the same file', () => {
    const fromMap = myCnf({ config: { max_connections: 500 } });
    expect(fromMap).toContain('\nmax_connections=500\n');
    expect([myCnf({ myCnf: 'max-connections = 500' }), myCnf({ myCnf: '[mysqld]\nmax_connections=500\n' })]).toEqual([fromMap, fromMap]);
  });

  test('config goes on top of the text, and both on top of the defaults', () => {
    const text = myCnf({ myCnf: 'wait_timeout=1\ndefault-storage-engine=InnoDB', config: { wait_timeout: 2 } });
    expect(text.match(/^(wait_timeout|default_storage_engine).*/gm)).toEqual(['default_storage_engine=InnoDB', 'wait_timeout=2']);
  });

  test('debug logging is off unless asked for', () => {
    expect([undefined, true].map((debugLogging) => myCnf({ debugLogging }).includes('ndb_extra_logging'))).toEqual([false, true]);
  });

  test.each([['%', false], ['10.0.0.0/8', false], ['localhost', false], ['%.example.com', true]])(
    'with the root host %s, resolving client names is %s', (rootHost, resolves) => {
      expect(myCnf({ rootHost }).includes('skip_name_resolve')).toBe(!resolves);
    });
});

describe('init scripts', () => {
  const INLINE_SOURCE = '/opt/ndb-sources/etc/ndb-init/_inline';
  const SCRIPT = "DO 1;\nSELECT 'é'";

  test.each(['initScripts', 'nodeScripts'])('one of %s that was read in the wrong encoding is an error that names it', (prop) => {
    for (const [encoding, line] of [['latin1', 2], ['utf16le', 1]] as const) {
      expect(mistakesIn({ mysqlNode: { [prop]: { 'a.sql': Buffer.from(SCRIPT, encoding).toString('utf8') } } }))
        .toEqual([expect.stringMatching(`^mysqlNode.${prop}.a.sql: line ${line}: .*not UTF-8`)]);
    }
  });

  test('a byte order mark changes nothing', () => {
    const synthWith = (start: string) => synth({
      mysqlNode: { myCnf: `${start}[mysqld]\nmax_connections=9`, initScripts: { a: start + SCRIPT }, nodeScripts: { a: start + SCRIPT } },
    });
    expect(synthWith('\uFEFF')).toEqual(synthWith(''));
  });

  test('inline scripts come first, then ConfigMaps in alphabetical order, with the named keys or all', () => {
    const objects = synth((chart) => ({
      mysqlNode: {
        initScripts: { 'z.sql': 'DO 1' },
        initScriptConfigMaps: [
          { configMap: ConfigMap.fromConfigMapName(chart, 'b', 'b'), keys: ['y', 'x'] },
          { configMap: ConfigMap.fromConfigMapName(chart, 'a', 'a') },
        ],
      },
    }));
    const folders = envOf(podOf(objects, 'db-mysqld')).NDB_INIT_SCRIPT_FOLDERS.split(' ');
    const [inline, ...maps] = folders.map((folder) => (folder === '_inline' ? INLINE_SOURCE : `/etc/ndb-init/${folder}`))
      .map((path) => volumeAt(objects, path).configMap);
    expect(find(objects, 'ConfigMap', inline.name).data).toEqual({ 'z.sql': 'DO 1' });
    expect(maps).toEqual([{ name: 'a' }, { name: 'b', items: [{ key: 'x', path: 'x' }, { key: 'y', path: 'y' }] }]);
  });

  test('a script with double braces arrives whole', () => {
    const sql = "SELECT '{{ é }}'";
    const objects = synth({ mysqlNode: { initScripts: { a: sql } } });
    const { binaryData } = find(objects, 'ConfigMap', volumeAt(objects, INLINE_SOURCE).configMap.name);
    expect(Buffer.from(binaryData.a, 'base64').toString()).toBe(sql);
  });
});

test('time zone tables are loaded unless turned off', () => {
  const pods = [undefined, false].map((timeZoneTables) => podOf(synth({ mysqlNode: { timeZoneTables } }), 'db-mysqld'));
  expect(pods.map((pod) => 'NDB_TIME_ZONES' in envOf(pod))).toEqual([true, false]);
});

test.each<[string, unknown, RegExp]>([
  ['an option that the pods own', { myCnf: 'ndb-connectstring=a' }, /^mysqlNode.myCnf: line 1: ndb.connectstring=a cannot be set/],
  ['a root host with a quote', { rootHost: "%'" }, /^mysqlNode.rootHost: /],
  ['a script name with a path', { initScripts: { '../a': 'DO 1' } }, /^mysqlNode.initScripts: '..\/a'/],
  ['a list of scripts', { initScripts: ['DO 1'] }, /^mysqlNode.initScripts: .*Use a plain object/],
  ['a script too large for an apply', { initScripts: { a: 'x'.repeat(200_000) } }, /Use initScriptConfigMaps/],
  ['a ConfigMap given twice', { initScriptConfigMaps: Array(2).fill({ configMap: { name: 'a' } }) }, /\[1\].configMap: 'a' is given twice/],
  ['a name in place of a Secret', { rootPasswordSecret: 'mine' }, /^mysqlNode.rootPasswordSecret: .*Secret.fromSecretName/],
  ['a volume too small for mysqld', { storage: { size: Size.mebibytes(100) } }, /^mysqlNode.storage.size: 100Mi is less than/],
  ['a low limit', { config: { innodb_buffer_pool_size: '4G' }, pod: { resources: { limits: { memory: '2Gi' } } } }, /2Gi is less/],
])('%s is refused', (_, mysqlNode, message) => {
  expect(mistakesIn({ mysqlNode })).toEqual([expect.stringMatching(message)]);
});
