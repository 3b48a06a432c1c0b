import { k8s } from 'cdk8s-plus-27';
import { Component, LABEL, selectorOf } from '../labels';
import { PodSpec } from '../spec/pod-spec';
import { Blueprint } from './blueprint';

type Selector = Record<string, string>;
type Weights = { readonly host?: number; readonly zone?: number };

interface Rules {
  readonly avoid?: readonly (readonly [Selector, Weights])[];
  readonly seek?: readonly (readonly [Selector, Weights])[];
  /** Pods whose zone is ruled out under `strictZoneSpread`. */
  readonly zoneRivals?: readonly Selector[];
}

/**
 * The scheduler applies a pod's rules to the pods that come after it too. So the data nodes' rule alone keeps
 * the arbitrator away from them, whichever is placed first, and the management nodes can share one template.
 */
function rulesOf(cluster: Blueprint, component: Component, group?: number): Rules {
  const pods = (of: Component, inGroup?: number): Selector => selectorOf(cluster.names.cluster, of, inGroup);
  const arbitrator = { [LABEL.podName]: cluster.names.pod('mgmd', cluster.topology.managementIds.length - 1) };
  switch (component) {
    case 'ndbmtd':
      return {
        avoid: [
          [pods('ndbmtd', group), { host: 100, zone: 100 }],
          [arbitrator, { host: 80, zone: 80 }],
          [pods('ndbmtd'), { host: 10 }],
          [pods('mgmd'), { host: 1 }],
          [pods('mysqld'), { host: 1 }],
        ],
        // One group that is whole when the arbitrator's zone is lost keeps the cluster up.
        zoneRivals: [pods('ndbmtd', group), ...(group === 0 && cluster.redundancyLevel === 2 ? [arbitrator] : [])],
      };
    case 'mgmd':
      return {
        avoid: [[pods('mgmd'), { host: 20, zone: 10 }], [pods('ndbmtd'), { host: 1 }], [pods('mysqld'), { host: 1 }]],
        // Otherwise the stand-in would take the one free zone, and end up beside the arbitrator.
        seek: [[pods('ndbmtd', 0), { zone: 15 }]],
      };
    case 'mysqld':
      return { avoid: [[pods('mysqld'), { host: 50, zone: 30 }], [pods('ndbmtd'), { host: 2 }], [pods('mgmd'), { host: 1 }]] };
    default:
      return {};
  }
}

function weighted(rules: Rules['avoid']): k8s.PodAffinity | undefined {
  return rules && {
    preferredDuringSchedulingIgnoredDuringExecution: rules.flatMap(([matchLabels, weights]) => (
      (['host', 'zone'] as const).filter((level) => weights[level]).map((level) => (
        { weight: weights[level]!, podAffinityTerm: { topologyKey: LABEL[level], labelSelector: { matchLabels } } }
      ))
    )),
  };
}

function withZoneRivals(affinity: k8s.PodAntiAffinity | undefined, rivals: readonly Selector[]): k8s.PodAntiAffinity | undefined {
  return rivals.length === 0 ? affinity : {
    ...affinity,
    requiredDuringSchedulingIgnoredDuringExecution: [
      ...affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [],
      ...rivals.map((matchLabels) => ({ topologyKey: LABEL.zone, labelSelector: { matchLabels } })),
    ],
  };
}

/** Terms are alternatives, so the hosts must narrow each of them. */
function withHosts(affinity: k8s.NodeAffinity | undefined, hosts: string[] | undefined): k8s.NodeAffinity | undefined {
  if (!hosts) return affinity;
  const pin = { key: LABEL.host, operator: 'In', values: hosts };
  const terms = affinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [{}];
  const nodeSelectorTerms = terms.map((term) => ({ ...term, matchExpressions: [...term.matchExpressions ?? [], pin] }));
  return { ...affinity, requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
}

/** An even spread is binding where there are several hosts, and still lets a cluster of one host take every pod. */
function spreadOf(cluster: Blueprint, component: Component, pod: PodSpec, group?: number): k8s.TopologySpreadConstraint[] | undefined {
  const given = pod.topologySpreadConstraints ?? [];
  const keys = component === 'ndbmtd' ? [LABEL.host, ...(cluster.strictZoneSpread ? [LABEL.zone] : [])] : [];
  const defaults = keys.filter((key) => !given.some(({ topologyKey }) => topologyKey === key)).map((topologyKey) => (
    { topologyKey, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', nodeTaintsPolicy: 'Honor' }
  ));
  const ownPods = { matchLabels: selectorOf(cluster.names.cluster, component, group) };
  const all = [...defaults, ...given].map((it: k8s.TopologySpreadConstraint) => ({ ...it, labelSelector: it.labelSelector ?? ownPods }));
  return all.length > 0 ? all : undefined;
}

/** Where a pod may run: the defaults of its component, with the user's props on top. */
export function placementOf(cluster: Blueprint, component: Component, pod: PodSpec, group?: number): Partial<k8s.PodSpec> {
  const rules = rulesOf(cluster, component, group);
  const hosts = (group === undefined ? undefined : cluster.data.groupHosts[group]) ?? pod.hosts;
  const rivals = (cluster.strictZoneSpread && rules.zoneRivals) || [];
  const affinity = {
    nodeAffinity: withHosts(pod.affinity?.nodeAffinity, hosts),
    podAffinity: pod.affinity?.podAffinity ?? weighted(rules.seek),
    podAntiAffinity: withZoneRivals(pod.affinity?.podAntiAffinity ?? weighted(rules.avoid), rivals),
  };
  return {
    affinity: Object.values(affinity).some(Boolean) ? affinity : undefined,
    topologySpreadConstraints: spreadOf(cluster, component, pod, group),
    nodeSelector: pod.nodeSelector,
    tolerations: pod.tolerations,
    schedulerName: pod.schedulerName,
    priorityClassName: pod.priorityClassName,
  };
}
