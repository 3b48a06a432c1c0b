import { find } from '../support/synth';

export const rulesOf = (objects: any[]): any[] => find(objects, 'PrometheusRule', 'db-metrics').spec.groups[0]?.rules ?? [];
export const dashboardOf = (objects: any[]) => JSON.parse(Object.values<string>(find(objects, 'ConfigMap', 'db-dashboard').data)[0]);

/** Every query of the dashboard, with its variables filled in as Grafana would. */
export function dashboardQueriesOf(objects: any[], namespace: string): string[] {
  return dashboardOf(objects).panels.flatMap((panel: any) => panel.targets)
    .map(({ expr }: any) => expr.replaceAll('$namespace', namespace).replaceAll('$__rate_interval', '1m'));
}

export function exportedNamesOf(objects: any[]): string[] {
  const config = JSON.parse(objects.find((it) => it.data?.['exporter.json']).data['exporter.json']);
  return config.collectors[0].metrics.map((metric: any) => metric.metric_name);
}
