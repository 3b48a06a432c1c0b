import { k8s } from 'cdk8s-plus-27';
import { Component, LABEL, labelsOf } from '../labels';
import { FIRST_SQL_ID } from '../ndb/topology';
import { propOf } from '../rollout/wording';
import { checked } from '../spec/checks';
import { imageIn } from '../spec/image';
import { checkPodReferences } from '../spec/pod-references';
import { PodSpec } from '../spec/pod-spec';
import { mergeAnnotations } from './annotations';
import { Blueprint } from './blueprint';
import { buildCopyingCommand, getCopiedMounts } from './copied-files';
import { getMeshMetadata } from './mesh';
import { placementOf } from './placement';
import { SCRIPTS_PATH, probeScriptOf } from './scripts';
import { tlsEnvOf, tlsMountsOf } from './tls';

/** The account `mysql` in Oracle's image. */
const MYSQL_USER_ID = 27;
/** A node waits for others, or loads its data, for as long as that takes: killing it would never help. */
const NEVER = 2 ** 31 - 1;

/** A volume and where the main container sees it. One with no source is a claim. */
export interface Mount {
  readonly name: string;
  readonly path: string;
  readonly source?: Omit<k8s.Volume, 'name'>;
}

/** What sets one kind of pod apart. */
export interface PodRecipe {
  readonly component: Component;
  readonly group?: number;
  readonly pod: PodSpec;
  /** The name of the ConfigMap of scripts. */
  readonly scripts: string;
  /** Whether the pod can outlive that ConfigMap. */
  readonly copiesScripts?: boolean;
  /** Variables for the scripts, less their prefix `NDB_`. A change of one restarts the pods. */
  readonly env: Readonly<Record<string, string | number>>;
  readonly mounts?: readonly Mount[];
  readonly ports?: k8s.ContainerPort[];
  readonly graceSeconds: number;
  /** Given only to a pod that needs the API. */
  readonly apiAccount?: string;
  /** Containers of ours before and beside the main one. They get its security context and pull policy. */
  readonly initContainers?: readonly k8s.Container[];
  readonly sidecars?: readonly k8s.Container[];
  /** Volumes that the main container does not see. */
  readonly volumes?: readonly k8s.Volume[];
  /** Whether the pod is a Job's, and so has no probes. */
  readonly runsOnce?: boolean;
}

/** What a script needs to find the other pods. */
export function addressEnvOf(cluster: Blueprint): PodRecipe['env'] {
  return {
    REDUNDANCY: cluster.redundancyLevel,
    MGMD_COUNT: cluster.topology.managementIds.length,
    MGMD_PORT: cluster.management.port,
    NDBMTD_PORT: cluster.data.port,
    ...(cluster.podDns && { POD_DNS: 1 }),
  };
}

/** What a script needs to tell which SQL node has which node ids. */
export function sqlSlotEnvOf(cluster: Blueprint): PodRecipe['env'] {
  return { FIRST_SQL_ID, POOL_SIZE: cluster.mysql.poolSize };
}

export function configMount(cluster: Blueprint, key: string): Mount {
  return { name: 'ndb-config', path: '/etc/ndb', source: { configMap: { name: cluster.names.config, items: [{ key, path: key }] } } };
}

export function passwordMount(purpose: string, secretName: string): Mount {
  const items = [{ key: 'password', path: 'password' }];
  return { name: `ndb-${purpose}`, path: `/etc/ndb-${purpose}`, source: { secret: { secretName, items } } };
}

export function securityOf(cluster: Blueprint, pod: PodSpec): { pod: k8s.PodSecurityContext; container: k8s.SecurityContext } {
  if (pod.privileged) return { pod: { runAsUser: 0 }, container: { privileged: true, readOnlyRootFilesystem: true } };
  const ids = cluster.platformAssignsUserIds ? {} : { runAsUser: MYSQL_USER_ID, runAsGroup: MYSQL_USER_ID, fsGroup: MYSQL_USER_ID };
  return {
    pod: { ...ids, runAsNonRoot: true, fsGroupChangePolicy: 'OnRootMismatch', seccompProfile: { type: 'RuntimeDefault' } },
    container: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  };
}

export function quantities(values: Readonly<Record<string, string>>): Record<string, k8s.Quantity> | undefined {
  return Object.keys(values).length > 0 ? values as never : undefined;
}

function envOf(cluster: Blueprint, recipe: PodRecipe): k8s.EnvVar[] {
  const tls = tlsEnvOf(cluster, recipe.component);
  const values = { CLUSTER: cluster.names.cluster, GRACE_SECONDS: recipe.graceSeconds, ...tls, ...recipe.env };
  return [
    { name: 'NDB_POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
    { name: 'NDB_POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } },
    ...Object.entries(values).map(([name, value]) => ({ name: `NDB_${name}`, value: String(value) })),
    ...recipe.pod.env ?? [],
  ];
}

/** Which volumes and ports of ours a pod has depends on the features in use, so only here are the user's references to them known. */
function checkAdditions(cluster: Blueprint, { component, pod, ports = [], sidecars = [] }: PodRecipe, volumes: { name: string }[]): void {
  checked(`Invalid NdbCluster "${cluster.names.cluster}"`, (check) => checkPodReferences(check, `${propOf(component)}.pod`, pod, {
    hasVolume: (name) => volumes.some((volume) => volume.name === name),
    ports: [...ports, ...sidecars.flatMap((sidecar) => sidecar.ports ?? [])].map(({ containerPort }) => containerPort),
  }));
}

/** The pod template of any component. */
export function podTemplateOf(cluster: Blueprint, recipe: PodRecipe): k8s.PodTemplateSpec {
  const { component, group, pod } = recipe;
  const mounts: Mount[] = [
    ...recipe.copiesScripts
      ? getCopiedMounts('ndb-scripts', SCRIPTS_PATH, recipe.scripts)
      : [{ name: 'ndb-scripts', path: SCRIPTS_PATH, source: { configMap: { name: recipe.scripts } } }],
    { name: 'ndb-run', path: '/run/ndb', source: { emptyDir: {} } },
    { name: 'ndb-tmp', path: '/tmp', source: { emptyDir: {} } },
    ...tlsMountsOf(cluster, component),
    ...recipe.mounts ?? [],
  ];
  const security = securityOf(cluster, pod);
  const base = {
    image: cluster.image,
    imagePullPolicy: cluster.imagePullPolicy,
    securityContext: security.container,
    resources: { requests: quantities(pod.requests), limits: quantities(pod.limits) },
    env: envOf(cluster, recipe),
  };
  const probe = (kind: string): k8s.Probe =>
    ({ exec: { command: ['bash', `${SCRIPTS_PATH}/${probeScriptOf(component)}`, kind] }, timeoutSeconds: 5 });
  const isNdbServer = component === 'mgmd' || component === 'ndbmtd';
  // NDB binds to its own host name, which on the host network would resolve to the pod's Service.
  const needsHostsFile = isNdbServer && pod.hostNetwork;
  const hostsWriter = {
    ...base,
    name: 'hosts',
    command: ['bash', '-c', '(cat /etc/hosts && echo && echo "$NDB_POD_IP $NDB_POD_NAME") >/run/ndb/hosts'],
    volumeMounts: [{ name: 'ndb-run', mountPath: '/run/ndb' }],
  };
  const { imagePullPolicy, securityContext } = base;
  const asOurs = (container: k8s.Container): k8s.Container => ({ imagePullPolicy, securityContext, ...container });
  const initContainers = [...(needsHostsFile ? [hostsWriter] : []), ...recipe.initContainers ?? []].map(asOurs);
  const isSql = component === 'mysqld';
  const supervision = {
    startupProbe: { ...probe('startup'), periodSeconds: 1, failureThreshold: NEVER },
    readinessProbe: { ...probe('readiness'), periodSeconds: isSql ? 3 : 5, failureThreshold: isSql ? 2 : 1 },
    // A script can miss TERM: see `nap` in scripts/common.sh.
    lifecycle: { preStop: { exec: { command: ['touch', '/run/ndb/leaving'] } } },
  };
  const script = `${component}.sh`;
  const mesh = getMeshMetadata(cluster, component);
  const volumes = [...mounts.flatMap(({ name, source }) => (source ? [{ name, ...source }] : [])), ...recipe.volumes ?? []];
  checkAdditions(cluster, recipe, [...mounts, ...volumes]);
  const redundancy = { [LABEL.redundancy]: String(cluster.redundancyLevel) };

  return {
    metadata: {
      labels: labelsOf(cluster.names.cluster, component, group, mesh.labels, pod.labels, redundancy),
      annotations: mergeAnnotations({ 'kubectl.kubernetes.io/default-container': component }, mesh.annotations, pod.annotations),
    },
    spec: {
      ...placementOf(cluster, component, pod, group),
      serviceAccountName: recipe.apiAccount ?? pod.serviceAccountName,
      automountServiceAccountToken: recipe.apiAccount !== undefined,
      enableServiceLinks: false,
      imagePullSecrets: cluster.imagePullSecrets.length > 0 ? cluster.imagePullSecrets.map((name) => ({ name })) : undefined,
      securityContext: security.pod,
      terminationGracePeriodSeconds: recipe.graceSeconds,
      ...(pod.hostNetwork && { hostNetwork: true, dnsPolicy: 'ClusterFirstWithHostNet' }),
      restartPolicy: recipe.runsOnce ? 'Never' : undefined,
      initContainers: initContainers.length > 0 ? initContainers : undefined,
      containers: [
        {
          ...base,
          name: component,
          command: recipe.copiesScripts ? buildCopyingCommand('bash', script) : ['bash', `${SCRIPTS_PATH}/${script}`],
          ports: recipe.ports,
          ...(!recipe.runsOnce && supervision),
          volumeMounts: [
            ...mounts.map(({ name, path }) => ({ name, mountPath: path })),
            ...(needsHostsFile ? [{ name: 'ndb-run', mountPath: '/etc/hosts', subPath: 'hosts' }] : []),
            ...pod.volumeMounts ?? [],
          ],
        },
        ...(recipe.sidecars ?? []).map(asOurs),
        ...(pod.sidecars ?? []).map((sidecar) => ({
          ...sidecar,
          image: sidecar.image && imageIn(cluster, sidecar.image),
          securityContext: sidecar.securityContext ?? security.container,
        })),
      ],
      volumes: [...volumes, ...pod.volumes ?? []],
    },
  };
}
