import { ClusterId, titleOf } from './cluster-objects';

export interface Pairing<Old extends ClusterId, New extends ClusterId> {
  /** The earlier version of each new cluster that has one. */
  readonly previous: ReadonlyMap<New, Old>;
  readonly gone: Old[];
}

/** Matches clusters by name and namespace. A side that names no namespace may have been applied to any. */
export function pairClusters<Old extends ClusterId, New extends ClusterId>(olds: readonly Old[], news: readonly New[]): Pairing<Old, New> {
  const left = new Map(olds.map((old) => [titleOf(old), old]));
  const previous = new Map<New, Old>();
  const take = (next: New, old: Old | undefined): void => {
    if (old && left.delete(titleOf(old))) previous.set(next, old);
  };
  news.forEach((next) => take(next, left.get(titleOf(next))));
  news.filter((next) => !previous.has(next)).forEach((next) => (
    take(next, next.namespace ? left.get(next.name) : [...left.values()].find(({ name }) => name === next.name))
  ));
  return { previous, gone: [...left.values()] };
}
