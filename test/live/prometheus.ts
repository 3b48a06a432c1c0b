import { find } from '../support/synth';
import { Namespace, isReady, kubectl, until } from './kubectl';
import { restrictedPod } from './pods';

const sdLabel = (key: string) => `__meta_kubernetes_pod_label_${key.replace(/\W/g, '_')}`;

/** The scrape job that the Prometheus operator makes of a PodMonitor. */
function jobOf(namespace: string, { selector, podMetricsEndpoints: [endpoint] }: any) {
  const keep = (label: string, regex: string) => ({ action: 'keep', source_labels: [label], regex });
  return {
    job_name: 'pod-monitor',
    scrape_interval: endpoint.interval,
    kubernetes_sd_configs: [{ role: 'pod', namespaces: { names: [namespace] } }],
    relabel_configs: [
      ...Object.entries<string>(selector.matchLabels).map(([key, value]) => keep(sdLabel(key), value)),
      keep('__meta_kubernetes_pod_container_port_name', endpoint.port),
      { source_labels: ['__meta_kubernetes_namespace'], target_label: 'namespace' },
      { source_labels: ['__meta_kubernetes_pod_name'], target_label: 'pod' },
    ],
  };
}

/** A Prometheus beside a cluster, which follows the cluster's PodMonitor and loads its rules. */
export class Prometheus {
  static async start(namespace: Namespace, objects: any[]) {
    const metadata = { name: 'prometheus' };
    const rbac = 'rbac.authorization.k8s.io';
    const config = {
      global: { evaluation_interval: '2s' },
      rule_files: ['rules.yaml'],
      scrape_configs: [jobOf(namespace.name, find(objects, 'PodMonitor', 'db-metrics').spec)],
    };
    const data = { 'prometheus.yaml': JSON.stringify(config), 'rules.yaml': JSON.stringify(find(objects, 'PrometheusRule', 'db-metrics').spec) };
    await namespace.apply([
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
      { apiVersion: `${rbac}/v1`, kind: 'Role', metadata, rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['list', 'watch'] }] },
      {
        apiVersion: `${rbac}/v1`,
        kind: 'RoleBinding',
        metadata,
        roleRef: { apiGroup: rbac, kind: 'Role', ...metadata },
        subjects: [{ kind: 'ServiceAccount', ...metadata }],
      },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata, data },
      restrictedPod(metadata, {
        image: process.env.NDB_TEST_PROMETHEUS_IMAGE ?? 'quay.io/prometheus/prometheus:v3.16.0',
        args: ['--config.file=/config/prometheus.yaml', '--storage.tsdb.path=/data'],
        readinessProbe: { httpGet: { path: '/-/ready', port: 9090 }, periodSeconds: 1 },
        volumeMounts: [{ name: 'config', mountPath: '/config' }, { name: 'data', mountPath: '/data' }],
      }, { serviceAccountName: metadata.name, volumes: [{ name: 'config', configMap: metadata }, { name: 'data', emptyDir: {} }] }),
    ]);
    await until('Prometheus to start', async () => isReady(await namespace.get('pod', metadata.name)), 120);
    return new Prometheus(namespace);
  }

  private constructor(private readonly namespace: Namespace) {}

  async api(path: string) {
    return JSON.parse(await kubectl(['get', '--raw', `/api/v1/namespaces/${this.namespace.name}/pods/prometheus:9090/proxy/api/v1/${path}`])).data;
  }

  async query(expr: string): Promise<{ labels: Record<string, string>; value: number }[]> {
    return (await this.api(`query?query=${encodeURIComponent(expr)}`)).result.map((it: any) => ({ labels: it.metric, value: Number(it.value[1]) }));
  }

  async values(expr: string) {
    return (await this.query(expr)).map(({ value }) => value);
  }

  /** Waits until a query has a result. */
  shows(expr: string, seconds = 60) {
    return until(expr, async () => (await this.query(expr))[0], seconds);
  }
}
