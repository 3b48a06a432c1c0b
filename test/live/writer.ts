import { Namespace, isReady, sleep, until } from './kubectl';

/**
 * Two clients that each insert 20 numbered rows a second and reconnect every 2 s. A row counts as
 * acknowledged when the server has reported it inserted. They stop by themselves after an hour.
 */
const PROGRAM = `
batch() {
  for ((n = $1; n < $1 + 40; n++)); do
    echo "INSERT INTO load_test.numbers VALUES ($n); SELECT 'row', $n, ROW_COUNT(), UNIX_TIMESTAMP(NOW(3)); DO SLEEP(0.045);"
  done | timeout 20 mysql --no-defaults -BNn --force --skip-reconnect --connect-timeout=1 -h "$HOST" -u writer 2>&1
  ((PIPESTATUS[1] != 124)) || echo 'ERROR 0 the connection hung'
}
client() {
  for ((first = $1; SECONDS < 3600; first += 40)); do
    [[ ! -e /tmp/stop ]] || return
    batch $first | grep --line-buffered -E '^(row|ERROR)'
    sleep 0.05
  done
}
# An enforcer of network policies takes a moment to let a new pod in.
until mysql --no-defaults --connect-timeout=1 -h "$HOST" -u writer -e 'DO 1' 2>/dev/null || ((SECONDS > 60)); do sleep 0.2; done
client $FIRST & client $((FIRST + 50000000)) & wait`;

/** Lock wait timeout, NDB's temporary error, deadlock, and the same at commit. */
const RETRYABLE = /^ERROR (1205|1297|1213|1180|1181) /;
const PASSWORD = 'for-this-test-only';
let writers = 0;

export interface Outcome {
  acknowledged: number;
  /** The acknowledged rows that are gone, each with the time of its insert. */
  lost: string[];
  /** Errors that NDB asks its clients to retry. */
  temporary: string[];
  /** Refused and dropped connections, and all else. */
  other: string[];
  /** The longest time between two acknowledged rows, in seconds. */
  longestPause: number;
}

export class Writer {
  /** `asRoot` runs SQL on the cluster. `node` keeps the clients off a host that the test will take down. */
  static async start(namespace: Namespace, target: { image: string; host: string; node?: string }, asRoot: (sql: string) => Promise<string>) {
    await asRoot(`CREATE DATABASE IF NOT EXISTS load_test; CREATE TABLE IF NOT EXISTS load_test.numbers (n BIGINT PRIMARY KEY) ENGINE=NDB;
      CREATE USER IF NOT EXISTS writer IDENTIFIED BY '${PASSWORD}'; GRANT ALL ON load_test.* TO writer; GRANT NDB_STORED_USER ON *.* TO writer`);
    const first = ++writers * 1e8;
    const name = `writer-${writers}`;
    const env = Object.entries({ HOST: target.host, FIRST: `${first}`, MYSQL_PWD: PASSWORD }).map(([key, value]) => ({ name: key, value }));
    await namespace.apply([{
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name },
      spec: {
        nodeName: target.node,
        restartPolicy: 'Never',
        terminationGracePeriodSeconds: 0,
        enableServiceLinks: false,
        securityContext: { runAsNonRoot: true, runAsUser: 27, seccompProfile: { type: 'RuntimeDefault' } },
        containers: [{
          name: 'writer',
          image: target.image,
          command: ['bash', '-c', PROGRAM.replaceAll('$(', '$$$$(')],
          env,
          // Starved of CPU, the clients would blame the cluster for their own delays.
          resources: { requests: { cpu: '300m' } },
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
        }],
      },
    }]);
    const writer = new Writer(namespace, name, asRoot);
    await until('the first rows', async () => (await writer.lines()).length > 10, 120, 500);
    return writer;
  }

  private constructor(private readonly namespace: Namespace, readonly pod: string, private readonly asRoot: (sql: string) => Promise<string>) {}

  /** Waits until rows are being acknowledged again. */
  async resumed(seconds = 120) {
    await until('writes to resume', async () => (
      /^row\t\d+\t1\t/m.test(await this.namespace.kubectl(['logs', this.pod, '--since=1s']))
    ), seconds);
  }

  /** Stops the clients, and compares what they were told with what the database holds. */
  async finish(): Promise<Outcome> {
    if (isReady(await this.namespace.get('pod', this.pod))) {
      await sleep(1000);
      await this.namespace.exec(this.pod, ['touch', '/tmp/stop']).catch(() => {});
      await until('the clients to stop', async () => !isReady(await this.namespace.get('pod', this.pod)), 60, 500);
    }
    const lines = await this.lines();
    const rows = lines.map((line) => line.split('\t')).filter(([kind, , count]) => kind === 'row' && count === '1');
    const stored = new Set((await until('the rows', () => this.asRoot('SELECT n FROM load_test.numbers'), 60)).split('\n'));
    const times = rows.map((row) => Number(row[3])).sort((a, b) => a - b);
    const errors = lines.filter((line) => line.startsWith('ERROR'));
    await this.namespace.kubectl(['delete', 'pod', this.pod, '--wait=false']);
    return {
      acknowledged: rows.length,
      lost: rows.filter(([, n]) => !stored.has(n)).map(([, n, , time]) => `${n} at ${new Date(Number(time) * 1000).toISOString()}`),
      temporary: errors.filter((line) => RETRYABLE.test(line)),
      other: errors.filter((line) => !RETRYABLE.test(line)),
      longestPause: times.slice(1).reduce((longest, time, index) => Math.max(longest, time - times[index]), 0),
    };
  }

  private async lines() {
    return (await this.namespace.kubectl(['logs', this.pod])).split('\n');
  }
}
