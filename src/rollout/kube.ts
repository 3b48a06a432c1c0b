import { LABEL, Role } from '../labels';

/** A Kubernetes object as JSON, from a manifest or from the API server. */
export type KubeObject = any;

export const ROLES: readonly Role[] = ['mgmd', 'ndbmtd', 'mysqld'];

export const nameOf = (object: KubeObject): string => object.metadata.name;
export const labelOf = (object: KubeObject, key: string): string | undefined => object?.metadata?.labels?.[key];
export const roleOf = (object: KubeObject): string | undefined => labelOf(object, LABEL.role);
export const groupOf = (object: KubeObject): number => Number(labelOf(object, LABEL.nodeGroup) ?? 0);
export const replicasOf = (workload: KubeObject): number => workload.spec?.replicas ?? 1;
export const ordinalOf = (podName: string): number => Number(podName.slice(podName.lastIndexOf('-') + 1));
export const setNameOf = (pod: KubeObject): string => nameOf(pod).replace(/-\d+$/, '');
export const revisionOf = (pod: KubeObject): string | undefined => labelOf(pod, 'controller-revision-hash');
export const isTerminating = (pod: KubeObject): boolean => Boolean(pod.metadata.deletionTimestamp);
export const isReady = (pod: KubeObject): boolean => !isTerminating(pod) && conditionOf(pod, 'Ready')?.status === 'True';

export function conditionOf(object: KubeObject, type: string): KubeObject | undefined {
  return object.status?.conditions?.find((condition: KubeObject) => condition.type === type);
}

/** Whether the controller has yet to see the spec, so that the rest of the status is out of date. */
export function isUnobserved(workload: KubeObject): boolean {
  return (workload.metadata.generation ?? 0) !== (workload.status?.observedGeneration ?? 0);
}

export function hasOldPods(workload: KubeObject): boolean {
  return (workload.status?.updatedReplicas ?? 0) !== (workload.status?.replicas ?? 0);
}

export function podNamesOf(set: KubeObject): string[] {
  return Array.from({ length: replicasOf(set) }, (_, ordinal) => `${nameOf(set)}-${ordinal}`);
}

export function podSpecOf(podOrWorkload: KubeObject): KubeObject | undefined {
  return podOrWorkload?.spec?.template?.spec ?? podOrWorkload?.spec;
}

export function mainContainerOf(podOrWorkload: KubeObject): KubeObject | undefined {
  return podSpecOf(podOrWorkload)?.containers?.find((container: KubeObject) => container.name === roleOf(podOrWorkload));
}

/** A variable of the scripts, named without its prefix `NDB_`. */
export function envOf(podOrWorkload: KubeObject, name: string): string | undefined {
  return mainContainerOf(podOrWorkload)?.env?.find((variable: KubeObject) => variable.name === `NDB_${name}`)?.value;
}

/** Puts `db-ndbmtd-2` before `db-ndbmtd-10`, whatever the locale. */
export function compareNaturally(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.replace(/\d+/g, (digits) => digits.padStart(20, '0')) + ` ${text}`);
  return Number(left > right) - Number(left < right);
}

export function sortByName(objects: readonly KubeObject[]): KubeObject[] {
  return [...objects].sort((a, b) => compareNaturally(nameOf(a), nameOf(b)));
}

/** Everything with a kind in a document, which may be a `List`. */
export function listResources(document: KubeObject): KubeObject[] {
  if (Array.isArray(document)) return document.flatMap(listResources);
  if (Array.isArray(document?.items)) return listResources(document.items);
  return typeof document?.kind === 'string' ? [document] : [];
}

/** The objects in a document. Anything that lacks a kind or a name is left out. */
export function objectsIn(document: KubeObject): KubeObject[] {
  return listResources(document).filter((resource) => typeof resource.metadata?.name === 'string');
}
