import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { selectorOf } from '../labels';
import { Blueprint } from '../nodes/blueprint';
import { addFixedConfigMap, fixedFilesOf } from '../nodes/config-maps';
import { addObject, scalar } from '../nodes/manifest';
import { workloadMetadataOf } from '../nodes/objects';
import { passwordMount, podTemplateOf } from '../nodes/pod';
import { SCRIPTS_PATH, readScript } from '../nodes/scripts';
import { MetricsSpec } from '../spec/metrics-spec';
import { collectorOf } from './collector';
import { CLUSTER_LABEL } from './series';

export const PORT = { name: 'http-metrics', containerPort: 9399 };
const SCRAPE_ANNOTATIONS = { 'prometheus.io/scrape': 'true', 'prometheus.io/port': String(PORT.containerPort) };
/** A new password can reach this pod before it reaches the database, whereas the old one goes on working. */
const SWITCH_SECONDS = 120;

export interface Account {
  readonly user: string;
  readonly secret: string;
}

function configOf(cluster: Blueprint): string {
  const collector = collectorOf(cluster);
  return JSON.stringify({
    // The queries of a scrape take turns on one connection. An idle one would hold up the drain of its SQL node.
    global: { max_connections: 1, max_idle_connections: 0 },
    target: { name: cluster.names.cluster, data_source_name: 'set by metrics.sh', collectors: [collector.collector_name] },
    collectors: [collector],
  }, undefined, 1);
}

function templateOf(scope: Construct, cluster: Blueprint, metrics: MetricsSpec, account: Account): k8s.PodTemplateSpec {
  const files = fixedFilesOf({ 'metrics.sh': readScript('metrics.sh'), 'exporter.json': configOf(cluster) });
  const password = passwordMount('metrics', account.secret);
  const { metadata, spec } = podTemplateOf(cluster, {
    component: 'metrics',
    pod: { ...metrics.pod, annotations: { ...(!metrics.podMonitor && SCRAPE_ANNOTATIONS), ...metrics.pod.annotations } },
    scripts: addFixedConfigMap(scope, 'scripts', cluster, files, { component: 'metrics' }),
    env: {
      USER: account.user,
      PASSWORD_FILE: `${password.path}/password`,
      SWITCH_SECONDS,
      ADDRESS: `${cluster.names.workload('mysqld')}:${cluster.mysql.port}`,
    },
    mounts: [password],
    ports: [PORT],
    graceSeconds: 5,
  });
  const [main, ...sidecars] = spec!.containers;
  const exporter: k8s.Container = {
    ...main,
    image: metrics.image,
    command: [
      'sh', `${SCRIPTS_PATH}/metrics.sh`, '/bin/sql_exporter', `--config.file=${SCRIPTS_PATH}/exporter.json`,
      `--config.target-label=${CLUSTER_LABEL}`, `--web.listen-address=:${PORT.containerPort}`,
    ],
    startupProbe: undefined,
    // Ready whether or not the database is: an outage is something to report.
    readinessProbe: { httpGet: { path: '/healthz', port: scalar(PORT.name) }, periodSeconds: 5, timeoutSeconds: 5 },
  };
  return { metadata, spec: { ...spec, containers: [exporter, ...sidecars] } };
}

/** Adds the one pod that reads ndbinfo, through the client Service: every SQL node sees the whole cluster. */
export function addExporter(scope: Construct, cluster: Blueprint, metrics: MetricsSpec, account: Account): void {
  const template = templateOf(scope, cluster, metrics, account);
  addObject(scope, 'deployment', k8s.KubeDeployment, {
    metadata: workloadMetadataOf(cluster, 'metrics', metrics.pod),
    spec: {
      replicas: cluster.suspended ? 0 : 1,
      revisionHistoryLimit: 1,
      selector: { matchLabels: selectorOf(cluster.names.cluster, 'metrics') },
      template,
    },
  });
}
