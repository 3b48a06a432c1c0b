import { digest } from '../digest';
import type { CoreSpec } from '../spec/cluster-spec';
import { Series, dataMemoryRatio, seriesOf } from './series';

const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };
const GRID_COLUMNS = 24;

interface Panel {
  readonly title: string;
  readonly unit: string;
  /** One query, whose labels name its lines, or a query for each named line. */
  readonly query: string | Readonly<Record<string, string>>;
}

interface Section {
  readonly type: 'stat' | 'timeseries';
  readonly width: number;
  readonly height: number;
  readonly panels: readonly Panel[];
}

function sectionsOf(series: Series): Section[] {
  // Taking the highest first counts nothing twice while the exporter's pod is replaced.
  const highest = (expr: string, labels = 'data_node'): string => `max by (${labels}) (${expr})`;
  const rate = (counter: string): string => `rate(${series(`ndb_${counter}_total`)}[$__rate_interval])`;
  const total = (counter: string): string => `sum(${highest(rate(counter))})`;
  const traffic = (counter: string): string => `sum by (data_node) (${highest(rate(counter), 'data_node, peer')})`;
  const stats: Panel[] = [
    { title: 'Data nodes started', unit: 'none', query: `sum(${highest(series('ndb_data_node_started'))})` },
    { title: 'Management nodes', unit: 'none', query: `max(${series('ndb_management_nodes')})` },
    { title: 'SQL nodes', unit: 'none', query: `max(${series('ndb_sql_nodes')})` },
    { title: 'NDB API clients', unit: 'none', query: `max(${series('ndb_api_clients')})` },
    { title: 'Arbitrator', unit: 'bool_yes_no', query: `max(${series('ndb_arbitrator_connected')})` },
    { title: 'DataMemory, fullest node', unit: 'percentunit', query: `max(${dataMemoryRatio(series)})` },
  ];
  const graphs: Panel[] = [
    { title: 'Transactions', unit: 'ops', query: { begun: total('transactions'), committed: total('commits'), aborted: total('aborts') } },
    { title: 'Operations by key', unit: 'ops', query: { reads: total('reads'), writes: total('writes'), refused: total('overloads') } },
    { title: 'Scans', unit: 'ops', query: { index: total('range_scans'), table: total('table_scans') } },
    { title: 'DataMemory used', unit: 'percentunit', query: highest(dataMemoryRatio(series)) },
    { title: 'Other memory, fullest node', unit: 'bytes', query: highest(series('ndb_memory_pool_used_bytes'), 'pool') },
    { title: 'CPU of the busiest thread', unit: 'percentunit', query: highest(rate('thread_cpu_seconds')) },
    { title: 'Redo log used', unit: 'percentunit', query: highest(series('ndb_log_used_ratio', { log: 'redo' })) },
    { title: 'Log buffers used, fullest node', unit: 'percentunit', query: highest(series('ndb_log_buffer_used_ratio'), 'log') },
    { title: 'Data node started', unit: 'bool_yes_no', query: highest(series('ndb_data_node_started')) },
    { title: 'Sent', unit: 'Bps', query: traffic('sent_bytes') },
    { title: 'Received', unit: 'Bps', query: traffic('received_bytes') },
    { title: 'Time since the last restart', unit: 's', query: highest(series('ndb_data_node_uptime_seconds')) },
  ];
  return [{ type: 'stat', width: 4, height: 4, panels: stats }, { type: 'timeseries', width: 8, height: 8, panels: graphs }];
}

function panelsOf(sections: readonly Section[]): object[] {
  let top = 0;
  return sections.flatMap(({ type, width, height, panels }) => {
    const [first, perRow] = [top, GRID_COLUMNS / width];
    top += Math.ceil(panels.length / perRow) * height;
    // A stat shows the present: its last known value would hide an outage.
    const instant = type === 'stat';
    return panels.map(({ title, unit, query }, index) => ({
      type,
      title,
      datasource: DATASOURCE,
      gridPos: { x: (index % perRow) * width, y: first + Math.floor(index / perRow) * height, w: width, h: height },
      fieldConfig: { defaults: { unit, min: 0, color: { mode: 'palette-classic' } }, overrides: [] },
      targets: Object.entries(typeof query === 'string' ? { __auto: query } : query).map(([legendFormat, expr], line) => (
        { refId: 'ABC'[line], expr, legendFormat, instant, range: !instant }
      )),
    }));
  }).map((panel, index) => ({ id: index + 1, ...panel }));
}

/** A cluster's dashboard, as Grafana's JSON model. */
export function dashboardOf(cluster: CoreSpec): { readonly uid: string } & Record<string, unknown> {
  const path = [cluster.namespace, cluster.names.cluster].filter(Boolean).join('/');
  const namespaces = `label_values(${seriesOf(cluster, cluster.namespace)('up')}, namespace)`;
  return {
    uid: `ndb-${digest(path)}`,
    title: `NDB Cluster ${path}`,
    tags: ['mysql', 'ndb'],
    schemaVersion: 39,
    time: { from: 'now-3h', to: 'now' },
    refresh: '1m',
    graphTooltip: 1,
    annotations: { list: [] },
    templating: {
      list: [
        { name: 'datasource', label: 'Data source', type: 'datasource', query: 'prometheus' },
        { name: 'namespace', label: 'Namespace', type: 'query', datasource: DATASOURCE, query: namespaces, refresh: 2 },
      ],
    },
    panels: panelsOf(sectionsOf(seriesOf(cluster, '$namespace'))),
  };
}
