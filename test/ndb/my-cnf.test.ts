import { Lazy, Size } from 'cdk8s';
import fc from 'fast-check';
import { MysqlOptionsInput, checkMysqlOptions, renderMyCnf } from '../../src/ndb/my-cnf';
import { Problems } from '../../src/problems';
import { SEED, optionMap } from './my-cnf-arbitraries';

function check(input: MysqlOptionsInput) {
  const problems = new Problems();
  const options = checkMysqlOptions(input, 'mysqlNode', problems);
  return { options, errors: problems.errors, warnings: problems.warnings };
}

const accepted = (options: object) => ({ options, errors: [], warnings: [] });
const refused = (text: string) => ({ options: {}, errors: [expect.stringContaining(text)], warnings: [] });

describe('merging', () => {
  test('config goes on top of myCnf, in any spelling', () => {
    const config = { max_connections: 2, log_bin: 'b', ndb_log_bin: true };
    expect(check({ myCnf: 'max-connections=1\nskip-log-bin\nLong-Query_time=2', config }))
      .toEqual(accepted({ log_bin: 'b', long_query_time: '2', max_connections: '2', ndb_log_bin: 'ON' }));
  });

  test('the last line for a setting wins', () => {
    expect(check({ myCnf: 'log_bin=a\nloose-disable-log-bin' })).toEqual(accepted({ loose_disable_log_bin: true }));
  });

  test('a repeatable option keeps its values in order, until config replaces them', () => {
    const myCnf = 'binlog-do-db=z\n[server]\nbinlog_do_db=a';
    expect(check({ myCnf })).toEqual(accepted({ binlog_do_db: ['z', 'a'] }));
    expect(check({ myCnf, config: { binlog_do_db: 'b' } })).toEqual(accepted({ binlog_do_db: ['b'] }));
    expect(check({ myCnf, config: { binlog_do_db: [] } })).toEqual(accepted({}));
  });

  test('two keys for one setting are an error, since their order would decide', () => {
    expect(check({ config: { 'log-bin': 'a', 'skip_log_bin': true } }).errors).toEqual([expect.stringContaining('log-bin sets the same')]);
  });
});

describe('options that the pods depend on', () => {
  test.each([
    ['port=5000', 'mysqlNode.port'],
    ['LOOSE-Port=5000', 'mysqlNode.port'],
    ['ndb-cluster-connection-pool=4', 'mysqlNode.connectionPoolSize'],
    ['init-file=/a.sql', 'mysqlNode.nodeScripts'],
    ['log-error=error.log', "container's output"],
    ['ndb-connectstring=a;b', 'management nodes'],
    ['loose-enable-skip-grant-tables', 'without a password'],
    ['skip-networking', 'listen'],
    ['initialize-insecure', 'by itself'],
    ['defaults-extra-file=/a', 'mysqlNode.myCnf'],
    ['user=root', "pod's user"],
    ['skip-ndbcluster', 'NDB engine'],
    ['ndbcluster=OFF', 'NDB engine'],
    ['enable-ndbcluster=0', 'NDB engine'],
  ])('%s is refused, pointing to %s', (line, remedy) => {
    const result = check({ myCnf: `[mysqld]\n${line}` });
    expect(result).toEqual(refused(`mysqlNode.myCnf: line 2: ${line} cannot be set`));
    expect(result.errors[0]).toContain(remedy);
  });

  test('they are refused in config too', () => {
    expect(check({ config: { ndbcluster: false } })).toEqual(refused('mysqlNode.config.ndbcluster: ndbcluster=OFF cannot be set'));
  });

  test('repeating what the pods do anyway is harmless', () => {
    expect(check({ myCnf: 'ndbcluster\nndbcluster=on\nuser = mysql', config: { ndbcluster: true } })).toEqual(accepted({}));
  });

  test('a name that only starts like one of them is accepted', () => {
    expect(check({ myCnf: 'log_error_verbosity=3\nport_open_timeout=1' }).errors).toEqual([]);
  });
});

describe('options that MySQL has removed', () => {
  test.each([
    ['query_cache_size=1M', 'no query cache'],
    ['expire-logs-days=7', 'Use binlog_expire_logs_seconds'],
    ['skip-host-cache', 'Use host_cache_size=0'],
  ])('%s is refused with a remedy', (myCnf, remedy) => {
    expect(check({ myCnf })).toEqual(refused(remedy));
  });

  test('loose- lets one through', () => {
    expect(check({ myCnf: 'loose-query-cache-size=0' })).toEqual(accepted({ loose_query_cache_size: '0' }));
  });
});

describe('values', () => {
  test.each<[string, unknown, object]>([
    ['long_query_time', 0.5, { long_query_time: '0.5' }],
    ['tmp_table_size', Size.gibibytes(1.5), { tmp_table_size: '1610612736' }],
    ['event_scheduler', true, { event_scheduler: 'ON' }],
    ['autocommit', false, { autocommit: 'OFF' }],
    ['core_file', true, { core_file: true }],
    ['log_bin', false, { skip_log_bin: true }],
    ['skip_log_bin', true, { skip_log_bin: true }],
    ['skip_autocommit', false, { skip_autocommit: '0' }],
    ['ansi', false, {}],
    ['sql_mode', undefined, {}],
  ])('%s: %j is written the way that mysqld understands', (name, value, options) => {
    expect(check({ config: { [name]: value } })).toEqual(accepted(options));
  });

  test.each<[unknown, string]>([
    [{ a: 1 }, 'an object cannot'],
    [Object.create(null), 'an object cannot'],
    [Lazy.any({ produce: () => 1 }), 'an object of class Lazy cannot'],
    [null, 'null cannot'],
    [NaN, 'NaN cannot'],
    [2 ** 64, 'Write it as a string'],
    [['a', 'b'], 'not a list'],
    ['{{ .Values.a }}', 'Helm'],
    ['a\0b', 'cannot carry'],
    ['\ud800', 'cannot carry'],
  ])('%j is refused', (value, text) => {
    expect(check({ config: { sql_mode: value } })).toEqual(refused(text));
  });

  test('each item of a list is checked', () => {
    expect(check({ config: { binlog_do_db: ['a', {}] } })).toEqual(refused('an object cannot'));
    expect(check({ config: { binlog_do_db: ['a', '{{'] } })).toEqual(refused('Helm'));
  });

  test.each([
    ['log_bin=OFF', 'Use skip_log_bin'],
    ['character-set-server=utf8', 'Use utf8mb4'],
    ['sql_mode=STRICT_TRANS_TABLES,NO_AUTO_CREATE_USER', '"NO_AUTO_CREATE_USER" is not one of its values'],
    ['max_connections=500;', 'Use an integer'],
    ['max_connections=500 wait_timeout=60', 'Use an integer'],
    ['max_connections=1000000', 'from 1 to 100000'],
    ['max_connections', 'Give it a value'],
    ['slow_query_log=yes', 'Use ON or OFF'],
    ['skip_autocommit=OFF', 'mysqld ignores this value'],
    ['max_conections=500', 'Did you mean max_connections?'],
    ['validate_password.policy=LOW', 'write loose_validate_password.policy'],
    ['loose_max_connections=many', 'Use an integer'],
    ['lc_messages_dir=messages', 'cannot work in this pod: the pod has no file'],
    ['skip_name_resolve=0', 'mysqld reads this value as ON'],
    ['ssl_cert=other.pem', 'cannot work in this pod: the pod has no file'],
    ['log_bin=/var/log/mysql/bin', 'cannot work in this pod: the pod has no writable directory /var/log/mysql'],
    ['slow_query_log_file=logs/slow.log', 'cannot work in this pod'],
    ['super_read_only=ON', 'cannot work in this pod'],
    ['default_time_zone=Europe/Atlantis', 'not a time zone'],
    [`init_connect=${'x'.repeat(5000)}`, 'a line of my.cnf holds 4000'],
    ['binlog_do_db=database\n'.repeat(15_000), 'the limit is 131072'],
  ])('case %#, which mysqld would reject or misread, is an error', (myCnf, message) => {
    expect(check({ myCnf })).toEqual(refused(message));
  });

  test.each([
    ['collation_server=latin1_bin', 'not a collation of utf8mb4'],
    ['gtid_mode=ON', 'needs enforce_gtid_consistency'],
    ['ndb_log_bin\nskip_log_bin', 'the binary log is turned off'],
  ])('%j is a conflict', (myCnf, message) => {
    expect(check({ myCnf }).errors).toEqual([expect.stringMatching(`line 1: .*${message}`)]);
  });

  test('a binary log without ndb_log_bin gets a warning', () => {
    expect(check({ config: { log_bin: true } })).toMatchObject({ errors: [], warnings: [expect.stringContaining('no rows of NDB')] });
  });

  test('a path and a named time zone depend on what the pod has', () => {
    const myCnf = 'slow_query_log_file=/logs/slow.log\ndefault_time_zone=europe/paris';
    const countErrors = (readOnly: boolean, hasTimeZoneTables: boolean) => (
      check({ myCnf, environment: { mounts: [{ mountPath: '/logs', readOnly }], hasTimeZoneTables, majorVersion: 9 } }).errors.length
    );
    expect([countErrors(false, true), countErrors(true, true), countErrors(false, false)]).toEqual([0, 1, 1]);
  });

  test.each<object>([{ myCnf: Buffer.from('a=1') }, { config: 'a=1' }, { config: new Map() }, { config: null }])(
    '%j has the wrong type',
    (input) => expect(check(input)).toEqual(refused(' is not ')),
  );
});

describe('names', () => {
  test.each(['', 'a b', 'a\nport', 'a\n', 'port=1', '[client]', '!include', '#a', '--port', '__proto__'])('%j is refused', (name) => {
    expect(check({ config: Object.fromEntries([[name, 1]]) })).toEqual(refused("is not an option's name"));
  });

  test("the names of Object's members are names like any other", () => {
    expect(renderMyCnf(check({ myCnf: 'loose-constructor=1\nloose-__proto__=2' }).options))
      .toBe('[mysqld]\nloose___proto__=2\nloose_constructor=1\n');
    expect(check({ myCnf: 'constructor=1' })).toEqual(refused('is not an option'));
  });
});

describe('any valid config', () => {
  test('is read back from its my.cnf unchanged', async () => {
    await fc.assert(fc.property(optionMap, (config) => {
      expect(check({ myCnf: renderMyCnf(check({ config }).options) })).toEqual(accepted(config));
    }), { seed: SEED, numRuns: 300 });
  });

  test('gives the same bytes with its keys in another order', async () => {
    await fc.assert(fc.property(optionMap, (config) => {
      expect(renderMyCnf(Object.fromEntries(Object.entries(config).reverse()))).toBe(renderMyCnf(config));
    }), { seed: SEED });
  });
});

test.each([
  ['slave_net_timeout=5\nreplica_net_timeout=6', 'replica_net_timeout sets the same option'],
  ['sort_buffer_size=2M\nmaximum_sort_buffer_size=1M', 'would lower it to maximum_sort_buffer_size'],
])('%j, in which one option overrides the other, is an error', (myCnf, message) => {
  expect(check({ myCnf }).errors).toEqual([expect.stringContaining(message)]);
});
