import { LABEL, Role } from '../labels';
import { Names } from '../names';
import { range } from '../ndb/topology';
import { ConfigFiles, readConfigFiles } from './config-files';
import { KubeObject, ROLES, compareNaturally, labelOf, nameOf, roleOf, sortByName } from './kube';

/** What a cluster is known by. Without a namespace it is in the one that the manifests are applied to. */
export interface ClusterId {
  readonly name: string;
  readonly namespace?: string;
}

export function titleOf({ name, namespace }: ClusterId): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** The objects of one cluster, from manifests or live. */
export class ClusterObjects implements ClusterId {
  public readonly config?: ConfigFiles;
  private readonly kinds = new Map<string, Map<string, KubeObject>>();

  public constructor(public readonly name: string, public readonly namespace: string | undefined, objects: readonly KubeObject[]) {
    for (const object of sortByName(objects)) {
      const named = this.kinds.get(object.kind) ?? new Map();
      if (named.has(nameOf(object))) {
        throw new Error(`the ${object.kind} ${nameOf(object)} is given twice. Give one version of the cluster ${titleOf(this)}.`);
      }
      this.kinds.set(object.kind, named.set(nameOf(object), object));
    }
    const configMap = this.find('ConfigMap', new Names(name).config);
    this.config = configMap && readConfigFiles(configMap);
  }

  public all(kind: string, role?: string): KubeObject[] {
    return [...this.kinds.get(kind)?.values() ?? []].filter((object) => role === undefined || roleOf(object) === role);
  }

  public find(kind: string, name: string): KubeObject | undefined {
    return this.kinds.get(kind)?.get(name);
  }

  /** A StatefulSet that leaves its replicas to an autoscaler, with the fewest that it will get. Any other stays as it is. */
  public scaled(set: KubeObject): KubeObject {
    const replicas = set.spec?.replicas ?? this.find('HorizontalPodAutoscaler', nameOf(set))?.spec?.minReplicas;
    return { ...set, spec: { ...set.spec, replicas } };
  }

  /** A role's first StatefulSet or, while that is deleted to grow its volumes, one of the pods that it left. */
  public sample(role: Role): KubeObject | undefined {
    return this.all('StatefulSet', role)[0] ?? this.all('Pod', role)[0];
  }

  /** What a whole cluster has and this one lacks. */
  public missing(): string[] {
    const names = new Names(this.name);
    const groups = range(this.config?.nodeGroups || 1).map((group) => names.workload('ndbmtd', group));
    return [
      ...this.config ? [] : [`the ConfigMap ${names.config}`],
      ...[names.workload('mgmd'), ...groups, names.workload('mysqld')]
        .filter((name) => !this.find('StatefulSet', name)?.spec?.template).map((name) => `the StatefulSet ${name}`),
      ...this.find('Deployment', names.workload('agent'))?.spec?.template ? [] : [`the Deployment ${names.workload('agent')}`],
    ];
  }
}

/** Sorts objects into clusters, and leaves out all others. `namespace` is for objects that name none. */
export function clustersIn(objects: readonly KubeObject[], namespace?: string): ClusterObjects[] {
  const found = new Map<string, ClusterId & { objects: KubeObject[] }>();
  for (const object of objects) {
    const id = { name: labelOf(object, LABEL.cluster)!, namespace: object.metadata.namespace || namespace };
    if (id.name === undefined) continue;
    if (!found.has(titleOf(id))) found.set(titleOf(id), { ...id, objects: [] });
    found.get(titleOf(id))!.objects.push(object);
  }
  return [...found].sort(([a], [b]) => compareNaturally(a, b))
    .map(([, cluster]) => new ClusterObjects(cluster.name, cluster.namespace, cluster.objects))
    // Old ConfigMaps and kept Services outlive a cluster that was deleted.
    .filter((cluster) => cluster.config || ROLES.some((role) => cluster.sample(role)));
}
