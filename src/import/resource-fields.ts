import { Section } from '../ndb/parameters';
import { MIB } from '../ndb/settings';
import { Version } from '../ndb/version';
import { formatBytes, parseQuantity } from '../quantity';
import { Checks, show } from '../spec/checks';
import { leaveOut } from './draft';
import { Expression, Tree, member, reference, size } from './expressions';
import { importParameter } from './parameters';

/** The operator refuses these in a config, so a resource that holds one has never run. */
const FORBIDDEN = /^(NoOfReplicas|NodeId|HostName|ServerPort|ExecuteOnComputer|NodeGroup|PortNumber|DataDir)$/i;

/** An object of the resource. `carried` and `lost` list its fields, and those of `lost` are reported as left out. */
export function fields(check: Checks, path: string, value: unknown, carried: string, lost: string = ''): Tree {
  const lostNames = lost.split(' ').filter(Boolean);
  const tree = check.struct<Tree>(path, value as Tree, Object.fromEntries([...carried.split(' '), ...lostNames].map((name) => [name, 1])));
  for (const name of lostNames.filter((candidate) => tree[candidate] !== undefined)) {
    leaveOut(check.problems, `${path}.${name}`, name, 'no prop stands for it. Add it with a JsonPatch.');
  }
  return tree;
}

/** The operator takes an empty string for no value. */
export function unlessEmpty<T>(value: T): T | undefined {
  return value === '' ? undefined : value;
}

export function secret(check: Checks, path: string, purpose: string, name: string | undefined): Expression | undefined {
  const checked = check.objectName(path, unlessEmpty(name));
  return checked === undefined ? undefined : reference('Secret', purpose, checked);
}

export function config(check: Checks, path: string, section: Section, given: Tree | undefined, version: Version): Tree {
  const settings = new Map<string, unknown>();
  for (const [key, value] of check.entries(path, given)) {
    const where = `${path}.${key}`;
    if (FORBIDDEN.test(key)) {
      const remedy = /replicas/i.test(key) ? 'Use spec.redundancyLevel.' : 'Remove it.';
      check.problems.error(where, `the operator decides this parameter, and so does the construct. ${remedy}`);
      continue;
    }
    const setting = importParameter(section, key, value, where, version, check.problems);
    if (setting && settings.has(setting[0])) check.problems.error(where, `${setting[0]} is set twice. Keep one of them.`);
    if (setting) settings.set(...setting);
  }
  return Object.fromEntries(settings);
}

export function service(check: Checks, path: string, enabled: unknown): Tree | undefined {
  // kubectl reads YAML 1.1, where these words are booleans.
  const word = typeof enabled === 'string' && /^(?:(y|yes|on)|n|no|off)$/i.exec(enabled);
  return check.flag(path, word ? Boolean(word[1]) : enabled as boolean) ? { type: member('ServiceType', 'LoadBalancer') } : undefined;
}

export function pod(check: Checks, path: string, given: unknown): Tree {
  const spec = fields(check, path, given, 'resources nodeSelector affinity schedulerName tolerations');
  const { requests, limits } = fields(check, `${path}.resources`, spec.resources, 'requests limits', 'claims');
  if (JSON.stringify(spec.affinity ?? {}).includes('mysql.oracle.com/')) {
    const remedy = 'Select by app.kubernetes.io/instance and app.kubernetes.io/component.';
    check.problems.warn(`${path}.affinity`, `it selects pods by the operator's labels, which the new pods do not have. ${remedy}`);
  }
  const { nodeSelector, affinity, tolerations } = spec;
  return { resources: { requests, limits }, nodeSelector, affinity, tolerations, schedulerName: unlessEmpty(spec.schedulerName) };
}

export function storage(check: Checks, path: string, given: unknown): Tree | undefined {
  if (given === undefined) {
    const here = 'Here each node claims a volume of the default class. For none, set storage.ephemeral.';
    check.problems.warn(path, `without it the operator keeps files in the pod. ${here}`);
    return undefined;
  }
  const lost = 'volumeName dataSource dataSourceRef volumeAttributesClassName';
  const spec = fields(check, path, given, 'accessModes resources selector storageClassName volumeMode', lost);
  check.oneOf(`${path}.volumeMode`, spec.volumeMode, ['Filesystem']);
  const { requests } = fields(check, `${path}.resources`, spec.resources, 'requests', 'limits claims');
  const asked = fields(check, `${path}.resources.requests`, requests, 'storage').storage;
  const bytes = parseQuantity(String(asked));
  const where = `${path}.resources.requests.storage`;
  if (!bytes) check.problems.error(where, `${show(asked)} is not a size. Write it like 20Gi.`);
  else if (bytes % MIB !== 0) check.problems.warn(where, `${asked} is rounded up to ${formatBytes(bytes)}, which a volume must then hold.`);
  const accessModes = check.list(`${path}.accessModes`, spec.accessModes).map((mode) => member('PersistentVolumeAccessMode', mode));
  return {
    size: bytes ? size(bytes) : undefined,
    storageClassName: spec.storageClassName,
    accessModes: accessModes.length > 0 ? accessModes : undefined,
    selector: spec.selector,
  };
}

export function initScripts(check: Checks, path: string, given: Record<string, string[]> | undefined): Tree[] | undefined {
  const sources = check.entries(path, given).filter(([name]) => check.objectName(path, name)).map(([name, keys]) => {
    const list = check.list(`${path}.${name}`, keys);
    return { configMap: reference('ConfigMap', `init-${name}`, name), ...(list.length > 0 && { keys: list }) };
  });
  if (sources.length === 0) return undefined;
  check.problems.warn(path, 'the operator runs them on every new SQL node. Here each runs once in the life of the cluster. '
    + 'Put SQL that every node must run in mysqlNode.nodeScripts.');
  return sources;
}
