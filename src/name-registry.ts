import { IConstruct } from 'constructs';
import { Problems } from './problems';
import { CoreSpec } from './spec/cluster-spec';

/** For each app, the cluster that holds each namespace and name. */
const ownersByApp = new WeakMap<IConstruct, Map<string, IConstruct>>();

/** Reports a cluster whose objects would overwrite those of another cluster in its app. One with other errors claims nothing. */
export function claimName(cluster: IConstruct, { names, namespace }: CoreSpec, problems: Problems): void {
  const { root } = cluster.node;
  const owners = ownersByApp.getOrInsertComputed(root, () => new Map());
  const key = `${namespace ?? ''}/${names.cluster}`;
  const owner = owners.get(key);
  if (owner && root.node.findAll().includes(owner)) {
    const remedy = 'Give one another name or namespace. If they go to two Kubernetes clusters, define them in two Apps.';
    problems.error('name', `"${owner.node.path}" has the name '${names.cluster}' and the same namespace. ${remedy}`);
  } else if (problems.errors.length === 0) {
    owners.set(key, cluster);
  }
}
