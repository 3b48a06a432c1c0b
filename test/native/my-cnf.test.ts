import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Size } from 'cdk8s';
import fc from 'fast-check';
import { checkMysqlOptions, renderMyCnf } from '../../src/ndb/my-cnf';
import { readMyCnf } from '../../src/ndb/my-cnf-syntax';
import { BARE_OPTIONS, REMOVED_OPTIONS, ownedOptions } from '../../src/ndb/mysql-option-rules';
import { Problems } from '../../src/problems';
import { SEED, optionMap, rawValue } from '../ndb/my-cnf-arbitraries';

let dir: string;
beforeAll(() => { dir = mkdtempSync(join(tmpdir(), 'my-cnf-')); });
afterAll(() => rmSync(dir, { recursive: true }));

function defaultsFile(text: string): string {
  writeFileSync(join(dir, 'my.cnf'), text, { mode: 0o600 });
  return `--defaults-file=${join(dir, 'my.cnf')}`;
}

function render(config: Record<string, unknown>): string {
  const problems = new Problems();
  const options = checkMysqlOptions({ config }, 'mysqlNode', problems);
  problems.throwIfAny('Invalid config');
  return renderMyCnf(options);
}

const hasPrintDefaults = !spawnSync('my_print_defaults', ['--version']).error;

(hasPrintDefaults ? describe : describe.skip)("MySQL's own reader", () => {
  const printDefaults = (text: string) => execFileSync('my_print_defaults', [defaultsFile(text), 'mysqld'], { encoding: 'utf8' });
  const printed = (name: string, value: string | true) => (value === true ? `--${name}\n` : `--${name}=${value}\n`);

  test('reads back exactly the values that we wrote', async () => {
    await fc.assert(fc.property(optionMap, (config) => {
      const expected = Object.entries(config).flatMap(([name, value]) => [value].flat().map((item) => printed(name, item)));
      expect(printDefaults(render(config))).toBe(expected.join(''));
    }), { seed: SEED, numRuns: 300 });
  });

  test('reads any line as we do', async () => {
    await fc.assert(fc.property(fc.array(rawValue, { minLength: 30, maxLength: 30 }), (values) => {
      const text = `[mysqld]\n${values.map((value) => `a=${value}\n`).join('')}`;
      const ours = readMyCnf(text, 'myCnf', new Problems()).map(({ name, value }) => printed(name, value));
      expect(ours.join('')).toBe(printDefaults(text));
    }), { seed: SEED, numRuns: 200 });
  });
});

// Earlier releases still have some of the removed options.
const hasRecentMysqld = /Ver 9\.[6-9]\./.test(spawnSync('mysqld', ['--version'], { encoding: 'utf8' }).stdout ?? '');

(hasRecentMysqld ? describe : describe.skip)('mysqld', () => {
  const validate = (text: string) =>
    spawnSync('mysqld', [defaultsFile(text), '--validate-config', `--datadir=${dir}`], { encoding: 'utf8' });

  test('knows none of the options that we refuse as removed', () => {
    const known = [...REMOVED_OPTIONS.keys()].filter((name) => !validate(`[mysqld]\n${name}=1\n`).stderr.includes('unknown variable'));
    expect(known).toEqual([]);
  });

  test.each([true, false])('accepts the way that we write %s, a Size, a list and a loose option', (flag) => {
    const switches = BARE_OPTIONS.difference(ownedOptions('mysqlNode'));
    const flags = [...switches, 'autocommit', 'skip_name_resolve', 'skip_external_locking', 'event_scheduler'];
    const config = { ...Object.fromEntries(flags.map((name) => [name, flag])), binlog_do_db: ['a', 'b'], loose_query_cache_size: 0 };
    const { status, stderr } = validate(render({ ...config, tmp_table_size: Size.mebibytes(32) }));
    expect({ status, errors: stderr.match(/.*ERROR.*/g) }).toEqual({ status: 0, errors: null });
  });
});
