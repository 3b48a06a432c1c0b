import { Duration, Lazy, Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbProfile } from '../../src';
import { parseQuantity } from '../../src/quantity';
import { mistakesIn, sectionsOf, workloadsOf } from '../support/manifests';
import { configIniOf, podOf, synth } from '../support/synth';

const memoryOf = (pod: any): number => parseQuantity(pod.containers[0].resources.requests.memory)!;

test.each([
  [{ config: { noofreplicas: 2 } }, /^dataNode.config.noofreplicas: .*Use redundancyLevel/],
  [{ config: { HOSTNAME: 'a' } }, /^dataNode.config.HOSTNAME: .*pod prop/],
  [{ config: { DataDir: '/a' } }, /^dataNode.config.DataDir: .*Use dataNode.storage/],
  [{ config: { Arbitration: 'Disabled' } }, /^dataNode.config.Arbitration: .*split brain/],
  [{ config: { DataMemory: Lazy.any({ produce: () => '1G' }) } }, /^dataNode.config.DataMemory: an object of class Lazy/],
  [{ config: { DataMemory: '4G' }, pod: { resources: { limits: { memory: '2Gi' } } } }, /limits.memory: 2Gi is less than the 5\d{3}Mi/],
  [{ config: { DataMemory: '16G' } }, /^dataNode.storage.size: 20Gi is less than the 3\d{4}Mi/],
  [{ storage: { size: Size.gibibytes(1) } }, /^dataNode.storage.size: 1Gi is less than the \d+Mi/],
  [{ nodeGroups: [{}, {}] }, /^dataNode.nodeGroups: 2 are given, and the cluster has 1/],
  [{ gracePeriod: Duration.seconds(30) }, /^dataNode.gracePeriod: 30 .*at least 60/],
])('dataNode %j is refused', (dataNode, message) => {
  expect(mistakesIn({ dataNode })).toEqual([expect.stringMatching(message)]);
});

test('the memory request grows with DataMemory', () => {
  const [less, more] = ['1G', '4G'].map((DataMemory) => memoryOf(podOf(synth({ dataNode: { config: { DataMemory } } }), 'db-ndbmtd-0')));
  expect((more - less) / 2 ** 30).toBeCloseTo(3.25, 0);
});

test.each([
  [{}, '2'], [{ requests: { cpu: '500m' } }, '1'], [{ requests: { cpu: 4 } }, '4'], [{ requests: { cpu: 1 }, limits: { cpu: '8' } }, '8'],
])('resources %j give threads for %s CPUs', (resources, cpus) => {
  expect(sectionsOf(configIniOf(synth({ dataNode: { pod: { resources } } })), 'ndbd default')[0].NumCPUs).toBe(cpus);
});

test('the development profile requests under 2 GiB in all', () => {
  const workloads = workloadsOf(synth({ profile: NdbProfile.DEVELOPMENT, mysqlNode: { nodeCount: 2 } }));
  expect(workloads.reduce((sum, { spec }) => sum + spec.replicas * memoryOf(spec.template.spec), 0)).toBeLessThan(2 * 2 ** 30);
});

test('an encryption Secret turns encryption on, and only the data nodes see it', () => {
  const objects = synth((chart) => ({ dataNode: { encryptionSecret: Secret.fromSecretName(chart, 's', 'disk-key') } }));
  expect(configIniOf(objects)).toMatch(/^EncryptedFileSystem=1$/m);
  expect(objects.filter((object) => JSON.stringify(object).includes('disk-key')).map(({ metadata }) => metadata.name))
    .toEqual(['db-ndbmtd-0']);
});
