import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { selectorOf } from '../labels';
import { Blueprint } from '../nodes/blueprint';
import { addConfigMap } from '../nodes/config-maps';
import { metadataOf } from '../nodes/objects';
import { ruleGroupsOf } from './alerts';
import { dashboardOf } from './dashboard';
import { Account, PORT, addExporter } from './exporter';

const API_VERSION = 'monitoring.coreos.com/v1';

/** Adds the exporter, and the objects for Prometheus and Grafana that the props ask for. */
export function addMetrics(parent: Construct, cluster: Blueprint, account: Account): void {
  const { metrics, names } = cluster;
  if (!metrics) return;
  const scope = new Construct(parent, 'metrics');
  const metadataFor = (name: string, defaults?: Record<string, string>): k8s.ObjectMeta => (
    metadataOf(cluster, name, { component: 'metrics', labels: { ...defaults, ...metrics.labels } })
  );
  const metadata = metadataFor(names.workload('metrics'));
  addExporter(scope, cluster, metrics, account);

  if (metrics.podMonitor) {
    const { intervalSeconds } = metrics.podMonitor;
    const podMetricsEndpoints = [{ port: PORT.name, interval: intervalSeconds && `${intervalSeconds}s` }];
    const spec = { selector: { matchLabels: selectorOf(names.cluster, 'metrics') }, podMetricsEndpoints };
    new ApiObject(scope, 'pod-monitor', { apiVersion: API_VERSION, kind: 'PodMonitor', metadata, spec });
  }
  if (metrics.alerts) {
    const spec = { groups: ruleGroupsOf(cluster, metrics.alerts) };
    new ApiObject(scope, 'alerts', { apiVersion: API_VERSION, kind: 'PrometheusRule', metadata, spec });
  }
  if (metrics.dashboard) {
    const dashboard = dashboardOf(cluster);
    // Grafana's sidecar puts the files of all namespaces in one folder.
    const files = { [`${dashboard.uid}.json`]: JSON.stringify(dashboard, undefined, 1) };
    addConfigMap(scope, 'dashboard', metadataFor(`${names.cluster}-dashboard`, { grafana_dashboard: '1' }), files);
  }
}
