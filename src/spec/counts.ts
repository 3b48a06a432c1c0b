import { API_IDS, MAX_DATA_NODES, MAX_NODE_GROUPS, Topology, topologyOf } from '../ndb/topology';
import { Checks } from './checks';
import { SqlCounts } from './mysql-node-spec';
import { NdbClusterProps, NdbDataNodeProps, NdbMysqlNodeProps } from './props';

function checkDataNodeCount(check: Checks, given: number | undefined, redundancyLevel: number): number {
  const most = Math.min(MAX_DATA_NODES, MAX_NODE_GROUPS * redundancyLevel);
  const count = check.integer('dataNode.nodeCount', given, 1, most) ?? redundancyLevel;
  const below = count - (count % redundancyLevel);
  if (below === count) return count;
  const options = [below, below + redundancyLevel].filter((option) => option > 0).join(' or ');
  check.problems.error('dataNode.nodeCount', `${count} is not a multiple of redundancyLevel (${redundancyLevel}). Use ${options}.`);
  return below + redundancyLevel;
}

function checkSqlCounts(check: Checks, props: NdbMysqlNodeProps): SqlCounts {
  const asked = check.integer('mysqlNode.nodeCount', props.nodeCount, 0, API_IDS);
  const nodeCount = asked || 1;
  const maxNodeCount = check.integer('mysqlNode.maxNodeCount', props.maxNodeCount, 0, API_IDS) || (asked ? asked + 2 : 1);
  if (maxNodeCount < nodeCount) {
    check.problems.error('mysqlNode.maxNodeCount', `${maxNodeCount} is less than nodeCount. Use at least ${nodeCount}.`);
  }
  return { nodeCount, maxNodeCount, poolSize: check.integer('mysqlNode.connectionPoolSize', props.connectionPoolSize, 1, 63) ?? 1 };
}

/** Checks every count against the node ids that it really takes. */
export function checkCounts(check: Checks, props: NdbClusterProps, data: NdbDataNodeProps, mysql: NdbMysqlNodeProps):
{ readonly topology: Topology; readonly sql: SqlCounts } {
  const redundancyLevel = check.integer('redundancyLevel', props.redundancyLevel, 1, 4) ?? 2;
  const dataNodes = checkDataNodeCount(check, data.nodeCount, redundancyLevel);
  const sql = checkSqlCounts(check, mysql);
  const freeApiSlots = check.integer('freeApiSlots', props.freeApiSlots, 0, API_IDS - 1) ?? 2;
  const needed = sql.maxNodeCount * sql.poolSize + freeApiSlots;
  if (needed > API_IDS) {
    const sum = `${sql.maxNodeCount} SQL nodes with a connectionPoolSize of ${sql.poolSize}, and ${freeApiSlots} freeApiSlots`;
    check.problems.error('mysqlNode.maxNodeCount', `${sum}, take ${needed} node ids, and there are ${API_IDS}. Lower one of the three.`);
  }
  const slots = needed > API_IDS ? { maxSqlNodes: 1, poolSize: 1 } : { maxSqlNodes: sql.maxNodeCount, poolSize: sql.poolSize };
  return { sql, topology: topologyOf({ redundancyLevel, dataNodes, freeApiSlots, ...slots }) };
}
