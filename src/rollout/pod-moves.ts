import { ClusterObjects } from './cluster-objects';
import { Fields, changedFields, fieldsAfterApply, fieldsOf } from './fields';
import {
  KubeObject, ROLES, groupOf, isTerminating, nameOf, ordinalOf, podNamesOf, replicasOf, revisionOf, roleOf, setNameOf,
} from './kube';

export const TEMPLATE = 'spec.template.';

/** What an apply does to the pods of the StatefulSets. */
export interface PodMoves {
  /** Management nodes first, and within a StatefulSet from the highest ordinal down. */
  readonly restarts: string[];
  readonly starts: string[];
  readonly stops: string[];
  /** The Deployments whose pod is replaced. */
  readonly restartedDeployments: string[];
}

/** The cluster that a change is applied to. */
export interface Baseline {
  readonly cluster: ClusterObjects;
  /** Whether it lists the pods that exist. Otherwise they are taken to be as its StatefulSets ask. */
  readonly isLive: boolean;
}

function isSameTemplate(before: Fields | undefined, after: Fields): boolean {
  return before !== undefined && changedFields(before, after, TEMPLATE).length === 0;
}

/** A ControllerRevision in the shape of the StatefulSet that it records. */
function recordedSet(cluster: ClusterObjects, revision: string | undefined): KubeObject | undefined {
  const recorded = cluster.find('ControllerRevision', revision!)?.data?.spec?.template;
  return recorded && { spec: { template: { ...recorded, $patch: null } } };
}

function podsOf({ cluster, isLive }: Baseline, setName: string): string[] {
  const set = cluster.find('StatefulSet', setName);
  if (!isLive) return set ? podNamesOf(cluster.scaled(set)) : [];
  return cluster.all('Pod').filter((pod) => setNameOf(pod) === setName).map(nameOf);
}

function restartsOf(baseline: Baseline, next: KubeObject, staying: string[]): string[] {
  const { cluster, isLive } = baseline;
  const current = cluster.find('StatefulSet', nameOf(next));
  const wanted = current ? fieldsAfterApply(current, next) : fieldsOf(next);
  const unchanged = isSameTemplate(current && fieldsOf(current), wanted);
  const { type, rollingUpdate } = next.spec.updateStrategy ?? {};
  return staying.filter((name) => {
    if (type === 'OnDelete' || ordinalOf(name) < (rollingUpdate?.partition ?? 0)) return false;
    const pod = cluster.find('Pod', name);
    if (!isLive) return !unchanged;
    if (isTerminating(pod)) return true;
    // Halfway through a rollout each pod has a template of its own, and going back spares those that it has not reached.
    const recorded = recordedSet(cluster, revisionOf(pod));
    if (recorded) return !isSameTemplate(fieldsOf(recorded), wanted);
    return !unchanged || revisionOf(pod) !== current.status?.updateRevision;
  });
}

/** A manifest with no replicas leaves them to an autoscaler. */
export function withReplicas(next: KubeObject, current: KubeObject | undefined): KubeObject {
  return { ...next, spec: { ...next.spec, replicas: next.spec?.replicas ?? current?.spec?.replicas } };
}

export function podMovesOf(baseline: Baseline, next: ClusterObjects): PodMoves {
  const { cluster } = baseline;
  const rankOf = (set: KubeObject): number => (ROLES.findIndex((role) => role === roleOf(set)) + 1) || Infinity;
  const sets = next.all('StatefulSet').sort((a, b) => rankOf(a) - rankOf(b) || 0).map((set) => {
    const actual = podsOf(baseline, nameOf(set));
    const wanted = podNamesOf(next.scaled(withReplicas(set, cluster.find('StatefulSet', nameOf(set)))));
    return { set, actual, wanted, restarts: restartsOf(baseline, set, wanted.filter((name) => actual.includes(name))) };
  });
  const dropped = cluster.all('StatefulSet').map(nameOf).filter((name) => !next.find('StatefulSet', name));
  return {
    restarts: sets.flatMap(({ set, restarts }) => restarts.map((name) => ({ name, set })))
      .sort((a, b) => rankOf(a.set) - rankOf(b.set) || ordinalOf(b.name) - ordinalOf(a.name) || groupOf(a.set) - groupOf(b.set))
      .map(({ name }) => name),
    starts: sets.flatMap(({ actual, wanted }) => wanted.filter((name) => !actual.includes(name))),
    stops: [
      ...sets.flatMap(({ actual, wanted }) => actual.filter((name) => !wanted.includes(name))),
      ...dropped.flatMap((name) => podsOf(baseline, name)),
    ],
    restartedDeployments: next.all('Deployment').filter((deployment) => {
      const current = cluster.find('Deployment', nameOf(deployment));
      return current && replicasOf(current) > 0 && replicasOf(deployment) > 0
        && !isSameTemplate(fieldsOf(current), fieldsAfterApply(current, deployment));
    }).map(nameOf),
  };
}

/** Whether `next` gives a live StatefulSet the template that it had before the rollout that it is in. */
export function goesBack(cluster: ClusterObjects, next: ClusterObjects): boolean {
  return cluster.all('StatefulSet').some((current) => {
    const { currentRevision, updateRevision } = current.status ?? {};
    const [recorded, set] = [recordedSet(cluster, currentRevision), next.find('StatefulSet', nameOf(current))];
    return currentRevision !== updateRevision && recorded && set && isSameTemplate(fieldsOf(recorded), fieldsAfterApply(current, set));
  });
}
