import { ClusterObjects } from './cluster-objects';
import { Options } from './config-files';
import { Facts } from './facts';
import { FieldChange, changedFields, fieldsAfterApply, fieldsOf } from './fields';
import { KubeObject, nameOf, roleOf } from './kube';
import { TEMPLATE, withReplicas } from './pod-moves';
import { propOf, textOf } from './wording';

/** One difference, named after the prop behind it where there is one. A whole object that comes or goes has no values. */
export interface Change {
  readonly subject: string;
  readonly from?: string;
  readonly to?: string;
}

/** One version of a cluster. */
export interface Side {
  readonly cluster: ClusterObjects;
  readonly facts: Facts;
}

/** The kinds that are compared field by field. All are in the role `view`, which RBAC objects are not. */
const COMPARED_KINDS = [
  'StatefulSet', 'Deployment', 'CronJob', 'Service', 'NetworkPolicy', 'PodDisruptionBudget', 'HorizontalPodAutoscaler',
];

const SECTIONS = {
  'ndbd default': 'dataNode.config',
  'ndb_mgmd default': 'managementNode.config',
  'mysqld default': 'apiConfig',
  'tcp default': 'tcpConfig',
};
const VARIABLE_PROPS: Readonly<Record<string, string>> = {
  'env[NDB_KEEP]': 'keep',
  'env[NDB_STORE]': 'store',
  'env[NDB_BACKUP_NAME]': 'backupName',
  'env[NDB_ROOT_HOST]': 'rootHost',
  'env[NDB_DRAIN_SECONDS]': 'drainTimeout',
};
/** Fields of a pod that follow from a setting that is reported by its own name. */
const DERIVED = new RegExp([
  /^env\[NDB_(STAMP|MY_CNF_STAMP|REDUNDANCY|MGMD_COUNT|\w+_PORT|POOL_SIZE|POD_DNS|CHECKPOINT_SECONDS|FIRST_ID|GRACE_SECONDS)\]/,
  /^ports\[(tcp-ndb|tcp-beacon|mysql)\]\.containerPort$/,
  /^labels\.cdk8s-ndb\//,
  /^env\[NDB_(SQL_STAMP|NEEDS_LEDGER|SECRETS|INIT_SCRIPT_FOLDERS|RESTORE)\]/,
  /^volumes\[ndb-(users|init-[-\w]+)\]|^volumeMounts\[\/(etc\/ndb-init\/|opt\/ndb-sources\/etc\/)/,
  /^env\[NDB_(TLS|SQL_CERTIFICATE|SQL_REQUIRES_TLS)\]/,
  /^(volumes\[|volumeMounts\[\/(etc|run)\/)ndb-(encryption|tls|node-tls|sql-tls)\]/,
].map(({ source }) => source).join('|'));

function settingsOf({ cluster, facts }: Side): Map<string, unknown> {
  const { config } = cluster;
  const prefixed = (prefix: string, options: Options = new Map()): [string, unknown][] => (
    [...options].filter(([name]) => !/^(NoOfReplicas|RequireTls)$/.test(name)).map(([name, value]) => [`${prefix}.${name}`, value])
  );
  return new Map<string, unknown>([
    ...Object.entries({
      'suspended': facts.suspended,
      'image': facts.image,
      'redundancyLevel': facts.redundancyLevel,
      'addressing': facts.addressing,
      'freeApiSlots': config?.sections('api').length,
      'managementNode.port': facts.managementPort,
      'dataNode.nodeCount': config?.sections('ndbd').length,
      'dataNode.port': facts.dataPort,
      'dataNode.encryptionSecret': facts.encryptionSecret || undefined,
      'mysqlNode.nodeCount': facts.sqlNodes,
      'mysqlNode.connectionPoolSize': facts.poolSize,
      'mysqlNode.port': facts.sqlPort,
      'tls.nodeSecret': facts.nodeTlsSecret || undefined,
      'tls.sqlSecret': facts.sqlTlsSecret || undefined,
      'tls.requireBetweenNodes': facts.nodesRequireTls,
      'tls.requireFromClients': facts.sqlRequiresTls,
      'SQL slots in config.ini': config?.sections('mysqld').length,
    }),
    ...Object.entries(SECTIONS).flatMap(([section, prop]) => prefixed(prop, config?.sections(section)[0])),
    ...prefixed('mysqlNode.config', config?.myCnf),
  ]);
}

function podChange(role: string, { path, from, to }: FieldChange, before: Side, after: Side): FieldChange[] {
  const field = path.replace(/^(metadata|spec)\./, '').replace(`containers[${role}].`, '').replace(/^(env\[.*\])\.value$/, '$1');
  const isClusterImage = field.endsWith('image') && from === before.facts.image && to === after.facts.image;
  // An item that comes or goes shows in its other fields.
  if (DERIVED.test(field) || isClusterImage || field.endsWith('].name')) return [];
  if (Object.hasOwn(VARIABLE_PROPS, field)) return [{ path: `${propOf(role)}.${VARIABLE_PROPS[field]}`, from, to }];
  if (field === 'volumes[ndb-scripts].configMap.name') return [{ path: `the library's scripts for ${role}`, from, to }];
  return [{ path: `${propOf(role)}.pod.${field}`, from, to }];
}

/** A container that comes or goes shows by its image alone. */
function withoutContainerDetails(changes: FieldChange[]): FieldChange[] {
  const containers = changes.flatMap(({ path }) => /^(.*ontainers\[[^\]]*\]\.)name$/.exec(path)?.[1] ?? []);
  return changes.filter(({ path }) => containers.every((prefix) => !path.startsWith(prefix) || path === `${prefix}image`));
}

function objectChanges(current: KubeObject, next: KubeObject, before: Side, after: Side): FieldChange[] {
  const changes = changedFields(fieldsOf(current), fieldsAfterApply(current, withReplicas(next, current)));
  return withoutContainerDetails(changes).flatMap((change) => {
    const path = change.path.replace(/^spec\.jobTemplate\.(?=spec\.template\.)/, '');
    if (path.startsWith(TEMPLATE)) return podChange(roleOf(next)!, { ...change, path: path.slice(TEMPLATE.length) }, before, after);
    if (path.startsWith('metadata.')) return [{ ...change, path: path.slice('metadata.'.length) }];
    if (path === 'spec.replicas' && (roleOf(next) === 'mysqld' || before.facts.suspended !== after.facts.suspended)) return [];
    if (/^spec\.(selector\.matchLabels\.cdk8s-ndb|ports\[(tcp-ndb|tcp-beacon|mysql)\]\.port$)/.test(path)) return [];
    return [{ ...change, path: `${next.kind} ${nameOf(next)} ${path.slice('spec.'.length)}` }];
  });
}

function kindChanges(kind: string, before: Side, after: Side): FieldChange[] {
  const onlyIn = (here: Side, there: Side, verb: string): FieldChange[] => {
    const names = here.cluster.all(kind).map(nameOf).filter((name) => !there.cluster.find(kind, name));
    return names.length > 0 ? [{ path: `${kind} ${names.join(', ')} ${verb}` }] : [];
  };
  // An apply that does not prune leaves old objects in a live cluster for good, so there they are no news.
  const isLive = before.cluster.all(kind).some((object) => object.metadata.uid);
  return [
    ...after.cluster.all(kind).flatMap((next) => {
      const current = before.cluster.find(kind, nameOf(next));
      return current ? objectChanges(current, next, before, after) : [];
    }),
    ...onlyIn(after, before, 'added'),
    ...isLive ? [] : onlyIn(before, after, 'removed'),
  ];
}

export function changesOf(before: Side, after: Side): Change[] {
  const isScaledByOthers = after.cluster.sample('mysqld')?.spec?.replicas === undefined;
  const settings = changedFields(settingsOf(before), settingsOf(after))
    .filter(({ path }) => path !== 'mysqlNode.nodeCount' || !(isScaledByOthers || before.facts.suspended || after.facts.suspended));
  const changes = [...settings, ...COMPARED_KINDS.flatMap((kind) => kindChanges(kind, before, after))]
    .map(({ path, from, to }) => ({ subject: path, from: textOf(from), to: textOf(to) }));
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}
