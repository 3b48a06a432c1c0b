import { ClusterObjects } from './cluster-objects';
import {
  KubeObject, ROLES, conditionOf, envOf, groupOf, hasOldPods, isReady, isTerminating, isUnobserved, nameOf, podNamesOf, podSpecOf,
  replicasOf, revisionOf, roleOf, setNameOf,
} from './kube';
import { Evidence, Trouble, lastWarning, troubleOf, unreadySince } from './pod-trouble';
import { StatefulSetList } from './stateful-set-list';

/** A pod that has not come up in this time may need a fix, even if it names no cause that is known to be fatal. */
const STALLED_MS = 10 * 60_000;

export type Phase = 'ready' | 'suspended' | 'rolling' | 'degraded' | 'failing';

/** How far a live cluster is from its manifests. */
export interface RolloutState {
  readonly phase: Phase;
  /** What it waits for, or why it fails. */
  readonly message: string;
  readonly stalled: boolean;
  /** Whether a pod has met an obstacle that another apply may remove. */
  readonly blocked?: boolean;
}

function rankOf(object: KubeObject): number {
  return [...ROLES, 'secrets', 'agent', 'metrics'].indexOf(roleOf(object)!);
}

/** Whether a pod or workload was made for the config that the ConfigMap holds. */
export function hasCurrentStamps({ config }: ClusterObjects, object: KubeObject): boolean {
  const [stamp, myCnfStamp] = [envOf(object, 'STAMP'), envOf(object, 'MY_CNF_STAMP')];
  return config !== undefined && [undefined, config.stamp, config.dataStamp, config.sqlStamp].includes(stamp)
    && [undefined, config.myCnfStamp].includes(myCnfStamp);
}

function workloadOf(cluster: ClusterObjects, pod: KubeObject): KubeObject | undefined {
  return cluster.find('StatefulSet', setNameOf(pod)) ?? cluster.all('Deployment', roleOf(pod) ?? '')[0];
}

/** Whether a pod has its workload's latest template. */
export function isUpToDate(cluster: ClusterObjects, pod: KubeObject): boolean {
  const workload = workloadOf(cluster, pod);
  if (!workload) return true;
  if (isUnobserved(workload)) return false;
  return workload.kind === 'StatefulSet' ? revisionOf(pod) === workload.status?.updateRevision : !hasOldPods(workload);
}

/** Leaves out a node group that was added and taken back, which no tool prunes. */
function isInConfig(cluster: ClusterObjects, object: KubeObject): boolean {
  return groupOf(object) < (cluster.config?.nodeGroups || Infinity);
}

/** The pods that a rollout has to see ready, those that the others wait for first. */
export function unreadyPodsOf(cluster: ClusterObjects): KubeObject[] {
  return cluster.all('Pod').filter((pod) => !isReady(pod) && isInConfig(cluster, pod))
    // An evicted pod of a Deployment stays in the list, and has been replaced.
    .filter((pod) => ROLES.some((role) => role === roleOf(pod)) || (workloadOf(cluster, pod) && pod.status?.phase !== 'Failed'))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** Pods mount these as optional, so no event reports one that is missing. */
function listMissingScripts(cluster: ClusterObjects, workloads: KubeObject[]): string[] {
  return workloads.flatMap((workload) => podSpecOf(workload)?.volumes ?? [])
    .filter(({ name, configMap }) => name.startsWith('ndb-') && configMap?.optional && !cluster.find('ConfigMap', configMap.name))
    .map(({ configMap }) => configMap.name);
}

/** The parts of an apply that have yet to arrive or be noticed. */
function unappliedParts(cluster: ClusterObjects, workloads: KubeObject[]): string[] {
  const orphaned = new Set(cluster.all('Pod').map((pod) => `the StatefulSet ${setNameOf(pod)}`));
  return [
    ...cluster.missing().filter((part) => !orphaned.has(part)).map((part) => `${part} does not exist`),
    ...listMissingScripts(cluster, workloads).map((name) => `the ConfigMap ${name} does not exist`),
    ...workloads.filter(isUnobserved).map((workload) => `Kubernetes has yet to see the change to ${nameOf(workload)}`),
    ...workloads.filter((it) => !hasCurrentStamps(cluster, it)).map((it) => `${nameOf(it)} and the ConfigMap are from different applies`),
    ...new Set(workloads.map((it) => replicasOf(it) === 0)).size > 1 && workloads.some((it) => roleOf(it) !== 'mysqld' && !replicasOf(it))
      ? ['only some of the workloads are suspended'] : [],
  ];
}

function isRolling(workload: KubeObject): boolean {
  const { currentRevision, updateRevision, readyReplicas = 0, replicas = 0 } = workload.status ?? {};
  if (hasOldPods(workload) || replicas > replicasOf(workload)) return true;
  if (workload.kind === 'Deployment') return readyReplicas < replicasOf(workload);
  // The two revisions become one when the last new pod is ready.
  return currentRevision !== updateRevision && readyReplicas < replicasOf(workload);
}

function creationFailures(cluster: ClusterObjects, workloads: KubeObject[], evidence: Evidence): string[] {
  return workloads.flatMap((workload) => {
    const lacksPod = workload.kind === 'StatefulSet' && podNamesOf(workload).some((name) => !cluster.find('Pod', name));
    const failure = lacksPod ? lastWarning(workload, /^FailedCreate$/, evidence) : conditionOf(workload, 'ReplicaFailure');
    const lasts = evidence.now - Date.parse(failure?.firstTimestamp ?? failure?.lastTransitionTime) >= 30_000;
    return lasts && !isUnobserved(workload) ? [`${nameOf(workload)}: ${failure.message}`] : [];
  });
}

/** Whether a pod's trouble is beyond what the rest of the rollout will mend. */
function isFailure(cluster: ClusterObjects, pod: KubeObject, { fatal, reason }: Trouble): boolean {
  if (!fatal || !isUpToDate(cluster, pod)) return false;
  const quotesManagement = reason.startsWith('the cluster has no slot') || (roleOf(pod) === 'agent' && reason.startsWith('refused: '));
  return !quotesManagement || !cluster.all('StatefulSet', 'mgmd').some((set) => isUnobserved(set) || isRolling(set));
}

export function stateOf(cluster: ClusterObjects, evidence: Evidence): RolloutState {
  const workloads = [...cluster.all('StatefulSet'), ...cluster.all('Deployment')].filter((it) => isInConfig(cluster, it))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const troubles = unreadyPodsOf(cluster).map((pod) => ({ pod, ...troubleOf(pod, evidence) }));
  const told = ({ pod, reason }: typeof troubles[number]): string => `${nameOf(pod)}: ${reason}`;

  const failure = troubles.filter((it) => isFailure(cluster, it.pod, it)).map(told)[0] ?? creationFailures(cluster, workloads, evidence)[0];
  if (failure) return { phase: 'failing', message: failure, stalled: true };

  const unapplied = unappliedParts(cluster, workloads);
  const rolling = workloads.filter(isRolling);
  const sets = new StatefulSetList(workloads.filter(({ kind }) => kind === 'StatefulSet').map(({ metadata: { name }, spec }) => (
    { metadata: { name }, spec: { replicas: spec?.replicas } }
  )));
  const [message] = [
    ...unapplied,
    ...troubles.map(told),
    sets.matchPods(cluster.all('Pod')).reason,
    ...rolling.map((workload) => `${nameOf(workload)} has pods to replace`),
  ].filter(Boolean);
  if (message === undefined) {
    return sets.expectedNodeCount === 0
      ? { phase: 'suspended', message: 'every pod has stopped', stalled: false }
      : { phase: 'ready', message: 'every node runs the current config', stalled: false };
  }
  const isStuck = ({ pod, reason }: typeof troubles[number]): boolean => (
    !isTerminating(pod) && !reason.startsWith('reorganizing ') && evidence.now - unreadySince(pod) >= STALLED_MS
  );
  // Only another apply completes one that broke off, and that must not be refused.
  const brokeOff = unapplied.length > 0 && !workloads.some(isUnobserved);
  const moving = unapplied.length > 0 || rolling.length > 0 || sets.expectedNodeCount === 0;
  const blocked = troubles.some((trouble) => trouble.blocked && isUpToDate(cluster, trouble.pod));
  return { phase: moving ? 'rolling' : 'degraded', message, stalled: brokeOff || blocked || troubles.some(isStuck), blocked };
}
