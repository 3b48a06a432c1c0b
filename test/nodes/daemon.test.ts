import { spawnSync } from 'child_process';
import { join } from 'path';
import { workloadsOf } from '../support/manifests';
import { scratch } from '../support/scratch';
import { synth } from '../support/synth';

const { folder } = scratch();
const ROUNDS = 20;

/** Runs a program after the scripts that every node starts with. A folder stands for the pod's /run/ndb. */
function inPod(program: string) {
  const start = 'NDB_POD_NAME=db-mgmd-0; . <(sed "s#/run/ndb#$1#" "${0%/*}/common.sh"); . "${0%/*}/daemon.sh"';
  const args = ['-c', `${start}\n${program}`, join(__dirname, '../../scripts/pod.sh'), folder];
  const { stdout, stderr, signal } = spawnSync('bash', args, { encoding: 'utf8', timeout: 20_000, killSignal: 'SIGKILL' });
  expect({ stderr, signal }).toEqual({ stderr: '', signal: null });
  return stdout;
}

/** Each daemon has the supervisor asked to leave in the instant that it dies. The long sleep stands for the beacon. */
const ENDINGS = `sleep 25 &>/dev/null &
beacon=$!
for ((round = 0; round < ${ROUNDS}; round++)); do
  rm -f "$RUN/up"
  launch sh -c 'trap "kill $PPID; kill -KILL $$" TERM; : >"$0"; while :; do sleep .01; done' "$RUN/up"
  until [[ -e $RUN/up ]]; do nap .01; done
  end_daemon TERM
  daemon_runs || echo ended
done
kill $beacon`;

test('a supervisor goes on, in silence, when it is asked to leave just as its daemon ends', () => {
  expect(inPod(ENDINGS)).toBe('ended\n'.repeat(ROUNDS));
});

test('the preStop hook asks a pod to leave with no signal, and does not ask its next container', () => {
  const containers = workloadsOf(synth()).map(({ spec }) => spec.template.spec.containers[0]);
  const hooks = containers.map(({ lifecycle }) => lifecycle.preStop.exec.command.join(' ').replace('/run/ndb', folder));
  expect(hooks.length).toBeGreaterThanOrEqual(3);
  for (const hook of hooks) expect(inPod(`nap .01; echo $LEAVING; ${hook}; rest 60; echo $LEAVING`)).toBe('0\n1\n');
});
