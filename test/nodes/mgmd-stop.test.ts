import { execFileSync } from 'child_process';
import { join } from 'path';

/**
 * A management node is leaving, its peer is away, and a data node waits for its turn to roll.
 * Each second has a view, or none. Prints the second at which all data nodes are stopped.
 */
const PROGRAM = `. "\${0%/*}/cluster.sh"; . "\${0%/*}/mgmd-stop.sh"
unset SECONDS
LEAVING=1 NDB_MGMD_COUNT=2 OTHER=1
declare -A SELF=([state]=serving)
read_view() { NODE=($view) && [[ $view ]]; }
leaving_for() { ((SECONDS >= $1)); }
ask_ndbmtd() { PEER[leave]=held; }
mgm() { echo "$2 at $SECONDS" && exit; }
for name in ask_mgmd certificate_has_lapsed; do eval "$name() { false; }"; done
for name in hold log remember_members; do eval "$name() { :; }"; done
SECONDS=0
for view; do may_leave_by_view; ((++SECONDS)); done`;

const outcomeOf = (...spans: [number, string][]) => execFileSync('bash', [
  '-c', PROGRAM, join(__dirname, '../../scripts/pod.sh'), ...spans.flatMap(([seconds, view]) => Array(seconds).fill(view)),
], { encoding: 'utf8' }).trim();

test.each([
  'started started client', 'started stopping client', 'started starting client', '',
])('a cluster counts as closing only after 15 s of views with no client, whatever came before: "%s"', (view) => {
  expect(outcomeOf([20, view], [14, 'started started'], [5, 'started started client'])).toBe('');
  expect(outcomeOf([20, view], [20, 'started started'])).toBe('ALL STOP -f at 34');
});
