import type { CoreSpec } from '../spec/cluster-spec';

/** The label that names the cluster on every series. Plain `cluster` commonly names the Kubernetes cluster. */
export const CLUSTER_LABEL = 'ndb_cluster';

/** The values that labels must have. One that is undefined may have any. */
export type Matchers = Readonly<Record<string, string | undefined>>;

export function select(metric: string, matchers: Matchers): string {
  const terms = Object.entries(matchers).filter(([, value]) => value !== undefined).map(([label, value]) => `${label}="${value}"`);
  return `${metric}{${terms.join(', ')}}`;
}

/** Writes PromQL selectors for the series of one cluster. */
export type Series = (metric: string, matchers?: Matchers) => string;

export function seriesOf({ names }: CoreSpec, namespace: string | undefined): Series {
  return (metric, matchers) => select(metric, { [CLUSTER_LABEL]: names.cluster, namespace, ...matchers });
}

export function dataMemoryRatio(series: Series): string {
  return `${series('ndb_data_memory_used_bytes')} / ${series('ndb_data_memory_size_bytes')}`;
}
