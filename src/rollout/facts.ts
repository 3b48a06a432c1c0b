import { LABEL, Role } from '../labels';
import { FIXED_AT_INITIALIZATION } from '../ndb/mysql-option-rules';
import { MysqlOptions, optionBytes, optionValue } from '../ndb/mysql-options';
import { Settings, numberOf } from '../ndb/settings';
import { Version, parseVersion } from '../ndb/version';
import { ClusterObjects } from './cluster-objects';
import { Fields, fieldsOf } from './fields';
import { KubeObject, envOf, groupOf, labelOf, mainContainerOf, nameOf, podSpecOf, replicasOf, roleOf } from './kube';

/** What the update rules need to know of a cluster. A fact that its objects do not tell is absent. */
export interface Facts {
  readonly redundancyLevel?: number;
  readonly nodeGroups: number;
  readonly sqlNodes?: number;
  readonly poolSize?: number;
  readonly image?: string;
  readonly version?: Version;
  readonly addressing?: string;
  readonly managementPort?: number;
  readonly dataPort?: number;
  readonly sqlPort?: number;
  readonly dataMemory?: number;
  /** The part of DataMemory that rows may use. */
  readonly usableDataMemory?: number;
  readonly schemaLimits?: Readonly<Record<string, number>>;
  /** The value of each my.cnf option that is fixed when a SQL node initializes its volume. */
  readonly fixedOptions?: Readonly<Record<string, string>>;
  readonly suspended: boolean;
  readonly diskStamp?: string;
  /** Empty without encryption. */
  readonly encryptionSecret?: string;
  /** Each is empty where the pods have no such certificate. */
  readonly nodeTlsSecret?: string;
  readonly sqlTlsSecret?: string;
  readonly nodesRequireTls?: boolean;
  readonly sqlRequiresTls?: boolean;
  /** The claim templates by StatefulSet. */
  readonly claims: ReadonlyMap<string, { readonly role: Role; readonly fields: Fields }>;
}

function numberIn(text: string | undefined): number | undefined {
  return text === undefined ? undefined : Number(text);
}

/** The Secret behind a volume, or an empty text if the pod has no such volume. */
export function getMountedSecret(object: KubeObject | undefined, volume: string): string | undefined {
  return object && (podSpecOf(object)?.volumes?.find(({ name }: KubeObject) => name === volume)?.secret?.secretName ?? '');
}

const SCHEMA_LIMITS = ['MaxNoOfAttributes', 'MaxNoOfOrderedIndexes', 'MaxNoOfTables', 'MaxNoOfTriggers', 'MaxNoOfUniqueHashIndexes'];

/** The facts that follow from the data nodes' parameters and from my.cnf. */
export function getConfigFacts(settings: Settings, options: MysqlOptions): Partial<Facts> {
  const getValue = (name: string): number => numberOf('ndbd', settings, name);
  const dataMemory = getValue('DataMemory') + getValue('IndexMemory');
  return {
    dataMemory,
    usableDataMemory: dataMemory * (1 - getValue('MinFreePct') / 100),
    schemaLimits: Object.fromEntries(SCHEMA_LIMITS.map((name) => [name, getValue(name)])),
    fixedOptions: Object.fromEntries(Object.entries(FIXED_AT_INITIALIZATION).map(([name, defaultValue]) => (
      [name, String(optionBytes(options, name) ?? optionValue(options, name) ?? defaultValue)]
    ))),
  };
}

export function factsOf(cluster: ClusterObjects): Facts {
  const [data, sql] = [cluster.sample('ndbmtd'), cluster.sample('mysqld')];
  const node = data ?? cluster.sample('mgmd') ?? sql;
  const { config } = cluster;
  const sets = cluster.all('StatefulSet');
  const dataSets = cluster.all('StatefulSet', 'ndbmtd');
  return {
    // The ConfigMap of a live cluster may hold a level that was applied and never took effect.
    redundancyLevel: numberIn(labelOf(node?.spec?.template ?? node, LABEL.redundancy)),
    nodeGroups: Math.max(cluster.config?.nodeGroups || 0, ...[...dataSets, ...cluster.all('Pod', 'ndbmtd')].map((it) => groupOf(it) + 1)),
    sqlNodes: sql && (sql.kind === 'Pod' ? cluster.all('Pod', 'mysqld').length : replicasOf(cluster.scaled(sql))),
    poolSize: numberIn(envOf(sql, 'POOL_SIZE')),
    image: mainContainerOf(node)?.image,
    version: parseVersion(String(labelOf(dataSets[0] ?? sets[0], LABEL.version))),
    addressing: node && (envOf(node, 'POD_DNS') ? 'POD_DNS' : 'SERVICE'),
    managementPort: numberIn(envOf(node, 'MGMD_PORT')),
    dataPort: numberIn(envOf(node, 'NDBMTD_PORT')),
    sqlPort: numberIn(envOf(sql, 'MYSQLD_PORT')),
    ...(config && getConfigFacts(Object.fromEntries(config.sections('ndbd default')[0] ?? []), Object.fromEntries(config.myCnf))),
    suspended: sets.length > 0 && sets.every((set) => replicasOf(set) === 0),
    diskStamp: cluster.config?.diskStamp,
    encryptionSecret: getMountedSecret(data, 'ndb-encryption'),
    nodeTlsSecret: getMountedSecret(node, 'ndb-node-tls'),
    sqlTlsSecret: getMountedSecret(sql, 'ndb-sql-tls'),
    nodesRequireTls: node && envOf(node, 'TLS') === 'required',
    sqlRequiresTls: sql && envOf(sql, 'SQL_REQUIRES_TLS') !== undefined,
    claims: new Map(sets.map((set) => (
      [nameOf(set), { role: roleOf(set) as Role, fields: fieldsOf({ spec: { volumeClaimTemplates: set.spec?.volumeClaimTemplates } }) }]
    ))),
  };
}

/** Whether a fact is known on both sides, and differs. */
export function differs(before: Facts, after: Facts, fact: keyof Facts): boolean {
  return before[fact] !== undefined && after[fact] !== undefined && before[fact] !== after[fact];
}

/** Whether each data node has to empty its volume and fill it again from its partner. */
export function needsEmptyVolumes(before: Facts, after: Facts): boolean {
  return differs(before, after, 'diskStamp') || differs(before, after, 'encryptionSecret');
}
