import { ApiObject, Chart, Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbBackupStore, NdbCluster } from '../../src';

/** A cluster with every feature on, and an app that uses it. */
export function addClusterWithAllFeatures(chart: Chart, name: string, dataNodes: number): void {
  const secret = (purpose: string) => Secret.fromSecretName(chart, `${name}-${purpose}`, purpose);
  const store = NdbBackupStore.s3({ bucket: 'backups', credentialsSecret: secret('s3'), encryptionSecret: secret('backup-key') });
  const db = new NdbCluster(chart, name, {
    name,
    imageRegistry: 'registry.example.com',
    dataNode: {
      nodeCount: dataNodes,
      config: { DataMemory: '4G' },
      storage: { size: Size.gibibytes(100) },
      diskData: {},
      encryptionSecret: secret('disk-key'),
    },
    mysqlNode: {
      nodeCount: 2,
      maxNodeCount: 4,
      autoscaling: {},
      config: { max_connections: 500 },
      initScripts: { 'schema.sql': 'CREATE DATABASE IF NOT EXISTS shop; CREATE TABLE shop.items (id INT PRIMARY KEY);' },
      nodeScripts: { 'views.sql': 'CREATE OR REPLACE VIEW shop.ids AS SELECT id FROM shop.items;' },
    },
    tls: { issuer: { name: 'ca' } },
    backup: { store },
    restore: { store },
    metrics: { podMonitor: true, alerts: true, dashboard: true },
    networkPolicy: { closeSqlPort: true },
  });
  const user = db.addUser('app');
  db.addDatabase('shop').grantReadWrite(user);
  const spec = { containers: [{ name: 'app', image: 'example.com/shop:1' }] };
  user.connect(new ApiObject(chart, `${name}-app`, { apiVersion: 'v1', kind: 'Pod', metadata: { name: `${name}-app` }, spec }));
}
