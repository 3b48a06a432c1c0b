import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';

/** The nodes of one role, with their Services and disruption budgets. `NdbCluster` makes these. */
export abstract class NdbNodes extends Construct {
  /** The role's StatefulSets, to patch with `addJsonPatch`: one for each node group of data nodes, otherwise one. */
  public abstract readonly statefulSets: ApiObject[];
}
