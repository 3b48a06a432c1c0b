import { App, Chart } from 'cdk8s';
import { NdbCluster } from '../src';

const app = new App();
const chart = new Chart(app, 'minimal');
new NdbCluster(chart, 'db', { name: 'db', mysqlNode: { nodeCount: 2 } });
app.synth();
