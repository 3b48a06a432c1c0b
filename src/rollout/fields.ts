import { KubeObject } from './kube';
import { appliedPartOf } from './ownership';
import { isSameQuantity, withoutDefaults } from './server-defaults';

/** An object's values by path, such as `spec.template.spec.containers[mysqld].image`. */
export type Fields = ReadonlyMap<string, unknown>;

export interface FieldChange {
  readonly path: string;
  readonly from?: unknown;
  readonly to?: unknown;
}

/** The lists that are merged item by item, and what tells their items apart. Any other list is one value. */
const LIST_KEYS = new Map(Object.entries({
  ...{ containers: 'name', initContainers: 'name', env: 'name', volumes: 'name', imagePullSecrets: 'name', volumeClaimTemplates: '' },
  ...{ volumeMounts: 'mountPath', ports: 'name', hostAliases: 'ip', topologySpreadConstraints: 'topologyKey' },
}));
const ORDER = ' order';

/** What the server and deployment tools add to an object, and an apply leaves. */
const ADDED_LATER = new RegExp([
  /\.annotations\.kubectl\.kubernetes\.io\/(restartedAt|last-applied-configuration)$/,
  /^metadata\.\w+\.(deployment\.kubernetes\.io|meta\.helm\.sh|(helm|kustomize)\.toolkit\.fluxcd\.io\/name|argocd\.argoproj\.io\/(tr|in))/,
  /^metadata\.labels\.app\.kubernetes\.io\/managed-by$/,
  /^spec\.(clusterIPs?|ipFamilies|ipFamilyPolicy|healthCheckNodePort|ports\[.*\]\.nodePort)$/,
].map(({ source }) => source).join('|'));

function flatten(value: KubeObject, path: string, key: string, into: Map<string, unknown>): Map<string, unknown> {
  if (Array.isArray(value) && LIST_KEYS.has(key)) {
    const seen = new Set<string>();
    for (const item of value) {
      let id = String(item?.[LIST_KEYS.get(key)!] ?? item?.metadata?.name ?? item?.containerPort ?? item?.port);
      while (seen.has(id)) id += "'";
      seen.add(id);
      flatten(item, `${path}[${id}]`, '', into);
    }
    return into.set(path + ORDER, [...seen]);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value) || Object.keys(value).length === 0) return into.set(path, value);
  for (const [name, item] of Object.entries(value)) flatten(item, path ? `${path}.${name}` : name, name, into);
  return into;
}

function comparedPartOf({ metadata, spec }: KubeObject): KubeObject {
  return { metadata: { labels: metadata?.labels ?? null, annotations: metadata?.annotations ?? null }, spec };
}

export function fieldsOf(object: KubeObject): Fields {
  return flatten(withoutDefaults(comparedPartOf(object)), '', '', new Map());
}

/** The fields that `current` will have once `next` is applied over it. */
export function fieldsAfterApply(current: KubeObject, next: KubeObject): Fields {
  const applied = current.metadata?.managedFields && fieldsOf(appliedPartOf(current));
  const stated = flatten(comparedPartOf(next), '', '', new Map());
  const kept = [...fieldsOf(current)].filter(([path]) => !stated.has(path) && (ADDED_LATER.test(path) || (applied && !applied.has(path))));
  return new Map([...kept, ...fieldsOf(next)]);
}

function isSame(path: string, from: unknown, to: unknown): boolean {
  if (from === to) return true;
  if (!path.endsWith(ORDER)) return JSON.stringify(from) === JSON.stringify(to) || isSameQuantity(path, from, to);
  const [before, after] = [from ?? [], to ?? []] as string[][];
  return before.filter((id) => after.includes(id)).join() === after.filter((id) => before.includes(id)).join();
}

/** The differences among the fields whose path starts with `prefix`. Paths are given without it. */
export function changedFields(before: Fields, after: Fields, prefix: string = ''): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => path.startsWith(prefix) && !isSame(path, before.get(path), after.get(path)))
    .map((path) => ({ path: path.slice(prefix.length), from: before.get(path), to: after.get(path) }));
}
