import { gzipSync } from 'zlib';
import { Chart, Testing, Yaml } from 'cdk8s';
import { addClusterWithAllFeatures } from './support/all-features';

/** `kubectl apply` copies each object into an annotation, so this is the tightest of Kubernetes' limits. */
const ANNOTATIONS_LIMIT = 256 * 1024;
const SECRET_LIMIT = 1024 * 1024;

const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
addClusterWithAllFeatures(chart, 'x'.repeat(40), 144);
const objects = chart.toJson();

test('no object of the largest cluster takes half of what kubectl apply can hold', () => {
  const large = objects.filter((object) => Buffer.byteLength(JSON.stringify(object)) > ANNOTATIONS_LIMIT / 2);
  expect(large.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([]);
});

test('a Helm release of the largest cluster takes less than half of its Secret', () => {
  // Helm keeps the template in base64 and its output as text, compresses both, and encodes the result.
  const manifest = Yaml.stringify(...objects);
  const release = gzipSync(JSON.stringify({ template: Buffer.from(manifest).toString('base64'), manifest })).toString('base64');
  expect(release.length).toBeLessThan(SECRET_LIMIT / 2);
});
