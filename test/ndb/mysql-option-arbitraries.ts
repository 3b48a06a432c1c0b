import fc from 'fast-check';
import { MYSQL_OPTIONS } from '../../src/ndb/mysql-option-table';

const TEXTS = [
  '', 'x', 'utf8', 'utf8mb4', 'LATIN1', 'utf8mb4_bin', 'latin1_bin', 'utf8_general_ci', 'sv_SE', 'InnoDB', 'ndb',
  'TLSv1.2', 'TLSv1,TLSv1.2',
  '/tmp', '/tmp/', '/tmp/x', '/var/log/mysql/x', 'a.b', 'a->b', '*', 'time_zone', 'zlib', '+01:00', 'Europe/Stockholm', 'WARN', 'NULL',
  'ECDHE-RSA-AES128-GCM-SHA256', 'TLS_AES_128_GCM_SHA256', 'stage/%=ON', '+ -><()~*:""&|', '1062', 'ibdata1:12M:autoextend',
];
const TYPOS = ['yes', 'no', 'ON', 'off', 'true', '0', '1', '2', '-1', '1.5', '500;', '1 000', '0x10', '010', '1e3', '4 G', '1Q', ''];

const anyCase = (text: string) => fc.constantFrom(text, text.toLowerCase(), text.toUpperCase());

/** A value that suits the option's type more often than not. Undefined stands for a name with no value. */
function createValue(name: string): fc.Arbitrary<string | undefined> {
  const { type, min = 0, max = 0, values = [] } = MYSQL_OPTIONS[name];
  const member = () => fc.constantFrom(...values).chain(anyCase);
  const list = (item: fc.Arbitrary<string>) => fc.tuple(fc.array(item, { maxLength: 3 }), fc.constantFrom(',', ',', ', '))
    .map(([items, separator]) => items.join(separator));
  const typed = {
    switch: () => fc.constant(undefined),
    boolean: () => fc.constantFrom('ON', 'OFF', 'true', 'False', '0', '1'),
    integer: () => fc.oneof(
      fc.constantFrom(min, max, BigInt(min) - 1n, BigInt(max) + 1n).map(String),
      fc.tuple(fc.nat(2000), fc.constantFrom('', '', 'k', 'KB', 'M', 'Mi', 'MiB', 'GB')).map((parts) => parts.join('')),
    ),
    float: () => fc.constantFrom(min, max, 0.5, 1e-3, 40, 100).map(String),
    enum: member,
    set: () => list(member()),
    flags: () => list(fc.tuple(member(), fc.constantFrom('on', 'OFF', 'default', '1')).map((parts) => parts.join('='))),
    text: () => fc.constantFrom(...TEXTS),
  }[type]();
  return fc.oneof({ weight: 6, arbitrary: typed }, { weight: 1, arbitrary: fc.constantFrom(undefined, ...TYPOS) });
}

/** A line of my.cnf for one of `names`, valid or not. */
export function createOptionLine(names: string[]): fc.Arbitrary<string> {
  const prefix = fc.oneof({ weight: 8, arbitrary: fc.constant('') }, fc.constantFrom('loose-', 'skip-', 'enable_', 'maximum-'));
  return fc.constantFrom(...names).chain((name) => fc.tuple(prefix, createValue(name))
    .map(([start, value]) => `${start}${name}${value === undefined ? '' : `=${value}`}`));
}
