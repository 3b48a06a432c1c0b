import { readMyCnf, renderMyCnf } from '../../src/ndb/my-cnf-syntax';
import { Problems } from '../../src/problems';

function read(text: string) {
  const problems = new Problems();
  const options = readMyCnf(text, 'myCnf', problems).map(({ name, value }) => [name, value]);
  return { options, errors: problems.errors, warnings: problems.warnings };
}

test.each([
  ['no header', 'a=1'],
  ['a header in capitals', '[MYSQLD]\na=1\n'],
  ['[server]', '[server] # both\na=1'],
  ['CRLF', '[mysqld]\r\na=1\r\n'],
  ['CR alone', '# note\r[mysqld]\ra=1\r'],
  ['comments and padding', '# b=2\n  ; c=3\n\n\ta  =  1   # d=4'],
])('a file may have %s', (_, text) => {
  expect(read(text)).toEqual({ options: [['a', '1']], errors: [], warnings: [] });
});

test.each([
  ['a', true],
  ['a # b=1', true],
  ['a=', ''],
  ['a=x;y', 'x;y'],
  ['a=x#y', 'x'],
  ['a=b=c', 'b=c'],
  ['a=" x # y " # z', ' x # y '],
  ["a='x\\' # y'", "x' # y"],
  ['a="x', '"x'],
  ['a=x\\sy\\n\\\\\\q\\', 'x y\n\\\\q\\'],
])('%s is read as MySQL reads it', (line, value) => {
  expect(read(line).options).toEqual([['a', value]]);
});

test('sections for other programs are left out with a warning, and [mysqld] may come again', () => {
  expect(read('[mysqld]\na=1\n[client]\nport=1\n[mysqld]\nb=2')).toEqual({
    options: [['a', '1'], ['b', '2']],
    errors: [],
    warnings: [expect.stringContaining('myCnf: line 3: [client] is left out')],
  });
});

test.each([
  '!include /etc/a.cnf', '!includedir /etc/conf.d', '[mysqld', '[mysqld] max_connections=500', '# tuned [mysqld] max_connections=500',
])('%s is an error that names its line', (line) => {
  expect(read(`a=1\n${line}`).errors).toEqual([expect.stringContaining('myCnf: line 2: ')]);
});

test('a file has one option a line, quoted only where it must be', () => {
  expect(renderMyCnf({ sql_mode: 'A,B', skip_log_bin: true, init_connect: 'a "b"\n#', binlog_do_db: ['z', 'a b'], x: '' })).toBe(
    '[mysqld]\nbinlog_do_db=z\nbinlog_do_db=a b\ninit_connect="a \\"b\\"\\n#"\nskip_log_bin\nsql_mode=A,B\nx=\n',
  );
});

test('plugin_load comes before the plugin_load_add that it would reset', () => {
  expect(renderMyCnf({ loose_plugin_load_add: ['b'], plugin_load: 'a' })).toBe('[mysqld]\nplugin_load=a\nloose_plugin_load_add=b\n');
});
