import { ISecret } from 'cdk8s-plus-27';
import { NdbPodProps } from './pod';

/** The small pods that make Secrets and finish each change. */
export interface NdbAgentProps {
  /**
   * A Secret whose key `password` is the password of the account `ndb_agent`.
   * @default - root's while `mysqlNode.rootHost` is `%`, otherwise `NAME-agent-password`, made inside the cluster
   */
  readonly passwordSecret?: ISecret;
  /**
   * Placement, resources and additions for the pods.
   * @default - the node selector and tolerations of the SQL nodes
   */
  readonly pod?: NdbPodProps;
}
