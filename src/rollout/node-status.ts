import { Role } from '../labels';
import { range } from '../ndb/topology';
import { ClusterObjects } from './cluster-objects';
import {
  KubeObject, ROLES, compareNaturally, envOf, groupOf, isReady, isTerminating, nameOf, ordinalOf, podNamesOf, setNameOf,
} from './kube';
import { Evidence, troubleOf } from './pod-trouble';
import { hasCurrentStamps, isUpToDate } from './state';

export interface NodeStatus {
  readonly pod: string;
  readonly role: Role;
  /** A SQL node has one for each connection in its pool. */
  readonly ids: number[];
  readonly group?: number;
  readonly host?: string;
  readonly zone?: string;
  readonly state: 'ready' | 'missing' | 'pending' | 'waiting' | 'stopping' | 'failing';
  /** Whether it has the latest pod template and runs the config in the ConfigMap. */
  readonly current: boolean;
  readonly reason?: string;
}

function idsOf(source: KubeObject, role: Role, ordinal: number): number[] {
  if (role !== 'mysqld') return [Number(envOf(source, 'FIRST_ID')) + ordinal];
  const poolSize = Number(envOf(source, 'POOL_SIZE'));
  return range(poolSize, Number(envOf(source, 'FIRST_SQL_ID')) + ordinal * poolSize);
}

function conditionOfNode(pod: KubeObject | undefined, evidence: Evidence): Pick<NodeStatus, 'state' | 'reason'> {
  if (!pod) return { state: 'missing' };
  if (isReady(pod)) return { state: 'ready' };
  const { reason, fatal } = troubleOf(pod, evidence);
  if (isTerminating(pod)) return { state: 'stopping', reason };
  if (fatal) return { state: 'failing', reason };
  return { state: pod.status?.phase === 'Pending' ? 'pending' : 'waiting', reason };
}

/** Every node that runs or should run. `zones` is by host. */
export function nodesOf(cluster: ClusterObjects, evidence: Evidence, zones: ReadonlyMap<string, string | undefined>): NodeStatus[] {
  return ROLES.flatMap((role) => {
    const names = new Set([...cluster.all('StatefulSet', role).flatMap(podNamesOf), ...cluster.all('Pod', role).map(nameOf)]);
    return [...names].sort(compareNaturally).map((name) => {
      const pod = cluster.find('Pod', name);
      const source = pod ?? cluster.find('StatefulSet', setNameOf({ metadata: { name } }));
      return {
        pod: name,
        role,
        ids: idsOf(source, role, ordinalOf(name)),
        group: role === 'ndbmtd' ? groupOf(source) : undefined,
        host: pod?.spec.nodeName,
        zone: zones.get(pod?.spec.nodeName),
        ...conditionOfNode(pod, evidence),
        current: pod !== undefined && isReady(pod) && isUpToDate(cluster, pod) && hasCurrentStamps(cluster, pod),
      };
    });
  });
}
