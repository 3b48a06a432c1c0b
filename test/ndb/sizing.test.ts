import fc from 'fast-check';
import { checkDataNodeSettings, checkParameters, diskFormat, Settings } from '../../src/ndb/parameters';
import { GIB, MIB, parseNumber } from '../../src/ndb/settings';
import { dataNodeDefaults, dataNodeDisk, dataNodeMemory, MANAGEMENT_NODE_MEMORY, mysqldDefaults, mysqldMemory } from '../../src/ndb/sizing';
import { Problems } from '../../src/problems';

const NODES = { data: 2, others: 12 };

function effective(given: Settings = {}, cpus?: number, profile: 'small' | 'default' = 'default'): Settings {
  return { ...dataNodeDefaults({ small: profile === 'small', cpus, given }), ...given };
}

describe('threads', () => {
  test.each([[undefined, '2'], [0.25, '1'], [1, '1'], [4.5, '4'], [5000, '1024']])('%s CPUs give NumCPUs=%s', (cpus, count) => {
    expect(effective({}, cpus)).toMatchObject({ AutomaticThreadConfig: 'true', NumCPUs: count });
  });

  test.each<Settings>([
    { MaxNoOfExecutionThreads: '8' }, { ThreadConfig: 'ldm' }, { AutomaticThreadConfig: 'false' },
  ])('%j takes over', (given) => {
    expect(effective(given, 4)).not.toHaveProperty('NumCPUs');
  });

  test('half of the automatic settings is completed', () => {
    expect(effective({ NumCPUs: '6' }, 4)).toMatchObject({ AutomaticThreadConfig: 'true', NumCPUs: '6' });
    expect(effective({ AutomaticThreadConfig: 'true' }, 4)).toMatchObject({ NumCPUs: '4' });
  });
});

test('the defaults pass our own checks and never change the disk format', async () => {
  const given = fc.constantFrom<Settings>({}, { MaxNoOfLocalOperations: '100000' }, { MaxNoOfExecutionThreads: '4' });
  await fc.assert(fc.property(fc.boolean(), fc.option(fc.nat(2000), { nil: undefined }), given, (small, cpus, own) => {
    const problems = new Problems();
    const defaults = dataNodeDefaults({ small, cpus, given: own });
    expect(checkParameters('ndbd', defaults, 'config', { major: 8, minor: 0, patch: 26 }, problems)).toEqual(defaults);
    checkDataNodeSettings({ ...defaults, ...own }, 4, 'config', problems);
    expect(problems).toMatchObject({ errors: [], warnings: [] });
    expect(diskFormat(defaults)).toBe(diskFormat({}));
  }), { seed: 1 });
});

test('the development profile requests under 2 GiB for two nodes of each role', () => {
  const options = mysqldDefaults(true);
  const bytesOf = (option: string): number | undefined => (option in options ? parseNumber(options[option]) : undefined);
  const mysqld = mysqldMemory({ bytesOf, performanceSchema: false, connectionPoolSize: 1 });
  expect(2 * (dataNodeMemory(effective({}, undefined, 'small'), NODES) + mysqld + MANAGEMENT_NODE_MEMORY)).toBeLessThan(2 * GIB);
});

test.each<[Settings, number]>([
  [{ DataMemory: '1122M' }, GIB],
  [{ IndexMemory: '1G' }, GIB],
  [{ RedoBuffer: '288M' }, GIB],
  [{ InitialLogfileGroup: 'undo_buffer_size=512M;undo.log:1G' }, 512 * MIB],
])('%j raises the request by what it allocates', (given, bytes) => {
  const growth = dataNodeMemory(effective(given), NODES) - dataNodeMemory(effective(), NODES);
  expect(growth / bytes).toBeGreaterThanOrEqual(1);
  expect(growth / bytes).toBeLessThan(1.1);
});

test('a request is a whole number of MiB, for any CPUs and nodes', async () => {
  await fc.assert(fc.property(fc.nat(1024), fc.integer({ min: 1, max: 144 }), fc.integer({ min: 2, max: 110 }), (cpus, data, others) => {
    expect(dataNodeMemory(effective({}, cpus), { data, others }) % MIB).toBe(0);
  }), { seed: 1 });
});

test('the least volume holds the redo log, two copies of the data and the Disk Data files', () => {
  expect(dataNodeDisk({ DataMemory: '4G' })).toBe(9 * GIB + 128 * MIB);
  expect(dataNodeDisk({ DataMemory: '4G', NoOfFragmentLogFiles: '32' })).toBe(10 * GIB + 128 * MIB);
  expect(dataNodeDisk({ DataMemory: '4G', InitialLogfileGroup: 'u.log:1G', InitialTablespace: 'a.dat:2G;b.dat:2G' }))
    .toBe(14 * GIB + 128 * MIB);
});
