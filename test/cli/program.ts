import { readFileSync } from 'fs';
import { join } from 'path';
import { run } from '../../src/cli/run';
import { FakeCluster } from '../rollout/fake-cluster';
import { scratch } from '../support/scratch';

/** Answers the nth `get` of workloads from the nth step, and from the last one after that. */
const KUBECTL = `#!${process.execPath}
const fs = require('fs');
const args = process.argv.slice(2);
const { steps, denied } = JSON.parse(fs.readFileSync(__dirname + '/script.json', 'utf8'));
fs.appendFileSync(__dirname + '/calls', args.join(' ') + '\\n');
const polls = fs.readFileSync(__dirname + '/calls', 'utf8').match(/^get statefulsets/gm)?.length ?? 1;
const step = steps[Math.min(polls, steps.length) - 1];
const failure = denied.includes(args[1]) ? 'Error from server (Forbidden): ' + args[1] + ' is forbidden' : step.failure;
const namespace = args.includes('--all-namespaces') ? undefined : /--namespace=(\\S+)/.exec(args.join(' '))?.[1] ?? 'shop';
const name = /cluster=(\\S+)/.exec(args.join(' '))?.[1];
const items = args[1] === 'nodes'
  ? [{ kind: 'Node', metadata: { name: 'host-a', labels: { 'topology.kubernetes.io/zone': 'zone-a' } } }]
  : step.objects?.filter(({ kind, metadata }) => args[1].includes(kind.toLowerCase().slice(0, -1))
    && [undefined, metadata.namespace].includes(namespace) && [undefined, metadata.labels['cdk8s-ndb/cluster']].includes(name));
const secrets = args.slice(2).map((name) => ({ kind: 'Secret', metadata: { name }, data: { password: btoa('secret') } }));
const probeResults = () => 'current\\n'.repeat(fs.readFileSync(0, 'utf8').split('\\0').length / 3);
if (failure) console.error(failure), process.exitCode = 1;
else if (args[0] === 'exec') console.log(step.execOutput ?? probeResults());
else if (args[1] === 'secrets') console.log(JSON.stringify({ kind: 'List', items: secrets }));
else console.log(args[0] === 'logs' ? step.logs?.[args[1]] ?? '' : JSON.stringify({ kind: 'List', items }));
`;

/** `execOutput` is what any command in a pod prints. By default, every Secret is in use. */
type Step = Pick<FakeCluster, 'objects'> & { execOutput?: string } | { failure: string };

/** The program, with nothing on PATH but a fake kubectl. */
export function program() {
  const { folder, save } = scratch();
  const { PATH } = process.env;
  save('bin/kubectl', KUBECTL, 0o755);
  beforeEach(() => void (process.env.PATH = join(folder, 'bin')));
  afterEach(() => void (process.env.PATH = PATH));
  return {
    folder,
    save,
    serve: (steps: Step[], denied: string[] = []) => {
      save('bin/script.json', JSON.stringify({ steps, denied }));
      save('bin/calls', '');
    },
    calls: () => readFileSync(join(folder, 'bin/calls'), 'utf8').split('\n').filter(Boolean),
    cli: async (...argv: string[]) => {
      const spies = (['log', 'error'] as const).map((method) => jest.spyOn(console, method).mockImplementation());
      const status = await run(argv);
      const [stdout, stderr] = spies.map((spy) => spy.mock.calls.join('\n'));
      spies.forEach((spy) => spy.mockRestore());
      return { status, stdout, stderr };
    },
  };
}
