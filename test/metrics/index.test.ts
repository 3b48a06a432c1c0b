import { readFileSync } from 'fs';
import { Duration } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { NdbBackupStore } from '../../src';
import { ALERT_NAMES } from '../../src/metrics/alerts';
import { envOf, ofKind, selectedBy } from '../support/manifests';
import { find, podOf, synth } from '../support/synth';
import { dashboardOf, dashboardQueriesOf, exportedNamesOf, rulesOf } from './support';

const ALL = { podMonitor: true, alerts: true, dashboard: true };
const TLS = { tls: { issuer: { name: 'ca' } }, mysqlNode: { nodeCount: 2 } };
const templateOf = (objects: any[]) => find(objects, 'Deployment', 'db-metrics').spec.template;
const alertsOf = (objects: any[]) => rulesOf(objects).map((rule) => rule.alert);

test('turning metrics on restarts no database pod', () => {
  expect(ofKind(synth({ metrics: ALL }), 'StatefulSet')).toEqual(ofKind(synth(), 'StatefulSet'));
});

test('the bare prop needs no CRD, and marks the pod for scraping', () => {
  const objects = synth({ metrics: {} });
  expect(objects.filter((it) => it.apiVersion.includes('coreos'))).toEqual([]);
  const { metadata, spec } = templateOf(objects);
  const port = `${spec.containers[0].ports[0].containerPort}`;
  expect(metadata.annotations).toMatchObject({ 'prometheus.io/scrape': 'true', 'prometheus.io/port': port });
});

test('the PodMonitor selects the port of the exporter alone, which is then not marked a second time', () => {
  const objects = synth({ metrics: { podMonitor: true, scrapeInterval: Duration.minutes(1) } });
  const { selector, podMetricsEndpoints } = find(objects, 'PodMonitor', 'db-metrics').spec;
  expect(selectedBy(objects, selector)).toEqual(['db-metrics']);
  expect(podMetricsEndpoints).toEqual([{ port: templateOf(objects).spec.containers[0].ports[0].name, interval: '60s' }]);
  expect(Object.keys(templateOf(objects).metadata.annotations)).not.toContain('prometheus.io/scrape');
});

test('the exporter holds its own password, and no other Secret or token', () => {
  const { spec } = templateOf(synth((chart) => ({ ...TLS, metrics: { passwordSecret: Secret.fromSecretName(chart, 'own', 'own') } })));
  expect(spec.volumes.flatMap((volume: any) => volume.secret?.secretName ?? volume.projected ?? [])).toEqual(['own']);
  expect(spec.automountServiceAccountToken).toBe(false);
});

test('the exporter follows the SQL port, the registry and the hosts of the SQL nodes', () => {
  const objects = synth({ imageRegistry: 'mirror.test', mysqlNode: { port: 3310, pod: { nodeSelector: { pool: 'db' } } }, metrics: {} });
  const { spec } = templateOf(objects);
  expect(envOf(spec).NDB_ADDRESS).toBe('db-mysqld:3310');
  expect(spec.containers[0].image).toMatch(/^mirror\.test\/burningalchemist\/sql_exporter:\d/);
  expect(spec.nodeSelector).toEqual(podOf(objects, 'db-mysqld').nodeSelector);
});

test('labels reach what Prometheus and Grafana select, and restart nothing', () => {
  const objects = synth({ metrics: { ...ALL, labels: { release: 'stack' } } });
  expect(objects.filter((it) => it.metadata.labels.release).map((it) => it.kind)).toEqual(['PodMonitor', 'PrometheusRule', 'ConfigMap']);
  expect(find(objects, 'ConfigMap', 'db-dashboard').metadata.labels.grafana_dashboard).toBe('1');
  expect(templateOf(objects)).toEqual(templateOf(synth({ metrics: ALL })));
});

test('a suspended cluster has no exporter and raises no alert', () => {
  const objects = synth({ suspended: true, metrics: ALL });
  expect(find(objects, 'Deployment', 'db-metrics').spec.replicas).toBe(0);
  expect(rulesOf(objects)).toEqual([]);
});

test('alerts that do not apply, or are disabled, are left out', () => {
  const present = alertsOf(synth({ redundancyLevel: 1, metrics: { alerts: true, disabledAlerts: ['NdbOverloaded'] } }));
  expect(ALERT_NAMES.filter((name) => !present.includes(name))).toEqual([
    'NdbNoArbitrator', 'NdbOverloaded', 'NdbCertificateExpiring', 'NdbBackupOverdue', 'NdbBackupUnwatched',
  ]);
});

test('the backup alerts watch the CronJob that there is', () => {
  const objects = synth((chart) => {
    const store = NdbBackupStore.s3({ bucket: 'backups', credentialsSecret: Secret.fromSecretName(chart, 's3', 's3') });
    return { namespace: 'shop', metrics: ALL, backup: { store } };
  });
  const selector = `{cronjob="${ofKind(objects, 'CronJob')[0].metadata.name}", namespace="shop"}`;
  const watching = rulesOf(objects).filter(({ expr }) => expr.includes(selector));
  expect(watching.map(({ alert }) => alert)).toEqual(['NdbBackupOverdue', 'NdbBackupUnwatched']);
});

test('alertLabels go on every alert, and can lower its severity', () => {
  const rules = rulesOf(synth({ metrics: { alerts: true, alertLabels: { team: 'shop', severity: 'info' } } }));
  expect(rules).not.toEqual([]);
  rules.forEach((rule) => expect(rule.labels).toEqual({ ndb_cluster: 'db', severity: 'info', team: 'shop' }));
});

test('the alerts and the dashboard use every exported metric, and no other', () => {
  const objects = synth({ metrics: ALL, ...TLS });
  const queries = [...rulesOf(objects).map((rule) => rule.expr), ...dashboardQueriesOf(objects, 'shop')];
  expect(new Set(queries.join().match(/ndb_\w+(?=\{)/g))).toEqual(new Set(exportedNamesOf(objects)));
});

test('no two panels overlap', () => {
  const cells = dashboardOf(synth({ metrics: ALL })).panels.flatMap(({ gridPos: { x, y, w, h } }: any) => (
    Array.from({ length: w * h }, (_, cell) => `${x + (cell % w)},${y + Math.floor(cell / w)}`)
  ));
  expect(new Set(cells).size).toBe(cells.length);
});

test('clusters of one name in two namespaces have dashboards of their own', () => {
  const [a, b] = ['a', 'b'].map((namespace) => dashboardOf(synth({ namespace, metrics: ALL })));
  expect([a.uid === b.uid, a.title === b.title]).toEqual([false, false]);
});

test('Helm finds no template in any of it', () => {
  expect(JSON.stringify(synth({ metrics: ALL }))).not.toContain('{{');
});

test('the manual names every metric and alert', () => {
  const names = exportedNamesOf(synth({ metrics: {}, ...TLS }));
  const manual = readFileSync(`${__dirname}/../../docs/metrics.md`, 'utf8');
  expect([...names, ...ALERT_NAMES].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
