import { ISecret, ImagePullPolicy, k8s } from 'cdk8s-plus-27';
import { NdbAgentProps } from './agent';
import { NdbBackupProps, NdbRestoreProps } from './backup';
import { NdbDataNodeProps } from './data-node';
import { NdbManagementNodeProps } from './management-node';
import { NdbMetricsProps } from './metrics';
import { NdbMysqlNodeProps } from './mysql-node';
import { NdbTlsProps } from './tls';

/** What the defaults are sized for. */
export enum NdbProfile {
  /** NDB's and MySQL's own buffer sizes. */
  STANDARD = 'STANDARD',
  /** Small buffers, so that the whole cluster runs in under 2 GiB. It is just as redundant. */
  DEVELOPMENT = 'DEVELOPMENT',
}

/** How the nodes find each other. */
export enum NdbAddressing {
  /** A ClusterIP Service for each pod. Its address never changes, so no restart waits for a DNS cache. */
  SERVICE = 'SERVICE',
  /** The pods' own DNS records, for networks where Services get in the way. A restart can take 30 s longer. */
  POD_DNS = 'POD_DNS',
}

/** Who may reach the cluster. The management and data ports have no password, and are closed by default. */
export interface NdbNetworkPolicyProps {
  /**
   * Whether to write the NetworkPolicy.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * Who may reach the management and data ports, besides the cluster's own pods and those given to `connectNdbApi`.
   * @default - nobody
   */
  readonly allowFrom?: k8s.NetworkPolicyPeer[];
  /**
   * Whether the SQL port admits only the cluster's own pods, those given to a user's `connect`, and `allowSqlFrom`.
   * @default - only if `allowSqlFrom` is given
   */
  readonly closeSqlPort?: boolean;
  /**
   * Who else may reach the closed SQL port.
   * @default - nobody
   */
  readonly allowSqlFrom?: k8s.NetworkPolicyPeer[];
  /**
   * Whether to write the egress policies that the cluster's pods need in a namespace that denies egress. They deny all other egress.
   * @default false
   */
  readonly allowEgress?: boolean;
}

/** Describes a MySQL NDB Cluster. */
export interface NdbClusterProps {
  /**
   * The start of every object's name: a DNS label of at most 40 characters. Volumes are found by it, so it is permanent.
   * @default - derived from the construct's path
   */
  readonly name?: string;
  /**
   * The namespace of every object.
   * @default - the chart's, or else the one that the manifests are applied to
   */
  readonly namespace?: string;
  /**
   * How many copies of each row are kept, from 1 to 4. It is permanent.
   * @default 2
   */
  readonly redundancyLevel?: number;
  /**
   * What the defaults are sized for.
   * @default NdbProfile.STANDARD
   */
  readonly profile?: NdbProfile;
  /**
   * The image of the database's containers: Oracle's, or one with the same programs.
   * @default 'container-registry.oracle.com/mysql/community-cluster:9.7.4'
   */
  readonly image?: string;
  /**
   * The NDB version in the image, such as `8.4.3`.
   * @default - the image's tag if that is a version, otherwise the newest that this library knows
   */
  readonly version?: string;
  /**
   * A registry, with or without a path, that takes the place of every image's own, such as `mirror.example.com/ndb`.
   * @default - each image comes from its own registry
   */
  readonly imageRegistry?: string;
  /**
   * When the image is pulled.
   * @default ImagePullPolicy.IF_NOT_PRESENT
   */
  readonly imagePullPolicy?: ImagePullPolicy;
  /**
   * Credentials for the image's registry.
   * @default - none
   */
  readonly imagePullSecrets?: ISecret[];
  /**
   * How many NDB API programs, such as ClusterJ apps and the ndb tools, can connect at once.
   * @default 2
   */
  readonly freeApiSlots?: number;
  /**
   * The management nodes.
   * @default - two, or one at redundancy level 1
   */
  readonly managementNode?: NdbManagementNodeProps;
  /**
   * The data nodes.
   * @default - one node group
   */
  readonly dataNode?: NdbDataNodeProps;
  /**
   * The SQL nodes.
   * @default - one
   */
  readonly mysqlNode?: NdbMysqlNodeProps;
  /**
   * The pods that make Secrets and finish each change.
   * @default - placed like the SQL nodes
   */
  readonly agent?: NdbAgentProps;
  /**
   * Parameters for `[mysqld default]`, which covers SQL nodes and free API slots.
   * @default - NDB's defaults, but for a ConnectBackoffMaxTime of 200
   */
  readonly apiConfig?: Record<string, any>;
  /**
   * Parameters for `[tcp default]`.
   * @default - NDB's defaults
   */
  readonly tcpConfig?: Record<string, any>;
  /**
   * Whether a pod stays Pending rather than share a zone with its partner. At redundancy level 2 this takes three zones.
   * @default false
   */
  readonly strictZoneSpread?: boolean;
  /**
   * Whether the platform picks user and group ids, as OpenShift does.
   * @default false
   */
  readonly platformAssignsUserIds?: boolean;
  /**
   * How the nodes find each other. A running cluster cannot change it: suspend it first.
   * @default NdbAddressing.SERVICE
   */
  readonly addressing?: NdbAddressing;
  /**
   * Who may reach the cluster.
   * @default - anybody on the SQL port, and the cluster's own pods on the others
   */
  readonly networkPolicy?: NdbNetworkPolicyProps;
  /**
   * TLS between all nodes and for SQL clients.
   * @default - none between nodes, and a self-signed certificate that SQL clients may use
   */
  readonly tls?: NdbTlsProps;
  /**
   * Scheduled backups to a store outside the cluster.
   * @default - none
   */
  readonly backup?: NdbBackupProps;
  /**
   * The backup that a new cluster starts from.
   * @default - a new cluster starts empty
   */
  readonly restore?: NdbRestoreProps;
  /**
   * An exporter for Prometheus, and what goes with it.
   * @default - none
   */
  readonly metrics?: NdbMetricsProps;
  /**
   * Stops every pod cleanly, and keeps the volumes.
   * @default false
   */
  readonly suspended?: boolean;
  /**
   * Labels for every object. They are not put on pods, so changing them restarts nothing.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * Annotations for every object. They are not put on pods, so changing them restarts nothing.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * Owners of every object. Volumes and generated Secrets have none.
   * @default - none
   */
  readonly ownerReferences?: k8s.OwnerReference[];
  /**
   * The path of a file or folder with the manifests that were applied last. A change that the cluster cannot take then
   * fails at synthesis. It must be outside the output folder, which `cdk8s synth` empties first.
   * @default - changes are not checked at synthesis
   */
  readonly previousManifests?: string;
}
