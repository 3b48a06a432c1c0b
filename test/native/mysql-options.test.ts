import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { MysqlOptions, checkMysqlOptions, optionValue, renderMyCnf } from '../../src/ndb/my-cnf';
import { FIXED_AT_INITIALIZATION } from '../../src/ndb/mysql-option-rules';
import { MYSQL_OPTIONS } from '../../src/ndb/mysql-option-table';
import { parseOptionName } from '../../src/ndb/mysql-options';
import { normalizeValue } from '../../src/ndb/mysql-pod-rules';
import { Problems } from '../../src/problems';
import { LocalMysqld } from '../../tools/local-mysqld';
import { SEED } from '../ndb/my-cnf-arbitraries';
import { createOptionLine } from '../ndb/mysql-option-arbitraries';
import { scratch } from '../support/scratch';
import { myCnfOf, synth } from '../support/synth';

const { folder, save } = scratch();
const mysqld = new LocalMysqld();
beforeAll(() => mysqld.initialize());
afterAll(() => mysqld[Symbol.dispose]());

const NAMES = Object.keys(MYSQL_OPTIONS);
const RUNS = Number(process.env.NDB_PROPERTY_RUNS ?? 1);
const writeDefaultsFile = (text: string) => `--defaults-file=${save('my.cnf', text, 0o600)}`;

/** The options of the lines that synthesis accepts. */
function keepAccepted(lines: string[]): MysqlOptions {
  const problems = new Problems();
  const options = checkMysqlOptions({ myCnf: lines.join('\n') }, 'mysqlNode', problems);
  const rejected = new Set(problems.errors.map((error) => Number(/: line (\d+):/.exec(error)![1]) - 1));
  return rejected.size === 0 ? options : keepAccepted(lines.filter((_, index) => !rejected.has(index)));
}

/** mysqld derives these from other options or from the machine's limits, after it has parsed them. */
const DERIVED = /^(max_connections|open_files_limit|table_open_cache|table_definition_cache|back_log)$/;

const BLOCK_SIZES = [1n, 100n, 256n, 512n, 1024n, 4096n, 8192n, 2n ** 20n];

function isReadAlike(name: string, ours: string, theirs: string): boolean {
  switch (MYSQL_OPTIONS[name].type) {
    case 'boolean': return theirs === (ours === 'ON' ? 'TRUE' : 'FALSE');
    // mysqld rounds a size down to a multiple of the option's block size.
    case 'integer': return BLOCK_SIZES.some((block) => BigInt(ours) / block * block === BigInt(theirs));
    case 'float': return Math.abs(Number(theirs) - Number(ours)) <= Number(ours) * 1e-5;
    case 'enum': return theirs === ours;
    case 'set': return ours === '0' || ours.toUpperCase().split(',').every((member) => member === '' || theirs.split(',').includes(member));
    default: return true;
  }
}

test('the option table is what this mysqld reports', () => {
  expect(execFileSync('npx', ['tsx', join(__dirname, '../../tools/generate-mysql-options.ts'), '--check'], { encoding: 'utf8' })).toBe('');
});

test('mysqld accepts every file that synthesis accepts, and reads the same values', async () => {
  let comparedCount = 0;
  await fc.assert(fc.property(fc.array(createOptionLine(NAMES), { maxLength: 60, size: 'max' }), (lines) => {
    // container_aware needs the cgroup of a pod.
    const options = keepAccepted(lines.filter((line) => !/container.aware/i.test(line)));
    const defaults = writeDefaultsFile(renderMyCnf(options));
    const { status, output } = mysqld.run(['--validate-config'], defaults);
    expect({ status, errors: output.match(/.*\[ERROR\].*/g) }).toEqual({ status: 0, errors: null });

    const { values } = mysqld.readValues([], defaults);
    const names = Object.keys(options).map((name) => parseOptionName(name).setting)
      .filter((name) => values.has(name) && !DERIVED.test(name));
    const readings = names.map((name) => [name, normalizeValue(name, optionValue(options, name)!), values.get(name)!] as const);
    expect(readings.filter((reading) => !isReadAlike(...reading))).toEqual([]);
    comparedCount += readings.length;
  }), { seed: SEED, numRuns: 100 * RUNS });
  expect(comparedCount).toBeGreaterThan(1000);
});

test('mysqld starts and accepts writes with any switches and texts that synthesis accepts', async () => {
  // An extreme size or count can exhaust this machine, and the last three need the pod's time zone tables, TLS and X socket.
  const names = NAMES.filter((name) => MYSQL_OPTIONS[name].type !== 'integer' && !(name in FIXED_AT_INITIALIZATION)
    && !/^(default_time_zone|require_secure_transport|mysqlx_socket)$/.test(name));
  await fc.assert(fc.asyncProperty(fc.array(createOptionLine(names), { maxLength: 80, size: 'max' }), async (lines) => {
    const defaults = writeDefaultsFile(renderMyCnf(keepAccepted(lines.map((line) => line.replace('/tmp/x', 'x')))));
    await mysqld.withConnection([], (connection) => connection.query('CREATE USER IF NOT EXISTS probe'), defaults);
  }), { seed: SEED, numRuns: 8 * RUNS });
});

test.each([
  ['innodb_data_file_path', 'other:12M:autoextend'],
  ['innodb_data_home_dir', folder],
  ['innodb_log_group_home_dir', folder],
  ['innodb_page_size', '8192'],
  ['innodb_undo_directory', folder],
  ['lower_case_table_names', '1'],
])('%s is fixed at initialization', async (name, value) => {
  using server = new LocalMysqld();
  server.initialize();
  const start = (text: string) => server.withConnection([`--${name}=${text}`], async () => 'started');
  expect(await start(FIXED_AT_INITIALIZATION[name])).toBe('started');
  await expect(start(value)).rejects.toThrow('mysqld did not start');
});

test('ndb_log_bin alone turns the binary log on', async () => {
  const defaults = writeDefaultsFile(myCnfOf(synth({ mysqlNode: { myCnf: 'ndb-log-bin' } })));
  const [rows] = await mysqld.withConnection([], (connection) => connection.query('SELECT @@log_bin a, @@ndb_log_bin b'), defaults);
  expect(rows).toEqual([{ a: 1, b: 1 }]);
});
