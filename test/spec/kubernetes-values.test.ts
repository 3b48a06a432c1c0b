import { spawnSync } from 'child_process';
import { join } from 'path';
import { Size } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { mistakesIn, propsWith } from '../support/manifests';
import { find, podOf, synth } from '../support/synth';

test.each([
  ['plain', '1Gi', 8080],
  ['wrapped', k8s.Quantity.fromString('1Gi'), k8s.IntOrString.fromNumber(8080)],
  ['a Size', Size.gibibytes(1), 8080],
])('a quantity or port reaches the manifest when it is %s', (_, size, number) => {
  const additions = (memory: unknown, port: unknown): any => ({
    sidecars: [{ name: 'side', image: 'side', resources: { limits: { memory } }, readinessProbe: { httpGet: { port } } }],
    volumes: [{ name: 'scratch', emptyDir: { sizeLimit: memory } }],
  });
  const pod = podOf(synth({ mysqlNode: { pod: additions(size, number) } }), 'db-mysqld');
  expect({ sidecars: pod.containers.slice(1), volumes: pod.volumes.slice(-1) }).toMatchObject(additions('1Gi', 8080));
});

test('a field that the types spell differently, or that holds zero or false, is kept', () => {
  const sidecar = { name: 'side', image: 'side', tty: false, ports: [{ containerPort: 1, hostPort: 0, hostIp: '::1' }] };
  expect(podOf(synth({ mysqlNode: { pod: { sidecars: [sidecar] } } }), 'db-mysqld').containers[1])
    .toMatchObject({ tty: false, ports: [{ containerPort: 1, hostPort: 0, hostIP: '::1' }] });
});

test('a claim template inside a volume is kept', () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const volume = { name: 'scratch', ephemeral: { volumeClaimTemplate: { metadata: { labels: { a: 'b' } }, spec } } };
  expect(podOf(synth(propsWith('dataNode.pod.volumes.0', volume)), 'db-ndbmtd-0').volumes).toContainEqual(volume);
});

test('a peer that selects all must say so', () => {
  const all = { namespaceSelector: { matchLabels: {} } };
  expect(find(synth({ networkPolicy: { allowFrom: [all] } }), 'NetworkPolicy', 'db-ndb').spec.ingress[1].from).toEqual([all]);
  expect(mistakesIn({ networkPolicy: { allowFrom: [{ namespaceSelector: {} }, {}] } })).toEqual([
    expect.stringMatching(/^networkPolicy.allowFrom\[0\].namespaceSelector: .*would admit all/),
    expect.stringMatching(/^networkPolicy.allowFrom\[1\]: it needs podSelector/),
  ]);
});

test.each<[string, unknown, string]>([
  ['volumes', [{ name: 'b' }], 'volumes[0]: it needs one of the volume sources'],
  ['volumes', [{ name: 'b', persistentVolumeClaim: {} }], 'volumes[0].persistentVolumeClaim: it needs claimName'],
  ['volumes', [{ name: 'b', emptyDir: {}, hostPath: { path: '/a' } }], 'volumes[0]: emptyDir and hostPath exclude each other'],
  ['tolerations', [{ key: 'a', effect: 'noSchedule' }], "tolerations[0].effect: 'noSchedule' is not valid"],
  ['sidecars', [{ name: 'a' }], 'sidecars[0]: it needs image'],
  ['sidecars', [{ name: 'a', image: 'a', tty: 'yes' }], "sidecars[0].tty: 'yes' is not valid. Use true or false"],
  ['resources', { requests: { 'example.com/gpu': 1 } }, 'resources.requests.example.com/gpu: 1 needs an equal limit'],
  ['annotations', { a: 'x'.repeat(20_000) }, 'annotations: it takes 20008 bytes'],
])('the API server would reject pod.%s (%#), so synthesis does', (prop, value, message) => {
  expect(mistakesIn(propsWith(`mysqlNode.pod.${prop}`, value))).toEqual([expect.stringContaining(`mysqlNode.pod.${message}`)]);
});

test("a mount of a volume that only another role's pods have is an error", () => {
  const pod = { volumeMounts: [{ name: 'ndb-root', mountPath: '/root-password' }] };
  expect(mistakesIn({ mysqlNode: { pod } })).toEqual([]);
  expect(() => synth({ dataNode: { pod } })).toThrow("dataNode.pod.volumeMounts[0].name: 'ndb-root' names no volume of this pod");
});

test('the schema is that of the installed cdk8s-plus', () => {
  const generator = join(__dirname, '../../tools/generate-kubernetes-schema.ts');
  const result = spawnSync(process.execPath, ['--import=tsx', generator, '--check'], { encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stderr: '' });
}, 60_000);

test.each([
  'networkPolicy.allowFrom.0.namespaceSelector.matchLabel',
  'dataNode.storage.selector.matchLabel',
  'dataNode.pod.tolerations.0.efect',
  'dataNode.pod.affinity.nodeAffinity.required',
  'dataNode.pod.topologySpreadConstraints.0.skew',
  'ownerReferences.0.UID',
])('%s, which the types would drop, is refused', (path) => {
  expect(mistakesIn(propsWith(path, 'a'))).toEqual([expect.stringContaining(`${path.replace('.0', '[0]')}: the types of Kubernetes 1.27`)]);
});

test('a field newer than the types is refused, with the way to set it', () => {
  expect(mistakesIn(propsWith('mysqlNode.pod.sidecars.0', { name: 'side', image: 'side', restartPolicy: 'Always' })))
    .toEqual([expect.stringMatching(/sidecars\[0\].restartPolicy: .*JsonPatch/)]);
});
