import type { k8s } from 'cdk8s-plus-27';
import { parseQuantity } from '../../quantity';
import { isQualifiedName } from '../checks';
import { findResourceErrors, resourceName } from './resources';
import {
  Rule, RuleTable, between, dnsLabel, each, exactlyOne, forbidden, matching, nonEmpty, objectName, oneOf, relativePath, required, uniqueBy,
} from './rule';

const POD_FIELDS = /^(metadata\.(name|namespace|uid)|spec\.(nodeName|serviceAccountName)|status\.(hostIP|podIP)s?)$/;
const MEMORY_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

const port = between(1, 65535);
const portName = matching(/^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/, 'Use up to 15 lower-case letters, digits and inner dashes.');
const portOrName: Rule<string | number> = (value) => (typeof value === 'number' ? port(value) : portName(value));
const variableName = matching(/^[ -<>-~]+$/, 'Use printable ASCII characters other than "=".');
const keySelector = {
  fields: { name: objectName, key: matching(/^(?!\.$|\.\.)[-.\w]{1,253}$/, 'Use letters, digits, dashes, underscores and dots.') },
  whole: [required('name')],
};
const objectReference = { fields: { name: objectName }, whole: [required('name')] };
const singleSuccess: Rule<k8s.Probe> = ({ successThreshold = 1 }) => successThreshold > 1 && 'Use a successThreshold of 1.';

/** Whether a field path names one label or annotation of the pod. */
export function isMetadataEntry(fieldPath: string): boolean {
  return isQualifiedName(/^metadata\.(?:labels|annotations)\['(.*)'\]$/.exec(fieldPath)?.[1] ?? '');
}

const containerResources: Rule<k8s.ResourceRequirements> = (resources) => {
  const { requests = {}, limits = {} } = resources as Record<string, Record<string, string>>;
  const names = Object.keys({ ...requests, ...limits });
  const hasOnlyHugePages = names.some((name) => name.startsWith('hugepages-')) && !names.some((name) => /^(cpu|memory)$/.test(name));
  return each(resourceName)(names) || findResourceErrors(requests, limits).map(({ path, message }) => `${path}: ${message}`)[0]
    || (hasOnlyHugePages && 'Huge pages need cpu or memory beside them.');
};

export const CONTAINER_RULES: RuleTable = {
  Container: {
    fields: {
      name: dnsLabel,
      image: matching(/^\S(.*\S)?$/, 'Use a reference such as registry/name:tag.'),
      imagePullPolicy: oneOf('Always', 'IfNotPresent', 'Never'),
      terminationMessagePolicy: oneOf('File', 'FallbackToLogsOnError'),
      livenessProbe: singleSuccess,
      startupProbe: singleSuccess,
      readinessProbe: (probe: k8s.Probe) => probe.terminationGracePeriodSeconds !== undefined && 'Remove terminationGracePeriodSeconds.',
      ports: (ports: k8s.ContainerPort[]) => uniqueBy('name', (it: k8s.ContainerPort) => it.name)(ports)
        || uniqueBy('port', (it: k8s.ContainerPort) => `${it.containerPort}/${it.protocol ?? 'TCP'}`)(ports),
      env: uniqueBy('name', ({ name }: k8s.EnvVar) => name),
      resizePolicy: uniqueBy('resourceName', (policy: k8s.ContainerResizePolicy) => policy.resourceName),
      resources: containerResources,
    },
    whole: [
      required('image'),
      ({ volumeMounts = [], volumeDevices = [] }: k8s.Container) => uniqueBy('path', String)([
        ...volumeMounts.map(({ mountPath }) => mountPath), ...volumeDevices.map(({ devicePath }) => devicePath),
      ]) || uniqueBy('volume of a device', String)([
        ...new Set(volumeMounts.map(({ name }) => name)), ...volumeDevices.map(({ name }) => name),
      ]),
    ],
  },
  ContainerPort: {
    fields: { containerPort: port, hostPort: between(0, 65535), name: portName, protocol: oneOf('TCP', 'UDP', 'SCTP') },
  },
  ContainerResizePolicy: { fields: { resourceName: oneOf('cpu', 'memory'), restartPolicy: oneOf('NotRequired', 'RestartContainer') } },
  ResourceRequirements: { fields: { claims: forbidden("Add the pod's resourceClaims and these with a JsonPatch.") } },

  EnvVar: {
    fields: { name: variableName },
    whole: [({ value, valueFrom }: k8s.EnvVar) => !!value && !!valueFrom && 'value and valueFrom exclude each other.'],
  },
  EnvVarSource: {
    fields: {
      fieldRef: ({ fieldPath }: k8s.ObjectFieldSelector) => !POD_FIELDS.test(fieldPath) && !isMetadataEntry(fieldPath)
        && "Use a fieldPath such as metadata.name, status.podIP or metadata.labels['app'].",
    },
    whole: [exactlyOne('secretKeyRef, configMapKeyRef, fieldRef or resourceFieldRef')],
  },
  EnvFromSource: { fields: { prefix: variableName }, whole: [exactlyOne('secretRef or configMapRef', ['secretRef', 'configMapRef'])] },
  ConfigMapEnvSource: objectReference,
  SecretEnvSource: objectReference,
  ConfigMapKeySelector: keySelector,
  SecretKeySelector: keySelector,
  ObjectFieldSelector: { fields: { apiVersion: oneOf('v1') } },
  ResourceFieldSelector: {
    fields: { resource: matching(/^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-\w+)$/, 'Use one such as limits.cpu.') },
    whole: [({ resource, divisor }: k8s.ResourceFieldSelector) => divisor !== undefined && parseQuantity(String(divisor)) !== 0
      && !(resource.endsWith('cpu') ? ['1', '1m'] : MEMORY_DIVISORS).includes(String(divisor))
      && 'its divisor is not valid. Use 1 or 1m for cpu, and otherwise a unit such as 1Mi.'],
  },

  Probe: {
    fields: {
      ...Object.fromEntries(['failureThreshold', 'initialDelaySeconds', 'periodSeconds', 'successThreshold', 'timeoutSeconds']
        .map((field) => [field, between(0)])),
      terminationGracePeriodSeconds: between(1),
    },
    whole: [exactlyOne('exec, httpGet, tcpSocket or grpc', ['exec', 'httpGet', 'tcpSocket', 'grpc'])],
  },
  LifecycleHandler: { whole: [exactlyOne('exec or httpGet')] },
  ExecAction: { fields: { command: nonEmpty }, whole: [required('command')] },
  GrpcAction: { fields: { port } },
  HttpGetAction: { fields: { port: portOrName, scheme: oneOf('HTTP', 'HTTPS') } },
  HttpHeader: { fields: { name: matching(/^[-A-Za-z0-9]+$/, 'Use letters, digits and dashes.') } },
  TcpSocketAction: { fields: { port: portOrName } },

  SecurityContext: {
    fields: {
      runAsUser: between(0),
      runAsGroup: between(0),
      procMount: oneOf('Default'),
      windowsOptions: forbidden('The pods run on Linux.'),
    },
    whole: [({ allowPrivilegeEscalation, privileged, capabilities }: k8s.SecurityContext) => allowPrivilegeEscalation === false
      && (!!privileged || !!capabilities?.add?.includes('CAP_SYS_ADMIN'))
      && 'privileged and CAP_SYS_ADMIN exclude an allowPrivilegeEscalation of false.'],
  },
  SeccompProfile: {
    fields: { type: oneOf('RuntimeDefault', 'Unconfined', 'Localhost'), localhostProfile: relativePath },
    whole: [({ type, localhostProfile }: k8s.SeccompProfile) => (type === 'Localhost' ? !localhostProfile : localhostProfile !== undefined)
      && 'localhostProfile goes with the type Localhost, and with no other.'],
  },

  VolumeDevice: { fields: { devicePath: matching(/^(?!(.*\/)?\.\.(\/|$))/s, 'Use a path with no "..".') } },
  VolumeMount: {
    fields: { subPath: relativePath, subPathExpr: relativePath, mountPropagation: oneOf('None', 'HostToContainer', 'Bidirectional') },
    whole: [({ subPath, subPathExpr }: k8s.VolumeMount) => !!subPath && !!subPathExpr && 'subPath and subPathExpr exclude each other.'],
  },
};
