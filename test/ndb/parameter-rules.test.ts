import { checkDataNodeSettings, Settings } from '../../src/ndb/parameters';
import { Problems } from '../../src/problems';

function check(settings: Settings, redundancyLevel = 2): Problems {
  const problems = new Problems();
  checkDataNodeSettings(settings, redundancyLevel, 'config', problems);
  return problems;
}

const ONE_CPU = { AutomaticThreadConfig: 'true', NumCPUs: '1' };

test.each<[Settings, number, RegExp]>([
  [{ Arbitration: 'Disabled' }, 2, /^config.Arbitration: .*split brain/],
  [{ Arbitration: 'WaitExternal' }, 4, /^config.Arbitration: .*split brain/],
  [{ StartPartitionedTimeout: '60000' }, 2, /split brain. Use 0/],
  [{ Diskless: 'true' }, 2, /loses all data/],
  [{ HeartbeatOrder: '1' }, 2, /different value for each/],
  [{ NoOfFragmentLogParts: '5' }, 2, /4, 6, 8/],
  [{ MaxDMLOperationsPerTransaction: '64K' }, 2, /65536 is more than MaxNoOfConcurrentOperations \(32768\)/],
  [{ MaxNoOfConcurrentOperations: '1000' }, 2, /^config.MaxNoOfConcurrentOperations: .*MaxNoOfConcurrentTransactions \(4096 by default\)/],
  [{ ReservedLocalScans: '10' }, 2, /MaxNoOfLocalScans/],
  [{ TransactionMemory: '1G', MaxNoOfFiredTriggers: '100' }, 2, /^config.MaxNoOfFiredTriggers: .*TransactionMemory/],
  [{ MaxNoOfOrderedIndexes: '3G', MaxNoOfUniqueHashIndexes: '2G' }, 2, /add up to/],
  [{ InitialTablespace: 'a.dat:1G' }, 2, /InitialLogfileGroup/],
  [{ ...ONE_CPU, NumCPUs: '0' }, 2, /every CPU of the host/],
  [{ ...ONE_CPU, PartitionsPerNode: '9' }, 2, /at most 8/],
  [{ MaxNoOfExecutionThreads: '12', LockExecuteThreadToCPU: '0-3' }, 2, /4 CPU\(s\) for 12 threads/],
  [{ ThreadConfig: 'ldm={cpubind=1}', LockExecuteThreadToCPU: '0-3' }, 2, /Bind them all there/],
])('%j at redundancy %d is an error', (settings, redundancyLevel, message) => {
  expect(check(settings, redundancyLevel).errors).toEqual([expect.stringMatching(message)]);
});

test.each<[Settings, number]>([
  [{}, 2],
  [{ Arbitration: 'Default', StartPartitionedTimeout: '0', Diskless: 'false' }, 2],
  [{ Arbitration: 'Disabled' }, 1],
  [{ Arbitration: 'Disabled' }, 3],
  [{ MaxDMLOperationsPerTransaction: '4294967295' }, 2],
  [{ ...ONE_CPU, PartitionsPerNode: '8' }, 2],
  [{ LockExecuteThreadToCPU: '1' }, 2],
])('%j at redundancy %d passes', (settings, redundancyLevel) => {
  expect(check(settings, redundancyLevel)).toMatchObject({ errors: [], warnings: [] });
});

test.each<Settings>([
  { ...ONE_CPU, MaxNoOfExecutionThreads: '4' }, { NumCPUs: '4' }, { RealtimeScheduler: 'true' },
])('%j gets a warning', (settings) => {
  expect(check(settings)).toMatchObject({ errors: [], warnings: [expect.any(String)] });
});
