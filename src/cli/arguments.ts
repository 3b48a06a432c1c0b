import { parseArgs } from 'util';

export const USAGE = `Usage:
  cdk8s-ndb plan NEW [--from OLD] [--markdown] [--first-install]
      Shows what applying NEW will do, compared with OLD or else with the live cluster.
      Each is a file, a folder, or - for standard input.
  cdk8s-ndb status [NAME]
      Shows the nodes, and what a rollout is waiting for.
  cdk8s-ndb wait NAME [--timeout 10m]
      Returns when the last change is wholly done, or cannot finish.
  cdk8s-ndb backup NAME [--timeout 1h]
      Takes a backup now, and prints its name.
  cdk8s-ndb backups NAME [--timeout 5m]
      Lists the backups in the cluster's store.
  cdk8s-ndb import FILE [--my-cnf FILE]
      Prints the TypeScript for the operator's NdbCluster resource in FILE, or for a config.ini.

Options:
  -n, --namespace NAME   as for kubectl
      --context NAME     as for kubectl
      --kubeconfig FILE  as for kubectl
      --json             print JSON
      --markdown         print the plan for a pull request
      --first-install    take a cluster that is not there yet as new, and never as renamed or moved
      --my-cnf FILE      the SQL nodes' options, to go with a config.ini
  -h, --help
      --version

Exit status: 0 safe or done, 1 refused, failed or timed out, 2 usage or connection error.`;

const OPTIONS = {
  'namespace': { type: 'string', short: 'n' },
  'context': { type: 'string' },
  'kubeconfig': { type: 'string' },
  'json': { type: 'boolean' },
  'help': { type: 'boolean', short: 'h' },
  'version': { type: 'boolean' },
  'from': { type: 'string' },
  'markdown': { type: 'boolean' },
  'first-install': { type: 'boolean' },
  'timeout': { type: 'string' },
  'my-cnf': { type: 'string' },
} as const;

const COMMANDS = new Map<string, { operand?: string; options: string[] }>([
  ['plan', { operand: 'the new manifests: a file, a folder, or - for standard input', options: ['from', 'markdown', 'first-install'] }],
  ['status', { operand: undefined, options: [] }],
  ['wait', { operand: 'the name of a cluster', options: ['timeout'] }],
  ['backup', { operand: 'the name of a cluster', options: ['timeout'] }],
  ['backups', { operand: 'the name of a cluster', options: ['timeout'] }],
  ['import', { operand: 'a file with an NdbCluster resource, or a config.ini', options: ['my-cnf'] }],
]);
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export type Options = { readonly [Name in keyof typeof OPTIONS]?: typeof OPTIONS[Name]['type'] extends 'string' ? string : boolean };

export interface Invocation {
  readonly command: string;
  readonly operand?: string;
  readonly options: Options;
}

function usageError(message: string): Error {
  return new Error(`${message}. See cdk8s-ndb --help.`);
}

function split(argv: string[]): { values: Options; positionals: string[] } {
  try {
    // kubectl takes -n=NAME, where parseArgs would keep the equals sign.
    return parseArgs({ args: argv.map((word) => word.replace(/^-n=/, '--namespace=')), options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message.split(/\.(\s|$)/)[0]);
  }
}

export function parseInvocation(argv: string[]): Invocation {
  const { values: options, positionals: [command, operand, ...extra] } = split(argv);
  if (options.help || command === 'help') return { command: 'help', options };
  if (options.version) return { command: 'version', options };
  const known = COMMANDS.get(command);
  const commands = 'plan, status, wait, backup, backups or import';
  if (!known) throw usageError(`${command ? `there is no command '${command}'` : 'no command is given'}: use ${commands}`);
  if (known.operand && !operand) throw usageError(`${command} needs ${known.operand}`);
  if (extra.length > 0) throw usageError(`${command} takes one argument, and '${extra[0]}' is a second`);
  const foreign = [...COMMANDS.values()].flatMap((other) => other.options).find((name) => name in options && !known.options.includes(name));
  if (foreign) throw usageError(`${command} has no option --${foreign}`);
  const unused = command === 'import' && ['namespace', 'context', 'kubeconfig'].find((name) => name in options);
  if (unused) throw usageError(`import reads only files, and has no option --${unused}`);
  const empty = Object.entries(options).find(([, value]) => value === '');
  if (empty) throw usageError(`--${empty[0]} is empty`);
  if (options.json && options.markdown) throw usageError('--json and --markdown exclude each other');
  if (operand === '-' && (options.from ?? options['my-cnf']) === '-') throw usageError('only one side can be standard input');
  if (!['plan', 'import'].includes(command) && operand !== undefined && !/^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(operand)) {
    throw usageError(`'${operand}' is not the name of a cluster. Give the name alone, and the namespace with -n`);
  }
  return { command, operand, options };
}

/** The milliseconds in a duration as kubectl writes it. */
export function parseDuration(text: string): number {
  if (!/^(0|(\d+(\.\d+)?(ms|s|m|h))+)$/.test(text)) throw usageError(`--timeout ${text} is not a duration such as 90s, 10m or 1h30m`);
  return [...text.matchAll(/([\d.]+)(ms|s|m|h)/g)].reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit], 0);
}
