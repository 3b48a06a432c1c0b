import { diskDataOf } from './disk-data';
import { REPLACED_BY_TRANSACTION_MEMORY } from './parameter-rules';
import { MIB, numberOf, Settings, sortSettings } from './settings';

export { dataNodeMemory, getMaxDataMemory } from './data-node-memory';
export { mysqldDefaults, mysqldMemory } from './mysqld-memory';

/** The memory request of a management node: ndb_mgmd, the shell that supervises it, and the clients that probes run. */
export const MANAGEMENT_NODE_MEMORY = 64 * MIB;

/** NDB's own limits (128 tables, 1,000 columns) are too few for an ordinary schema, where each TEXT column takes a table. */
const SCHEMA_LIMITS: Settings = {
  MaxNoOfAttributes: '5000',
  MaxNoOfOrderedIndexes: '512',
  MaxNoOfTables: '512',
  MaxNoOfUniqueHashIndexes: '256',
};

const SMALL: Settings = {
  BackupLogBufferSize: '2M',
  DiskPageBufferMemory: '4M',
  LongMessageBuffer: '8M',
  // Even empty, each partition of each table and index takes pages of DataMemory.
  PartitionsPerNode: '1',
  RedoBuffer: '4M',
  SharedGlobalMemory: '16M',
  TotalSendBufferMemory: '8M',
};

const MAX_CPUS = 1024;

/** What decides the defaults of the data nodes. */
export interface DataNodeDefaultsInput {
  /** Whether the cluster is to fit a laptop. */
  readonly small: boolean;
  /** The CPU limit or request of a data node. */
  readonly cpus: number | undefined;
  /** The user's settings, which go on top of the result. */
  readonly given: Settings;
}

/** The settings to go under the user's. None of them bears on `diskFormat`, so profile and CPUs can change in a rolling restart. */
export function dataNodeDefaults(input: DataNodeDefaultsInput): Settings {
  const sizesTransactions = [...REPLACED_BY_TRANSACTION_MEMORY, 'MaxNoOfConcurrentOperations'].some((name) => name in input.given);
  return sortSettings({
    ...SCHEMA_LIMITS,
    ...(input.small ? SMALL : {}),
    ...(input.small && !sizesTransactions ? { TransactionMemory: '32M' } : {}),
    ...threadDefaults(input),
  });
}

/** NDB does not see a container's CPU limit, so it has to be told. */
function threadDefaults({ small, cpus, given }: DataNodeDefaultsInput): Settings {
  const automatic = 'AutomaticThreadConfig' in given
    ? numberOf('ndbd', given, 'AutomaticThreadConfig') === 1
    : !('ThreadConfig' in given || 'MaxNoOfExecutionThreads' in given);
  const count = Math.min(MAX_CPUS, Math.max(1, Math.floor(cpus ?? (small ? 1 : 2))));
  return automatic ? { AutomaticThreadConfig: 'true', NumCPUs: String(count) } : {};
}

/** The least volume of a data node, in bytes: the redo log, the checkpoints of a full DataMemory, and Disk Data files. */
export function dataNodeDisk(settings: Settings): number {
  const value = (name: string): number => numberOf('ndbd', settings, name);
  const redo = value('NoOfFragmentLogParts') * value('NoOfFragmentLogFiles') * value('FragmentLogFileSize');
  // Partial checkpoints keep RecoveryWork percent more than the data, and the one being written comes on top.
  const copies = value('EnablePartialLcp') ? Math.max(2, 1.25 + value('RecoveryWork') / 100) : 2;
  const logsAndMetadata = 128 * MIB;
  const checkpoints = copies * (value('DataMemory') + value('IndexMemory'));
  return Math.ceil((redo + checkpoints + diskDataOf(settings).files + logsAndMetadata) / MIB) * MIB;
}

/** The room that a data node needs for its share of one backup. scripts/backup-shares.sh asks for the same, of the data in use. */
export function backupDisk(settings: Settings): number {
  return numberOf('ndbd', settings, 'DataMemory') + diskDataOf(settings).files + 256 * MIB;
}
