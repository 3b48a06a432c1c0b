import { ServiceType } from 'cdk8s-plus-27';

/** A Service for clients. It reaches ready pods only. */
export interface NdbServiceProps {
  /**
   * ClusterIP, NodePort or LoadBalancer.
   * @default ServiceType.CLUSTER_IP
   */
  readonly type?: ServiceType;
  /**
   * Annotations, such as those that configure a load balancer.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * The port on each host.
   * @default - chosen by Kubernetes
   */
  readonly nodePort?: number;
  /**
   * The address ranges that a load balancer admits.
   * @default - all
   */
  readonly loadBalancerSourceRanges?: string[];
}
