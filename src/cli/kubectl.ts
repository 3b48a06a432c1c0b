import { execFile } from 'child_process';
import { KubeObject, nameOf, objectsIn, roleOf } from '../rollout/kube';
import { Options } from './arguments';

/** Not `--request-timeout`, with which kubectl stops using the service account of a pod that it runs in. */
const TIMEOUT_MS = 30_000;

function complaintIn(stderr: string): string {
  const lines = stderr.split('\n').map((line) => line.trim()).filter(Boolean);
  return lines.find((line) => !/^([EWI]\d{4} |Warning:)/.test(line)) ?? lines.at(-1) ?? 'it failed without a word';
}

/** The user's kubectl. */
export class Kubectl {
  public constructor(private readonly options: Pick<Options, 'context' | 'kubeconfig'>) {}

  /** With no `namespace`, kubectl picks that of the context. */
  public run(namespace: string | undefined, args: readonly string[], input?: string | Buffer): Promise<string> {
    const flags = Object.entries({ context: this.options.context, kubeconfig: this.options.kubeconfig, namespace })
      .filter(([, value]) => value !== undefined).map(([name, value]) => `--${name}=${value}`);
    const end = args.includes('--') ? args.indexOf('--') : args.length;
    const options = { env: process.env, maxBuffer: Infinity, timeout: TIMEOUT_MS };
    return new Promise((resolve, reject) => {
      execFile('kubectl', args.toSpliced(end, 0, ...flags), options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === 'ENOENT') reject(new Error('kubectl is not on PATH. Install it, or compare two files with plan --from.'));
        else if (error.killed) reject(new Error(`kubectl: no answer from the cluster in ${TIMEOUT_MS / 1000} s`));
        else reject(new Error(`kubectl: ${complaintIn(stderr || error.message)}`));
      }).stdin!.on('error', () => {}).end(input);
    });
  }

  /** Runs a command in the main container of a pod. */
  public exec(pod: KubeObject, command: readonly string[], input?: Buffer): Promise<string> {
    return this.run(pod.metadata.namespace, ['exec', nameOf(pod), `--container=${roleOf(pod)}`, '--stdin', '--', ...command], input);
  }

  public async get(namespace: string | undefined, kinds: readonly string[], ...flags: string[]): Promise<KubeObject[]> {
    const output = await this.run(namespace, ['get', kinds.join(','), ...flags, '--output=json']);
    try {
      // With --ignore-not-found, kubectl prints nothing if it finds nothing.
      return output === '' ? [] : objectsIn(JSON.parse(output));
    } catch {
      throw new Error(`kubectl: its output is not JSON: ${output.trim().split('\n')[0].slice(0, 80)}`);
    }
  }
}
