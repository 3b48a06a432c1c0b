import { Duration, Size } from 'cdk8s';
import { ISecret } from 'cdk8s-plus-27';
import { NdbPodProps } from './pod';
import { NdbStorageProps } from './storage';

/** Settings for a single node group. */
export interface NdbNodeGroupProps {
  /**
   * The hosts that the group may run on, by their `kubernetes.io/hostname` label.
   * @default - `dataNode.pod.hosts`
   */
  readonly hosts?: string[];
}

/** Room for the columns of tables that are declared `TABLESPACE disk_data STORAGE DISK`. Both sizes can grow, and never shrink. */
export interface NdbDiskDataProps {
  /**
   * The tablespace on each data node, rounded up to whole GiB.
   * @default Size.gibibytes(1)
   */
  readonly size?: Size;
  /**
   * The undo log on each data node, rounded up to a multiple of 256 MiB. It holds the changes of about two checkpoints.
   * @default Size.mebibytes(256)
   */
  readonly undoLogSize?: Size;
}

/** The data nodes. */
export interface NdbDataNodeProps {
  /**
   * How many data nodes run: a multiple of `redundancyLevel`, at most 144. It can grow, and never shrink.
   * @default - redundancyLevel
   */
  readonly nodeCount?: number;
  /**
   * Parameters for `[ndbd default]`, such as `{ DataMemory: '4G' }`. Names, types and ranges are checked.
   * Write `+Name` for a parameter that is newer than this library.
   * @default - those of the profile
   */
  readonly config?: Record<string, any>;
  /**
   * The port for other nodes. The port above it is taken as well.
   * @default 11860
   */
  readonly port?: number;
  /**
   * Each node's volume.
   * @default - 20 GiB of the default storage class
   */
  readonly storage?: NdbStorageProps;
  /**
   * An undo log and the tablespace `disk_data`, for tables that are larger than memory.
   * @default - all tables are in memory
   */
  readonly diskData?: NdbDiskDataProps;
  /**
   * A Secret whose key `password` encrypts the data nodes' files.
   * @default - no encryption
   */
  readonly encryptionSecret?: ISecret;
  /**
   * How long a pod has to stop. The last replica of a node group serves until 30 s before the end of it.
   * @default Duration.minutes(10)
   */
  readonly gracePeriod?: Duration;
  /**
   * Settings for single node groups, starting with group 0.
   * @default - all groups are alike
   */
  readonly nodeGroups?: NdbNodeGroupProps[];
  /**
   * Placement, resources and additions for the pods.
   * @default - spread out, with the memory that the config needs
   */
  readonly pod?: NdbPodProps;
}
