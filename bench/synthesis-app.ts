// One measured process: `CASE OUTDIR`, where CASE is CLUSTERS,DATA_NODES,FEATURES or a file of ready-made objects.
/* eslint-disable @typescript-eslint/no-require-imports -- the floor must not load the library */
import { readFileSync } from 'fs';
import { ApiObject, App, Chart } from 'cdk8s';

/** Milliseconds, and the peak of resident memory in MiB. */
export interface Figures {
  readonly construction: number;
  /** Construction and synthesis. */
  readonly work: number;
  /** From the start of the process. */
  readonly total: number;
  readonly memory: number;
}

/** Equal texts share their memory, as they do in the library. */
function readyMade(file: string): (chart: Chart) => void {
  const { texts, objects } = JSON.parse(readFileSync(file, 'utf8'));
  for (const { data } of objects) Object.keys(data ?? {}).forEach((key) => (data[key] = texts[data[key]]));
  return (chart) => objects.forEach((object: any, index: number) => new ApiObject(chart, `${index}`, object));
}

function clusters(count: number, nodeCount: number, features: string): (chart: Chart) => void {
  const { NdbCluster } = require('../src') as typeof import('../src');
  const { addClusterWithAllFeatures } = require('../test/support/all-features') as typeof import('../test/support/all-features');
  return (chart) => Array.from({ length: count }, (_, index) => `db${index}`).forEach((name) => {
    if (features === 'on') addClusterWithAllFeatures(chart, name, nodeCount);
    else new NdbCluster(chart, name, { name, dataNode: { nodeCount }, mysqlNode: { nodeCount: 2 } });
  });
}

const [subject, outdir] = process.argv.slice(2);
const isFloor = subject.endsWith('.json');
const [count, dataNodes, features] = subject.split(',');

const before = performance.now();
const fill = isFloor ? readyMade(subject) : clusters(Number(count), Number(dataNodes), features);

const start = performance.now();
const app = new App({ outdir });
fill(new Chart(app, 'bench'));
const constructed = performance.now();
app.synth();
const end = performance.now();

console.log(JSON.stringify({
  construction: constructed - start,
  work: end - start,
  // The floor gets its objects for nothing. The library pays for being loaded.
  total: isFloor ? end - (start - before) : end,
  memory: process.resourceUsage().maxRSS / 1024,
} satisfies Figures));
