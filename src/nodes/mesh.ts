import { Component } from '../labels';
import { portsOf } from '../spec/network-rules';
import { Blueprint } from './blueprint';

export interface MeshMetadata {
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
}

const NO_PROXY: MeshMetadata = { labels: { 'sidecar.istio.io/inject': 'false' }, annotations: { 'linkerd.io/inject': 'disabled' } };

/**
 * What a service mesh needs to know of a pod. Only the SQL port is in the mesh, so a pod has a proxy only if it serves or calls that
 * port: under strict mutual TLS, a caller with no proxy is rejected. All other traffic of the cluster bypasses the proxy.
 */
export function getMeshMetadata(cluster: Blueprint, component: Component): MeshMetadata {
  if (component === 'mgmd' || component === 'ndbmtd' || component === 'secrets') return NO_PROXY;
  const { mgmd, ndbmtd, mysqld } = portsOf(cluster);
  const sharePorts = component === 'backup' ? [cluster.backup!.sharePort] : [];
  const outbound = [mgmd.main, mgmd.beacon, mysqld.beacon, ndbmtd.main, ndbmtd.beacon, ...sharePorts].join(',');
  const inbound = String(mysqld.beacon);
  return {
    annotations: {
      // A native sidecar outlives the other containers, and does not keep a Job from completing.
      'sidecar.istio.io/nativeSidecar': 'true',
      'traffic.sidecar.istio.io/excludeOutboundPorts': outbound,
      'config.linkerd.io/skip-outbound-ports': outbound,
      ...(component === 'mysqld' && {
        'traffic.sidecar.istio.io/excludeInboundPorts': inbound,
        'config.linkerd.io/skip-inbound-ports': inbound,
      }),
    },
  };
}
