import { NdbPodProps } from './pod';
import { NdbServiceProps } from './service';
import { NdbStorageProps } from './storage';

/** The management nodes: one at redundancy level 1, otherwise two. */
export interface NdbManagementNodeProps {
  /**
   * Parameters for `[ndb_mgmd default]`, checked like those of `dataNode.config`.
   * @default - NDB's defaults
   */
  readonly config?: Record<string, any>;
  /**
   * The port for NDB clients. The two ports above it are taken as well, for the pods to tell each other their state.
   * @default 1186
   */
  readonly port?: number;
  /**
   * The Service `NAME-mgmd`. The port has no password, so the network policy still applies to it.
   * @default - a ClusterIP Service
   */
  readonly service?: NdbServiceProps;
  /**
   * The volume that remembers the last good config, and ties the arbitrator to its zone.
   * @default - 1 GiB of the data nodes' storage class, or none if they have none
   */
  readonly storage?: NdbStorageProps;
  /**
   * Placement, resources and additions for the pods.
   * @default - spread out, with a memory request
   */
  readonly pod?: NdbPodProps;
}
