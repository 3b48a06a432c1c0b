import { ImagePullPolicy, k8s } from 'cdk8s-plus-27';
import { MAX_NAME_LENGTH, Names } from '../names';
import { Settings, checkParameters } from '../ndb/parameters';
import { MIB, sortSettings } from '../ndb/settings';
import { Topology } from '../ndb/topology';
import { Problems } from '../problems';
import { BackupSpec, RestoreSpec, checkBackup, checkRestore } from './backup-spec';
import { Checks } from './checks';
import { checkCounts } from './counts';
import { DataNodeSpec, checkDataNode } from './data-node-spec';
import { ImageSpec, checkImage } from './image';
import { uniqueBy } from './kubernetes-rules/rule';
import { checkKubernetesValue } from './kubernetes-values';
import { ManagementNodeSpec, checkManagementNode } from './management-node-spec';
import { MetricsSpec, checkMetrics } from './metrics-spec';
import { MysqlNodeSpec, checkMysqlNode } from './mysql-node-spec';
import { checkNetwork, checkNetworkPolicy } from './network-rules';
import { PodSpec, checkPod, checkUserLabels, placedLike } from './pod-spec';
import { NdbAddressing, NdbAgentProps, NdbClusterProps, NdbProfile } from './props';
import { withRequests } from './resources';
import { TlsSpec, checkTls } from './tls-spec';

const NAME = new RegExp(`^[a-z]([-a-z0-9]{0,${MAX_NAME_LENGTH - 2}}[a-z0-9])?$`);
const NAME_REMEDY = `Use up to ${MAX_NAME_LENGTH} lower-case letters, digits and inner dashes, starting with a letter.`;
/** A data node cannot finish its start until the SQL nodes have connected to it again. */
const API_DEFAULTS: Settings = { ConnectBackoffMaxTime: '200' };

/** What every cluster has. */
export interface CoreSpec extends ImageSpec {
  readonly names: Names;
  readonly namespace?: string;
  readonly imagePullPolicy: ImagePullPolicy;
  readonly imagePullSecrets: readonly string[];
  readonly redundancyLevel: number;
  readonly topology: Topology;
  readonly management: ManagementNodeSpec;
  readonly data: DataNodeSpec;
  readonly mysql: MysqlNodeSpec;
  readonly agentPod: PodSpec;
  readonly secrets: { readonly root: string; readonly agent: string; readonly generated: readonly string[] };
  readonly apiSettings: Settings;
  readonly tcpSettings: Settings;
  readonly strictZoneSpread: boolean;
  readonly platformAssignsUserIds: boolean;
  readonly podDns: boolean;
  /** Who is let in besides the cluster's own pods. Absent when there is no policy. */
  readonly allowFrom?: k8s.NetworkPolicyPeer[];
  /** The same for the SQL port. Absent while it is open to all. */
  readonly allowSqlFrom?: k8s.NetworkPolicyPeer[];
  /** Whether to write the policies that a namespace needs if it denies egress. */
  readonly allowEgress: boolean;
  readonly suspended: boolean;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
  readonly ownerReferences?: k8s.OwnerReference[];
  readonly previousManifests?: string;
}

/** A cluster's props, checked and with every default filled in. Later stages report no mistakes. */
export interface ClusterSpec extends CoreSpec {
  readonly tls?: TlsSpec;
  readonly backup?: BackupSpec;
  readonly restore?: RestoreSpec;
  readonly metrics?: MetricsSpec;
}

function checkAgent(check: Checks, given: NdbAgentProps | undefined, names: Names, mysql: MysqlNodeSpec):
Pick<ClusterSpec, 'agentPod' | 'secrets'> {
  const props = check.struct('agent', given, { passwordSecret: 1, pod: 1 });
  const placed = placedLike(mysql.pod, checkPod(check, 'agent.pod', props.pod));
  const root = mysql.rootPasswordSecret ?? names.rootPasswordSecret;
  // The agent connects from anywhere, so root's password would be a way around a narrower rootHost.
  const supplied = check.reference('agent.passwordSecret', props.passwordSecret, 'Secret.fromSecretName');
  const agent = supplied ?? (mysql.rootHost === '%' ? root : names.agentPasswordSecret);
  const generated = [...(mysql.rootPasswordSecret ? [] : [root]), ...(supplied || agent === root ? [] : [agent])];
  const agentPod = withRequests(placed, 'agent.pod', { memory: 24 * MIB, cpu: '10m' }, check.problems);
  return { agentPod, secrets: { root, agent, generated } };
}

/** What a cluster takes from its construct's path and its chart. */
export interface ClusterDefaults {
  readonly name: string;
  readonly namespace?: string;
  readonly labels?: Record<string, string>;
}

export function checkCluster(given: NdbClusterProps, defaults: ClusterDefaults, problems: Problems): ClusterSpec {
  const check = new Checks(problems);
  const props = check.struct('', given, {
    ...{ name: 1, namespace: 1, redundancyLevel: 1, profile: 1, image: 1, version: 1, imagePullPolicy: 1, imagePullSecrets: 1 },
    ...{ freeApiSlots: 1, managementNode: 1, dataNode: 1, mysqlNode: 1, agent: 1, apiConfig: 1, tcpConfig: 1, strictZoneSpread: 1 },
    ...{ platformAssignsUserIds: 1, addressing: 1, networkPolicy: 1, suspended: 1, labels: 1, annotations: 1, ownerReferences: 1 },
    ...{ previousManifests: 1, imageRegistry: 1, tls: 1, backup: 1, restore: 1, metrics: 1 },
  });
  const dataProps = check.struct('dataNode', props.dataNode, {
    nodeCount: 1, config: 1, port: 1, storage: 1, encryptionSecret: 1, gracePeriod: 1, nodeGroups: 1, pod: 1, diskData: 1,
  });
  const mysqlProps = check.struct('mysqlNode', props.mysqlNode, {
    ...{ nodeCount: 1, maxNodeCount: 1, connectionPoolSize: 1, myCnf: 1, config: 1, rootPasswordSecret: 1, rootHost: 1, initScripts: 1 },
    ...{ initScriptConfigMaps: 1, timeZoneTables: 1, debugLogging: 1, drainTimeout: 1, port: 1, service: 1, storage: 1, pod: 1 },
    ...{ autoscaling: 1, nodeScripts: 1, allowLocalTables: 1 },
  });
  const podDns = check.oneOf('addressing', props.addressing, Object.values(NdbAddressing)) === NdbAddressing.POD_DNS;
  const names = new Names(check.text('name', props.name, NAME, NAME_REMEDY) ?? defaults.name, podDns);
  const image = checkImage(check, props);
  const { topology, sql } = checkCounts(check, props, dataProps, mysqlProps);
  const small = check.oneOf('profile', props.profile, Object.values(NdbProfile)) === NdbProfile.DEVELOPMENT;
  const context = { check, version: image.version, small, topology };
  const data = checkDataNode(context, dataProps);
  const mysql = checkMysqlNode(context, mysqlProps, sql);
  const owners = checkKubernetesValue(check, 'ownerReferences', props.ownerReferences, 'OwnerReference[]');

  const core: CoreSpec = {
    ...image,
    ...checkAgent(check, props.agent, names, mysql),
    names,
    namespace: check.dnsLabel('namespace', props.namespace ?? defaults.namespace),
    imagePullPolicy: check.oneOf('imagePullPolicy', props.imagePullPolicy, Object.values(ImagePullPolicy))
      ?? ImagePullPolicy.IF_NOT_PRESENT,
    imagePullSecrets: check.list('imagePullSecrets', props.imagePullSecrets).flatMap((secret, index) => (
      check.reference(`imagePullSecrets[${index}]`, secret, 'Secret.fromSecretName') ?? []
    )),
    redundancyLevel: topology.groups[0].length,
    topology,
    management: checkManagementNode(context, props.managementNode, data.storage),
    data,
    mysql,
    apiSettings: sortSettings({ ...API_DEFAULTS, ...checkParameters('api', props.apiConfig, 'apiConfig', image.version, problems) }),
    tcpSettings: checkParameters('tcp', props.tcpConfig, 'tcpConfig', image.version, problems),
    strictZoneSpread: check.flag('strictZoneSpread', props.strictZoneSpread) ?? false,
    platformAssignsUserIds: check.flag('platformAssignsUserIds', props.platformAssignsUserIds) ?? false,
    podDns,
    ...checkNetworkPolicy(check, props.networkPolicy),
    suspended: check.flag('suspended', props.suspended) ?? false,
    labels: checkUserLabels(check, 'labels', props.labels),
    annotations: check.annotations('annotations', props.annotations),
    ownerReferences: check.rule('ownerReferences', owners, uniqueBy('controller', ({ controller }) => controller || undefined)),
    previousManifests: check.text('previousManifests', props.previousManifests, /./, 'Use the path of a file or folder.'),
  };
  checkNetwork(core, problems);
  check.labels("the chart's labels", defaults.labels);
  if ((props.name ?? undefined) === undefined && !data.storage.ephemeral) {
    const effect = 'so moving or renaming the construct would start an empty database';
    problems.warn('name', `it is derived from the construct's path, ${effect}. Pin it with name: '${names.cluster}'.`);
  }
  return {
    ...core,
    tls: checkTls(check, props.tls, core),
    backup: checkBackup(check, props.backup, core),
    restore: checkRestore(check, props.restore, core),
    metrics: checkMetrics(check, props.metrics, core),
  };
}
