import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { Component, LABEL, selectorOf } from '../labels';
import { Blueprint } from './blueprint';
import { addObject, scalar } from './manifest';
import { metadataOf } from './objects';

/** The two ways into a cluster. Ports go by name, so that a policy holds for old and new pods while a port changes. */
const DOORS = {
  ndb: { roles: ['mgmd', 'ndbmtd'], port: 'tcp-ndb', strangers: ['metrics', 'secrets'] },
  sql: { roles: ['mysqld'], port: 'mysql', strangers: ['secrets'] },
} satisfies Record<string, { roles: Component[]; port: string; strangers: Component[] }>;

/** Policies see a Service's target port: OpenShift's DNS listens on 5353, and many API servers on 6443 or 8443. */
const DNS_PORTS = [53, 5353];
const API_SERVER_PORTS = [443, 6443, 8443];

export type Door = keyof typeof DOORS;

/** The pods and the port behind a door. */
export function behind(door: Door, cluster: string): { readonly podSelector: k8s.LabelSelector; readonly ports: k8s.NetworkPolicyPort[] } {
  return {
    podSelector: { matchLabels: selectorOf(cluster), matchExpressions: [{ key: LABEL.role, operator: 'In', values: DOORS[door].roles }] },
    ports: [{ port: scalar(DOORS[door].port) }],
  };
}

function close(scope: Construct, cluster: Blueprint, door: Door, peers: k8s.NetworkPolicyPeer[]): void {
  const { podSelector, ports } = behind(door, cluster.names.cluster);
  const own = { ...podSelector, matchExpressions: [{ key: LABEL.role, operator: 'NotIn', values: DOORS[door].strangers }] };
  // Address ranges may stand for the cluster's own pods on the host network, which need the beacons too.
  const hosts = cluster.allowFrom!.filter((peer) => peer.ipBlock);
  addObject(scope, `${door}-policy`, k8s.KubeNetworkPolicy, {
    metadata: metadataOf(cluster, `${cluster.names.cluster}-${door}`),
    spec: {
      podSelector,
      policyTypes: ['Ingress'],
      ingress: [
        { from: [{ podSelector: own }] },
        ...hosts.map((peer) => ({ from: [peer] })),
        ...peers.filter((peer) => !hosts.includes(peer)).map((peer) => ({ from: [peer], ports })),
      ],
    },
  });
}

function addEgressPolicies(scope: Construct, cluster: Blueprint): void {
  const matchLabels = selectorOf(cluster.names.cluster);
  const addPolicy = (id: string, roles: Component[] | undefined, egress: k8s.NetworkPolicyEgressRule[]): unknown => (
    addObject(scope, `${id}-policy`, k8s.KubeNetworkPolicy, {
      metadata: metadataOf(cluster, `${cluster.names.cluster}-${id}`),
      spec: {
        podSelector: { matchLabels, matchExpressions: roles && [{ key: LABEL.role, operator: 'In', values: roles }] },
        policyTypes: ['Egress'],
        egress,
      },
    })
  );
  // The addresses of DNS, the API server and the store are not known at synthesis.
  addPolicy('egress', undefined, [
    { to: [{ podSelector: { matchLabels } }, ...cluster.allowFrom!.filter((peer) => peer.ipBlock)] },
    { ports: DNS_PORTS.flatMap((port) => ['UDP', 'TCP'].map((protocol) => ({ port: scalar(port), protocol }))) },
  ]);
  addPolicy('egress-api', ['secrets'], [{ ports: API_SERVER_PORTS.map((port) => ({ port: scalar(port) })) }]);
  if (cluster.backup || cluster.restore) addPolicy('egress-store', ['backup', 'restore'], [{}]);
}

/** Closes the management and data nodes, which ask for no password, and the SQL nodes on request. */
export function addNetworkPolicies(scope: Construct, cluster: Blueprint): void {
  if (cluster.allowFrom) close(scope, cluster, 'ndb', cluster.allowFrom);
  if (cluster.allowSqlFrom) close(scope, cluster, 'sql', cluster.allowSqlFrom);
  if (cluster.allowEgress) addEgressPolicies(scope, cluster);
}
