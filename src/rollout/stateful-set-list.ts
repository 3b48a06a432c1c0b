import { LABEL } from '../labels';
import { Version, compareVersions, parseVersion } from '../ndb/version';
import {
  KubeObject, hasOldPods, isUnobserved, labelOf, nameOf, objectsIn, podNamesOf, replicasOf, roleOf, setNameOf, sortByName,
} from './kube';

/** The kinds of node in a cluster. */
export enum NdbRole {
  /** Management nodes. */
  MANAGEMENT = 'mgmd',
  /** Data nodes. */
  DATA = 'ndbmtd',
  /** SQL nodes. */
  MYSQL = 'mysqld',
}

/** A range of NDB versions, each written like `8.4` or `9.7.2`. */
export interface NdbVersionRange {
  /**
   * The oldest version in the range.
   * @default - no lower bound
   */
  readonly atLeast?: string;
  /**
   * The first version after the range.
   * @default - no upper bound
   */
  readonly below?: string;
}

/** Whether the pods that exist are those that the StatefulSets ask for. */
export interface NdbPodMatch {
  /** True when no pod is missing and none is left over. Readiness plays no part. */
  readonly matches: boolean;
  /**
   * The pods that are missing or left over.
   * @default - none, when they match
   */
  readonly reason?: string;
}

function boundOf(name: string, text: string | undefined): Version | undefined {
  const version = text === undefined ? undefined : parseVersion(text);
  if (text !== undefined && !version) throw new Error(`${name}: '${text}' is not a version. Use one such as '8.4' or '9.7.2'.`);
  return version && { patch: 0, ...version };
}

function owns(set: KubeObject, pod: KubeObject): boolean {
  const [wanted, actual] = [set, pod].map((object) => object.metadata.namespace);
  return setNameOf(pod) === nameOf(set) && nameOf(pod) !== nameOf(set) && (!wanted || !actual || wanted === actual);
}

/** StatefulSets as JSON, synthesized or live, in natural order of their names. No method changes the list. */
export class StatefulSetList {
  /**
   * Picks the StatefulSets of one cluster.
   * @param objects any manifests, or the output of `kubectl get -o json`
   * @param name the cluster's name
   * @param namespace leaves out what names another namespace
   */
  public static forCluster(objects: any[], name: string, namespace?: string): StatefulSetList {
    return new StatefulSetList(objectsIn(objects).filter((object) => (
      object.kind === 'StatefulSet' && labelOf(object, LABEL.cluster) === name
      && (namespace === undefined || (object.metadata.namespace ?? namespace) === namespace)
    )));
  }

  /** The StatefulSets. They share nothing with the objects that the list was made from. */
  public readonly items: any[];

  public constructor(statefulSets: any[]) {
    statefulSets.forEach((set, index) => {
      if (typeof set?.metadata?.name !== 'string' || (set.kind ?? 'StatefulSet') !== 'StatefulSet' || typeof set.toJson === 'function') {
        throw new Error(`Item ${index} is not the JSON of a StatefulSet. Use toJson() on a construct, or forCluster() on mixed objects.`);
      }
    });
    this.items = sortByName(JSON.parse(JSON.stringify(statefulSets)));
  }

  /** The names of the StatefulSets. */
  public get names(): string[] {
    return this.items.map(nameOf);
  }

  /** The names of the pods that the StatefulSets ask for. */
  public get podNames(): string[] {
    return this.items.flatMap(podNamesOf);
  }

  /** The names of those pods' PersistentVolumeClaims. */
  public get claimNames(): string[] {
    return this.items.flatMap((set) => (set.spec?.volumeClaimTemplates ?? []).flatMap((claim: KubeObject) => (
      podNamesOf(set).map((pod) => `${nameOf(claim)}-${pod}`)
    )));
  }

  /** How many nodes the StatefulSets ask for. */
  public get expectedNodeCount(): number {
    return this.items.reduce((count, set) => count + replicasOf(set), 0);
  }

  /** How many nodes of one role the StatefulSets ask for. */
  public expectedNodeCountOf(role: NdbRole): number {
    return this.where((set) => roleOf(set) === role).expectedNodeCount;
  }

  /** The StatefulSet of that name, or nothing. */
  public tryFind(name: string): any {
    return this.items.find((set) => nameOf(set) === name);
  }

  /** The StatefulSets that still have pods of an earlier template. */
  public pendingUpdate(): StatefulSetList {
    return this.where(hasOldPods);
  }

  /** The StatefulSets whose status is behind their spec. */
  public pendingReconciliation(): StatefulSetList {
    return this.where(isUnobserved);
  }

  /** Those of `pods` that belong to the StatefulSets, whether or not they are still wanted. */
  public actualPods(pods: any[]): any[] {
    return sortByName(objectsIn(pods).filter((pod) => pod.kind === 'Pod' && this.items.some((set) => owns(set, pod))));
  }

  /** Compares the pods that exist with those that the StatefulSets ask for. */
  public matchPods(pods: any[]): NdbPodMatch {
    const [wanted, actual] = [new Set(this.podNames), new Set(this.actualPods(pods).map(nameOf))];
    const reasons = Object.entries({
      'not created yet': [...wanted].filter((name) => !actual.has(name)),
      'not removed yet': [...actual].filter((name) => !wanted.has(name)),
    }).filter(([, names]) => names.length > 0).map(([what, names]) => `${what}: ${names.join(', ')}`);
    return reasons.length === 0 ? { matches: true } : { matches: false, reason: reasons.join('; ') };
  }

  /** A list that shares nothing with this one. */
  public copy(): StatefulSetList {
    return new StatefulSetList(this.items);
  }

  /** A copy in which `statefulSet` replaces the one of its name and namespace, or is added. */
  public withStatefulSet(statefulSet: any): StatefulSetList {
    const [added] = new StatefulSetList([statefulSet]).items;
    const others = this.items.filter((set) => nameOf(set) !== nameOf(added) || set.metadata.namespace !== added.metadata.namespace);
    return new StatefulSetList([...others, added]);
  }

  /** Whether any StatefulSet has an NDB version in the range. One whose version is not known has none. */
  public anyVersionIn(range: NdbVersionRange): boolean {
    const [atLeast, below] = [boundOf('atLeast', range.atLeast), boundOf('below', range.below)];
    return this.items.some((set) => {
      const version = parseVersion(labelOf(set, LABEL.version) ?? '');
      return version && (!atLeast || compareVersions(version, atLeast) >= 0) && (!below || compareVersions(version, below) < 0);
    });
  }

  private where(test: (set: KubeObject) => boolean): StatefulSetList {
    return new StatefulSetList(this.items.filter(test));
  }
}
