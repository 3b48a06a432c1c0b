import { spawnSync } from 'child_process';
import { join } from 'path';
import fc from 'fast-check';
import { scratch } from '../support/scratch';

const { folder, save } = scratch();

/** Runs bash with some of the pods' scripts loaded. */
function run(scripts: string[], code: string, env: Record<string, string> = {}, input = '') {
  const sources = ['backup-store', ...scripts].map((name) => `. ${join(__dirname, '../../scripts', name)}.sh`).join('\n');
  const { stdout, stderr } = spawnSync('bash', ['--norc', '-c', `set -u\n${sources}\n${code}`], {
    input, encoding: 'utf8', env: { PATH: process.env.PATH, LC_ALL: 'C', RUN: folder, NDB_STORE: join(folder, 'store'), ...env },
  });
  expect(stderr).toBe('');
  return stdout.trim();
}

const nameOf = (day: number, owner: string) => `202701${String(day).padStart(2, '0')}T000000Z-${owner}`;

test('pruning keeps the newest complete backups, and all that are not its own', async () => {
  const backup = fc.record({
    owner: fc.constantFrom('aaaa', 'bbbb', 'aaaab'), state: fc.constantFrom('complete', 'damaged', 'unfinished'),
  });
  await fc.assert(fc.property(fc.array(backup, { maxLength: 12 }), fc.integer({ min: 1, max: 4 }), (older, keep) => {
    const taken = { name: nameOf(20, 'aaaa'), state: 'complete' };
    const past = older.map(({ owner, state }, index) => ({ name: nameOf(index + 1, owner), state }));
    const all = [...past, taken, { name: nameOf(21, 'aaaa'), state: 'unfinished' }, { name: 'by-hand-aaaa', state: 'complete' }];
    const input = all.map(({ name, state }) => `${name} ${state} 1 \n`).join('');
    const expired = run([], `expired_backups aaaa ${taken.name} ${keep}`, {}, input).split(/\s+/).filter((word) => word.includes('-'));
    const own = [...past, taken].filter(({ name }) => name.endsWith('-aaaa'));
    const complete = own.filter(({ state }) => state === 'complete').map(({ name }) => name);
    expect(own.map(({ name }) => name)).toEqual(expect.arrayContaining(expired));
    expect(complete.filter((name) => !expired.includes(name))).toEqual(complete.slice(-keep));
    expect(expired).toEqual(expect.arrayContaining(own.filter(({ state }) => state === 'unfinished').map(({ name }) => name)));
  }), { seed: 6, numRuns: 40 });
});

describe('a store', () => {
  const RCLONE = `rclone() {
    if [[ $1 == lsf ]]; then find "$STORE" -type f -printf '%s\\t%P\\n'; else cp -r "$STORE" "$RUN/index"; fi
  }`;
  const [whole, lacking, unfinished] = [1, 2, 3].map((day) => nameOf(day, 'aaaa'));
  const choose = (NDB_BACKUP_NAME = '') => (
    run(['restore-fetch'], `${RCLONE}; choose_backup && echo "$NAME" || echo "$FAILURE"`, { NDB_BACKUP_NAME })
  );
  beforeAll(() => {
    for (const name of [whole, lacking, unfinished, 'by-hand', 'notes']) save(`store/${name}/node-1/a.ctl`, 'x');
    save(`store/${whole}/MD5SUMS`, 'sum  node-1/a.ctl\n');
    save(`store/${lacking}/MD5SUMS`, 'sum  node-2/a.ctl\nsum  node-1/a.ctl\n');
    save('store/by-hand/MD5SUMS', 'sum *./node-1/a.ctl\n');
  });

  test('lists a backup as complete only with all its files', () => {
    expect(run([], `${RCLONE}; read_store; cut -d' ' -f1,2,4 "$RUN/backups"`).split(/ ?\n/))
      .toEqual([`${whole} complete`, `${lacking} damaged node-2/a.ctl`, `${unfinished} unfinished`, 'by-hand complete']);
  });

  test('gives a restore the backup that it names, and no older one in place of a damaged latest', () => {
    expect([choose(whole), choose('by-hand')]).toEqual([whole, 'by-hand']);
    expect(choose()).toMatch(`refused: the backup ${lacking} lacks its file node-2/a.ctl`);
    expect(choose(unfinished)).toMatch(/^refused: .* never finished/);
    expect(choose('notes')).toMatch(/^refused: .* holds no backup named notes/);
  });
});

test.each([[500, 'fine'], [499, 'the volume of data node 2 has 499 MiB free, and a backup needs 500 MiB']])(
  'a backup that needs 500 MiB, on a volume with %d free: %s', (free, outcome) => {
    const fakes = `NODES='1 2'; sql() { echo $((500 << 20)); }; share_of() { echo $1; }
      rclone() { echo "{ \\"total\\": 1, \\"free\\": $((($3 == 2 ? ${free} : 9000) << 20)) }"; }`;
    expect(run(['backup-shares'], `${fakes}; volumes_have_room && echo fine || echo "$FAILURE"`)).toBe(outcome);
  });

test('a backup is aborted when a volume runs low while NDB writes it', () => {
  const fakes = `NODES=1 ID=7 SOURCE=m NDB_MGMD_PORT=1 LEAVING=0 TLS_FLAGS=(); nap() { sleep $1; }; share_of() { :; }
    ndb_mgm() { sleep 4; }; mgm() { echo "$2" >&3; }; rclone() { echo '{ "free": 1048576 }'; }`;
  expect(run(['backup-shares'], `${fakes}; write_shares 3>"$RUN/said" || cat "$RUN/said" - <<<"$FAILURE"`))
    .toBe('ABORT BACKUP 7\nthe volume of data node 1 has 1 MiB free, and a backup needs 256 MiB');
}, 20_000);

test.each([
  ['empty', '', true], ['empty', '1', false], ['occupied', '1', true], ['skipped', '1', true],
  ['loading', '1', false], ['loading', '', false], ['done', '1', true],
])('a cluster that is %s, with NDB_RESTORE=%j, is open: %s', (PHASE, NDB_RESTORE, open) => {
  expect(run(['backup-state'], 'cluster_is_open && echo true || echo false', { PHASE, NDB_RESTORE })).toBe(String(open));
});
