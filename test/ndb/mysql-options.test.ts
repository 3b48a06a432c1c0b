import { MysqlOptions, optionBytes, optionValue, withDefaults } from '../../src/ndb/mysql-options';

test.each<MysqlOptions>([{ log_bin: 'x' }, { loose_log_bin: true }, { disable_log_bin: '0' }])('%j overrides skip_log_bin', (options) => {
  expect(withDefaults({ skip_log_bin: true, a: '1' }, options)).toEqual({ a: '1', ...options });
});

test("an option's maximum does not override its default", () => {
  expect(withDefaults({ a: '1' }, { maximum_a: '2' })).toEqual({ a: '1', maximum_a: '2' });
});

test.each<[MysqlOptions, string, string | undefined]>([
  [{ loose_a_b: '1' }, 'a-b', '1'],
  [{ a: true }, 'a', 'ON'],
  [{ a: ['1', '2'] }, 'a', '2'],
  [{ loose_skip_a: true }, 'a', 'OFF'],
  [{ skip_a: 'OFF' }, 'a', 'OFF'],
  [{ disable_a: '0' }, 'a', 'ON'],
  [{ enable_a: '0' }, 'a', 'OFF'],
  [{ skip_name_resolve: 'OFF' }, 'skip_name_resolve', 'OFF'],
  [{ disable_skip_name_resolve: true }, 'skip_name_resolve', 'OFF'],
  [{ maximum_a: '1' }, 'a', undefined],
  [{}, 'constructor', undefined],
])('in %j, %s is %s', (options, name, value) => {
  expect(optionValue(options, name)).toBe(value);
});

test.each([['500', 500], ['16k', 16384], ['2G', 2 ** 31], ['1.5G', undefined], ['', undefined]])('"%s" is %s bytes', (value, bytes) => {
  expect(optionBytes({ a: value }, 'a')).toBe(bytes);
});
