import { IServiceAccount, k8s } from 'cdk8s-plus-27';

/** Compute resources by name. A value is a quantity such as `'2Gi'` or `'500m'`, a number, a `Size` or a `k8s.Quantity`. */
export interface NdbResources {
  /**
   * Each request replaces the computed one of the same name.
   * @default - memory as the config needs it, and a little CPU
   */
  readonly requests?: Record<string, any>;
  /**
   * A memory limit below what the config needs is an error.
   * @default - none
   */
  readonly limits?: Record<string, any>;
}

/** What can be set on the pods of a role. */
export interface NdbPodProps {
  /**
   * Resources of the main and init containers. A data node's threads follow its CPU limit, or else its request.
   * @default - computed from the config
   */
  readonly resources?: NdbResources;
  /**
   * Labels that a host must have.
   * @default - none
   */
  readonly nodeSelector?: Record<string, string>;
  /**
   * The hosts that the pods may run on, by their `kubernetes.io/hostname` label.
   * @default - any
   */
  readonly hosts?: string[];
  /**
   * Each of the three kinds of affinity replaces the default of that kind, and leaves the others.
   * @default - weighted rules that keep replicas, the arbitrator and the roles apart
   */
  readonly affinity?: k8s.Affinity;
  /**
   * Each replaces the default for its topology key. One without a label selector counts the pods of its own StatefulSet.
   * @default - the pods of a node group are spread evenly over hosts
   */
  readonly topologySpreadConstraints?: k8s.TopologySpreadConstraint[];
  /**
   * Taints that the pods accept.
   * @default - none
   */
  readonly tolerations?: k8s.Toleration[];
  /**
   * The scheduler that places the pods.
   * @default - the default scheduler
   */
  readonly schedulerName?: string;
  /**
   * The pods' priority class.
   * @default - none
   */
  readonly priorityClassName?: string;
  /**
   * The pods' service account. Its API token is not mounted.
   * @default - the namespace's default
   */
  readonly serviceAccount?: IServiceAccount;
  /**
   * Labels for the pods and their workload.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * Annotations for the pods and their workload.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * More environment for the main container.
   * @default - none
   */
  readonly env?: k8s.EnvVar[];
  /**
   * More volumes.
   * @default - none
   */
  readonly volumes?: k8s.Volume[];
  /**
   * More mounts in the main container.
   * @default - none
   */
  readonly volumeMounts?: k8s.VolumeMount[];
  /**
   * More containers. One without a security context gets that of the main container.
   * @default - none
   */
  readonly sidecars?: k8s.Container[];
  /**
   * Whether the pods use their host's network. A host then takes one pod of the role, and no NetworkPolicy protects it.
   * @default false
   */
  readonly hostNetwork?: boolean;
  /**
   * Whether the containers run privileged and as root, which volumes on host paths may need.
   * @default false
   */
  readonly privileged?: boolean;
}
