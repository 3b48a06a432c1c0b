export type Role = 'mgmd' | 'ndbmtd' | 'mysqld';
export type Component = Role | 'agent' | 'secrets' | 'backup' | 'restore' | 'metrics';

/** Label keys. Selectors use our own only, since deployment tools rewrite and prune by the common ones. */
export const LABEL = {
  cluster: 'cdk8s-ndb/cluster',
  role: 'cdk8s-ndb/role',
  nodeGroup: 'cdk8s-ndb/node-group',
  redundancy: 'cdk8s-ndb/redundancy-level',
  libraryVersion: 'cdk8s-ndb/library-version',
  name: 'app.kubernetes.io/name',
  instance: 'app.kubernetes.io/instance',
  component: 'app.kubernetes.io/component',
  version: 'app.kubernetes.io/version',
  podName: 'statefulset.kubernetes.io/pod-name',
  host: 'kubernetes.io/hostname',
  zone: 'topology.kubernetes.io/zone',
} as const;

const PRODUCT = { [LABEL.name]: 'mysql-ndb-cluster' };

export function isOwnLabel(key: string): boolean {
  return key.startsWith('cdk8s-ndb/') || key === LABEL.instance || key === LABEL.component || key === LABEL.podName;
}

/** Selects the pods of a cluster, or of one of its components or node groups. */
export function selectorOf(cluster: string, component?: Component, group?: number): Record<string, string> {
  const selector: Record<string, string> = {};
  selector[LABEL.cluster] = cluster;
  if (component) selector[LABEL.role] = component;
  if (group !== undefined) selector[LABEL.nodeGroup] = String(group);
  return selector;
}

/** The labels of an object or a pod: the user's go over the product's name, and under those by which the cluster finds it. */
export function labelsOf(cluster: string, component: Component | undefined, group: number | undefined, ...given: (object | undefined)[]):
Record<string, string> {
  const labels = Object.assign({}, PRODUCT, ...given, selectorOf(cluster, component, group));
  labels[LABEL.instance] = cluster;
  if (component) labels[LABEL.component] = component;
  return labels;
}
