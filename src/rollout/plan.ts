import { LABEL } from '../labels';
import { Names } from '../names';
import { parseVersion } from '../ndb/version';
import { Change, changesOf } from './changes';
import { findUndersizedClaims } from './claims';
import { ClusterId, ClusterObjects } from './cluster-objects';
import { compareDeclaredStates } from './declared-changes';
import { readDeclaredState } from './declared-state';
import { Facts, factsOf, needsEmptyVolumes } from './facts';
import { KubeObject, groupOf, isReady, labelOf, mainContainerOf, nameOf, podNamesOf, roleOf } from './kube';
import { PodMoves, goesBack, podMovesOf } from './pod-moves';
import { Evidence, mayBeServing } from './pod-trouble';
import { RolloutState, stateOf } from './state';
import { Refusal, refusalsOf, refusalsOfNewCluster } from './update-rules';
import { findUpdateWarnings } from './warnings';

/** What applying new manifests will do to one cluster. */
export interface ClusterPlan extends ClusterId, PodMoves {
  readonly action: 'create' | 'update' | 'delete' | 'none';
  readonly changes: Change[];
  /** Why clients will lose the database. Empty when they will not. */
  readonly downtime: string[];
  /** Whether data nodes refill their volumes from their partners. */
  readonly copiesData: boolean;
  /** Whether tables are spread over new node groups. */
  readonly reorganizes: boolean;
  readonly refusals: Refusal[];
  readonly warnings: string[];
}

function emptyPlan({ name, namespace }: ClusterId, action: ClusterPlan['action']): ClusterPlan {
  const moves = { restarts: [], starts: [], stops: [], restartedDeployments: [] };
  const effects = { downtime: [], copiesData: false, reorganizes: false };
  return { name, namespace, action, changes: [], ...moves, ...effects, refusals: [], warnings: [] };
}

/**
 * @param gone The clusters that this one may be a renamed or moved version of.
 * @param claims The live claims that an earlier cluster of this name has left.
 */
export function planCreation(next: ClusterObjects, gone: readonly ClusterId[], claims: readonly KubeObject[] = []): ClusterPlan {
  const { starts } = podMovesOf({ cluster: new ClusterObjects(next.name, next.namespace, []), isLive: false }, next);
  const plan = { ...emptyPlan(next, 'create'), starts };
  const dataClaims = claims.filter((claim) => roleOf(claim) === 'ndbmtd');
  if (dataClaims.length === 0) return { ...plan, refusals: refusalsOfNewCluster(next, gone) };

  const redundancyLevel = Number(labelOf(dataClaims[0], LABEL.redundancy));
  const before = { redundancyLevel, nodeGroups: Math.max(...dataClaims.map(groupOf)) + 1, suspended: true, claims: new Map() };
  const warnings = [
    `It starts from the data in ${claims.length} claims that an earlier cluster of this name has left.`,
    ...findUndersizedClaims(new ClusterObjects(next.name, next.namespace, claims), next.all('StatefulSet')),
  ];
  return { ...plan, refusals: refusalsOf({ before, after: factsOf(next) }), warnings };
}

export function planDeletion(old: ClusterObjects): ClusterPlan {
  return {
    ...emptyPlan(old, 'delete'),
    stops: old.all('StatefulSet').flatMap((set) => podNamesOf(old.scaled(set))),
    downtime: ['the cluster is no longer in the manifests, so an apply that prunes stops it. Its volumes stay'],
  };
}

/** Corrects the version of a live cluster whose new image has not started anywhere. */
function runningFacts(cluster: ClusterObjects): Facts {
  const facts = factsOf(cluster);
  const images = cluster.all('Pod').filter((pod) => pod.status?.phase === 'Running').map((pod) => mainContainerOf(pod)?.image);
  if (images.length === 0 || images.includes(facts.image)) return facts;
  return { ...facts, version: parseVersion(/:([^:/]+)$/.exec(String(images[0]).split('@')[0])?.[1] ?? '') };
}

/** NDB stops when a group that holds data is wholly down. So while it serves, such a group holds none. */
function groupsInUse(cluster: ClusterObjects, facts: Facts, evidence: Evidence): number {
  const up = cluster.all('Pod', 'ndbmtd').filter((pod) => mayBeServing(pod, evidence));
  const serves = up.length > 0 && cluster.all('Pod', 'mysqld').some(isReady);
  return serves ? Math.max(...up.map(groupOf)) + 1 : facts.nodeGroups;
}

function warningsOf(old: ClusterObjects, next: ClusterObjects, state: RolloutState | undefined, losesData: boolean): string[] {
  const unsure = !state && old.namespace !== next.namespace;
  return [
    ...losesData ? ['The data nodes have no volumes, so all data is lost when they stop.'] : [],
    ...unsure ? [`Only one side names a namespace. Both are taken to mean ${old.namespace ?? next.namespace}.`] : [],
    ...state?.stalled ? [`The last rollout is ${state.phase === 'failing' ? 'failing' : 'stalled'}: ${state.message}`] : [],
  ];
}

/** `evidence` is given when `old` is live, and `usedDataMemory` if it has been measured. */
export function planUpdate(old: ClusterObjects, next: ClusterObjects, evidence?: Evidence, usedDataMemory?: number): ClusterPlan {
  const state = evidence && stateOf(old, evidence);
  const [before, after] = [runningFacts(old), factsOf(next)];
  const moves = podMovesOf({ cluster: old, isLive: state !== undefined }, next);
  const declaredChanges = compareDeclaredStates(readDeclaredState(old), readDeclaredState(next));
  const changes = [
    ...declaredChanges.map(({ warning: _, ...change }) => change),
    ...changesOf({ cluster: old, facts: before }, { cluster: next, facts: after }),
  ];
  const hasChanges = changes.length > 0 || (!state && moves.restarts.length > 0);
  const isUndo = Boolean(state?.stalled) && goesBack(old, next);
  const live = state && { state, hasChanges, isUndo, usedDataMemory, groupsInUse: groupsInUse(old, before, evidence) };

  const dataSets = next.all('StatefulSet', 'ndbmtd');
  const dataRestarts = dataSets.flatMap(podNamesOf).some((pod) => moves.restarts.includes(pod));
  const sqlSet = new Names(next.name).workload('mysqld');
  const sqlPods = [...moves.restarts, ...moves.starts].filter((pod) => pod.startsWith(`${sqlSet}-`));
  const suspends = after.suspended && !before.suspended;
  const stopsData = suspends || (dataRestarts && after.redundancyLevel === 1);
  const isEphemeral = dataSets.some((set) => !set.spec.volumeClaimTemplates?.length && old.find('StatefulSet', nameOf(set)));
  const downtime = Object.entries({
    'the cluster is suspended': suspends,
    'the data nodes restart, and at redundancy level 1 they have no partners': dataRestarts && after.redundancyLevel === 1,
    'the only SQL node restarts': after.sqlNodes === 1 && sqlPods.length === 1 && moves.restarts.includes(sqlPods[0]),
  }).filter(([, applies]) => applies).map(([reason]) => reason);

  const action = hasChanges || moves.restarts.length + moves.restartedDeployments.length > 0 ? 'update' : 'none';
  return {
    ...emptyPlan({ name: next.name, namespace: next.namespace ?? old.namespace }, action),
    changes,
    ...moves,
    downtime,
    copiesData: after.redundancyLevel !== 1 && (needsEmptyVolumes(before, after) || (isEphemeral && dataRestarts)),
    reorganizes: after.nodeGroups > before.nodeGroups,
    refusals: refusalsOf({ before, after, live }),
    warnings: [
      ...warningsOf(old, next, state, isEphemeral && stopsData),
      ...new Set(declaredChanges.flatMap(({ warning }) => warning ?? [])),
      ...findUpdateWarnings({ old, next, before, after, live }),
      ...findUndersizedClaims(old, next.all('StatefulSet')),
    ],
  };
}
