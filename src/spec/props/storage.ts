import { Size } from 'cdk8s';
import { PersistentVolumeAccessMode, k8s } from 'cdk8s-plus-27';

/** The volume of each pod of a role. Kubernetes does not let a running StatefulSet change it. */
export interface NdbStorageProps {
  /**
   * The size to claim.
   * @default - 20 GiB for a data node, 5 GiB for a SQL node, 1 GiB for a management node
   */
  readonly size?: Size;
  /**
   * The storage class. An empty string asks for a volume without one.
   * @default - the default storage class
   */
  readonly storageClassName?: string;
  /**
   * The claim's access modes.
   * @default [PersistentVolumeAccessMode.READ_WRITE_ONCE]
   */
  readonly accessModes?: PersistentVolumeAccessMode[];
  /**
   * Selects among existing volumes.
   * @default - any volume
   */
  readonly selector?: k8s.LabelSelector;
  /**
   * Claims no volume: what a pod has stored goes with the pod.
   * @default false
   */
  readonly ephemeral?: boolean;
}
