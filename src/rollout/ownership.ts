import { LABEL } from '../labels';
import { KubeObject } from './kube';

/** A tree in the API server's FieldsV1 format. A node with no children stands for all below it. */
type FieldSet = Record<string, any>;

function childrenOf(sets: FieldSet[], key: string): FieldSet[] {
  return sets.flatMap((set) => set[key] ?? []);
}

function itemSetsOf(sets: FieldSet[], item: KubeObject): FieldSet[] {
  return sets.flatMap((set) => Object.keys(set).filter((key) => (
    key.startsWith('k:')
      ? Object.entries(JSON.parse(key.slice(2))).every(([field, value]) => item?.[field] === value)
      : key === `v:${JSON.stringify(item)}`
  )).map((key) => set[key]));
}

function keep(value: KubeObject, sets: FieldSet[]): KubeObject {
  if (typeof value !== 'object' || value === null || sets.every((set) => Object.keys(set).length === 0)) return value;
  const kept = (item: KubeObject, below: FieldSet[]): KubeObject[] => (below.length > 0 ? [keep(item, below)] : []);
  if (Array.isArray(value)) return value.flatMap((item) => kept(item, itemSetsOf(sets, item)));
  return Object.fromEntries(Object.entries(value).flatMap(([key, item]) => (
    kept(item, childrenOf(sets, `f:${key}`)).map((part) => [key, part])
  )));
}

/**
 * The part of a live object that came from its manifest. An apply removes from that part only, and leaves what
 * `kubectl edit` or a webhook added. Whoever set the cluster's label is taken to be the tool that applies.
 */
export function appliedPartOf(object: KubeObject): KubeObject {
  const sets = (object.metadata?.managedFields ?? []).map((entry: KubeObject) => entry.fieldsV1)
    .filter((set?: FieldSet) => set?.['f:metadata']?.['f:labels']?.[`f:${LABEL.cluster}`]);
  return keep(object, sets);
}
