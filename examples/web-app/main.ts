import { readFileSync } from 'fs';
import { join } from 'path';
import { ApiObject, App, Chart, JsonPatch, Size } from 'cdk8s';
import { ConfigMap, Cpu, Deployment, ImagePullPolicy, Probe, Volume } from 'cdk8s-plus-27';
import { NdbCluster } from '../../src';

const read = (file: string) => readFileSync(join(__dirname, file), 'utf8');

const app = new App();
const chart = new Chart(app, 'guestbook');

const db = new NdbCluster(chart, 'db', {
  name: 'db',
  mysqlNode: { nodeCount: 2, initScripts: { '01-schema.sql': read('schema.sql') } },
  networkPolicy: { closeSqlPort: true },
});

const code = new ConfigMap(chart, 'code', { data: { 'index.php': read('index.php') } });
const web = new Deployment(chart, 'web', {
  replicas: 2,
  containers: [{
    // Docker's own php image lacks mysqli. This one is that image with it. Nothing of WordPress runs.
    image: 'docker.io/library/wordpress:cli-2.12.0-php8.4',
    imagePullPolicy: ImagePullPolicy.IF_NOT_PRESENT,
    command: ['php', '-d', 'display_errors=0', '-d', 'log_errors=1', '-S', '0.0.0.0:8080', '/app/index.php'],
    portNumber: 8080,
    readiness: Probe.fromHttpGet('/'),
    resources: { cpu: { request: Cpu.millis(50) }, memory: { request: Size.mebibytes(64) } },
    securityContext: { user: 1000 },
    volumeMounts: [{ path: '/app', volume: Volume.fromConfigMap(chart, 'code-volume', code) }],
  }],
});
web.exposeViaService({ name: 'guestbook' });

// The restricted Pod Security level wants two fields that cdk8s-plus-27 has no props for.
ApiObject.of(web).addJsonPatch(
  JsonPatch.add('/spec/template/spec/securityContext/seccompProfile', { type: 'RuntimeDefault' }),
  JsonPatch.add('/spec/template/spec/containers/0/securityContext/capabilities', { drop: ['ALL'] }),
);

// An account with a password made in the cluster, the DB_* variables, and a way through the closed SQL port.
const user = db.addUser('web');
db.addDatabase('guestbook').grantReadWrite(user);
user.connect(web);

app.synth();
