import { Chart } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbBackupStore, NdbS3StoreProps } from '../../src';
import { Namespace, isReady, until } from './kubectl';

const { NDB_TEST_S3_IMAGE: SERVER_IMAGE, NDB_TEST_RCLONE_IMAGE: RCLONE_IMAGE } = process.env;
const [ID, SECRET] = ['test', 'for-this-test-only'];
const BUCKET = 'backups';
let references = 0;

/** Whether there is an image with SeaweedFS's `weed` to run a store from. */
export const hasStore = SERVER_IMAGE !== undefined;

export const secretIn = (chart: Chart, name: string) => Secret.fromSecretName(chart, `secret-${references++}`, name);

/** An S3 server in a namespace of its own, so that it outlives the clusters that use it. */
export class Store {
  static async start() {
    const namespace = await Namespace.create('store');
    const store = new Store(namespace);
    const identities = [{ name: 'test', credentials: [{ accessKey: ID, secretKey: SECRET }], actions: ['Admin'] }];
    const remote = { TYPE: 's3', PROVIDER: 'Other', ENDPOINT: 'http://127.0.0.1:8333', ENV_AUTH: 'false', ACCESS_KEY_ID: ID, SECRET_ACCESS_KEY: SECRET };
    const common = {
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
      volumeMounts: [{ name: 'data', mountPath: '/data' }, { name: 'config', mountPath: '/config' }],
    };
    await namespace.apply([
      { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's3' }, stringData: { 's3.json': JSON.stringify({ identities }) } },
      { apiVersion: 'v1', kind: 'Service', metadata: { name: 's3' }, spec: { selector: { app: 's3' }, ports: [{ port: 8333 }] } },
      {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 's3', labels: { app: 's3' } },
        spec: {
          terminationGracePeriodSeconds: 0,
          enableServiceLinks: false,
          securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: { type: 'RuntimeDefault' } },
          containers: [{
            ...common,
            name: 'rclone',
            image: RCLONE_IMAGE ?? 'docker.io/rclone/rclone:1.76.1',
            command: ['sleep', '86400'],
            env: Object.entries(remote).map(([key, value]) => ({ name: `RCLONE_CONFIG_S3_${key}`, value })),
          }, {
            ...common,
            name: 'server',
            image: SERVER_IMAGE,
            command: ['weed', 'server', '-dir=/data', '-ip=127.0.0.1', '-ip.bind=0.0.0.0', '-s3', '-s3.config=/config/s3.json',
              '-master.telemetry=false', '-master.volumeSizeLimitMB=1024', '-volume.max=64'],
            readinessProbe: { tcpSocket: { port: 8333 }, periodSeconds: 1 },
          }],
          volumes: [{ name: 'data', emptyDir: {} }, { name: 'config', secret: { secretName: 's3' } }],
        },
      },
    ]);
    await until('the store', async () => isReady(await namespace.get('pod', 's3')) && store.rclone('mkdir', `s3:${BUCKET}`).then(() => true), 120, 500);
    return store;
  }

  private constructor(readonly namespace: Namespace) {}

  get endpoint() {
    return `http://s3.${this.namespace.name}:8333`;
  }

  /** Puts the store's keys into a namespace, as the Secret `store`. */
  admit(namespace: Namespace) {
    const stringData = { AWS_ACCESS_KEY_ID: ID, AWS_SECRET_ACCESS_KEY: SECRET };
    return namespace.apply([{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'store' }, stringData }]);
  }

  /** A folder of the store, for a cluster in a namespace that has been admitted. */
  at(chart: Chart, path: string, props: Partial<NdbS3StoreProps> = {}) {
    const credentialsSecret = secretIn(chart, 'store');
    return NdbBackupStore.s3({ bucket: BUCKET, path, endpoint: this.endpoint, credentialsSecret, rcloneImage: RCLONE_IMAGE, ...props });
  }

  /** The text of an rclone.conf in which the store is the remote `mine`. */
  get rcloneConf() {
    return `[mine]\ntype = s3\nprovider = Other\nendpoint = ${this.endpoint}\nenv_auth = false\n`
      + `access_key_id = ${ID}\nsecret_access_key = ${SECRET}\n`;
  }

  /** Runs rclone beside the server, where the bucket is `s3:backups`. */
  rclone(...args: string[]) {
    return this.namespace.exec('s3', ['rclone', '--config=/dev/null', ...args]);
  }

  write(path: string, text: string) {
    return this.namespace.exec('s3', ['rclone', '--config=/dev/null', 'rcat', `s3:${BUCKET}/${path}`], text);
  }

  async list(path: string, ...flags: string[]) {
    return (await this.rclone('lsf', `s3:${BUCKET}/${path}`, ...flags)).split('\n').filter(Boolean).map((name) => name.replace(/\/$/, ''));
  }

  /** The folders that hold a file. SeaweedFS goes on listing an emptied one for a while. */
  async folders(path: string) {
    return [...new Set((await this.list(path, '-R', '--files-only')).map((file) => file.split('/')[0]))].sort();
  }

  remove() {
    return this.namespace.remove();
  }
}
