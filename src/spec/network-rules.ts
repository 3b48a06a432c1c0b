import { Role } from '../labels';
import { Problems } from '../problems';
import { Checks } from './checks';
import type { CoreSpec } from './cluster-spec';
import { checkKubernetesValue } from './kubernetes-values';
import { NdbNetworkPolicyProps } from './props';

/** The port of each role's daemon, and the port where its pods tell each other their state. */
export function portsOf({ management, data, mysql }: CoreSpec): Record<Role, { readonly main: number; readonly beacon: number }> {
  return {
    mgmd: { main: management.port, beacon: management.port + 1 },
    ndbmtd: { main: data.port, beacon: data.port + 1 },
    // Not beside the SQL port, which can then change without the other roles having to hear of it.
    mysqld: { main: mysql.port, beacon: management.port + 2 },
  };
}

type NetworkPolicySpec = Pick<CoreSpec, 'allowFrom' | 'allowSqlFrom' | 'allowEgress'>;

export function checkNetworkPolicy(check: Checks, given: NdbNetworkPolicyProps | undefined): NetworkPolicySpec {
  const props = check.struct('networkPolicy', given, { enabled: 1, allowFrom: 1, closeSqlPort: 1, allowSqlFrom: 1, allowEgress: 1 });
  const allowEgress = check.flag('networkPolicy.allowEgress', props.allowEgress) ?? false;
  const [allowFrom, allowSqlFrom] = (['allowFrom', 'allowSqlFrom'] as const)
    .map((key) => checkKubernetesValue(check, `networkPolicy.${key}`, props[key], 'NetworkPolicyPeer[]'));
  const closesSql = check.flag('networkPolicy.closeSqlPort', props.closeSqlPort) ?? allowSqlFrom !== undefined;
  if (check.flag('networkPolicy.enabled', props.enabled) === false) {
    if (closesSql) check.problems.error('networkPolicy.enabled', 'false writes no policy, so the SQL port cannot be closed. Remove it.');
    if (allowEgress) check.problems.error('networkPolicy.enabled', 'false writes no policy, so allowEgress has no effect. Remove it.');
    return { allowEgress: false };
  }
  return { allowFrom: allowFrom ?? [], allowSqlFrom: closesSql ? allowSqlFrom ?? [] : undefined, allowEgress };
}

/** Rules about ports and reachability that span several roles. */
export function checkNetwork(spec: CoreSpec, problems: Problems): void {
  const ports = portsOf(spec);
  const owners = new Map<number, string>();
  const claims: [string, number[]][] = [
    ['managementNode.port', [ports.mgmd.main, ports.mgmd.beacon, ports.mysqld.beacon]],
    ['dataNode.port', [ports.ndbmtd.main, ports.ndbmtd.beacon]],
    ['mysqlNode.port', [ports.mysqld.main]],
  ];
  for (const [path, numbers] of claims) {
    const taken = numbers.find((port) => owners.has(port));
    if (taken) problems.error(path, `${numbers[0]} needs port ${taken}, which ${owners.get(taken)} takes. Keep the ports 3 apart.`);
    numbers.forEach((port) => owners.set(port, path));
  }

  const { nodePort } = spec.mysql.service;
  if (nodePort !== undefined && nodePort === spec.management.service.nodePort) {
    problems.error('mysqlNode.service.nodePort', `${nodePort} is managementNode.service.nodePort too. Use two ports.`);
  }

  // A policy cannot tell a pod on the host network from its host.
  const pods = { managementNode: spec.management.pod, dataNode: spec.data.pod, mysqlNode: spec.mysql.pod, agent: spec.agentPod };
  const guarded = [...spec.allowFrom ? [pods.managementNode, pods.dataNode] : [], ...spec.allowSqlFrom ? [pods.mysqlNode] : []];
  const guardsAPod = guarded.some((pod) => !pod.hostNetwork);
  if (guardsAPod && !spec.allowFrom?.some((peer) => peer.ipBlock)) {
    for (const [role] of Object.entries(pods).filter(([, pod]) => pod.hostNetwork)) {
      const remedy = "Add the hosts' addresses to networkPolicy.allowFrom as an ipBlock.";
      problems.error(`${role}.pod.hostNetwork`, `true puts these pods outside the network policy of the others. ${remedy}`);
    }
  }
}
