import { Cron } from 'cdk8s';
import { NdbBackupStore } from '../../src';
import { containersOf, envOf, sectionsOf } from '../support/manifests';
import { configIniOf, find, podOf, synth } from '../support/synth';

const named = (name: string): any => ({ name });
const s3 = (props: object = {}) => NdbBackupStore.s3({ bucket: 'b', path: '/prod/orders/', credentialsSecret: named('keys'), ...props });
const store = s3({ encryptionSecret: named('key') });
const backupPodOf = (objects: any[]) => find(objects, 'CronJob', 'db-backup').spec.jobTemplate.spec.template.spec;
const restorePodOf = (objects: any[]) => find(objects, 'Deployment', 'db-restore').spec.template.spec;

test('with keys in a Secret, rclone is told not to look for other credentials', () => {
  const objects = synth({ backup: { store }, restore: { store } });
  for (const pod of [backupPodOf(objects), restorePodOf(objects)]) {
    expect(envOf(pod)).toMatchObject({ NDB_STORE: 'store:b/prod/orders', NDB_STORE_KEYS: 'keys', RCLONE_CONFIG_STORE_ENV_AUTH: 'false' });
    expect(pod.automountServiceAccountToken).toBe(false);
  }
});

test('a service account goes to the pods that reach the store, and to no database pod', () => {
  const cloud = s3({ credentialsSecret: undefined, serviceAccount: named('backups') });
  const objects = synth({ backup: { store: cloud }, restore: { store: cloud } });
  for (const pod of [backupPodOf(objects), restorePodOf(objects)]) {
    expect(pod.serviceAccountName).toBe('backups');
    expect(envOf(pod)).toMatchObject({ RCLONE_CONFIG_STORE_ENV_AUTH: 'true', RCLONE_CONFIG_STORE_PROVIDER: 'AWS' });
  }
  expect(JSON.stringify(objects.filter(({ kind }) => kind === 'StatefulSet'))).not.toContain('"backups"');
});

test('a variable of the pod replaces the default of the same name', () => {
  const env = [{ name: 'RCLONE_CONFIG_STORE_PROVIDER', value: 'Minio' }];
  const [container] = backupPodOf(synth({ backup: { store, pod: { env } } })).containers;
  expect(container.env.filter(({ name }: any) => name === env[0].name)).toEqual(env);
});

test('another store, schedule or retention restarts no database pod', () => {
  const sets = (backup: any) => synth({ backup }).filter(({ kind }) => kind === 'StatefulSet');
  expect(sets({ store: s3({ bucket: 'other' }), schedule: Cron.hourly(), keep: 48 })).toEqual(sets({ store }));
});

test('removing the restore prop restarts no data or management node', () => {
  const [before, after] = [synth({ backup: { store }, restore: { store } }), synth({ backup: { store } })];
  for (const name of ['db-mgmd', 'db-ndbmtd-0']) expect(podOf(after, name)).toEqual(podOf(before, name));
  expect(configIniOf(after)).toBe(configIniOf(before));
});

test('the container beside a data node has no probe, and needs no Secret or init container', () => {
  const pod = podOf(synth({ backup: { store } }), 'db-ndbmtd-0');
  expect(pod.containers.map(({ name }: any) => name)).toEqual(['ndbmtd', 'backup-share']);
  expect(Object.keys(pod.containers[1]).filter((key) => key.endsWith('Probe'))).toEqual([]);
  expect(pod.volumes.filter(({ secret }: any) => secret && !secret.optional)).toEqual([]);
  expect(pod.initContainers).toBeUndefined();
});

test('a data pod with guaranteed resources stays so', () => {
  const limits = { cpu: '2', memory: '4Gi' };
  const objects = synth({ backup: { store }, dataNode: { pod: { resources: { limits, requests: limits } } } });
  const { resources } = podOf(objects, 'db-ndbmtd-0').containers[1];
  expect(Object.keys(resources.limits)).toEqual(['cpu', 'memory']);
  expect(resources.requests).toEqual(resources.limits);
});

test('every container is restricted, and pulls from the mirror', () => {
  const objects = synth({ backup: { store }, restore: { store }, imageRegistry: 'mirror.example.com' });
  for (const container of [backupPodOf(objects), restorePodOf(objects), podOf(objects, 'db-ndbmtd-0')].flatMap(containersOf)) {
    expect(container.image).toMatch(/^mirror.example.com\//);
    expect(container.securityContext.capabilities).toEqual({ drop: ['ALL'] });
  }
});

test.each([{ nodeCount: 1 }, { nodeCount: 5, connectionPoolSize: 3 }, { nodeCount: 8, maxNodeCount: 8 }])(
  'with SQL nodes %j, the restore connects with ids that exist and that no SQL node uses', (mysqlNode) => {
    const objects = synth({ restore: { store }, mysqlNode });
    const slots = ['mysqld', 'api'].flatMap((name) => sectionsOf(configIniOf(objects), name)).map(({ NodeId }) => NodeId);
    const unused = slots.slice(mysqlNode.nodeCount * (mysqlNode.connectionPoolSize ?? 1));
    expect(unused).toEqual(expect.arrayContaining(envOf(restorePodOf(objects)).NDB_SLOTS.split(' ')));
  });

test('a suspended cluster starts no backup', () => {
  for (const suspended of [false, true]) {
    expect(find(synth({ backup: { store }, suspended }), 'CronJob', 'db-backup').spec.suspend).toBe(suspended);
  }
});
