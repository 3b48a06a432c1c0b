import { LABEL } from '../labels';
import { findOrphanedClaims, groupClaimsByCluster } from '../rollout/claims';
import { ClusterId, ClusterObjects, clustersIn, titleOf } from '../rollout/cluster-objects';
import { factsOf } from '../rollout/facts';
import { KubeObject } from '../rollout/kube';
import { readManifests } from '../rollout/manifests';
import { pairClusters } from '../rollout/pairing';
import { ClusterPlan, planCreation, planDeletion, planUpdate } from '../rollout/plan';
import { describeSource } from '../text-file';
import { Options } from './arguments';
import { Kubectl } from './kubectl';
import { STATE_KINDS, readEvidence, readUsedDataMemory } from './live';
import { planAsMarkdown, planAsText } from './plan-output';

const PLAN_KINDS = [
  ...STATE_KINDS, 'controllerrevisions.apps', 'services', 'networkpolicies.networking.k8s.io', 'poddisruptionbudgets.policy',
  'cronjobs.batch', 'horizontalpodautoscalers.autoscaling',
];

function planFromFiles(news: ClusterObjects[], olds: ClusterObjects[], options: Options): ClusterPlan[] {
  const { previous, gone } = pairClusters(olds, news);
  const suspects = options['first-install'] ? [] : gone;
  return [
    ...news.map((next) => (previous.has(next) ? planUpdate(previous.get(next)!, next) : planCreation(next, suspects))),
    ...gone.map(planDeletion),
  ];
}

/** Clusters of the same name in other namespaces. Manifests that name no namespace are meant to be applied to several. */
async function readNamesakes(kubectl: Kubectl, added: readonly ClusterId[]): Promise<ClusterId[]> {
  const names = added.filter(({ namespace }) => namespace).map(({ name }) => name);
  if (names.length === 0) return [];
  const selector = `--selector=${LABEL.cluster} in (${[...new Set(names)].join(',')})`;
  return clustersIn(await kubectl.get(undefined, ['statefulsets.apps'], '--all-namespaces', selector).catch(() => []));
}

async function planLiveUpdate(kubectl: Kubectl, live: ClusterObjects, next: ClusterObjects): Promise<ClusterPlan> {
  const lowersMemory = factsOf(next).dataMemory! < factsOf(live).dataMemory!;
  return planUpdate(live, next, await readEvidence(kubectl, live), lowersMemory ? await readUsedDataMemory(kubectl, live) : undefined);
}

async function planFromLive(news: ClusterObjects[], options: Options): Promise<ClusterPlan[]> {
  const stray = news.find(({ namespace }) => namespace && options.namespace && namespace !== options.namespace);
  if (stray) throw new Error(`the manifests put ${stray.name} in the namespace ${stray.namespace}, and -n says ${options.namespace}.`);
  const kubectl = new Kubectl(options);
  const namespaceOf = (cluster: ClusterId): string | undefined => cluster.namespace ?? options.namespace;
  const byNamespace = new Map<string | undefined, { objects: KubeObject[]; clusters: ClusterObjects[] }>();
  for (const namespace of new Set(news.map(namespaceOf))) {
    const objects = await kubectl.get(namespace, PLAN_KINDS, `--selector=${LABEL.cluster}`, '--show-managed-fields');
    byNamespace.set(namespace, { objects, clusters: clustersIn(objects) });
  }
  const liveOf = (next: ClusterId): ClusterObjects | undefined => (
    byNamespace.get(namespaceOf(next))!.clusters.find(({ name }) => name === next.name)
  );
  const claimed = new Set(news.flatMap((next) => liveOf(next) ?? []).map(titleOf));
  const namesakes = options['first-install'] ? [] : await readNamesakes(kubectl, news.filter((next) => !liveOf(next)));

  const planNewCluster = (next: ClusterObjects): ClusterPlan => {
    const { objects, clusters } = byNamespace.get(namespaceOf(next))!;
    const isUnclaimed = (other: ClusterId): boolean => !options['first-install'] && !claimed.has(titleOf(other));
    const creation = planCreation(next, clusters.filter(isUnclaimed), groupClaimsByCluster(objects).get(next.name));
    const refusals = creation.refusals.map((refusal) => (
      refusal.rule === 'rename' ? { ...refusal, message: `${refusal.message} If the two are unrelated, pass --first-install.` } : refusal
    ));
    const elsewhere = namesakes.filter((other) => other.name === next.name && isUnclaimed(other))
      .map((other) => `${titleOf(other)} has the same name. It keeps running, and none of its data moves to this cluster.`);
    return { ...creation, namespace: namespaceOf(next), refusals, warnings: [...creation.warnings, ...elsewhere] };
  };

  const plans: ClusterPlan[] = [];
  for (const next of news) {
    const live = liveOf(next);
    const clusterPlan = live ? await planLiveUpdate(kubectl, live, next) : planNewCluster(next);
    const { objects, clusters } = byNamespace.get(namespaceOf(next))!;
    const neighbours = news.filter((other) => namespaceOf(other) === namespaceOf(next));
    const orphans = next === neighbours[0] ? findOrphanedClaims(objects, [...clusters, ...neighbours].map(({ name }) => name)) : [];
    plans.push({ ...clusterPlan, warnings: [...clusterPlan.warnings, ...orphans] });
  }
  return plans;
}

export async function plan(path: string, options: Options): Promise<number> {
  const { from } = options;
  const news = clustersIn(readManifests(path), from === undefined ? undefined : options.namespace);
  const olds = from === undefined ? undefined : clustersIn(readManifests(from), options.namespace);
  if (news.length === 0 && !olds?.length) throw new Error(`${describeSource(path)} holds no cluster that cdk8s-ndb made.`);
  const partial = news.find((cluster) => cluster.missing().length > 0);
  if (partial) throw new Error(`${describeSource(path)} holds only part of ${titleOf(partial)}: ${partial.missing()[0]} is missing.`);

  const clusters = olds ? planFromFiles(news, olds, options) : await planFromLive(news, options);
  const safe = clusters.every(({ refusals }) => refusals.length === 0);
  if (options.json) console.log(JSON.stringify({ safe, clusters }, undefined, 2));
  else console.log(clusters.map(options.markdown ? planAsMarkdown : planAsText).join('\n\n'));
  return safe ? 0 : 1;
}
