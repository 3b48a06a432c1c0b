import { ApiObject, Chart, Size, Testing } from 'cdk8s';
import { NdbCluster } from '../../src';
import { importResource } from '../../src/import/resource';
import { scratch } from '../support/scratch';
import { configIniOf, find } from '../support/synth';
import { FULL, plain, quietly, resource } from './support';

const { save } = scratch();

function convert(...objects: object[]) {
  const { props, notes } = importResource(objects, 'ndb.yaml');
  return { props: plain(props), notes: notes.join('\n') };
}

const data = (fields: object) => resource({ dataNode: { nodeCount: 2, ...fields } });
const claim = (storage: string, more: object = {}) => ({ pvcSpec: { resources: { requests: { storage } }, ...more } });

test('every field reaches its prop', () => {
  const storage = { size: '50Gi', storageClassName: 'fast', accessModes: ['ReadWriteOncePod'] };
  const service = { type: 'LoadBalancer' };
  const { dataNode, mysqlNode } = FULL.spec as any;
  expect(convert(FULL).props).toEqual({
    name: 'db-cdk8s',
    namespace: 'shop',
    redundancyLevel: 3,
    freeApiSlots: 5,
    image: 'registry.example:5000/ndb:8.4.6',
    imagePullPolicy: 'Always',
    imagePullSecrets: [{ name: 'pull' }],
    managementNode: { config: { ExtraSendBufferMemory: '8M' }, service, pod: { schedulerName: 'other' } },
    dataNode: {
      nodeCount: 6,
      config: { DataMemory: '1G', MaxNoOfTables: 512, ODirect: true },
      storage: { ...storage, selector: dataNode.pvcSpec.selector },
      encryptionSecret: { name: 'tde' },
      pod: dataNode.ndbPodSpec,
    },
    mysqlNode: {
      ...{ nodeCount: 2, maxNodeCount: 9, connectionPoolSize: 2, rootHost: '10.%', myCnf: mysqlNode.myCnf, service },
      rootPasswordSecret: { name: 'root' },
      initScriptConfigMaps: [{ configMap: { name: 'seed' }, keys: ['a.sql'] }, { configMap: { name: 'all' } }],
      storage: { ...storage, storageClassName: '' },
    },
  });
});

test('what the API server adds changes nothing', () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const stored = { ...resource({ mysqlNode: null, tdeSecretName: '' }, { uid: 'u', generation: 3, annotations }), status: {} };
  expect(convert(stored)).toEqual(convert(resource()));
});

test('merge keys and the booleans of YAML 1.1 mean what they mean to kubectl', () => {
  const mysqlNode = { '<<': { nodeCount: 3, rootHost: 'a' }, 'rootHost': 'b', 'enableLoadBalancer': 'yes' };
  const { props } = convert(resource({ mysqlNode }));
  expect(props.mysqlNode).toEqual({ nodeCount: 3, rootHost: 'b', service: { type: 'LoadBalancer' } });
});

const term = { topologyKey: 'rack', matchLabelKeys: ['a'], labelSelector: { matchLabels: { 'mysql.oracle.com/v1': 'db' } } };
const affine = data({ ndbPodSpec: { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } } });

test.each([
  [/spec.dataNode.pvcSpec: .*claims a volume/, resource()],
  [/spec.mysqlNode.initScripts: .*once in the life of the cluster.*mysqlNode.nodeScripts/, FULL],
  [/spec.dataNode.config.Arbitration: .*left out/, data({ config: { arbitration: 'WaitExternal' } })],
  [/spec.dataNode.pvcSpec.volumeName: .*left out/, data(claim('9Gi', { volumeName: 'a' }))],
  [/spec.dataNode.pvcSpec.resources.requests.storage: 1Gi is raised to 2Gi/, data(claim('1Gi'))],
  [/10G is rounded up to 9537Mi/, data(claim('10G'))],
  [/spec.mysqlNode.pvcSpec.resources.requests.storage: 10Mi is raised/, resource({ mysqlNode: claim('10Mi') })],
  [/ndbPodSpec.resources.limits.memory: 100Mi is raised/, data({ ndbPodSpec: { resources: { limits: { memory: '100Mi' } } } })],
  [/matchLabelKeys is left out/, affine],
  [/the operator's labels/, affine],
  [/spec.mysqlNode.myCnf, line 1: left out: port=1/, resource({ mysqlNode: { myCnf: 'port=1' } })],
  [/metadata.labels: left out: 'team'/, resource({}, { labels: { team: 'a' } })],
])('the cluster synthesizes, and warns %s', (note, manifest) => {
  const before = JSON.stringify(manifest);
  const { result, stderr } = quietly((chart) => NdbCluster.fromManifest(chart, 'db', manifest, { name: 'db' }));
  expect(result.warnings.join('\n')).toMatch(note);
  expect(stderr).toMatch(note);
  expect(JSON.stringify(manifest)).toBe(before);
});

test.each([
  [/apiVersion: 'mysql.oracle.com\/v1alpha1'/, [{ ...resource(), apiVersion: 'mysql.oracle.com/v1alpha1' }]],
  [/no document is an NdbCluster/, [{ kind: 'Secret', metadata: { name: 'a' } }]],
  [/metadata.name: undefined is not a name/, [{ ...resource(), metadata: undefined }]],
  [/spec.mysqlNode.myCnf, line 1: .*text after its header/, [resource({ mysqlNode: { myCnf: '[mysqld] max_connections=500' } })]],
  [/2 NdbClusters: 'db', 'b'/, [resource(), resource({}, { name: 'b' })]],
  [/spec.dataNode.nodeCount: it is missing/, [resource({ dataNode: undefined })]],
  [/spec.freeApiSlots: .*Did you mean freeAPISlots[^]*nodeCount: 2 is not/, [resource({ freeApiSlots: 1, redundancyLevel: 3 })]],
  [/spec.dataNode.config.noofreplicas: .*spec.redundancyLevel/, [data({ config: { noofreplicas: 2 } })]],
  [/spec.dataNode.config.DataMemory: "lots"/, [data({ config: { DataMemory: 'lots' } })]],
  [/spec.dataNode.ndbPodSpec.tolerations: 3 is not valid/, [data({ ndbPodSpec: { tolerations: 3 } })]],
])('an invalid resource is refused: %s', (message, objects) => {
  expect(() => convert(...objects)).toThrow(message);
});

test('fromManifest takes a file among other documents, a List or an ApiObject', () => {
  const other = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'root' } };
  const build = (manifest: unknown) => quietly((chart) => NdbCluster.fromManifest(chart, 'db', manifest, { name: 'db' }));
  const { objects } = build(resource());
  const fromFile = build(save('ndb.yaml', [other, resource()]));
  expect(fromFile.objects).toEqual(objects);
  expect(fromFile.stderr).toContain("Secret 'root': the document is left out");
  expect(build({ kind: 'List', items: [resource()] }).objects).toEqual(objects);
  expect(build(new ApiObject(new Chart(Testing.app({ outdir: 'unused' }), 'old'), 'db', resource())).objects).toEqual(objects);
});

test('overrides go on top, key by key', () => {
  const manifest = data({ config: { DataMemory: '200M', MaxNoOfTables: 300 }, ...claim('9Gi', { storageClassName: 'fast' }) });
  const overrides = { name: 'db', dataNode: { config: { DataMemory: '300M' }, storage: { size: Size.gibibytes(30) } } };
  const { objects } = quietly((chart) => NdbCluster.fromManifest(chart, 'db', manifest, overrides));
  expect(configIniOf(objects)).toMatch(/DataMemory=300M[^]*MaxNoOfTables=300/);
  expect(find(objects, 'StatefulSet', 'db-ndbmtd-0').spec.volumeClaimTemplates[0].spec)
    .toMatchObject({ storageClassName: 'fast', resources: { requests: { storage: '30Gi' } } });
});

test.each(['db', 'a.b', '1st', `${'a'.repeat(34)}-cdk8s`, 'x'.repeat(60)])('%s is imported under another valid name', (name) => {
  const { props } = convert(resource({}, { name }));
  expect(props.name).toMatch(/^[a-z][-a-z0-9]{0,39}$/);
  expect(props.name).not.toBe(name);
});

test('fromManifest needs a name, since either default could overwrite or abandon a running cluster', () => {
  expect(() => quietly((chart) => NdbCluster.fromManifest(chart, 'db', resource()))).toThrow('needs a name in its overrides');
});

test('fromManifest rejects a parsed resource with a cycle', () => {
  const cyclic: any = resource();
  cyclic.spec.dataNode.config = cyclic;
  expect(() => quietly((chart) => NdbCluster.fromManifest(chart, 'db', cyclic, { name: 'db' }))).toThrow('more than 100 levels');
});
