import { Problems } from '../problems';
import { numberOf, Settings } from './settings';
import { parseCpuList, parseThreadConfig } from './thread-config';
import { threadsOf } from './threads';

/** The older ways to size transaction memory, which NDB refuses beside TransactionMemory. */
export const REPLACED_BY_TRANSACTION_MEMORY: readonly string[] = [
  'MaxNoOfConcurrentIndexOperations', 'MaxNoOfFiredTriggers', 'MaxNoOfLocalOperations', 'MaxNoOfLocalScans',
];

const INDEX_LIMITS = ['MaxNoOfOrderedIndexes', 'MaxNoOfUniqueHashIndexes'];
const LOG_PARTS = [4, 6, 8, 10, 12, 16, 20, 24, 32];
const MAX_FRAGMENTS_PER_LDM = 16;
const MAX_UINT32 = 2 ** 32 - 1;

interface Context {
  readonly settings: Settings;
  readonly redundancyLevel: number;
  readonly value: (name: string) => number;
}

/** A parameter, and a function that gives a message when the parameter is at fault. */
type Rule = readonly [name: string, fault: (context: Context) => string | false];

/** `lower` may not exceed `upper`. The one that the user set gets the blame. */
function atMost(lower: string, upper: string): Rule[] {
  return [
    [lower, ({ settings, value }) => lower in settings && value(lower) > value(upper) && value(lower) !== MAX_UINT32
      && `${value(lower)} is more than ${upper} (${value(upper)}). Lower it, or raise ${upper}.`],
    [upper, ({ settings, value }) => !(lower in settings) && value(lower) > value(upper) && value(lower) !== MAX_UINT32
      && `${value(upper)} is less than ${lower} (${value(lower)} by default). Raise it, or lower ${lower}.`],
  ];
}

const ERRORS: readonly Rule[] = [
  ['Arbitration', ({ settings, redundancyLevel }) => (settings.Arbitration ?? 'Default') !== 'Default' && redundancyLevel % 2 === 0
    && `${settings.Arbitration} leaves no arbitrator, which at redundancyLevel ${redundancyLevel} risks split brain. Remove it.`],
  ['StartPartitionedTimeout', ({ value, redundancyLevel }) => value('StartPartitionedTimeout') !== 0 && redundancyLevel > 1
    && `${value('StartPartitionedTimeout')} lets two parts of a cluster start without each other, which is split brain. Use 0.`],
  ['Diskless', ({ value }) => value('Diskless') === 1
    && 'true loses all data whenever the cluster stops. Remove it, and create the tables that need no disk with NDB_TABLE=NOLOGGING=1.'],
  ['HeartbeatOrder', ({ value }) => value('HeartbeatOrder') !== 0
    && `${value('HeartbeatOrder')} would go to every data node, and NDB needs a different value for each. Remove it.`],
  ['NoOfFragmentLogParts', ({ value }) => !LOG_PARTS.includes(value('NoOfFragmentLogParts'))
    && `NDB cannot have ${value('NoOfFragmentLogParts')} log parts. Use one of ${LOG_PARTS.join(', ')}.`],
  ...atMost('MaxDMLOperationsPerTransaction', 'MaxNoOfConcurrentOperations'),
  ...atMost('MaxNoOfConcurrentTransactions', 'MaxNoOfConcurrentOperations'),
  ...['ConcurrentIndexOperations', 'ConcurrentOperations', 'ConcurrentScans', 'ConcurrentTransactions', 'FiredTriggers', 'LocalScans']
    .flatMap((resource) => atMost(`Reserved${resource}`, `MaxNoOf${resource}`)),
  ...REPLACED_BY_TRANSACTION_MEMORY.map((name): Rule => [name, ({ settings }) => name in settings && 'TransactionMemory' in settings
    && `${settings[name]} cannot be set beside TransactionMemory, which replaces it. Remove it.`]),
  ...[INDEX_LIMITS, [...INDEX_LIMITS].reverse()].map(([name, other]): Rule => [name, ({ value }) => value(name) >= value(other)
    && value(name) + value(other) + value('MaxNoOfTables') > MAX_UINT32 - 2
    && `${value(name)}, ${other} and MaxNoOfTables add up to more than ${MAX_UINT32 - 2}. Lower it.`]),
  ['InitialTablespace', ({ settings }) => 'InitialTablespace' in settings && !('InitialLogfileGroup' in settings)
    && 'NDB ignores a tablespace that has no logfile group. Set InitialLogfileGroup too.'],
  ['NumCPUs', ({ value }) => value('AutomaticThreadConfig') === 1 && value('NumCPUs') === 0
    && '0 makes NDB start threads for every CPU of the host, whatever the pod was given. Use 1 or more.'],
  ['PartitionsPerNode', tooManyPartitions],
  ['LockExecuteThreadToCPU', tooFewLockedCpus],
];

const WARNINGS: readonly Rule[] = [
  ...['MaxNoOfExecutionThreads', 'ThreadConfig'].map((name): Rule => [name, ({ settings, value }) => name in settings
    && value('AutomaticThreadConfig') === 1 && 'AutomaticThreadConfig overrides it. Remove one of them.']),
  ['NumCPUs', ({ settings, value }) => 'NumCPUs' in settings && value('AutomaticThreadConfig') === 0
    && 'it has no effect without AutomaticThreadConfig. Remove it.'],
  ['RealtimeScheduler', ({ value }) => value('RealtimeScheduler') === 1
    && 'a data node needs the SYS_NICE capability for it, which the restricted Pod Security level forbids.'],
];

function tooManyPartitions({ settings, value, redundancyLevel }: Context): string | false {
  const applies = value('AutomaticThreadConfig') === 1 || value('ClassicFragmentation') === 0;
  const workers = Math.max(1, threadsOf(settings).ldm);
  const most = Math.floor(((MAX_FRAGMENTS_PER_LDM + 1) * workers - 1) / redundancyLevel);
  return applies && value('PartitionsPerNode') > most
    && `${value('PartitionsPerNode')} is too many for ${workers} LDM thread(s) at redundancyLevel ${redundancyLevel}. `
    + `Use at most ${most}, or give the data nodes more CPUs.`;
}

function tooFewLockedCpus({ settings, value }: Context): string | false {
  const cpus = parseCpuList(settings.LockExecuteThreadToCPU ?? '');
  if (cpus === undefined || value('AutomaticThreadConfig') === 1) {
    return false;
  }
  const config = parseThreadConfig(settings.ThreadConfig ?? '');
  if (typeof config !== 'string' && config.bindsCpus) {
    return 'ThreadConfig binds threads to CPUs too. Bind them all there.';
  }
  const { main, rep, ldm, query, tc, send, recv } = threadsOf(settings);
  const needed = main + rep + ldm + query + tc + send + recv;
  return tc + send + recv > 1 && cpus.size < needed
    && `"${settings.LockExecuteThreadToCPU}" names ${cpus.size} CPU(s) for ${needed} threads. Name ${needed}.`;
}

/** Checks the rules that span parameters. `settings` is all that the data nodes get, the construct's defaults included. */
export function checkDataNodeSettings(settings: Settings, redundancyLevel: number, path: string, problems: Problems): void {
  const context: Context = { settings, redundancyLevel, value: (name) => numberOf('ndbd', settings, name) };
  for (const [rules, level] of [[ERRORS, 'error'], [WARNINGS, 'warn']] as const) {
    for (const [name, fault] of rules) {
      const message = fault(context);
      if (message) {
        problems[level](`${path}.${name}`, message);
      }
    }
  }
}
