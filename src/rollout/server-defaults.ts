import { parseQuantity } from '../quantity';
import { KubeObject } from './kube';

/** Values that mean the same as no value: the API server either fills them in or drops them. By `parent.field`, or by field. */
const DEFAULTS = new Map<string, unknown>(Object.entries({
  ...{ 'spec.dnsPolicy': 'ClusterFirst', 'spec.restartPolicy': 'Always', 'spec.schedulerName': 'default-scheduler' },
  ...{ hostNetwork: false, hostPID: false, hostIPC: false, stdin: false, stdinOnce: false, tty: false, readOnly: false, hostPort: 0 },
  ...{ terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File', protocol: 'TCP', defaultMode: 0o644 },
  ...{ initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  ...{ 'httpGet.scheme': 'HTTP', 'httpGet.path': '/', 'fieldRef.apiVersion': 'v1', 'resourceFieldRef.divisor': '0' },
  ...{ 'serviceAccountToken.expirationSeconds': 3600, 'iscsi.iscsiInterface': 'default', 'spec.volumeMode': 'Filesystem' },
  ...{ 'spec.type': 'ClusterIP', 'sessionAffinity': 'None', 'internalTrafficPolicy': 'Cluster', 'externalTrafficPolicy': 'Cluster' },
  ...{ allocateLoadBalancerNodePorts: true, publishNotReadyAddresses: false },
  ...{ 'spec.revisionHistoryLimit': 10, 'updateStrategy.type': 'RollingUpdate', 'rollingUpdate.partition': 0 },
  ...{ 'rollingUpdate.maxUnavailable': 1, 'whenDeleted': 'Retain', 'whenScaled': 'Retain', 'minReadySeconds': 0 },
  ...{ suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1 },
}));
/** Maps whose keys are the user's, not fields. */
const FREE_MAPS = new Set(['labels', 'annotations', 'matchLabels', 'nodeSelector', 'volumeAttributes']);
/** Fields for which empty is not the same as absent. */
const EMPTY_COUNTS = new Set(['labelSelector', 'namespaceSelector', 'podSelector', 'storageClassName', 'emptyDir']);
const QUANTITIES = /(^|\.)((requests|limits|overhead)\.[^.]+|sizeLimit|divisor)$/;

/** What a quantity stands for, in the thousandths that the server rounds up to. */
function amountOf(quantity: unknown): number {
  return Math.ceil(Number(((parseQuantity(String(quantity)) ?? NaN) * 1000).toPrecision(15)));
}

/** Whether the field at `path` holds a quantity that is merely spelled in two ways, like 1Gi and 1024Mi. */
export function isSameQuantity(path: string, a: unknown, b: unknown): boolean {
  return QUANTITIES.test(path.replace(/\.(requests|limits)\..*/, '.$1.any')) && amountOf(a) === amountOf(b);
}

function isEmpty(value: unknown): boolean {
  return value === '' || (typeof value === 'object' && Object.keys(value!).length === 0);
}

function completed(object: KubeObject, key: string): KubeObject {
  if (key === 'containers' || key === 'initContainers') {
    const tag = /:([^:/]+)$/.exec(String(object.image).split('@')[0])?.[1];
    const floats = tag === 'latest' || (tag === undefined && !String(object.image).includes('@'));
    return { imagePullPolicy: floats ? 'Always' : 'IfNotPresent', ...object };
  }
  if (key === 'volumes' && Object.keys(object).length === 1) return { ...object, emptyDir: {} };
  if (key === 'volumeClaimTemplates') return { metadata: object.metadata, spec: object.spec };
  if (key !== 'spec' || !object.containers) return object;
  const { serviceAccount, ...spec } = object;
  // Before Kubernetes 1.28 the server gave the ports of such a template a hostPort.
  const containers = !spec.hostNetwork ? spec.containers : spec.containers.map((container: KubeObject) => (
    { ...container, ports: container.ports?.map((port: KubeObject) => ({ ...port, hostPort: 0 })) }
  ));
  return { serviceAccountName: serviceAccount, ...spec, containers };
}

/** A value in the one form that both a manifest and the server's copy of it reduce to, quantities apart. */
export function withoutDefaults(value: KubeObject, parent: string = ''): KubeObject {
  if (Array.isArray(value)) return value.map((item) => withoutDefaults(item, parent));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(completed(value, parent)).filter(([, item]) => item !== null && item !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  if (FREE_MAPS.has(parent)) return Object.fromEntries(entries);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutDefaults(item, key)]).filter(([key, item]) => (
    item !== (DEFAULTS.get(`${parent}.${key}`) ?? DEFAULTS.get(key)) && (EMPTY_COUNTS.has(key) || !isEmpty(item))
  )));
}
