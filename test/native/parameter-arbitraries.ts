import fc from 'fast-check';
import { PARAMETERS } from '../../src/ndb/parameter-table';
import { Definition, Section } from '../../src/ndb/settings';

const cpuRange = fc.oneof(fc.nat(12).map(String), fc.tuple(fc.nat(12), fc.nat(24)).map((ends) => ends.join('-')));
const cpuList = fc.array(cpuRange, { minLength: 1, maxLength: 2 }).map((parts) => parts.join(','));

const threadOption = fc.oneof(
  fc.tuple(fc.constantFrom('count', 'Count', 'realtime', 'spintime', 'thread_prio', 'nosend'), fc.nat(4)),
  fc.tuple(fc.constantFrom('cpubind', 'cpuset', 'cpubind_exclusive', 'cpuset_exclusive'), cpuList),
).map((pair) => pair.join('='));

const threadEntry = fc.tuple(
  fc.constantFrom('main', 'rep', 'ldm', 'LDM', 'query', 'recover', 'tc', 'send', 'recv', 'io', 'watchdog', 'idxbld'),
  fc.array(threadOption, { maxLength: 2 }),
  fc.constantFrom(',', ', '),
).map(([kind, options, comma]) => (options.length > 0 ? `${kind}={${options.join(comma)}}` : kind));

const TEXTS: Record<string, fc.Arbitrary<string>> = {
  HeartbeatThreadPriority: fc.constantFrom('fifo', 'rr,50', 'FIFO', 'rr,', 'other'),
  InitFragmentLogFiles: fc.constantFrom('SPARSE', 'full', 'none'),
  InitialLogfileGroup: fc.constantFrom('name=lg;undo_buffer_size=32M;undo.log:1G', 'undo.log:64M; more.log:64M;'),
  InitialTablespace: fc.constantFrom('name=ts;extent_size=16M;data.dat:2G', 'data.dat'),
  LockExecuteThreadToCPU: cpuList,
  SpinMethod: fc.constantFrom('staticspinning', 'CostBasedSpinning', 'fast'),
  ThreadConfig: fc.tuple(fc.array(threadEntry, { minLength: 1, maxLength: 4 }), fc.constantFrom(',', ', '))
    .map(([entries, comma]) => entries.join(comma)),
};

/** Values that a user might give: valid ones, those at and beyond the limits, and other spellings. */
function valueOf(name: string, { type, min = 0, max = 0, allowed = ['localhost'] }: Definition): fc.Arbitrary<unknown> {
  if (type === 'boolean') {
    return fc.constantFrom<unknown>(true, false, 0, 1, 'Y', 'no', 'ON', 'tRue', 2);
  }
  if (type === 'text') {
    return TEXTS[name] ?? fc.constantFrom(...allowed.flatMap((value) => [value, value.toUpperCase()]));
  }
  return fc.oneof(
    fc.constantFrom(min - 1, min, max, max + 1),
    fc.integer({ min, max }),
    fc.integer({ min, max: Math.min(max, min + 40) }),
    fc.tuple(fc.constantFrom('1', '32', '010', '1.5', '900'), fc.constantFrom('', 'k', 'm', 'M', 'G', 'Gi', 'GB', 'T'))
      .map((parts) => parts.join('')),
  );
}

/** Up to `most` of a section's parameters whose names match `pattern`, in any letter case. */
export function configOf(section: Section, pattern: RegExp, most: number): fc.Arbitrary<Record<string, unknown>> {
  const entries = Object.entries(PARAMETERS[section]).filter(([name]) => pattern.test(name))
    .map(([name, definition]) => fc.tuple(fc.constantFrom(name, name.toLowerCase(), name.toUpperCase()), valueOf(name, definition)));
  return fc.shuffledSubarray(entries, { maxLength: Math.min(most, entries.length) })
    .chain((chosen) => fc.tuple(...chosen))
    .map((pairs) => Object.fromEntries(pairs));
}
