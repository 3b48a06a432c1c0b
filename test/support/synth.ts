import { Chart, ChartProps, Testing } from 'cdk8s';
import { NdbCluster, NdbClusterProps } from '../../src';

/** Props, or a function of the chart for props that refer to other constructs. */
export type Props = NdbClusterProps | ((chart: Chart) => NdbClusterProps);

/** What an app does with its cluster. */
export type Compose = (db: NdbCluster, chart: Chart) => unknown;

/** The objects of a cluster named `db`. */
export function synth(props: Props = {}, chartProps: ChartProps = {}, compose?: Compose): any[] {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test', chartProps);
  const db = new NdbCluster(chart, 'db', { name: 'db', ...(typeof props === 'function' ? props(chart) : props) });
  compose?.(db, chart);
  return chart.toJson();
}

export function find(objects: any[], kind: string, name: string) {
  const found = objects.find((object) => object.kind === kind && object.metadata.name === name);
  if (!found) throw new Error(`no ${kind} ${name}`);
  return found;
}

export const configIniOf = (objects: any[]): string => find(objects, 'ConfigMap', 'db-config').data['config.ini'];
export const myCnfOf = (objects: any[]): string => find(objects, 'ConfigMap', 'db-config').data['my.cnf'];
export const podOf = (objects: any[], statefulSet: string) => find(objects, 'StatefulSet', statefulSet).spec.template.spec;
