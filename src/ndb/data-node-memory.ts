import { diskDataOf } from './disk-data';
import { KIB, MIB, numberOf, Settings } from './settings';
import { Threads } from './thread-config';
import { threadsOf } from './threads';

/** The nodes in config.ini: data nodes, and management and API slots. */
export interface NodeCounts {
  readonly data: number;
  readonly others: number;
  /** The redundancy level. When it is left out, the highest that `data` allows. */
  readonly replicas?: number;
}

interface Node {
  readonly value: (name: string) => number;
  readonly threads: Threads;
  readonly nodes: NodeCounts;
  /** A node with no LDM or TC thread still has one instance of each, in another thread. */
  readonly ldm: number;
  readonly tc: number;
  readonly readers: number;
  readonly blockThreads: number;
}

const PAGE = 32 * KIB;

/** For the error of the fit, page tables, buffers that only load touches, and the hooks that share the container. */
const MARGIN_FACTOR = 1.06;
const MARGIN = 24 * MIB;

/**
 * The memory request of a data node, in bytes.
 *
 * ndbmtd allocates nearly all of its memory at start. The constants here are fitted to NDB 9.7 (see docs/sizing.md).
 */
export function dataNodeMemory(settings: Settings, nodes: NodeCounts): number {
  const threads = threadsOf(settings);
  const node: Node = {
    value: (name) => numberOf('ndbd', settings, name),
    threads,
    nodes,
    ldm: Math.max(1, threads.ldm),
    tc: Math.max(1, threads.tc),
    readers: threads.query + threads.recover,
    blockThreads: threads.main + threads.rep + threads.ldm + threads.query + threads.recover + threads.tc + threads.recv,
  };
  const held = [configured, program, jobBuffers, linkBuffers, transactionMemory, schemaRecords]
    .reduce((sum, part) => sum + part(node), diskDataOf(settings).undoBuffer);
  return Math.ceil((held * MARGIN_FACTOR + MARGIN) / MIB) * MIB;
}

/** The DataMemory with which a data node needs at most `bytes`, rounded down to a multiple of 64 MiB. */
export function getMaxDataMemory(settings: Settings, nodes: NodeCounts, bytes: number): number {
  const spare = bytes - dataNodeMemory({ ...settings, DataMemory: '0' }, nodes) - MIB;
  return Math.floor(spare / MARGIN_FACTOR / (64 * MIB)) * 64 * MIB;
}

function configured({ value, ldm, readers }: Node): number {
  const pageRequests = (value('DiskPageBufferMemory') / PAGE) * value('DiskPageBufferEntries');
  return value('DataMemory') + value('IndexMemory') + value('SharedGlobalMemory') + value('LongMessageBuffer')
    + value('DiskPageBufferMemory') + pageRequests * (90 + 145 * ldm)
    + value('NoOfFragmentLogParts') * (value('RedoBuffer') + MIB + value('NoOfFragmentLogFiles') * 400)
    + (ldm + readers) * value('BackupLogBufferSize');
}

function program({ ldm, tc, readers }: Node): number {
  return (108 + 40 * ldm + 37 * readers + 15 * tc) * MIB;
}

function jobBuffers({ threads, ldm, blockThreads }: Node): number {
  const { tc, recv } = threads;
  const main = threads.main + threads.rep;
  const queues = blockThreads > 32
    ? 32 * blockThreads
    : recv * (blockThreads - recv) + ldm * (tc + main + 1) + 2 * (ldm - 1) + tc * (ldm + main + tc) + main * blockThreads;
  return (queues + 2.2 * blockThreads) * MIB;
}

function linkBuffers({ value, nodes, blockThreads }: Node): number {
  const links = nodes.data - 1 + nodes.others;
  const send = value('TotalSendBufferMemory') || links * 2 * MIB;
  const extra = value('ExtraSendBufferMemory');
  const receive = links * 128 * KIB;
  return (extra ? send + extra : Math.max(send, 16 * MIB + links * 256 * KIB)) + blockThreads * 2 * MIB + receive;
}

function transactionMemory({ value, nodes, ldm, tc, readers }: Node): number {
  const operations = value('MaxNoOfConcurrentOperations');
  const transactions = value('MaxNoOfConcurrentTransactions');
  const reserved = (name: string): number => value(`Reserved${name}`) || value(`MaxNoOf${name}`) / 4;
  const floor = operations * 306 + reserved('ConcurrentOperations') * 1400 + reserved('ConcurrentTransactions') * 2500
    + value('ReservedTransactionBufferMemory') + (6 * ldm + 6 * tc + 1.4 * readers) * MIB;

  const scans = value('MaxNoOfLocalScans') || Math.min(100_000, tc * ldm * nodes.data * value('MaxNoOfConcurrentScans'));
  const scanLocks = Math.min(scans * value('BatchSizePerLocalScan'), value('MaxNoOfLocalScans') ? Infinity : 1_000_000);
  const localOperations = value('MaxNoOfLocalOperations') || 1.1 * operations;
  const perTc = operations * 306 + transactions * 2220 + value('MaxNoOfConcurrentIndexOperations') * 200
    + value('MaxNoOfFiredTriggers') * 200 + value('TransactionBufferMemory');
  const calculated = operations * 306 + tc * perTc + localOperations * 1100 + scans * 1500 + scanLocks * 280
    + (3 + ldm + 1.4 * readers) * MIB;

  return Math.max(floor, value('TransactionMemory') || calculated);
}

function schemaRecords({ value, nodes, ldm, readers }: Node): number {
  const replicas = nodes.replicas ?? [4, 3, 2].find((level) => nodes.data % level === 0) ?? 1;
  const objects = value('MaxNoOfTables') + value('MaxNoOfOrderedIndexes') + value('MaxNoOfUniqueHashIndexes');
  const attributes = value('MaxNoOfAttributes');
  // Up to 100, StringMemory is a percentage of the longest names and default values that the limits allow.
  const strings = value('StringMemory') > 100
    ? value('StringMemory')
    : (value('StringMemory') / 100) * (8.3 * objects + 38 * attributes) * KIB;
  return objects * (14.5 + ldm * (2 + 6.6 * replicas) + readers) * KIB + attributes * (170 + 100 * ldm) + strings
    + value('MaxNoOfTriggers') * (250 + 112 * (ldm + readers));
}
