import { ALERT_NAMES } from '../metrics/alerts';
import { CLUSTER_LABEL } from '../metrics/series';
import { MIB } from '../ndb/settings';
import { Checks, show } from './checks';
import type { CoreSpec } from './cluster-spec';
import { checkImageReference, imageIn } from './image';
import { PodSpec, checkPod, checkUserLabels, placedLike } from './pod-spec';
import { NdbMetricsProps } from './props';
import { withRequests } from './resources';

const DEFAULT_IMAGE = 'docker.io/burningalchemist/sql_exporter:0.25.1';
const ALERT_LABEL = /^(?!__)[A-Za-z_]\w*$/;

export interface MetricsSpec {
  readonly image: string;
  readonly pod: PodSpec;
  /** Absent when the cluster makes its own. */
  readonly passwordSecret?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly podMonitor?: { readonly intervalSeconds?: number };
  readonly alerts?: { readonly labels: Readonly<Record<string, string>>; readonly disabled: readonly string[] };
  readonly dashboard: boolean;
}

/** Reads a switch, and reports the props that are given in vain while it is off. */
function checkSwitch(check: Checks, props: NdbMetricsProps, key: 'podMonitor' | 'alerts', details: (keyof NdbMetricsProps)[]): boolean {
  const isOn = check.flag(`metrics.${key}`, props[key]);
  for (const detail of details.filter((it) => props[key] === undefined && props[it] !== undefined)) {
    check.problems.error(`metrics.${detail}`, `${show(props[detail])} has no effect. Set metrics.${key} to true, or leave it out.`);
  }
  return isOn ?? false;
}

function checkAlerts(check: Checks, props: NdbMetricsProps): MetricsSpec['alerts'] {
  const labels = check.entries('metrics.alertLabels', props.alertLabels);
  for (const [key, value] of labels) {
    check.text('metrics.alertLabels', key, ALERT_LABEL, 'Use letters, digits and underscores for a key, starting with a letter.');
    check.text(`metrics.alertLabels.${key}`, value, /^(?![^]*\{\{)/, 'Use a string without "{{", which Helm would take for a template.');
    if (key === CLUSTER_LABEL) check.problems.error(`metrics.alertLabels.${key}`, 'this label names the cluster. Use another key.');
  }
  const disabled = check.list('metrics.disabledAlerts', props.disabledAlerts);
  disabled.forEach((name, index) => check.oneOf(`metrics.disabledAlerts[${index}]`, name, ALERT_NAMES));
  const isOn = checkSwitch(check, props, 'alerts', ['alertLabels', 'disabledAlerts']);
  return isOn ? { labels: Object.fromEntries(labels), disabled } : undefined;
}

function checkExporterPod(check: Checks, props: NdbMetricsProps, { agentPod }: CoreSpec): PodSpec {
  const placed = placedLike(agentPod, checkPod(check, 'metrics.pod', props.pod));
  return withRequests(placed, 'metrics.pod', { memory: 48 * MIB, cpu: '10m' }, check.problems);
}

export function checkMetrics(check: Checks, given: NdbMetricsProps | undefined, cluster: CoreSpec): MetricsSpec | undefined {
  if (given === undefined || given === null) return undefined;
  const props = check.struct('metrics', given, {
    ...{ podMonitor: 1, scrapeInterval: 1, alerts: 1, alertLabels: 1, disabledAlerts: 1, dashboard: 1, labels: 1 },
    ...{ passwordSecret: 1, image: 1, pod: 1 },
  });
  const intervalSeconds = check.seconds('metrics.scrapeInterval', props.scrapeInterval, 1);
  return {
    image: imageIn(cluster, checkImageReference(check, 'metrics.image', props.image) ?? DEFAULT_IMAGE),
    pod: checkExporterPod(check, props, cluster),
    passwordSecret: check.reference('metrics.passwordSecret', props.passwordSecret, 'Secret.fromSecretName'),
    labels: checkUserLabels(check, 'metrics.labels', props.labels),
    podMonitor: checkSwitch(check, props, 'podMonitor', ['scrapeInterval']) ? { intervalSeconds } : undefined,
    alerts: checkAlerts(check, props),
    dashboard: check.flag('metrics.dashboard', props.dashboard) ?? false,
  };
}
