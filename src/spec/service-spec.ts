import { ServiceType } from 'cdk8s-plus-27';
import { Checks, show } from './checks';
import { cidr } from './kubernetes-rules/network';
import { NdbServiceProps } from './props';

function defaultNodePort(port: number): string | false {
  const remedy = 'Use a port from 30000 to 32767. If your API server has another range, set the port with a JsonPatch.';
  return !(Number.isInteger(port) && port >= 30000 && port <= 32767) && remedy;
}

function checkRanges(check: Checks, path: string, given: string[] | undefined): string[] | undefined {
  const ranges = check.list(path, given);
  ranges.forEach((range, index) => check.rule(`${path}[${index}]`, range, (text) => cidr(typeof text === 'string' ? text : '')));
  return ranges.length > 0 ? ranges : undefined;
}

export function checkService(check: Checks, path: string, props: NdbServiceProps | undefined): NdbServiceProps {
  const given = check.struct(path, props, { type: 1, annotations: 1, nodePort: 1, loadBalancerSourceRanges: 1 });
  const { CLUSTER_IP, NODE_PORT, LOAD_BALANCER } = ServiceType;
  const type = check.oneOf(`${path}.type`, given.type, [CLUSTER_IP, NODE_PORT, LOAD_BALANCER]) ?? CLUSTER_IP;
  if (given.nodePort !== undefined && type === CLUSTER_IP) {
    check.problems.error(`${path}.nodePort`, `${show(given.nodePort)} has no effect on a ClusterIP Service. Set type to NodePort.`);
  }
  if (given.loadBalancerSourceRanges !== undefined && type !== LOAD_BALANCER) {
    check.problems.error(`${path}.loadBalancerSourceRanges`, `they have no effect on a ${type} Service. Set type to LoadBalancer.`);
  }
  return {
    type,
    annotations: check.annotations(`${path}.annotations`, given.annotations),
    nodePort: check.rule(`${path}.nodePort`, given.nodePort, defaultNodePort),
    loadBalancerSourceRanges: checkRanges(check, `${path}.loadBalancerSourceRanges`, given.loadBalancerSourceRanges),
  };
}
