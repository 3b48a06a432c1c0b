import { Duration } from 'cdk8s';
import { IConfigMap, ISecret } from 'cdk8s-plus-27';
import { NdbPodProps } from './pod';
import { NdbServiceProps } from './service';
import { NdbStorageProps } from './storage';

/** SQL scripts in a ConfigMap of the cluster's namespace. */
export interface NdbInitScriptSource {
  /** The ConfigMap. */
  readonly configMap: IConfigMap;
  /**
   * The keys to run.
   * @default - all keys
   */
  readonly keys?: string[];
}

/** When SQL nodes are added and taken away. */
export interface NdbAutoscalingProps {
  /**
   * The average use of CPU to aim for, as a percentage of what a SQL node requests.
   * @default 80
   */
  readonly targetCpuPercent?: number;
}

/** The SQL nodes. */
export interface NdbMysqlNodeProps {
  /**
   * How many SQL nodes run. 0 counts as 1.
   * @default 1
   */
  readonly nodeCount?: number;
  /**
   * How many SQL nodes the cluster can grow to without restarting its data nodes. Slots come in blocks of 8.
   * @default - nodeCount + 2, or 1 if nodeCount is 0 or not set
   */
  readonly maxNodeCount?: number;
  /**
   * Lets a HorizontalPodAutoscaler choose the count, from `nodeCount` to `maxNodeCount`.
   * @default - the count is `nodeCount`
   */
  readonly autoscaling?: NdbAutoscalingProps;
  /**
   * How many connections each SQL node opens to NDB, from 1 to 63. Each takes a node id.
   * @default 1
   */
  readonly connectionPoolSize?: number;
  /**
   * The text of a my.cnf, with or without its `[mysqld]` header.
   * @default - none
   */
  readonly myCnf?: string;
  /**
   * Options for mysqld, such as `{ max_connections: 500 }`. They go on top of `myCnf`.
   * @default - NDB as the default engine, and no binary log
   */
  readonly config?: Record<string, any>;
  /**
   * A Secret whose key `password` is root's password.
   * @default - `NAME-mysqld-root-password`, made once inside the cluster
   */
  readonly rootPasswordSecret?: ISecret;
  /**
   * Where root may connect from besides the pod itself, as a MySQL host pattern.
   * @default '%'
   */
  readonly rootHost?: string;
  /**
   * SQL scripts by name. Each runs once in the life of the cluster, in alphabetical order, before those in ConfigMaps.
   * The databases of `addDatabase` exist by then, and none is the default.
   * @default - none
   */
  readonly initScripts?: Record<string, string>;
  /**
   * ConfigMaps of further init scripts, run in alphabetical order of map and key.
   * @default - none
   */
  readonly initScriptConfigMaps?: NdbInitScriptSource[];
  /**
   * SQL scripts by name, for what NDB does not share: views, routines and triggers. Every SQL node runs them in alphabetical
   * order whenever it starts, and each again when it changes, so they must bear repeating. A change restarts no node.
   * @default - none
   */
  readonly nodeScripts?: Record<string, string>;
  /**
   * Whether InnoDB and MyISAM tables can be made. Such a table exists on one SQL node only, and is in no backup.
   * @default - only if `default_storage_engine` is set to another engine than NDB
   */
  readonly allowLocalTables?: boolean;
  /**
   * Whether a new SQL node loads the named time zones.
   * @default true
   */
  readonly timeZoneTables?: boolean;
  /**
   * Whether mysqld logs all that it can about NDB.
   * @default false
   */
  readonly debugLogging?: boolean;
  /**
   * How long a stopping SQL node waits for its clients to disconnect.
   * @default Duration.seconds(15)
   */
  readonly drainTimeout?: Duration;
  /**
   * The port for SQL clients.
   * @default 3306
   */
  readonly port?: number;
  /**
   * The Service `NAME-mysqld`.
   * @default - a ClusterIP Service
   */
  readonly service?: NdbServiceProps;
  /**
   * Each node's volume, for what NDB does not share: views, routines, triggers and local accounts.
   * @default - 5 GiB of the default storage class
   */
  readonly storage?: NdbStorageProps;
  /**
   * Placement, resources and additions for the pods.
   * @default - spread out, with the memory that the config needs
   */
  readonly pod?: NdbPodProps;
}
