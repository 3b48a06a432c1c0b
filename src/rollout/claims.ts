import { LABEL } from '../labels';
import { parseQuantity } from '../quantity';
import { ClusterObjects } from './cluster-objects';
import { KubeObject, labelOf, nameOf, podNamesOf, sortByName } from './kube';

const CLAIM = 'PersistentVolumeClaim';

function formatNames(names: readonly string[]): string {
  return names.length > 6 ? `${names.slice(0, 6).join(', ')} and ${names.length - 6} more` : names.join(', ');
}

/** A warning for each StatefulSet with a live claim below its template, which Kubernetes applies only to new claims. */
export function findUndersizedClaims(live: ClusterObjects, statefulSets: readonly KubeObject[]): string[] {
  return statefulSets.flatMap((set) => (set.spec?.volumeClaimTemplates ?? []).flatMap((template: KubeObject) => {
    const expected = template.spec.resources.requests.storage;
    const undersized = podNamesOf(live.scaled(set)).flatMap((pod) => {
      const claim = live.find(CLAIM, `${nameOf(template)}-${pod}`);
      const actual = claim?.status?.capacity?.storage ?? claim?.spec.resources.requests.storage;
      return claim && parseQuantity(actual)! < parseQuantity(expected)! ? [`${nameOf(claim)} (${actual})`] : [];
    });
    if (undersized.length === 0) return [];
    return `Claims are smaller than the ${expected} of their template: ${formatNames(undersized)}. See docs/runbook.md#grow-the-volumes.`;
  }));
}

/** The claims among the live objects of a namespace, by the name of their cluster. */
export function groupClaimsByCluster(objects: readonly KubeObject[]): Map<string, KubeObject[]> {
  const claims = sortByName(objects.filter(({ kind, metadata }) => kind === CLAIM && !metadata.deletionTimestamp));
  return Map.groupBy(claims, (claim) => labelOf(claim, LABEL.cluster)!);
}

/** A warning for each cluster that has left claims, and is not among `owners`. */
export function findOrphanedClaims(objects: readonly KubeObject[], owners: readonly string[]): string[] {
  return [...groupClaimsByCluster(objects)].filter(([name]) => !owners.includes(name)).map(([name, claims]) => (
    `No cluster owns the claims ${formatNames(claims.map(nameOf))}. A cluster named '${name}' would start from their data.`
  ));
}
