import { k8s } from 'cdk8s-plus-27';
import { Blueprint } from '../nodes/blueprint';
import { Mount, PodRecipe, addressEnvOf, passwordMount, quantities, sqlSlotEnvOf } from '../nodes/pod';
import { StoreSpec } from '../spec/backup-store-spec';
import { imageIn } from '../spec/image';
import { PodSpec } from '../spec/pod-spec';

const RCLONE = { name: 'ndb-rclone', path: '/opt/ndb-rclone', source: { emptyDir: {} } };
const CA_PATH = '/etc/ndb-store-ca';

/** Optional, so that the pod can say what is missing, and so that a finished restore does not need its Secrets any more. */
function secretMount(name: string, path: string, secretName: string | undefined): Mount[] {
  return secretName ? [{ name, path, source: { secret: { secretName, optional: true } } }] : [];
}

function rcloneEnvOf(store: StoreSpec): k8s.EnvVar[] {
  return [
    ...Object.entries(store.settings).map(([key, value]) => ({ name: `RCLONE_CONFIG_STORE_${key.toUpperCase()}`, value })),
    ...Object.entries(store.flags).map(([key, value]) => ({ name: `RCLONE_${key.toUpperCase()}`, value })),
    ...store.caSecret ? [{ name: 'RCLONE_CA_CERT', value: `${CA_PATH}/ca.crt` }] : [],
  ];
}

/** What the backup and restore pods share: Oracle's image with rclone copied in, and the way to the store and the cluster. */
export function storeClientOf(cluster: Blueprint, store: StoreSpec, pod: PodSpec, env: PodRecipe['env']):
Pick<PodRecipe, 'pod' | 'env' | 'mounts' | 'initContainers'> {
  const defaults = rcloneEnvOf(store).filter(({ name }) => !pod.env?.some((given) => given.name === name));
  return {
    pod: { ...pod, labels: { ...store.podLabels, ...pod.labels }, env: [...defaults, ...pod.env ?? []] },
    env: {
      ...addressEnvOf(cluster),
      ...sqlSlotEnvOf(cluster),
      MYSQLD_PORT: cluster.mysql.port,
      STORE: store.remote,
      ...(store.keysSecret && { STORE_KEYS: store.keysSecret }),
      ...env,
    },
    mounts: [
      RCLONE,
      passwordMount('agent', cluster.secrets.agent),
      ...secretMount('ndb-store', '/etc/ndb-store', store.keysSecret ?? store.configSecret),
      ...secretMount('ndb-store-ca', CA_PATH, store.caSecret),
      ...secretMount('ndb-backup', '/etc/ndb-backup', store.encryptionSecret),
    ],
    initContainers: [{
      name: 'rclone',
      image: imageIn(cluster, store.image),
      command: ['sh', '-c', `cp "\`command -v rclone\`" ${RCLONE.path}`],
      resources: { requests: quantities(pod.requests), limits: quantities(pod.limits) },
      volumeMounts: [{ name: RCLONE.name, mountPath: RCLONE.path }],
    }],
  };
}
