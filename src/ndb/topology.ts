export const MAX_DATA_NODES = 144;
export const MAX_NODE_GROUPS = 72;
export const FIRST_MANAGEMENT_ID = 145;
/** 147 to 150 are kept for replication servers. */
export const FIRST_SQL_ID = 151;
export const LAST_ID = 255;
/** The ids that SQL nodes, from below, and free slots, from above, share. */
export const API_IDS = LAST_ID - FIRST_SQL_ID + 1;
const SQL_BLOCK = 8;

/** The counts that decide every node id. */
export interface Shape {
  readonly redundancyLevel: number;
  readonly dataNodes: number;
  readonly maxSqlNodes: number;
  readonly poolSize: number;
  readonly freeApiSlots: number;
}

/** The node ids of a cluster. A node's id depends on its position alone, so no change of a count moves it. */
export interface Topology {
  readonly managementIds: readonly number[];
  /** Data node ids by node group. */
  readonly groups: readonly (readonly number[])[];
  /** Slot ids by SQL node, for all the nodes that there is room for. */
  readonly sqlIds: readonly (readonly number[])[];
  readonly freeIds: readonly number[];
}

export function range(count: number, first: number = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

export function topologyOf(shape: Shape): Topology {
  const { redundancyLevel, dataNodes, maxSqlNodes, poolSize, freeApiSlots } = shape;
  const sqlNodes = Math.min(Math.ceil(maxSqlNodes / SQL_BLOCK) * SQL_BLOCK, Math.floor((API_IDS - freeApiSlots) / poolSize));
  return {
    managementIds: range(Math.min(redundancyLevel, 2), FIRST_MANAGEMENT_ID),
    groups: range(dataNodes / redundancyLevel).map((group) => range(redundancyLevel, group * redundancyLevel + 1)),
    sqlIds: range(sqlNodes).map((node) => range(poolSize, FIRST_SQL_ID + node * poolSize)),
    freeIds: range(freeApiSlots, LAST_ID - freeApiSlots + 1),
  };
}

/** How many management nodes and API slots a topology has. */
export function countOthers(topology: Topology): number {
  return topology.managementIds.length + topology.sqlIds.flat().length + topology.freeIds.length;
}

/** Node ids that a restore can borrow: those of SQL nodes that do not run, from the last, or else the free slots. */
export function spareIds(topology: Topology, sqlNodes: number): number[] {
  const unused = topology.sqlIds.slice(sqlNodes).flat().reverse();
  return unused.length > 0 ? unused : [...topology.freeIds];
}
