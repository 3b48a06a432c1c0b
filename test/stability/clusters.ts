import { join } from 'path';
import { Chart, Testing } from 'cdk8s';
import { NdbAddressing, NdbCluster } from '../../src';
import { addClusterWithAllFeatures } from '../support/all-features';

export const RECORD = join(__dirname, 'record');

export const CLUSTERS: Record<string, (chart: Chart) => unknown> = {
  'defaults': (chart) => new NdbCluster(chart, 'db'),
  'all-features': (chart) => addClusterWithAllFeatures(chart, 'orders', 4),
  'three-replicas': (chart) => new NdbCluster(chart, 'db', {
    name: 'orders',
    redundancyLevel: 3,
    addressing: NdbAddressing.POD_DNS,
    freeApiSlots: 5,
    mysqlNode: { nodeCount: 3, connectionPoolSize: 2 },
  }),
};

/** The cluster's own objects, less the ConfigMaps that are named after their content, and the bodies of the dashboard and alerts. */
export function manifestsOf(name: string): any[] {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'shop', { namespace: 'shop' });
  CLUSTERS[name](chart);
  return chart.toJson().filter(({ kind, metadata }) => (
    metadata.labels?.['cdk8s-ndb/cluster'] && !(kind === 'ConfigMap' && /-[0-9a-f]{10}$/.test(metadata.name))
  )).map((object) => {
    const { apiVersion, kind, metadata } = object;
    return kind === 'PrometheusRule' || metadata.name.endsWith('-dashboard') ? { apiVersion, kind, metadata } : object;
  });
}
