import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection, createConnection } from 'mysql2/promise';

const START_TIMEOUT_MS = 120_000;

/** The mysqld on PATH, with a temporary data directory, no network, and an NDB engine that has no cluster to connect to. */
export class LocalMysqld implements Disposable {
  private readonly directory = mkdtempDisposableSync(join(tmpdir(), 'mysqld-'));

  /** Runs mysqld until it exits. `defaults` is its first argument, which selects the option file. */
  public run(args: string[], defaults: string = '--no-defaults'): { status: number | null; output: string } {
    const options = { encoding: 'utf8', maxBuffer: Infinity, cwd: this.directory.path, timeout: START_TIMEOUT_MS } as const;
    const { error, status, stdout, stderr } = spawnSync('mysqld', [defaults, ...this.commonArguments, ...args], options);
    if (error) throw error;
    return { status, output: stdout + stderr };
  }

  /** The value of each option after mysqld has parsed its arguments, by name with underscores. */
  public readValues(args: string[], defaults?: string): { values: Map<string, string>; output: string } {
    const { output } = this.run([...args, '--verbose', '--help'], defaults);
    const rows = output.slice(output.search(/^-{20}/m)).matchAll(/^([a-z][-\w]*) +(.*)$/gm);
    return { values: new Map(rows.map(([, name, value]) => [name.replaceAll('-', '_'), value])), output };
  }

  public initialize(): void {
    const { status, output } = this.run(['--initialize-insecure', '--skip-ndbcluster', '--innodb-flush-method=nosync']);
    if (status !== 0) throw new Error(`mysqld --initialize-insecure exited with ${status}: ${output}`);
  }

  /** Starts the initialized server, runs `action` as root, and stops the server. Throws its log if it does not start. */
  public async withConnection<T>(args: string[], action: (connection: Connection) => Promise<T>, defaults = '--no-defaults'): Promise<T> {
    const socketPath = join(this.directory.path, 'mysql.sock');
    const offline = [`--socket=${socketPath}`, `--loose-mysqlx-socket=${socketPath}x`, '--skip-networking', '--ndb-wait-setup=0'];
    const server = spawn('mysqld', [defaults, ...this.commonArguments, ...offline, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
    const [log, closed] = [server.stderr.toArray(), once(server, 'close')];
    try {
      for (const deadline = Date.now() + START_TIMEOUT_MS; server.exitCode === null && Date.now() < deadline; await sleep(100)) {
        const connection = await createConnection({ socketPath, user: 'root' }).catch(() => undefined);
        if (connection) return await action(connection).finally(() => connection.destroy());
      }
    } finally {
      server.kill('SIGKILL');
      await closed;
    }
    throw new Error(`mysqld did not start: ${(await log).join('')}`);
  }

  public [Symbol.dispose](): void {
    this.directory.remove();
  }

  private get commonArguments(): string[] {
    const ndb = ['--ndbcluster', '--loose-ndb-connectstring=127.0.0.1:9', '--loose-ndb-wait-connected=0'];
    return [`--user=${userInfo().username}`, `--datadir=${join(this.directory.path, 'data')}`, ...ndb];
  }
}
