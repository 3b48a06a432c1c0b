import { Duration } from 'cdk8s';
import { ISecret } from 'cdk8s-plus-27';
import { NdbPodProps } from './pod';

/** An exporter for Prometheus, and what goes with it. */
export interface NdbMetricsProps {
  /**
   * Adds a PodMonitor, which needs the Prometheus operator.
   * @default - false: the exporter's pod has `prometheus.io` annotations instead
   */
  readonly podMonitor?: boolean;
  /**
   * How often the PodMonitor has the exporter scraped.
   * @default - Prometheus's own interval
   */
  readonly scrapeInterval?: Duration;
  /**
   * Adds a PrometheusRule with alerts, which needs the Prometheus operator.
   * @default false
   */
  readonly alerts?: boolean;
  /**
   * Labels for every alert, to route them by.
   * @default - only `severity` and `ndb_cluster`
   */
  readonly alertLabels?: Record<string, string>;
  /**
   * The names of alerts to leave out.
   * @default - none
   */
  readonly disabledAlerts?: string[];
  /**
   * Adds a ConfigMap with a dashboard, labelled for Grafana's sidecar.
   * @default false
   */
  readonly dashboard?: boolean;
  /**
   * Labels for the PodMonitor, the PrometheusRule and the dashboard, such as the `release` that kube-prometheus-stack selects by.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * A Secret whose key `password` is the password of the exporter's account.
   * @default - `NAME-user-ndb-metrics`, made once inside the cluster
   */
  readonly passwordSecret?: ISecret;
  /**
   * An image with `/bin/sql_exporter` and BusyBox.
   * @default - a fixed release of docker.io/burningalchemist/sql_exporter
   */
  readonly image?: string;
  /**
   * Placement, resources and additions for the exporter's pod.
   * @default - the node selector and tolerations of the agent
   */
  readonly pod?: NdbPodProps;
}
