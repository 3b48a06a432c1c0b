import { Cron, Duration, Size } from 'cdk8s';
import fc from 'fast-check';
import { NdbBackupStore } from '../../src';
import { KUBERNETES_SCHEMA } from '../../src/spec/kubernetes-schema';

const ODD_TEXTS = ['', ' ', 'a b', 'A', 'a.b', 'a_b', 'a/b', 'a/b/c', '-a', '1', '..', '..a', '/a', '/a/../b', 'a=b', 'é', 'a'.repeat(64), 'a'.repeat(254)];
const NUMBERS = [0, 1, 1, 1, 2, 80, 100, 101, 256, 511, 512, 600, 8080, 65535, 65536, -1, 1.5, 2 ** 31];
const QUANTITIES = ['1', '1', '1m', '2Mi', '1Mi', '1Gi', '4Gi', '1Ei', '0', '0.5', '1e3', '1.', '-1', '1K', '1e3Mi', 1, 0.1];
const RESOURCES = ['cpu', 'memory', 'storage', 'ephemeral-storage', 'hugepages-2Mi', 'hugepages-x', 'example.com/gpu', 'kubernetes.io/a', 'requests.a/b', 'a'];
const KEYS = ['a', 'b', 'example.com/a', 'kubernetes.io/a', 'controller.kubernetes.io/pod-deletion-cost', 'scheduler.alpha.kubernetes.io/tolerations',
  'container.apparmor.security.beta.kubernetes.io/a', 'service.kubernetes.io/topology-mode', 'service.beta.kubernetes.io/load-balancer-source-ranges'];
const RANGES = ['10.0.0.0/8', '10.1.0.0/16', '10.0.0.1/8', '11.0.0.0/8', '10.0.0.0/33', '010.0.0.0/8',
  '::/0', 'fd00::/64', 'FD00::/8', '::ffff:10.0.0.0/104', '10.0.0.1'];

/** Texts that suit a field of that name in at least one struct. */
const FITTING_TEXTS: Record<string, string[]> = {
  accessModes: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadOnlyMany'],
  add: ['NET_ADMIN', 'CAP_SYS_ADMIN'],
  apiVersion: ['v1', 'v1', 'apps/v1'],
  cachingMode: ['None'],
  cidr: RANGES,
  diskUri: ['https://a/b', '/subscriptions/a'],
  effect: ['NoSchedule', 'NoExecute'],
  except: RANGES,
  fieldPath: ['metadata.name', 'metadata.labels', "metadata.labels['a']", "metadata.annotations['a/b/c']", 'spec.nodeName', 'status.podIP'],
  imagePullPolicy: ['Always'],
  initiatorName: ['iqn.2020-01.com.example:a'],
  iqn: ['iqn.2020-01.com.example:a', 'eui.0123456789abcdef', 'iqn.a'],
  key: ['a', 'b', 'metadata.name'],
  kind: ['PersistentVolumeClaim', 'Managed', 'Event', 'A'],
  medium: ['Memory', 'HugePages'],
  mountPath: ['/a', '/b'],
  mountPropagation: ['None', 'HostToContainer', 'Bidirectional'],
  name: ['a', 'a', 'b', 'data', 'ndb-tmp', 'ndb-root'],
  nodeAffinityPolicy: ['Honor'],
  nodeTaintsPolicy: ['Ignore'],
  operator: ['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Equal'],
  path: ['a', 'b', '/a'],
  procMount: ['Default', 'Unmasked'],
  protocol: ['TCP', 'UDP'],
  registry: ['a:1'],
  resource: ['limits.cpu', 'requests.memory', 'limits.hugepages-2Mi'],
  resourceName: ['cpu', 'memory'],
  restartPolicy: ['NotRequired', 'RestartContainer'],
  scheme: ['HTTPS'],
  terminationMessagePolicy: ['File'],
  type: ['Directory', 'RuntimeDefault', 'Localhost'],
  values: ['a', '1'],
  volumeMode: ['Block', 'Filesystem'],
  whenUnsatisfiable: ['DoNotSchedule', 'ScheduleAnyway'],
};
/** Optional in the types, and needed by the API server. */
const USUALLY_GIVEN = /^(name|image|secretName|accessModes|resources|requests|values|volumeClaimTemplate|command)$/;

const pick = <T>(...values: T[]) => fc.constantFrom(...values);
const mostly = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>) => fc.oneof({ weight: 6, arbitrary: usual }, rare);
const createText = (field: string) => mostly(pick(...FITTING_TEXTS[field] ?? ['a', 'b']), pick(...ODD_TEXTS));
const createList = <T>(item: fc.Arbitrary<T>) => mostly(fc.array(item, { minLength: 1, maxLength: 2 }), fc.constant([]));
const createMap = <T>(keys: string[], value: fc.Arbitrary<T>) => (
  fc.dictionary(mostly(pick(...keys), pick(...ODD_TEXTS)), value, { maxKeys: 2, noNullPrototype: true })
);

/** A value of a `k8s.*` type: valid more often than not, with each struct's required fields and up to three others. */
function createValue(type: string, field = ''): fc.Arbitrary<unknown> {
  if (type.endsWith('[]')) return createList(createValue(type.slice(0, -2), field));
  if (type.endsWith('{}')) return createMap(type === 'Quantity{}' ? RESOURCES : KEYS, createValue(type.slice(0, -2)));
  if (type === 'string') return createText(field);
  if (type === 'number') return pick(...NUMBERS);
  if (type === 'Quantity') return pick(...QUANTITIES);
  if (type === 'IntOrString') return fc.oneof(pick(...NUMBERS), createText(field));
  if (!(type in KUBERNETES_SCHEMA)) return fc.boolean();
  const fields = Object.entries(KUBERNETES_SCHEMA[type]);
  const usual = fields.filter(([name, { required }]) => required || (USUALLY_GIVEN.test(name) && `${type}.${name}` !== 'Container.resources'));
  const others = mostly(fc.array(pick(...fields), { minLength: 1, maxLength: type === 'Volume' ? 1 : 3 }), fc.constant([]));
  return fc.tuple(mostly(fc.constant(usual), fc.subarray(usual)), others).chain((groups) => (
    fc.record(Object.fromEntries(groups.flat().map(([name, schema]) => [name, createValue(schema.type, name)])), { noNullPrototype: true })
  ));
}

const record = (fields: Record<string, fc.Arbitrary<unknown>>) => fc.record(fields, { noNullPrototype: true });
const oneField = (fields: Record<string, fc.Arbitrary<unknown>>) => fc.oneof(...Object.entries(fields).map(([key, value]) => record({ [key]: value })));
const single = (type: string) => createValue(type).map((value) => [value]);
const metadataMap = createValue('string{}');
const duration = pick(0, 60, 3600, 2 ** 31, 2 ** 63).map((seconds) => Duration.seconds(seconds));
const store = fc.constant(NdbBackupStore.rclone({ remote: ':gcs,env_auth:backups' }));
const volumes = fc.constant([{ name: 'a', emptyDir: {} }, { name: 'b', persistentVolumeClaim: { claimName: 'b' } }]);

const pod = fc.oneof(
  { weight: 6, arbitrary: record({ volumes: single('Volume') }) },
  { weight: 6, arbitrary: record({ sidecars: single('Container'), volumes, privileged: fc.boolean(), hostNetwork: fc.boolean() }) },
  record({ volumeMounts: createValue('VolumeMount[]'), volumes }),
  record({ resources: record({ requests: createValue('Quantity{}'), limits: createValue('Quantity{}') }) }),
  {
    weight: 6,
    arbitrary: oneField({
      affinity: createValue('Affinity'),
      tolerations: createValue('Toleration[]'),
      topologySpreadConstraints: createValue('TopologySpreadConstraint[]'),
      env: createValue('EnvVar[]'),
      labels: metadataMap,
      annotations: metadataMap,
      nodeSelector: metadataMap,
      hosts: createValue('string[]'),
      schedulerName: createText(''),
    }),
  },
);
const storage = oneField({
  size: pick(1e4, 1e12, 1e30).map((mebibytes) => Size.mebibytes(mebibytes)),
  storageClassName: createText(''),
  accessModes: createValue('string[]', 'accessModes'),
  selector: createValue('LabelSelector'),
});
const service = fc.oneof(
  record({ type: pick('NodePort', 'LoadBalancer'), nodePort: pick(80, 29999, 30000, 32767, 32768) }),
  record({ type: pick('LoadBalancer'), loadBalancerSourceRanges: createValue('string[]', 'cidr') }),
  record({ annotations: metadataMap }),
);
const cronField = pick('*', '*', '0', '1', '7', '1-5', '5-1', '*/2', '1/2', '?', 'mon', 'JAN', '1,2', '60', 'L');
const schedule = record({ minute: cronField, hour: pick('2', '*'), day: cronField, weekDay: cronField }).map((fields) => Cron.schedule(fields));
const timeZone = pick(...Intl.supportedValuesOf('timeZone').slice(0, 20),
  'UTC', 'utc', 'Etc/GMT+1', 'Asia/Kolkata', 'Europe/stockholm', 'PST', 'Local', 'EST5EDT');

/** Props that set one thing, which may or may not be valid. */
export const clusterProps: fc.Arbitrary<object> = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.tuple(pick('managementNode', 'dataNode', 'mysqlNode', 'agent', 'backup', 'metrics'), pod, store).map(([role, value, it]) => (
      { networkPolicy: { enabled: false }, [role]: { pod: value, ...(role === 'backup' && { store: it }) } }
    )),
  },
  oneField({
    labels: metadataMap,
    annotations: metadataMap,
    ownerReferences: createValue('OwnerReference[]'),
    image: pick('a', 'a:9.7', 'a:9.7.1234567', 'a b'),
    networkPolicy: oneField({ allowFrom: single('NetworkPolicyPeer'), allowSqlFrom: single('NetworkPolicyPeer'), allowEgress: fc.boolean() }),
  }),
  oneField({
    dataNode: oneField({ storage, gracePeriod: duration, port: pick(...NUMBERS) }),
    mysqlNode: oneField({ storage, service, drainTimeout: duration, initScripts: createMap(['a.sql'], fc.constant('DO 1')) }),
    backup: fc.oneof(record({ store, schedule }), record({ store, timeZone }), record({ store, timeout: duration })),
  }),
);
