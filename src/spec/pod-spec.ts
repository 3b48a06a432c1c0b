import { isOwnLabel } from '../labels';
import { quantityText } from '../quantity';
import { Checks, show } from './checks';
import { findResourceErrors, resourceName } from './kubernetes-rules/resources';
import { uniqueBy } from './kubernetes-rules/rule';
import { checkKubernetesValue } from './kubernetes-values';
import { checkPodReferences } from './pod-references';
import { NdbPodProps } from './props';

/** Volumes, mounts and variables of ours start with these. */
const OWN_VOLUME = /^(data$|ndb-)/;
const OWN_PATH = /^\/(etc\/ndb|opt\/ndb|run\/ndb|var\/lib\/ndb\/?$|tmp\/?$|etc\/hosts$)/;
const OWN_VARIABLE = /^NDB_/;
const OWN_CONTAINER = /^(mgmd|ndbmtd|mysqld|agent|secrets|hosts|backup|backup-share|restore|rclone|metrics)$/;
const MAX_POD_BYTES = 96 * 1024;

export interface PodSpec extends Omit<NdbPodProps, 'resources' | 'serviceAccount'> {
  readonly requests: Readonly<Record<string, string>>;
  readonly limits: Readonly<Record<string, string>>;
  readonly serviceAccountName?: string;
}

export function checkUserLabels(check: Checks, path: string, labels: Record<string, string> | undefined): Record<string, string> {
  const checked = check.labels(path, labels);
  for (const key of Object.keys(checked).filter(isOwnLabel)) {
    check.problems.error(`${path}.${key}`, 'the cluster finds its objects by this label. Use another key.');
  }
  return checked;
}

export function checkHosts(check: Checks, path: string, hosts: string[] | undefined): string[] | undefined {
  if (Array.isArray(hosts) && hosts.length === 0) {
    check.problems.error(path, 'an empty list leaves no host to run on. Name a host, or leave the prop out.');
  }
  const names = check.list(path, hosts).flatMap((host, index) => check.labelValue(`${path}[${index}]`, host) ?? []);
  return names.length > 0 ? names : undefined;
}

function checkQuantities(check: Checks, path: string, given: Record<string, unknown> | undefined): Record<string, string> {
  return Object.fromEntries(check.entries(path, given).flatMap(([name, value]) => {
    if (!check.rule(path, name, resourceName)) return [];
    const text = quantityText(value);
    if (text === undefined) check.problems.error(`${path}.${name}`, `${show(value)} is not a quantity. Write it like '2Gi' or '500m'.`);
    return text === undefined ? [] : [[name, text]];
  }));
}

function checkAdditions<T>(check: Checks, path: string, given: T[] | undefined, type: string, key: keyof T & string, own: RegExp): T[] {
  const items = checkKubernetesValue(check, path, given, `${type}[]`) ?? [];
  const seen = new Set<unknown>();
  items.forEach(({ [key]: value }, index) => {
    const isTaken = own.test(String(value)) || seen.has(value);
    if (isTaken) check.problems.error(`${path}[${index}].${key}`, `${show(value)} is taken. Use another.`);
    seen.add(value);
  });
  return items;
}

function checkExtras(check: Checks, path: string, pod: NdbPodProps): Pick<PodSpec, 'env' | 'volumes' | 'volumeMounts' | 'sidecars'> {
  const errorCount = check.problems.errors.length;
  const extras = {
    env: checkAdditions(check, `${path}.env`, pod.env, 'EnvVar', 'name', OWN_VARIABLE),
    volumes: checkAdditions(check, `${path}.volumes`, pod.volumes, 'Volume', 'name', OWN_VOLUME),
    volumeMounts: checkAdditions(check, `${path}.volumeMounts`, pod.volumeMounts, 'VolumeMount', 'mountPath', OWN_PATH),
    sidecars: checkAdditions(check, `${path}.sidecars`, pod.sidecars, 'Container', 'name', OWN_CONTAINER),
  };
  const own = { hasVolume: (name: string): boolean => OWN_VOLUME.test(name), ports: [] };
  if (check.problems.errors.length === errorCount) checkPodReferences(check, path, { ...pod, ...extras }, own);
  return extras;
}

/** A pod that runs where `other` may, unless it says otherwise. */
export function placedLike(other: PodSpec, pod: PodSpec): PodSpec {
  return { ...pod, nodeSelector: pod.nodeSelector ?? other.nodeSelector, tolerations: pod.tolerations ?? other.tolerations };
}

export function checkPod(check: Checks, path: string, props: NdbPodProps | undefined): PodSpec {
  if (props === undefined) return { requests: {}, limits: {} };
  const pod = check.struct(path, props, {
    ...{ resources: 1, nodeSelector: 1, hosts: 1, affinity: 1, topologySpreadConstraints: 1, tolerations: 1, schedulerName: 1 },
    ...{ priorityClassName: 1, serviceAccount: 1, labels: 1, annotations: 1, env: 1, volumes: 1, volumeMounts: 1, sidecars: 1 },
    ...{ hostNetwork: 1, privileged: 1 },
  });
  const resources = check.struct(`${path}.resources`, pod.resources, { requests: 1, limits: 1 });
  const requests = checkQuantities(check, `${path}.resources.requests`, resources.requests);
  const limits = checkQuantities(check, `${path}.resources.limits`, resources.limits);
  findResourceErrors(requests, limits).forEach((error) => check.problems.error(`${path}.resources.${error.path}`, error.message));
  const spreadPath = `${path}.topologySpreadConstraints`;
  const spread = checkKubernetesValue(check, spreadPath, pod.topologySpreadConstraints, 'TopologySpreadConstraint[]');
  const spec: PodSpec = {
    requests,
    limits,
    nodeSelector: pod.nodeSelector === undefined ? undefined : check.labels(`${path}.nodeSelector`, pod.nodeSelector),
    hosts: checkHosts(check, `${path}.hosts`, pod.hosts),
    affinity: checkKubernetesValue(check, `${path}.affinity`, pod.affinity, 'Affinity'),
    topologySpreadConstraints: check.rule(spreadPath, spread, uniqueBy('constraint', (it) => it.topologyKey + it.whenUnsatisfiable)),
    tolerations: checkKubernetesValue(check, `${path}.tolerations`, pod.tolerations, 'Toleration[]'),
    schedulerName: check.objectName(`${path}.schedulerName`, pod.schedulerName),
    priorityClassName: check.objectName(`${path}.priorityClassName`, pod.priorityClassName),
    serviceAccountName: check.reference(`${path}.serviceAccount`, pod.serviceAccount, 'ServiceAccount.fromServiceAccountName'),
    labels: checkUserLabels(check, `${path}.labels`, pod.labels),
    annotations: check.annotations(`${path}.annotations`, pod.annotations),
    ...checkExtras(check, path, pod),
    hostNetwork: check.flag(`${path}.hostNetwork`, pod.hostNetwork),
    privileged: check.flag(`${path}.privileged`, pod.privileged),
  };
  check.size(path, spec, MAX_POD_BYTES);
  return spec;
}
