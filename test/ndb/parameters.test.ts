import { Duration, Lazy, Size } from 'cdk8s';
import fc from 'fast-check';
import { PARAMETERS } from '../../src/ndb/parameter-table';
import { checkParameters, diskFormat, numberOf, Section, Settings } from '../../src/ndb/parameters';
import { parseVersion } from '../../src/ndb/version';
import { Problems } from '../../src/problems';

interface Outcome {
  readonly settings: Settings;
  readonly errors: string[];
  readonly warnings: string[];
}

function check(config: unknown, section: Section = 'ndbd', version = '9.7.2'): Outcome {
  const problems = new Problems();
  const settings = checkParameters(section, config as Record<string, unknown>, 'config', parseVersion(version)!, problems);
  return { settings, errors: problems.errors, warnings: problems.warnings };
}

describe('names', () => {
  test('come out in NDB\'s spelling and in order, whatever went in', () => {
    const { settings, errors } = check({ redobuffer: '8M', DATAMEMORY: '512m', ODirect: undefined });
    expect(errors).toEqual([]);
    expect(Object.entries(settings)).toEqual([['DataMemory', '512M'], ['RedoBuffer', '8M']]);
  });

  test('a typo gets a suggestion, and the way to pass a newer parameter', () => {
    expect(check({ DataMemroy: '1G' }).errors).toEqual([
      'config.DataMemroy: NDB has no such parameter. Did you mean DataMemory? For one that is newer than NDB 9.7.2, put + before its name.',
    ]);
  });

  test.each(['constructor', 'toString', '__ndbmt_classic', '', 'a\nb'])('%j is no parameter', (name) => {
    expect(check({ [name]: 1 }).errors).toEqual([expect.stringMatching(/^[^\n]*no such parameter[^\n]*$/)]);
  });

  test.each<[Section, string, string]>([
    ['ndbd', 'SendBufferMemory', 'tcpConfig'],
    ['ndbd', 'BatchSize', 'apiConfig'],
    ['mgmd', 'DataMemory', 'dataNode.config'],
    ['tcp', 'ArbitrationDelay', 'managementNode.config or apiConfig'],
  ])('in %s, %s is sent to %s', (section, name, prop) => {
    expect(check({ [name]: 1 }, section).errors).toEqual([expect.stringContaining(`Move it to ${prop}.`)]);
  });

  test.each<[Section, string, string]>([
    ['ndbd', 'noofreplicas', 'redundancyLevel'],
    ['ndbd', '+NoOfReplicas', 'redundancyLevel'],
    ['ndbd', 'HOSTNAME', 'pod prop'],
    ['ndbd', 'DataDir', 'dataNode.storage'],
    ['ndbd', 'FileSystemPathDD', 'dataNode.storage'],
    ['ndbd', 'NodeGroup', 'dataNode.nodeCount'],
    ['ndbd', 'ServerPort', 'dataNode.port'],
    ['ndbd', 'EncryptedFileSystem', 'dataNode.encryptionSecret'],
    ['ndbd', 'MaxStartFailRetries', 'Kubernetes restarts'],
    ['mgmd', 'PortNumber', 'managementNode.port'],
    ['api', '+Id', 'freeApiSlots'],
    ['tcp', 'PortNumber', 'dataNode.port'],
    ['tcp', 'HostName1', 'node counts'],
    ['tcp', '+RequireLinkTls', 'certificates'],
  ])('in %s, %s is ours, and the error names %s', (section, name, remedy) => {
    expect(check({ [name]: 1 }, section)).toMatchObject({ settings: {}, errors: [expect.stringContaining(remedy)] });
  });

  test.each([['DataMemory', 'datamemory'], ['+DataMemory', 'DataMemory'], ['+Fresh', '+fresh']])('%s and %s are one parameter', (a, b) => {
    expect(check({ [a]: '1G', [b]: '2G' }).errors).toEqual([`config.${b}: it is the same parameter as ${a}. Keep one of them.`]);
  });

  test('IndexMemory is accepted with a warning', () => {
    expect(check({ IndexMemory: '64M' })).toEqual({
      settings: { IndexMemory: '64M' }, errors: [], warnings: [expect.stringMatching(/deprecated.*DataMemory/)],
    });
  });

  test.each([
    ['8.0.41', '8.0.42'], ['8.0.42', undefined], ['8.3.0', '8.4.5'], ['8.4.4', '8.4.5'],
    ['8.4.5', undefined], ['9.2.0', '9.3.0'], ['9.3.0', undefined], ['10.0.0', undefined],
  ])('on NDB %s, ApiFailureHandlingTimeout needs an upgrade to %s', (version, needed) => {
    const expected = needed ? [expect.stringContaining(`use NDB ${needed}`)] : [];
    expect(check({ ApiFailureHandlingTimeout: 60 }, 'ndbd', version).errors).toEqual(expected);
  });

  test('a leading + passes a name that the table lacks, and nothing else', () => {
    expect(check({ '+BrandNew': 5, '+datamemory': '1g' }).settings).toEqual({ BrandNew: '5', DataMemory: '1G' });
    expect(check({ '+DataMemory': 1, '+Brand New': 1, '+': 1, '+[ndbd]': 1 }).errors).toHaveLength(4);
  });
});

describe('values', () => {
  test.each<[string, unknown, string]>([
    ['DataMemory', 1048576, '1048576'],
    ['DataMemory', ' 4g ', '4G'],
    ['DataMemory', '4Gi', '4G'],
    ['DataMemory', '4 GiB', '4G'],
    ['DataMemory', '1.5G', '1536M'],
    ['DataMemory', '1T', '1024G'],
    ['DataMemory', Size.gibibytes(1.5), '1536M'],
    ['MaxNoOfConcurrentOperations', '64k', '64K'],
    ['ODirect', 1, 'true'],
    ['ODirect', 'No', 'false'],
    ['Numa', false, '0'],
    ['Arbitration', 'default', 'Default'],
    ['InitFragmentLogFiles', 'SPARSE', 'sparse'],
    ['LockExecuteThreadToCPU', 3, '3'],
    ['ThreadConfig', 'ldm={count=2,cpubind=1,2},main', 'ldm={count=2,cpubind=1,2},main'],
    ['InitialLogfileGroup', 'name=lg; undo_buffer_size=32M; a.log:1G;', 'name=lg; undo_buffer_size=32M; a.log:1G;'],
  ])('%s takes %p as %s', (name, value, text) => {
    expect(check({ [name]: value })).toEqual({ settings: { [name]: text }, errors: [], warnings: [] });
  });

  test.each<[string, unknown, string]>([
    ['DataMemory', '4GB', 'Use 4G,'],
    ['DataMemory', '0.3G', 'Use 308M.'],
    ['DataMemory', '0512M', 'octal. Use 512M.'],
    ['DataMemory', 512, 'from 1M to 16384G'],
    ['DataMemory', -1, 'out of range'],
    ['DataMemory', '0x100000', 'not a number'],
    ['DataMemory', true, 'not a number'],
    ['DataMemory', NaN, 'NaN is not a value'],
    ['DataMemory', null, 'null is not a value'],
    ['DataMemory', '', 'empty'],
    ['DataMemory', ['1G'], 'a list'],
    ['DataMemory', { size: '1G' }, 'an object is not'],
    ['DataMemory', Object.create(null), 'an object is not'],
    ['DataMemory', Lazy.any({ produce: () => '1G' }), 'class Lazy'],
    ['MaxNoOfTables', 100.5, 'Use 101.'],
    ['TransactionInactiveTimeout', '5m', 'with no unit'],
    ['TransactionInactiveTimeout', Duration.minutes(5), 'class Duration'],
    ['ODirect', 2, 'true or false'],
    ['SpinMethod', 'fast', 'StaticSpinning'],
    ['LockExecuteThreadToCPU', '3-1', 'ranges'],
    ['LockExecuteThreadToCPU', '0-99999999999', 'up to 65535'],
    ['ThreadConfig', 'ldm={count=4', 'Use the form'],
    ['ThreadConfig', 'lqh={count=4}', 'kinds of thread'],
    ['ThreadConfig', 'main={count=2}', 'from 0 to 1 main'],
    ['ThreadConfig', 'ldm={count=4,cpubind=1}', 'at least 4 CPUs'],
    ['ThreadConfig', 'ldm={cpuset=1-2},tc={cpubind=2}', 'cpuset'],
    ['ThreadConfig', 'ldm={count=2},query={count=3}', 'multiple'],
    ['ThreadConfig', 'ldm={count=0}', 'no ldm thread'],
    ['InitialTablespace', 'name=ts;/data/a.dat:1G', 'on the node\'s volume'],
    ['InitialTablespace', 'name=ts', 'Use the form'],
    ['+New', 'a\n[ndbd]', '"\\n"'],
    ['+New', 'a # b', '"#"'],
    ['+New', '{{ .Values.x }}', '"{{"'],
    ['+New', 'x'.repeat(1020), 'Shorten'],
  ])('%s refuses value %#', (name, value, remedy) => {
    expect(check({ [name]: value })).toMatchObject({ settings: {}, errors: [expect.stringContaining(remedy)] });
  });

  test.each([['DataMemory=1G'], [['DataMemory']], [null], [new Map()], [Lazy.any({ produce: () => ({}) })]])('%p is no map', (config) => {
    expect(check(config).errors).toEqual([expect.stringContaining('not a plain map')]);
  });

  test('whatever is given, each accepted parameter is one plain line and each other gets an error', async () => {
    const name = fc.oneof(fc.constantFrom(...Object.keys(PARAMETERS.ndbd)), fc.constant('+New'), fc.string().map((text) => `+${text}`));
    const hostile = fc.array(fc.constantFrom('\n', '\r', '\0', '#', '[ndbd]', '{', '1', 'G', '=', ' ', '\u2028', 'x'.repeat(500)));
    const value = fc.oneof(fc.anything({ withBigInt: true, withNullPrototype: true }), fc.nat(), hostile.map((parts) => parts.join('')));
    await fc.assert(fc.property(name, value.filter((given) => given !== undefined), (key, given) => {
      const { settings, errors } = check({ [key]: given });
      const lines = Object.entries(settings).map((entry) => entry.join('='));
      expect(lines.length + errors.length).toBe(1);
      expect(errors.join()).not.toContain('[object');
      for (const line of lines) {
        expect(line).toMatch(/^\w+=[ -~]+$/);
        expect(line).not.toMatch(/#|\{\{|\[object/);
        expect(line.length).toBeLessThan(1023);
      }
    }), { seed: 1, numRuns: 3000 });
  });
});

test('numberOf gives the value in effect', () => {
  expect(numberOf('ndbd', { DataMemory: '2G' }, 'DataMemory')).toBe(2 ** 31);
  expect(numberOf('ndbd', {}, 'DataMemory')).toBe(98 * 2 ** 20);
  expect(numberOf('ndbd', { ODirect: 'true' }, 'ODirect')).toBe(1);
  expect(numberOf('api', {}, 'AutoReconnect')).toBe(1);
  expect(() => numberOf('ndbd', {}, 'ThreadConfig')).toThrow('not a numeric parameter');
});

describe('diskFormat', () => {
  test.each<Settings>([
    { FragmentLogFileSize: '16M' }, { FragmentLogFileSize: '16777216' },
    { DataMemory: '8G' }, { NumCPUs: '16' }, { InitFragmentLogFiles: 'full' },
  ])('stays with %j', (settings) => {
    expect(diskFormat(settings)).toBe(diskFormat({}));
  });

  test.each<Settings>([
    { FragmentLogFileSize: '32M' }, { NoOfFragmentLogParts: '8' }, { NoOfFragmentLogFiles: '20' }, { EncryptedFileSystem: '1' },
  ])('changes with %j', (settings) => {
    expect(diskFormat(settings)).not.toBe(diskFormat({}));
  });
});
