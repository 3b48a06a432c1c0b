import { execFile } from 'child_process';
import { setTimeout as sleep } from 'timers/promises';

export { sleep };

/** Runs a program and returns its output. A failure carries the exit code and what the program said. */
export function run(program: string, args: string[], input?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      reject(Object.assign(new Error(`${program} ${args.slice(0, 6).join(' ')}: ${stderr || error.message}`), { code: error.code, stdout }));
    });
    child.stdin!.on('error', () => {}).end(input);
  });
}

export const kubectl = (args: string[], input?: string) => run('kubectl', args, input);

/** Polls until `probe` gives something truthy. An error counts as not yet. */
export async function until<T>(what: string, probe: () => Promise<T>, seconds = 300, pause = 2000): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    let failure = '';
    const value = await probe().catch((error) => void (failure = `: ${error.message}`));
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up after ${seconds} s of waiting for ${what}${failure}`);
    await sleep(pause);
  }
}

export async function hostNames(): Promise<string[]> {
  const nodes = JSON.parse(await kubectl(['get', 'nodes', '-o', 'json'])).items;
  return nodes.filter((node: any) => !node.spec.taints?.some((taint: any) => taint.key.startsWith('node-role'))).map((node: any) => node.metadata.name);
}

export const isReady = (object: any): boolean => (
  !object.metadata.deletionTimestamp && object.status.conditions?.some((it: any) => it.type === 'Ready' && it.status === 'True')
);

export const asList = (items: any[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** A namespace of its own for one test or measurement. */
export class Namespace {
  static async create(purpose: string, podSecurity = 'restricted') {
    const name = `ndb-${purpose}-${Math.random().toString(36).slice(2, 7)}`;
    const labels = { 'pod-security.kubernetes.io/enforce': podSecurity, 'pod-security.kubernetes.io/warn': podSecurity };
    await kubectl(['create', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } }));
    const namespace = new Namespace(name);
    await until('the default service account', () => namespace.kubectl(['get', 'serviceaccount', 'default']), 60, 200);
    return namespace;
  }

  constructor(readonly name: string) {}

  kubectl(args: string[], input?: string) {
    return kubectl(['-n', this.name, ...args], input);
  }

  async list(kinds: string, selector = ''): Promise<any[]> {
    return JSON.parse(await this.kubectl(['get', kinds, '-l', selector, '-o', 'json'])).items;
  }

  async get(kind: string, name: string) {
    return JSON.parse(await this.kubectl(['get', kind, name, '-o', 'json']));
  }

  apply(objects: any[], ...flags: string[]) {
    return this.kubectl(['apply', '-f', '-', ...flags], asList(objects));
  }

  exec(pod: string, command: string[], input?: string) {
    return this.kubectl(['exec', '-i', pod, '--', ...command], input);
  }

  async password(secret: string) {
    return Buffer.from((await this.get('secret', secret)).data.password, 'base64').toString();
  }

  setPassword(secret: string, password: string) {
    const data = { password: Buffer.from(password).toString('base64') };
    return this.apply([{ apiVersion: 'v1', kind: 'Secret', metadata: { name: secret }, data }], '--server-side', '--force-conflicts');
  }

  /** Runs SQL with the client in a pod, and returns the rows as text. */
  async sql(pod: string, login: { host: string; user?: string; password: string; port?: number }, statements: string) {
    const { host, user = 'root', password, port = 3306 } = login;
    const client = 'IFS= read -rd "" MYSQL_PWD; export MYSQL_PWD; exec mysql --no-defaults --connect-timeout=3 -BN --default-character-set=utf8mb4 "$@"';
    return (await this.exec(pod, ['bash', '-c', client, '-', '-h', host, '-P', `${port}`, '-u', user], `${password}\0${statements}`)).trim();
  }

  /** Whether every workload has all its pods ready at its newest revision. */
  async isSettled(selector = '') {
    const objects = await this.list('statefulsets,deployments,pods', selector);
    const workloads = objects.filter((it) => it.kind !== 'Pod');
    return workloads.length > 0 && objects.every((it) => it.kind !== 'Pod' || (it.metadata.ownerReferences?.[0].kind ?? 'Job') === 'Job' || isReady(it))
      && workloads.every(({ metadata, spec, status }) => status.observedGeneration === metadata.generation
        && [status.replicas, status.updatedReplicas, status.readyReplicas].every((count) => (count ?? 0) === spec.replicas));
  }

  /** What the pods have said of their own state, in order of time. */
  async story() {
    const pods = await this.list('pods');
    const logs = await Promise.all(pods.map(async ({ metadata: { name } }) => (
      (await this.kubectl(['logs', name, '--timestamps']).catch(() => '')).split('\n')
        .filter((line) => /\[cdk8s-ndb\]|\/opt\/ndb\/|ERROR|ALERT/.test(line)).slice(-25)
        .map((line) => `${line.slice(11, 21)} ${name} ${line.replace(/^\S+ (\S+ \[cdk8s-ndb\] )?/, '').slice(0, 220)}`)
    )));
    return [await this.kubectl(['get', 'pods', '-o', 'wide']), ...logs.flat().sort()].join('\n');
  }

  async remove() {
    // Nothing here is worth a clean stop, and a pod keeps the first grace period that it is given.
    await this.kubectl(['delete', 'statefulsets', '--all', '--cascade=orphan']);
    await this.kubectl(['delete', 'pods', '-l', '!pod-template-hash', '--grace-period=1', '--wait=false']);
    await kubectl(['delete', 'namespace', this.name, '--wait=false']);
  }
}
