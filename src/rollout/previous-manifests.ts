import { resolve } from 'path';
import { Blueprint, blueprintOf } from '../nodes/blueprint';
import { Problems } from '../problems';
import { ClusterSpec } from '../spec/cluster-spec';
import { ClusterId, ClusterObjects, clustersIn, titleOf } from './cluster-objects';
import { Facts, factsOf, getConfigFacts } from './facts';
import { KubeObject } from './kube';
import { readManifests } from './manifests';
import { pairClusters } from './pairing';
import { refusalsOf, refusalsOfNewCluster } from './update-rules';

const HINT = 'Name a copy of the manifests that were applied last, outside the output folder: cdk8s synth empties that first.';
/** The clusters of an app usually all name the same folder. */
const readByApp = new WeakMap<object, Map<string, ClusterObjects[]>>();

function readOnce(app: object, path: string, problems: Problems): ClusterObjects[] | undefined {
  const read = readByApp.get(app) ?? new Map<string, ClusterObjects[]>();
  readByApp.set(app, read);
  try {
    if (!read.has(path)) read.set(path, clustersIn(readManifests(resolve(path))));
  } catch (error) {
    problems.error('previousManifests', `${(error as Error).message} ${HINT}`);
  }
  return read.get(path);
}

/** Leaves out the claim templates, which a patch may still change. */
function factsOfBlueprint(cluster: Blueprint): Facts {
  return {
    redundancyLevel: cluster.redundancyLevel,
    nodeGroups: cluster.topology.groups.length,
    sqlNodes: cluster.suspended ? 0 : cluster.mysql.nodeCount,
    poolSize: cluster.mysql.poolSize,
    version: cluster.versionIsKnown ? cluster.version : undefined,
    addressing: cluster.podDns ? 'POD_DNS' : 'SERVICE',
    managementPort: cluster.management.port,
    dataPort: cluster.data.port,
    suspended: cluster.suspended,
    diskStamp: cluster.configIni.stamp.split('-')[3],
    encryptionSecret: cluster.data.encryptionSecret ?? '',
    ...getConfigFacts(cluster.data.settings, cluster.mysql.options),
    claims: new Map(),
  };
}

/** The update rules at synthesis. */
export class PreviousManifests {
  /** Reads the manifests that the props name, if any, and adds what the props alone tell to the other mistakes in them. */
  public static check(app: object, spec: ClusterSpec, problems: Problems): PreviousManifests | undefined {
    const clusters = spec.previousManifests === undefined ? undefined : readOnce(app, spec.previousManifests, problems);
    if (!clusters) return undefined;
    const previous = new PreviousManifests(clusters);
    const old = previous.find({ name: spec.names.cluster, namespace: spec.namespace });
    // A prop that is not valid has been replaced by its default, which is not what the user asks for.
    const isValid = (path: string): boolean => !problems.errors.some((error) => error.startsWith(path));
    const refusals = old ? refusalsOf({ before: factsOf(old), after: factsOfBlueprint(blueprintOf(spec)) }) : [];
    refusals.filter(({ path }) => isValid(path)).forEach(({ path, message }) => problems.error(path, message));
    return previous;
  }

  private constructor(private readonly clusters: readonly ClusterObjects[]) {}

  /** What takes the finished app to tell: the StatefulSets with their patches, and which clusters it no longer has. */
  public validate(id: ClusterId, statefulSets: readonly KubeObject[], clustersInApp: () => ClusterId[]): string[] {
    const pairing = this.find(id) ? undefined : pairClusters(this.clusters, clustersInApp());
    const old = this.find(id) ?? pairing?.previous.get(id);
    const refusals = old
      ? refusalsOf({ before: factsOf(old), after: factsOf(new ClusterObjects(id.name, id.namespace, statefulSets)) })
      : refusalsOfNewCluster(id, pairing!.gone);
    return refusals.map(({ path, message }) => `${path}: ${message}`);
  }

  private find(id: ClusterId): ClusterObjects | undefined {
    return this.clusters.find((cluster) => titleOf(cluster) === titleOf(id));
  }
}
