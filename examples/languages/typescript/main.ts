import { App, Chart, Cron, JsonPatch, Size } from 'cdk8s';
import { Deployment, Secret } from 'cdk8s-plus-27';
import { NdbBackupStore, NdbCluster } from 'cdk8s-ndb';

const app = new App();
const chart = new Chart(app, 'shop', { namespace: 'shop' });

const store = NdbBackupStore.s3({ bucket: 'shop-backups', credentialsSecret: Secret.fromSecretName(chart, 's3', 's3') });
const db = new NdbCluster(chart, 'db', {
  name: 'orders',
  imageRegistry: 'registry.example.com',
  dataNode: {
    nodeCount: 4,
    config: { DataMemory: '4G', MaxNoOfTables: 1024, ODirect: true },
    storage: { size: Size.gibibytes(50) },
    pod: { tolerations: [{ key: 'maintenance', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 600 }] },
  },
  mysqlNode: {
    nodeCount: 2,
    maxNodeCount: 6,
    autoscaling: { targetCpuPercent: 60 },
    config: { max_connections: 500, long_query_time: 0.5 },
    pod: { nodeSelector: { pool: 'sql', arch: 'amd64' } },
  },
  tls: { issuer: { name: 'internal-ca' } },
  backup: { store, schedule: Cron.hourly(), keep: 48 },
  metrics: { podMonitor: true, alerts: true, dashboard: true },
  labels: { team: 'checkout', tier: 'database', app: 'shop' },
});

const web = new Deployment(chart, 'web', { containers: [{ image: 'example.com/shop:1' }] });
const user = db.addUser('web');
db.addDatabase('shop').grantReadWrite(user);
user.connect(web, { prefix: 'DB_' });

for (const statefulSet of db.dataNodes.statefulSets) {
  statefulSet.addJsonPatch(JsonPatch.add('/spec/template/spec/runtimeClassName', 'kata'));
}

app.synth();
