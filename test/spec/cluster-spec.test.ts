import { Duration, Lazy, Size, Yaml } from 'cdk8s';
import fc from 'fast-check';
import { parseAllDocuments } from 'yaml';
import { Problems } from '../../src/problems';
import { checkCluster } from '../../src/spec/cluster-spec';
import { mistakesIn, propsWith, workloadsOf } from '../support/manifests';
import { configIniOf, myCnfOf, synth } from '../support/synth';

const labels = { a: 'b' };
const pod = {
  resources: { requests: { cpu: '1' }, limits: { memory: '8Gi' } },
  nodeSelector: labels,
  hosts: ['a'],
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: 'a', operator: 'In', values: ['b'] }] }],
      },
    },
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'a' }] },
  },
  topologySpreadConstraints: [{ topologyKey: 'a', maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' }],
  tolerations: [{ key: 'a' }],
  schedulerName: 'a',
  priorityClassName: 'a',
  serviceAccount: { name: 'a' },
  labels,
  annotations: labels,
  env: [{ name: 'A', value: 'a' }],
  volumes: [{ name: 'a', emptyDir: { sizeLimit: '1Gi' } }],
  volumeMounts: [{ name: 'a', mountPath: '/a' }],
  sidecars: [{ name: 'a', image: 'a', args: ['a'], resources: { limits: { cpu: '1' } } }],
  hostNetwork: false,
  privileged: false,
};
const storage = {
  size: Size.gibibytes(50), storageClassName: 'a', accessModes: ['ReadWriteOnce'], selector: { matchLabels: labels }, ephemeral: false,
};
const service = { type: 'LoadBalancer', annotations: labels, nodePort: 30000, loadBalancerSourceRanges: ['10.0.0.0/8'] };

const FULL = {
  namespace: 'a',
  redundancyLevel: 2,
  profile: 'STANDARD',
  image: 'ndb',
  version: '9.7.4',
  imagePullPolicy: 'Always',
  imagePullSecrets: [{ name: 'a' }],
  freeApiSlots: 1,
  managementNode: {
    config: { ArbitrationDelay: 1 }, port: 2000, service: { type: 'NodePort' }, storage: { storageClassName: 'a' }, pod: { labels },
  },
  dataNode: {
    nodeCount: 2,
    config: { 'DataMemory': '1G', '+Future': 'a' },
    port: 3000,
    storage,
    encryptionSecret: { name: 'a' },
    gracePeriod: Duration.minutes(5),
    nodeGroups: [{ hosts: ['a'] }],
    pod,
  },
  mysqlNode: {
    nodeCount: 1,
    maxNodeCount: 2,
    connectionPoolSize: 1,
    myCnf: 'wait_timeout=1',
    config: { init_connect: 'DO 1' },
    rootPasswordSecret: { name: 'a' },
    rootHost: '10.%',
    initScripts: { a: 'DO 1' },
    initScriptConfigMaps: [{ configMap: { name: 'a' }, keys: ['a'] }],
    timeZoneTables: true,
    debugLogging: true,
    drainTimeout: Duration.seconds(5),
    port: 4000,
    service,
    storage: { ephemeral: true },
    pod: { tolerations: [{ key: 'a' }] },
  },
  agent: { passwordSecret: { name: 'a' }, pod: { labels } },
  apiConfig: { BatchSize: 1 },
  tcpConfig: { Checksum: true },
  strictZoneSpread: true,
  platformAssignsUserIds: true,
  addressing: 'POD_DNS',
  networkPolicy: { enabled: true, allowFrom: [{ podSelector: { matchLabels: labels } }] },
  suspended: false,
  labels,
  annotations: labels,
  ownerReferences: [{ apiVersion: 'v1', kind: 'A', name: 'a', uid: 'a' }],
  name: 'db',
};

function entriesIn(value: any, prefix: string = ''): [string, unknown][] {
  const isContainer = typeof value === 'object' && !(value instanceof Size || value instanceof Duration);
  return isContainer ? Object.entries(value).flatMap(([key, item]) => [[prefix + key, item], ...entriesIn(item, `${prefix}${key}.`)]) : [];
}

const PATHS = entriesIn(FULL).map(([path]) => path);
const TEXT_PATHS = entriesIn(FULL).filter(([path, value]) => typeof value === 'string' && path !== 'name').map(([path]) => path);
const GARBAGE: unknown[] = [
  null, true, 0, -1, NaN, '', 'a b', 10n, Symbol('a'), () => 1, [], [null], [[]], [{}], ['a'], {}, { a: {} }, { value: {} }, { length: 0 },
  Object.create(null), new Map([[1, 2]]), new Date(0), Size.kibibytes(0), Duration.millis(1), Lazy.any({ produce: () => ({}) }),
];

beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation());
afterAll(() => void jest.restoreAllMocks());

test('every prop can be set at once', () => {
  expect(mistakesIn(FULL)).toEqual([]);
});

test('a value of any type in any prop is reported in words, and never crashes a check', () => {
  const faults = PATHS.flatMap((path) => GARBAGE.flatMap((value, index) => {
    try {
      const problems = new Problems();
      checkCluster(propsWith(path, value, path.startsWith('dataNode.pod.volume') ? FULL : {}), { name: 'db' }, problems);
      return problems.errors.filter((error) => error.includes('[object Object]'));
    } catch (error) {
      return [`${path} with garbage ${index}: ${error}`];
    }
  }));
  expect(faults).toEqual([]);
});

test('a value of any type that is not refused gives clean manifests', async () => {
  await fc.assert(fc.property(fc.constantFrom(...PATHS), fc.oneof(fc.constantFrom(...GARBAGE), fc.anything()), (path, value) => {
    const props = propsWith(path, value, FULL);
    const mistakes = mistakesIn(props);
    expect(mistakes.join()).not.toContain('[object Object]');
    if (mistakes.length === 0) expect(JSON.stringify(synth(props))).not.toMatch(/\[object Object\]|[:[,]null[,\]}]/);
  }), { seed: 1, numRuns: 300 });
});

test('hostile text in any string prop is refused, or stays text', async () => {
  const pieces = [
    '\n', '\r', '\n[mysqld]\n', '\n[api]\n', '\n---\n', '\nskip-grant-tables', "'", '"', '\\', '`id`', '$(id)', '; DROP', '#', ' ',
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((parts) => `a${parts.join('')}z`);
  const outlineOf = (objects: any[]): unknown => ({
    kinds: objects.map((object) => object.kind),
    commands: workloadsOf(objects).map(({ spec }) => spec.template.spec.containers[0].command),
    scripts: objects.filter(({ metadata }) => metadata.name.includes('-scripts-')).map(({ metadata }) => metadata.name),
    lines: [configIniOf(objects), myCnfOf(objects)].map((text) => text.split(/[\r\n]/).length),
    unsafeVariables: workloadsOf(objects).flatMap(({ spec }) => spec.template.spec.containers[0].env)
      .filter(({ name, value }) => name.startsWith('NDB_') && /[^-\w.%:/ ]/.test(value ?? '')),
  });
  const outline = outlineOf(synth(FULL as any));
  await fc.assert(fc.property(fc.constantFrom(...TEXT_PATHS.filter((path) => path !== 'mysqlNode.myCnf')), hostile, (path, text) => {
    const props = propsWith(path, text, FULL);
    if (mistakesIn(props).length > 0) return;
    const objects = synth(props);
    const changed = objects.filter((object) => JSON.stringify(object).includes(JSON.stringify(text).slice(1, -1))).slice(0, 1);
    expect(outlineOf(objects)).toEqual(outline);
    expect(parseAllDocuments(Yaml.stringify(...changed), { version: '1.1' }).map((document) => document.toJS())).toEqual(changed);
  }), { seed: 1, numRuns: 100 });
});
