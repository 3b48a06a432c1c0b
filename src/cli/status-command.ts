import { findOrphanedClaims } from '../rollout/claims';
import { ClusterId, titleOf } from '../rollout/cluster-objects';
import { NodeStatus, nodesOf } from '../rollout/node-status';
import { Options } from './arguments';
import { Kubectl } from './kubectl';
import { findClusters, readEvidence, readObjects, readZones } from './live';
import { alignColumns } from './table';
import { VerifiedState, formatWarnings, readVerifiedState } from './verified-state';

type ClusterStatus = ClusterId & VerifiedState & { readonly nodes: NodeStatus[] };

function tableOf(nodes: readonly NodeStatus[]): string[] {
  return alignColumns([
    ['POD', 'ID', 'GROUP', 'HOST', 'ZONE', 'STATE', 'CURRENT'],
    ...nodes.map(({ pod, ids, group, host, zone, state, current }) => (
      [pod, ids.length > 1 ? `${ids[0]}-${ids.at(-1)}` : ids[0], group, host, zone, state, current ? 'yes' : 'no']
    )),
  ]);
}

function asText(cluster: ClusterStatus): string {
  const table = cluster.nodes.length > 0 ? tableOf(cluster.nodes) : [];
  return [...table, `${titleOf(cluster)} is ${cluster.phase}: ${cluster.message}`, ...formatWarnings(cluster.warnings)].join('\n');
}

export async function status(name: string | undefined, options: Options): Promise<number> {
  const kubectl = new Kubectl(options);
  const [objects, zones] = await Promise.all([readObjects(kubectl, options.namespace), readZones(kubectl)]);
  const clusters: ClusterStatus[] = [];
  for (const cluster of findClusters(objects, options.namespace, name)) {
    const evidence = await readEvidence(kubectl, cluster);
    const state = await readVerifiedState(kubectl, cluster, evidence);
    clusters.push({ name: cluster.name, namespace: cluster.namespace, ...state, nodes: nodesOf(cluster, evidence, zones) });
  }
  const warnings = findOrphanedClaims(objects, findClusters(objects, options.namespace).map((cluster) => cluster.name));
  if (options.json) console.log(JSON.stringify({ clusters, warnings }, undefined, 2));
  else if (clusters.length + warnings.length > 0) console.log([...clusters.map(asText), ...formatWarnings(warnings)].join('\n\n'));
  else console.error(`There is no cluster in ${options.namespace ? `the namespace ${options.namespace}` : "the context's namespace"}.`);
  return 0;
}
