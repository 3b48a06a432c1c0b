import { Topology } from '../ndb/topology';
import { Version } from '../ndb/version';
import { Checks } from './checks';

/** What the roles take from the cluster as a whole. */
export interface RoleContext {
  readonly check: Checks;
  readonly version: Version;
  readonly small: boolean;
  readonly topology: Topology;
}
