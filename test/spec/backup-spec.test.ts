import { Chart, Cron, Duration, Size } from 'cdk8s';
import { Secret, ServiceAccount } from 'cdk8s-plus-27';
import { NdbBackupStore } from '../../src';
import { Problems } from '../../src/problems';
import { checkCluster } from '../../src/spec/cluster-spec';
import { mistakesIn } from '../support/manifests';
import { synth } from '../support/synth';

const named = (name: string): any => ({ name });
const s3 = (props: object = {}) => NdbBackupStore.s3({ bucket: 'b', credentialsSecret: named('keys'), ...props });
const rclone = (remote: string, props: object = {}) => NdbBackupStore.rclone({ remote, ...props });
const store = s3();

test.each<[object, RegExp]>([
  [{ backup: {} }, /^backup.store: undefined is not a store. Use NdbBackupStore.s3/],
  [{ restore: { store: { bucket: 'b' } } }, /^restore.store: .* is not a store/],
  [{ backup: { store: s3({ bucket: 's3://b/c' }) } }, /^backup.store.bucket: 's3:\/\/b\/c' .*put any folder in path/],
  [{ backup: { store: s3({ bucket: undefined }) } }, /^backup.store.bucket: /],
  [{ backup: { store: s3({ path: 'a/../b' }) } }, /^backup.store.path: /],
  [{ backup: { store: s3({ path: `${'a'.repeat(60)} ` }) } }, /^backup.store.path: /],
  [{ backup: { store: s3({ endpoint: 's3.example.com' }) } }, /^backup.store.endpoint: .*Use a URL/],
  [{ backup: { store: s3({ endpoint: 'https://me:secret@s3.example.com' }) } }, /^backup.store.endpoint: (?!.*secret@).*no credentials/],
  [{ backup: { store: s3({ credentialsSecret: undefined }) } }, /^backup.store.credentialsSecret: the store has no credentials/],
  [{ backup: { store: s3({ buckett: 'b' }) } }, /^backup.store.buckett: .*Did you mean bucket/],
  [{ backup: { store: rclone('backups') } }, /^backup.store.remote: 'backups' .*NAME:PATH/],
  [{ backup: { store: rclone('gcs:backups') } }, /^backup.store.configSecret: nothing defines the remote/],
  [{ backup: { store: rclone(':s3,secret_access_key=hush:b') } }, /^backup.store.remote: (?!.*hush)it holds secret_access_key/],
  [{ backup: { store: rclone('/mnt/nfs') } }, /^backup.store.remote: '\/mnt\/nfs' is on no volume/],
  [{ backup: { store: s3({ serviceAccount: named('a') }), pod: { serviceAccount: named('b') } } }, /^backup.pod.serviceAccount: .*'a'/],
  [{ backup: { store, schedule: '0 0 * * *' } }, /^backup.schedule: '0 0 \* \* \*' is not a Cron/],
  [{ backup: { store, schedule: Cron.schedule({ hour: '24' }) } }, /^backup.schedule: '\* 24 \* \* \*' is not valid/],
  [{ backup: { store, timeZone: 'Europe/Atlantis' } }, /^backup.timeZone: 'Europe\/Atlantis' is not valid/],
  [{ backup: { store, timeZone: 'Europe/stockholm' } }, /^backup.timeZone: 'Europe\/stockholm' is not valid.*letter case/],
  [{ backup: { store, timeZone: '+01:00' } }, /^backup.timeZone: '\+01:00' is not valid/],
  [{ backup: { store, schedule: Cron.schedule({ hour: '2' }) } }, /^backup.schedule: '\* 2 \* \* \*' starts a backup every minute/],
  [{ backup: { store, schedule: Cron.schedule({ weekDay: '1' }) } }, /^backup.schedule: '\* \* \* \* 1' starts a backup every minute/],
  [{ backup: { store, keep: 0 } }, /^backup.keep: 0 /],
  [{ backup: { store, timeout: Duration.seconds(5) } }, /^backup.timeout: 5 /],
  [{ backup: { store }, dataNode: { storage: { size: Size.mebibytes(1500) } } }, /^dataNode.storage.size: 1500Mi .* one backup need/],
  [{ backup: { store }, dataNode: { config: { RequireEncryptedBackup: 1 } } }, /^backup.store.encryptionSecret: .*RequireEncryptedBackup/],
  [{ backup: { store }, dataNode: { port: 3304 } }, /^dataNode.port: 3304 needs port 3306/],
  [{ restore: { store, backupName: '../x' } }, /^restore.backupName: /],
  [{ restore: { store }, freeApiSlots: 0, mysqlNode: { nodeCount: 8, maxNodeCount: 8 } }, /^freeApiSlots: 0 leaves no node id/],
])('mistake %# is refused', (props, message) => {
  expect(mistakesIn(props as any)).toEqual([expect.stringMatching(message)]);
});

test('a mounted path and a remote that names its backend need no Secret', () => {
  const pod = { volumes: [{ name: 'nfs', emptyDir: {} }], volumeMounts: [{ name: 'nfs', mountPath: '/mnt' }] };
  expect(mistakesIn({ backup: { store: rclone('/mnt/orders'), pod }, restore: { store: rclone(':gcs,env_auth:b/orders') } })).toEqual([]);
});

test('encrypted data nodes with plain backups get a warning', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  synth((chart: Chart) => ({
    backup: { store: s3({ serviceAccount: ServiceAccount.fromServiceAccountName(chart, 'account', 'a') }) },
    dataNode: { encryptionSecret: Secret.fromSecretName(chart, 'key', 'key') },
  }));
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/backup.store.encryptionSecret: .*their backups are not/)]]);
  warn.mockRestore();
});

test.each([
  [{}, 26],
  [{ schedule: Cron.hourly(), timeout: Duration.hours(1) }, 2],
  [{ timeZone: 'Europe/Stockholm' }, 27],
])('with %j a backup is overdue after %d hours', (props, hours) => {
  expect(checkCluster({ backup: { store, ...props } }, { name: 'db' }, new Problems()).backup!.overdueSeconds).toBe(hours * 3600);
});
