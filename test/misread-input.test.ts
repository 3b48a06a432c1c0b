import { Chart, Cron, Size, Testing } from 'cdk8s';
import { NdbAddressing, NdbBackupStore, NdbCluster, NdbClusterProps } from '../src';
import { quietly } from './import/support';
import { mistakesIn } from './support/manifests';
import { configIniOf, find, myCnfOf, podOf, synth } from './support/synth';

const getWarnings = (props: NdbClusterProps) => quietly((chart) => new NdbCluster(chart, 'db', props)).result.warnings;

test.each(['4GB', '4GiB', '4gi', '+4G'])('a buffer pool of %s counts as 4G against the memory limit', (size) => {
  const getErrors = (text: string) => (
    mistakesIn({ mysqlNode: { myCnf: `innodb_buffer_pool_size=${text}`, pod: { resources: { limits: { memory: '1Gi' } } } } })
  );
  expect(getErrors(size)).toEqual(getErrors('4G'));
  expect(getErrors(size)).toEqual([expect.stringContaining('1Gi is less than')]);
});

test('ndb-log-bin lifts the default skip_log_bin', () => {
  expect(myCnfOf(synth())).toContain('skip_log_bin');
  expect(myCnfOf(synth({ mysqlNode: { myCnf: 'ndb-log-bin' } }))).not.toContain('skip_log_bin');
});

test.each([
  ['cdk8s_ndb_backup', {}, "the cluster's own database"],
  ['shop', { characterSet: 'utf8mb5' }, 'Did you mean utf8mb'],
  ['shop', { characterSet: 'latin1', collation: 'utf8mb4_bin' }, "collation: 'utf8mb4_bin' is not valid"],
])('addDatabase(%s, %j) is an error', (name, options, message) => {
  expect(() => synth({}, {}, (db) => db.addDatabase(name, options))).toThrow(message);
});

test.each(['1Ei', '1E', '1e18', '+64Gi'])('the quantity %s is accepted', (memory) => {
  expect(podOf(synth({ mysqlNode: { pod: { resources: { limits: { memory } } } } }), 'db-mysqld').containers[0].resources.limits)
    .toEqual({ memory });
});

test('a Size from a second copy of cdk8s is a Size', () => {
  let OtherSize: typeof Size;
  jest.isolateModules(() => void ({ Size: OtherSize } = jest.requireActual('cdk8s/lib/size')));
  expect(OtherSize!).not.toBe(Size);
  expect(configIniOf(synth({ dataNode: { config: { DataMemory: OtherSize!.gibibytes(2) } } }))).toContain('DataMemory=2G');
});

test.each(['8.0', '8.4', '9.7'])('the tag %s is the newest patch of its series', (tag) => {
  const objects = synth({ image: `ndb:${tag}`, dataNode: { config: { ApiFailureHandlingTimeout: 100 } } });
  expect(find(objects, 'StatefulSet', 'db-mgmd').metadata.labels['app.kubernetes.io/version']).toBe(tag);
});

test.each(Object.values(NdbAddressing))('fromAttributes gives the connect string of a cluster with %s', (addressing) => {
  const chart = Testing.chart();
  expect(NdbCluster.fromAttributes(chart, 'reference', { name: 'db', addressing }).connectString)
    .toBe(new NdbCluster(chart, 'db', { name: 'db', addressing }).connectString);
});

test('two clusters of an app cannot have the same name and namespace', () => {
  const app = Testing.app({ outdir: 'unused' });
  const addCluster = (id: string, namespace: string) => new NdbCluster(new Chart(app, id, { namespace }), 'db', { name: 'db' });
  addCluster('first', 'shop');
  addCluster('staging', 'staging');
  expect(() => addCluster('second', 'shop')).toThrow('name: "first/db" has the name \'db\' and the same namespace');
  app.node.tryRemoveChild('first');
  expect(addCluster('third', 'shop').name).toBe('db');
});

test('a large data pod with no DataMemory gets a warning with the largest value that fits', () => {
  const withMemory = (config: object) => ({
    name: 'db', dataNode: { config, storage: { size: Size.gibibytes(99) }, pod: { resources: { requests: { memory: '32Gi' } } } },
  });
  const [, mebibytes] = /holds only 98M of data. Up to '(\d+)M' fits/.exec(getWarnings(withMemory({})).join())!;
  expect(configIniOf(quietly((chart) => new NdbCluster(chart, 'db', withMemory({}))).objects)).not.toContain('DataMemory');
  expect(getWarnings(withMemory({ DataMemory: `${mebibytes}M` }))).toEqual([]);
  expect(getWarnings(withMemory({ DataMemory: `${Number(mebibytes) + 128}M` }))).toEqual([expect.stringContaining('32Gi is less than')]);
});

test('a persistent cluster with a derived name gets a warning with the name to pin', () => {
  const { result, objects } = quietly((chart) => new NdbCluster(chart, 'db'));
  const [, name] = /Pin it with name: '(.*)'/.exec(result.warnings.join())!;
  expect(synth({ name })).toEqual(objects);
  expect(getWarnings({ dataNode: { storage: { ephemeral: true } } })).toEqual([]);
});

test('a schedule with a day and no hour gets a warning that gives the expression', () => {
  const store = NdbBackupStore.rclone({ remote: ':gcs,env_auth:backups' });
  expect(getWarnings({ name: 'db', backup: { store, schedule: Cron.schedule({ minute: '0', weekDay: '1' }) } }))
    .toEqual([expect.stringContaining("'0 * * * 1' starts backups every hour")]);
});
