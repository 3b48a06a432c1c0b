import { ISecret, k8s } from 'cdk8s-plus-27';
import { IConstruct } from 'constructs';
import { NdbAddressing } from '../spec/props';

/** Where SQL clients connect. */
export interface NdbEndpoint {
  /** The name of the Service, with its namespace if that is known at synthesis. */
  readonly host: string;
  /** The SQL port. */
  readonly port: number;
}

/** Whole names for single variables. Each takes the place of the prefixed one. */
export interface NdbVariableNames {
  /** @default - the prefix and `HOST` */
  readonly host?: string;
  /** @default - the prefix and `PORT` */
  readonly port?: string;
  /** @default - the prefix and `USER` */
  readonly user?: string;
  /** @default - the prefix and `PASSWORD` */
  readonly password?: string;
  /** @default - the prefix and `NAME` */
  readonly database?: string;
}

/** The variables that tell an app how to log in. */
export interface NdbEnvironmentOptions {
  /**
   * The start of each variable's name.
   * @default 'DB_'
   */
  readonly prefix?: string;
  /**
   * Whole names, for an app that has its own.
   * @default - all have the prefix
   */
  readonly names?: NdbVariableNames;
  /**
   * The database to name.
   * @default - the one that the user has grants on, and no variable if there are none or several
   */
  readonly database?: string;
  /**
   * Whether to name the admin endpoint, as a migration tool needs.
   * @default false
   */
  readonly admin?: boolean;
  /**
   * A Secret in the app's namespace with the same password under the same key. An app in another namespace needs one.
   * @default - the user's Secret
   */
  readonly passwordSecret?: ISecret;
}

/** Where in a workload a connection goes. */
export interface NdbWorkloadOptions {
  /**
   * The names of the containers that get the variables.
   * @default - all, init containers too
   */
  readonly containers?: string[];
  /**
   * Whether to write an egress policy too. Use it only where egress is denied already, since such a policy denies all else.
   * @default false
   */
  readonly allowEgress?: boolean;
}

/** How a workload is connected to the SQL nodes. */
export interface NdbConnectOptions extends NdbEnvironmentOptions, NdbWorkloadOptions {}

/** How a workload is connected to the management and data nodes. */
export interface NdbApiConnectOptions extends NdbWorkloadOptions {
  /**
   * The variable for the connect string. NDB's own programs read the default.
   * @default 'NDB_CONNECTSTRING'
   */
  readonly variable?: string;
  /**
   * The DNS domain of the Kubernetes cluster. A workload in another namespace needs it to find the nodes.
   * @default 'cluster.local'
   */
  readonly clusterDomain?: string;
}

/** Where a password is. */
export interface NdbPasswordOptions {
  /**
   * The key of the password in its Secret.
   * @default 'password'
   */
  readonly passwordKey?: string;
}

/** An account that apps log in with. */
export interface INdbUser {
  /** The user name. */
  readonly name: string;
  /** The Secret with the password, in the cluster's namespace. */
  readonly passwordSecret: ISecret;
  /**
   * Gives a workload its host, port, user, password and database as variables, and lets it through the cluster's NetworkPolicy.
   * @param workload A workload or pod of any version of cdk8s-plus, or an `ApiObject` with a pod template.
   */
  connect(workload: IConstruct, options?: NdbConnectOptions): void;
  /** The variables that `connect` gives, for pods that are described elsewhere, such as in a Helm chart's values. */
  environment(options?: NdbEnvironmentOptions): k8s.EnvVar[];
}

/** A cluster that apps can connect to, whether it is made in this app or elsewhere. */
export interface INdbCluster extends IConstruct {
  /** The start of every object's name. */
  readonly name: string;
  /** The namespace, if it is known at synthesis. */
  readonly namespace?: string;
  /** Where SQL clients connect. It reaches any SQL node. */
  readonly endpoint: NdbEndpoint;
  /** Where migration tools and dumps connect. It always reaches the first SQL node. */
  readonly adminEndpoint: NdbEndpoint;
  /** What NDB API programs in the cluster's namespace connect to. */
  readonly connectString: string;
  /** An account that is made elsewhere, with the Secret that holds its password. */
  existingUser(name: string, passwordSecret: ISecret, options?: NdbPasswordOptions): INdbUser;
  /**
   * Gives an NDB API program, such as a ClusterJ app, the connect string and the network path. It can then read and write every table.
   * @param workload A workload or pod of any version of cdk8s-plus, or an `ApiObject` with a pod template.
   */
  connectNdbApi(workload: IConstruct, options?: NdbApiConnectOptions): void;
}

/** Describes a cluster that is made elsewhere. Each value must be what that cluster has. */
export interface NdbClusterAttributes {
  /** Its `name`. */
  readonly name: string;
  /**
   * Its namespace.
   * @default - the chart's
   */
  readonly namespace?: string;
  /**
   * Its `redundancyLevel`.
   * @default 2
   */
  readonly redundancyLevel?: number;
  /**
   * Its `addressing`.
   * @default NdbAddressing.SERVICE
   */
  readonly addressing?: NdbAddressing;
  /**
   * Its `mysqlNode.port`.
   * @default 3306
   */
  readonly sqlPort?: number;
  /**
   * Its `managementNode.port`.
   * @default 1186
   */
  readonly managementPort?: number;
  /**
   * Its `networkPolicy.enabled`.
   * @default true
   */
  readonly networkPolicyEnabled?: boolean;
  /**
   * Its `networkPolicy.closeSqlPort`.
   * @default false
   */
  readonly closeSqlPort?: boolean;
}
