import { KIB, MIB } from './settings';

/** For table caches, and for the clients that probes run in the same container. */
const MARGIN_FACTOR = 1.06;
const MARGIN = 16 * MIB;

/** What decides the memory of a SQL node. */
export interface MysqldMemoryInput {
  /** The numeric value of a my.cnf option, named with underscores, if it is set. */
  readonly bytesOf: (option: string) => number | undefined;
  readonly performanceSchema: boolean;
  readonly connectionPoolSize: number;
}

/** The my.cnf options that bear on memory, to go under the user's. */
export function mysqldDefaults(small: boolean): Record<string, string> {
  return small ? { innodb_buffer_pool_size: '32M', innodb_log_buffer_size: '8M', performance_schema: 'OFF' } : {};
}

/**
 * The memory request of a SQL node, in bytes: its buffers full, and every connection open and running light queries.
 *
 * The constants are fitted to MySQL 9 (see docs/sizing.md). Large sorts and temporary tables come on top.
 */
export function mysqldMemory({ bytesOf, performanceSchema, connectionPoolSize }: MysqldMemoryInput): number {
  const program = (160 + (performanceSchema ? 240 : 0) + 4 * connectionPoolSize) * MIB;
  const pageDescriptors = 1.08;
  const buffers = (bytesOf('innodb_buffer_pool_size') ?? 128 * MIB) * pageDescriptors
    + (bytesOf('innodb_log_buffer_size') ?? 64 * MIB) + (bytesOf('key_buffer_size') ?? 0);
  const connections = (bytesOf('max_connections') ?? 151) * (performanceSchema ? 450 : 160) * KIB;
  return Math.ceil(((program + buffers + connections) * MARGIN_FACTOR + MARGIN) / MIB) * MIB;
}
