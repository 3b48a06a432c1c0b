import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { LABEL, Role, selectorOf } from '../labels';
import { range } from '../ndb/topology';
import { portsOf } from '../spec/network-rules';
import { NdbServiceProps } from '../spec/props';
import { Blueprint } from './blueprint';
import { addObject, scalar } from './manifest';
import { metadataOf } from './objects';

const HEADLESS = { clusterIP: 'None' };

/** A role's ports, its daemon's first. Meshes go by these names to learn that the server speaks first. */
export function namedPortsOf(cluster: Blueprint, role: Role): { name: string; port: number }[] {
  const { main, beacon } = portsOf(cluster)[role];
  return [{ name: role === 'mysqld' ? 'mysql' : 'tcp-ndb', port: main }, { name: 'tcp-beacon', port: beacon }];
}

/** Targets are names, so that a Service reaches both old and new pods while a port changes. */
function servicePortsOf(cluster: Blueprint, role: Role): k8s.ServicePort[] {
  return namedPortsOf(cluster, role).map(({ name, port }) => ({ name, port, targetPort: scalar(name) }));
}

export function addGoverningService(scope: Construct, cluster: Blueprint, role: Role): ApiObject {
  const selector = selectorOf(cluster.names.cluster, role);
  return addObject(scope, 'headless', k8s.KubeService, {
    metadata: metadataOf(cluster, cluster.names.governingService(role), { component: role }),
    spec: { ...HEADLESS, publishNotReadyAddresses: true, selector, ports: servicePortsOf(cluster, role) },
  });
}

export function addClientService(scope: Construct, cluster: Blueprint, role: Role, props: NdbServiceProps): ApiObject {
  return addObject(scope, 'service', k8s.KubeService, {
    metadata: metadataOf(cluster, cluster.names.workload(role), { component: role, annotations: props.annotations }),
    spec: {
      type: props.type,
      selector: selectorOf(cluster.names.cluster, role),
      ports: [{ ...servicePortsOf(cluster, role)[0], nodePort: props.nodePort }],
      loadBalancerSourceRanges: props.loadBalancerSourceRanges,
    },
  });
}

/** Gives each pod an address that outlives it. The Service has the pod's name, which the pod itself resolves to its own address. */
export function addPodServices(scope: Construct, cluster: Blueprint, role: Role, count: number, group?: number): void {
  if (cluster.podDns) return;
  for (const name of range(count).map((ordinal) => cluster.names.pod(role, ordinal, group))) {
    addObject(scope, `address${name.slice(cluster.names.workload(role).length)}`, k8s.KubeService, {
      metadata: metadataOf(cluster, name, { component: role, group }),
      spec: { publishNotReadyAddresses: true, selector: { [LABEL.podName]: name }, ports: servicePortsOf(cluster, role) },
    });
  }
}
