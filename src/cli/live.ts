import { LABEL } from '../labels';
import { ClusterObjects, clustersIn } from '../rollout/cluster-objects';
import { KubeObject, envOf, isReady, nameOf, podNamesOf, roleOf } from '../rollout/kube';
import { Evidence, LoggedReason, reasonInLog } from '../rollout/pod-trouble';
import { unreadyPodsOf } from '../rollout/state';
import { Kubectl } from './kubectl';

export const STATE_KINDS = ['statefulsets.apps', 'deployments.apps', 'pods', 'configmaps', 'persistentvolumeclaims'];
/** Pods of one role mostly wait for the same thing, and each log is a call. */
const LOGS_PER_ROLE = 8;

/** The objects of a namespace's clusters, or of the one of that name, in one call. */
export function readObjects(kubectl: Kubectl, namespace: string | undefined, name?: string): Promise<KubeObject[]> {
  return kubectl.get(namespace, STATE_KINDS, `--selector=${LABEL.cluster}${name ? `=${name}` : ''}`);
}

export async function readClusters(kubectl: Kubectl, namespace: string | undefined, name?: string): Promise<ClusterObjects[]> {
  return findClusters(await readObjects(kubectl, namespace, name), namespace, name);
}

/** The clusters among a namespace's objects, or the one of that name. */
export function findClusters(objects: readonly KubeObject[], namespace: string | undefined, name?: string): ClusterObjects[] {
  const clusters = clustersIn(objects).filter((cluster) => name === undefined || cluster.name === name);
  if (name && clusters.length === 0) {
    throw new NoSuchCluster(`there is no cluster '${name}' in ${namespace ? `the namespace ${namespace}` : "the context's namespace"}.`);
  }
  return clusters;
}

export class NoSuchCluster extends Error {}

async function readReason(kubectl: Kubectl, pod: KubeObject): Promise<[string, LoggedReason][]> {
  const log = await kubectl.run(pod.metadata.namespace, ['logs', nameOf(pod), `--container=${roleOf(pod)}`, '--tail=1000']).catch(() => '');
  const reason = reasonInLog(log);
  return reason ? [[pod.metadata.uid, reason]] : [];
}

/** Asks why pods are not ready. A healthy cluster takes no call, and what the user may not read is left out. */
export async function readEvidence(kubectl: Kubectl, cluster: ClusterObjects): Promise<Evidence> {
  const unready = unreadyPodsOf(cluster);
  const running = unready.filter((pod) => pod.status?.phase === 'Running');
  const asked = running.filter((pod) => running.filter((other) => roleOf(other) === roleOf(pod)).indexOf(pod) < LOGS_PER_ROLE);
  const needsEvents = unready.some((pod) => pod.status?.phase === 'Pending')
    || cluster.all('StatefulSet').flatMap(podNamesOf).some((name) => !cluster.find('Pod', name));
  const [reasons, warningEvents] = await Promise.all([
    Promise.all(asked.map((pod) => readReason(kubectl, pod))),
    needsEvents ? kubectl.get(cluster.namespace, ['events'], '--field-selector=type=Warning').catch(() => []) : [],
  ]);
  return { now: Date.now(), reasons: new Map(reasons.flat()), warningEvents };
}

/** Zones by host, or none for a user who may not list nodes. */
export async function readZones(kubectl: Kubectl): Promise<Map<string, string | undefined>> {
  const nodes = await kubectl.get(undefined, ['nodes']).catch(() => []);
  return new Map(nodes.map((node) => [nameOf(node), node.metadata.labels?.[LABEL.zone]]));
}

const PAGE_BYTES = 32 * 1024;

/** The bytes of DataMemory that the fullest data node uses. Undefined if the user may not run commands in pods, or no node answers. */
export async function readUsedDataMemory(kubectl: Kubectl, cluster: ClusterObjects): Promise<number | undefined> {
  const pod = cluster.all('Pod', 'mgmd').find(isReady);
  if (!pod) return undefined;
  const tls = envOf(pod, 'TLS') ? ['--ndb-tls-search-path=/run/ndb-tls/running'] : [];
  const command = ['ndb_mgm', '--no-defaults', ...tls, '-c', `localhost:${envOf(pod, 'MGMD_PORT')}`, '-e', 'ALL REPORT MEMORY'];
  const report = await kubectl.exec(pod, command).catch(() => '');
  const byNode = Map.groupBy(report.matchAll(/^Node (\d+): (?:Data|Index) usage is \d+%\((\d+) 32K pages/gm), ([, nodeId]) => nodeId);
  const pageCounts = [...byNode.values()].map((rows) => rows.reduce((sum, [, , pages]) => sum + Number(pages), 0));
  return pageCounts.length > 0 ? Math.max(...pageCounts) * PAGE_BYTES : undefined;
}
