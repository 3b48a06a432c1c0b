import { ChildProcess, execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { KIB, Settings } from '../../src/ndb/settings';

const run = promisify(execFile);

export const DATA_NODE_IDS = [1, 2];

/** Whether all of these programs are on PATH. */
export function hasPrograms(...names: string[]): boolean {
  return names.every((name) => spawnSync(name, ['--version']).status === 0);
}

/** Two data nodes, a management node and at most one SQL node, as processes on 127.0.0.1 with their files in a temporary folder. */
export class LoopbackCluster {
  public readonly folder = mkdtempSync(join(tmpdir(), 'ndb-'));
  private readonly processes = new Map<string, ChildProcess>();
  private readonly connect: string;

  /** The cluster listens on `port` and the two ports above it. */
  constructor(private readonly port: number) {
    this.connect = `--ndb-connectstring=127.0.0.1:${port}`;
  }

  /** Starts the management node, or starts it again, with these data node settings and `others` management and API slots. */
  public async configure(settings: Settings, others: number = 12): Promise<void> {
    await this.stop('mgmd');
    const file = join(this.folder, 'config.ini');
    writeFileSync(file, [
      '[ndbd default]', 'NoOfReplicas=2', `DataDir=${this.folder}`, ...Object.entries(settings).map(([name, value]) => `${name}=${value}`),
      '[ndb_mgmd]', 'NodeId=145', 'HostName=127.0.0.1', `PortNumber=${this.port}`, `DataDir=${this.folder}`,
      ...DATA_NODE_IDS.flatMap((id) => ['[ndbd]', `NodeId=${id}`, 'HostName=127.0.0.1', `ServerPort=${this.port + id}`]),
      ...Array<string>(others - 1).fill('[mysqld]'),
      '',
    ].join('\n'));
    this.start('mgmd', 'ndb_mgmd', [`--config-file=${file}`, '--skip-config-cache', '--nodaemon', '--bind-address=127.0.0.1']);
    await this.until(['mgmd'], () => this.manage('SHOW').then(() => true));
  }

  /** Starts data nodes and waits until they serve. Rejects, with the end of the log, if one exits. */
  public async startDataNodes(ids: number[] = DATA_NODE_IDS): Promise<void> {
    for (const id of ids) {
      this.start(`ndbmtd-${id}`, 'ndbmtd', [this.connect, `--ndb-nodeid=${id}`, '--foreground', '--connect-retry-delay=1']);
    }
    await this.until(ids.map((id) => `ndbmtd-${id}`), async () => {
      const status = await this.manage('ALL STATUS');
      return ids.every((id) => status.includes(`Node ${id}: started`));
    });
  }

  /** Starts the SQL node with these my.cnf options, and waits until it can use NDB. */
  public async startMysqld(options: Record<string, string>): Promise<void> {
    const datadir = join(this.folder, 'mysql');
    const common = ['--no-defaults', `--datadir=${datadir}`, `--user=${userInfo().username}`];
    if (mkdirSync(datadir, { recursive: true })) {
      await run('mysqld', [...common, '--initialize-insecure']);
    }
    this.start('mysqld', 'mysqld', [
      ...common, '--ndbcluster', this.connect, '--default-storage-engine=ndbcluster',
      '--skip-networking', '--mysqlx=OFF', `--socket=${this.socket}`,
      ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
    ]);
    await this.until(['mysqld'], async () => (await this.sql('SHOW PROCESSLIST')).includes('Waiting for event from ndbcluster'));
  }

  public get socket(): string {
    return join(this.folder, 'mysql.sock');
  }

  public async sql(statements: string): Promise<string> {
    return (await run('mysql', ['--no-defaults', `--socket=${this.socket}`, '--user=root', '-NBe', statements])).stdout.trim();
  }

  public async manage(command: string): Promise<string> {
    return (await run('ndb_mgm', [this.connect, '--connect-retries=1', '-e', command], { timeout: 60_000 })).stdout;
  }

  /** The most memory that `mgmd`, `ndbmtd-ID` or `mysqld` has held so far, in bytes. */
  public peakMemory(name: string): number {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.processes.get(name)!.pid}/status`, 'utf8'))![1]) * KIB;
  }

  public async stop(name: string): Promise<void> {
    const child = this.processes.get(name);
    if (child?.kill('SIGKILL')) {
      await once(child, 'exit');
    }
    this.processes.delete(name);
  }

  public async destroy(): Promise<void> {
    await Promise.all([...this.processes.keys()].map((name) => this.stop(name)));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private start(name: string, program: string, args: string[]): void {
    const log = openSync(join(this.folder, `${name}.log`), 'w');
    this.processes.set(name, spawn(program, args, { cwd: this.folder, stdio: ['ignore', log, log] }));
    closeSync(log);
  }

  private async until(names: string[], isReady: () => Promise<boolean>): Promise<void> {
    const deadline = Date.now() + 120_000;
    while (!await isReady().catch(() => false)) {
      const ended = names.find((name) => (this.processes.get(name)!.exitCode ?? this.processes.get(name)!.signalCode) !== null);
      if (ended !== undefined || Date.now() > deadline) {
        const name = ended ?? names[0];
        throw new Error(`${name} did not start:\n${readFileSync(join(this.folder, `${name}.log`), 'utf8').slice(-3000)}`);
      }
      await sleep(300);
    }
  }
}
