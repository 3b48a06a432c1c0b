import { ImagePullPolicy, Secret } from 'cdk8s-plus-27';
import { containersOf, mistakesIn, workloadsOf } from '../support/manifests';
import { find, synth } from '../support/synth';

const DIGEST = `sha256:${'0'.repeat(64)}`;
const versionOf = (objects: any[]): string | undefined => (
  find(objects, 'StatefulSet', 'db-mgmd').metadata.labels['app.kubernetes.io/version']
);

test.each([
  ['reg.example:5000/ndb', undefined],
  ['reg.example:5000/ndb:8.4.3', '8.4.3'],
  ['ndb:8.4.3', '8.4.3'],
  ['ndb:latest', undefined],
  ['ndb:v1.2', undefined],
  [`ndb@${DIGEST}`, undefined],
  [`ndb:8.4.3@${DIGEST}`, '8.4.3'],
])('%s is the only image, and its version is %s', (image, version) => {
  const objects = synth({ image, dataNode: { pod: { hostNetwork: true } }, networkPolicy: { enabled: false } });
  const images = workloadsOf(objects).flatMap(({ spec }) => containersOf(spec.template.spec)).map((container) => container.image);
  expect(new Set(images)).toEqual(new Set([image]));
  expect(versionOf(objects)).toBe(version);
});

test('the version prop wins over the tag', () => {
  expect(versionOf(synth({ image: 'ndb:7.1', version: '8.4.3' }))).toBe('8.4.3');
});

test('a parameter is refused for a version that lacks it', () => {
  const dataNode = { config: { ApiFailureHandlingTimeout: 60 } };
  const refusal = [expect.stringMatching(/^dataNode.config.ApiFailureHandlingTimeout: NDB 8.4.3 .*8.4.5/)];
  expect(mistakesIn({ dataNode, image: 'ndb:8.4.3' })).toEqual(refusal);
  expect(mistakesIn({ dataNode, image: 'ndb:mine', version: '8.4.3' })).toEqual(refusal);
  expect(mistakesIn({ dataNode, image: 'ndb:8.4.5' })).toEqual([]);
  expect(mistakesIn({ dataNode, image: 'ndb:mine' })).toEqual([]);
});

test.each([
  [{ image: 'ndb:7.6.30' }, /^image: NDB 7.6.30 is too old/],
  [{ image: 'ndb', version: '8.0.30' }, /^version: NDB 8.0.30 is too old/],
  [{ version: '8.4.3' }, /^version: .*Set image as well/],
  [{ image: 'ndb', version: 'latest' }, /^version: 'latest' is not valid/],
  [{ image: '' }, /^image: '' is not valid/],
])('%j is refused', (props, message) => {
  expect(mistakesIn(props)).toEqual([expect.stringMatching(message)]);
});

test('the pull policy and pull secrets reach every pod', () => {
  const objects = synth((chart) => ({
    imagePullPolicy: ImagePullPolicy.ALWAYS, imagePullSecrets: [Secret.fromSecretName(chart, 's', 'pull')],
  }));
  for (const { spec } of workloadsOf(objects)) {
    expect(spec.template.spec).toMatchObject({ imagePullSecrets: [{ name: 'pull' }], containers: [{ imagePullPolicy: 'Always' }] });
  }
});

test.each([
  ['busybox', 'library/busybox'],
  ['team/tool:1', 'team/tool:1'],
  ['localhost:5000/tool@sha256:0a', 'tool@sha256:0a'],
  ['mirror.example.com/ndb/tool', 'tool'],
])('imageRegistry moves %s with every other image', (image, path) => {
  const props = { imageRegistry: 'mirror.example.com/ndb/', mysqlNode: { pod: { sidecars: [{ name: 'tool', image }] } } };
  let images: string[] = [];
  synth(props, {}, (db) => images = db.images);
  expect(images).toEqual([path, 'mysql/community-cluster:9.7.4'].map((it) => `mirror.example.com/ndb/${it}`).sort());
});
