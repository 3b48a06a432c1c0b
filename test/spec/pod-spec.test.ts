import { Size } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { mistakesIn, propsWith } from '../support/manifests';
import { podOf, synth } from '../support/synth';

test.each([['2Gi'], [Size.gibibytes(2)], [k8s.Quantity.fromString('2Gi')]])('%j is a quantity', (memory) => {
  const pod = podOf(synth({ mysqlNode: { pod: { resources: { limits: { memory } } } } }), 'db-mysqld');
  expect(pod.containers[0].resources.limits).toEqual({ memory: '2Gi' });
});

test('a memory request below the need is kept, with a warning', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  const pod = podOf(synth({ dataNode: { pod: { resources: { requests: { memory: '100Mi' } } } } }), 'db-ndbmtd-0');
  expect(pod.containers[0].resources.requests.memory).toBe('100Mi');
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('requests.memory: 100Mi is less than'));
  warn.mockRestore();
});

test.each<[string, unknown, string]>([
  ['pod.resources.limits.memory', '2GB', 'is not a quantity'],
  ['pod.resources.limits', { memroy: '2Gi' }, "'memroy' is not valid"],
  ['pod.resources', { requests: { cpu: 2 }, limits: { cpu: '500m' } }, '2 is above the limit of 500m'],
  ['pod.labels', { 'cdk8s-ndb/role': 'a' }, 'Use another key'],
  ['pod.labels', { 'app.kubernetes.io/instance': 'a' }, 'Use another key'],
  ['pod.labels', { 'a b': 'c' }, 'is not a valid key'],
  ['pod.labels', { a: 1 }, 'Use a string'],
  ['pod.labels', new Map([['a', 'b']]), 'Use a plain object'],
  ['pod.nodeSelector', 'ssd', 'Use a plain object'],
  ['pod.hosts', ['a', undefined], 'Leave it out of the list'],
  ['pod.env', [{ name: 'NDB_STAMP', value: 'a' }], 'is taken'],
  ['pod.env', [{ name: 'A' }, { name: 'A' }], 'is taken'],
  ['pod.env', [{ name: 'A', value: 1 }], 'Use a string'],
  ['pod.volumes', [{ name: 'data', emptyDir: {} }], 'is taken'],
  ['pod.volumeMounts', [{ name: 'data', mountPath: '/etc/ndb' }], 'is taken'],
  ['pod.volumeMounts', [{ name: 'certs', mountPath: '/certs' }], 'names no volume'],
  ['pod.sidecars', [{ name: 'mysqld', image: 'a' }], 'is taken'],
  ['storage.size', '50Gi', 'Size.gibibytes'],
  ['storage', { ephemeral: true, storageClassName: 'fast' }, 'claims no volume'],
  ['storage.accessModes', ['ReadOnlyMany'], 'Use one of'],
  ['service.type', 'ExternalName', 'Use one of'],
  ['service.nodePort', 30306, 'Set type to NodePort'],
  ['service.loadBalancerSourceRanges', ['10.0.0.0/8'], 'Set type to LoadBalancer'],
  ['service', { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.1'] }, 'Use a range'],
])('%s of %j is refused', (path, value, remedy) => {
  const mistakes = mistakesIn(propsWith(`mysqlNode.${path}`, value));
  expect(mistakes).toEqual([expect.stringContaining(remedy)]);
  expect(mistakes[0]).toMatch(`mysqlNode.${path}`);
});
