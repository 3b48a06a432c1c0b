import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, createServer } from 'node:tls';
import { Authority, Credentials } from '../support/certificates';
import { hasPrograms } from './loopback';

const SCRIPTS = join(__dirname, '../../scripts');
/** One look by a supervisor, which starts its daemon if it has none or an outdated one. Files stand in for the beacons. */
const PROGRAM = `set -u; export LC_ALL=C
NDB_TLS=required NDB_POD_NAME=$1 NDB_CLUSTER=db NDB_STAMP=a NDB_REDUNDANCY=1 NDB_MGMD_COUNT=1 NDB_MGMD_PORT=1 NDB_NDBMTD_PORT=1
pods=$2 RUN=$2/$1
. "\${0%/*}/cluster.sh"; . "\${0%/*}/daemon.sh"
TLS=$RUN/memory NODE_SECRET=$RUN/secret AUTHORITIES=$RUN/volume
log() { :; }; rest() { :; }; nap() { sleep "$1"; }; save() { cat >"$1"; }; explain_for_good() { echo "$*"; }
a_doubter_accepts() { false; }
ask() {
  PEER=([stamp]= [trusts]=)
  [[ -e $pods/$1/beacon ]] && for pair in $(<"$pods/$1/beacon"); do PEER[\${pair%%=*}]=\${pair#*=}; done
}
publish_trust
if [[ ! -e $TLS/running ]] || certificate_is_outdated; then certificate_is_ready && use_chosen_certificate && echo started; fi; true`;

class Pods {
  readonly names = ['db-mgmd-0', 'db-ndbmtd-0-0', 'db-mysqld-0'];
  readonly folder = mkdtempSync(join(tmpdir(), 'ndb-'));

  setSecret(secret: Credentials, names = this.names) {
    for (const name of names) {
      mkdirSync(join(this.folder, name, 'secret'), { recursive: true });
      for (const [key, text] of Object.entries(secret)) writeFileSync(join(this.folder, name, 'secret', key), text);
    }
  }

  look(name: string): string {
    return execFileSync('bash', ['-c', PROGRAM, join(SCRIPTS, 'pod.sh'), name, this.folder], { encoding: 'utf8' }).trim();
  }

  /** A new pod keeps only the volume. */
  replace(name: string): string {
    for (const lost of ['memory', 'beacon']) rmSync(join(this.folder, name, lost), { recursive: true });
    return this.look(name);
  }

  /** Lets every pod look until none restarts, checks after each restart that it could rejoin, and counts the restarts. */
  async settle(): Promise<number> {
    let restarts = 0;
    for (let before = -1; restarts > before;) {
      before = restarts;
      for (const name of this.names) {
        if (this.look(name) !== 'started') continue;
        restarts++;
        for (const other of this.names) await shakeHands(this.running(name), this.running(other));
      }
    }
    return restarts;
  }

  beacon(name: string): string {
    return readFileSync(join(this.folder, name, 'beacon'), 'utf8');
  }

  running(name: string): string {
    return readFileSync(join(this.folder, name, 'memory/running/bundle'), 'utf8');
  }
}

const certificatesIn = (text: string): string[] => text.match(/-----BEGIN CERT[^]*?END CERTIFICATE-----/g)!;

/** Rejects unless each bundle's CAs verify the other's certificate. */
async function shakeHands(...bundles: [string, string]): Promise<void> {
  const [server, client] = bundles.map((key) => ({ key, cert: certificatesIn(key)[0], ca: certificatesIn(key).slice(1) }));
  const listener = createServer({ ...server, requestCert: true }, (socket) => socket.end('hello'));
  await new Promise<void>((resolve, reject) => listener.on('tlsClientError', reject).listen(0, '127.0.0.1', () => {
    const { port } = listener.address() as { port: number };
    connect({ ...client, host: '127.0.0.1', port, checkServerIdentity: () => undefined }).on('error', reject).on('data', () => resolve());
  })).finally(() => listener.close());
}

(hasPrograms('ndb_mgmd', 'ndb_mgm') ? describe : describe.skip)('nodes follow their Secret, and trust each other at every step', () => {
  let pods: Pods;
  let ca: Authority;
  const expectOnly = (secret: Credentials) => pods.names.forEach((name) => (
    expect(certificatesIn(pods.running(name))).toEqual(certificatesIn(secret['tls.crt'] + secret['ca.crt']))
  ));

  beforeEach(() => {
    [pods, ca] = [new Pods(), new Authority()];
    pods.setSecret(ca.issue());
    expect(pods.names.map((name) => pods.look(name))).toEqual(['started', 'started', 'started']);
  });
  afterEach(() => rmSync(pods.folder, { recursive: true }));

  test('a renewal restarts each node once', async () => {
    const renewed = ca.issue();
    pods.setSecret(renewed);
    expect(await pods.settle()).toBe(3);
    expectOnly(renewed);
  });

  test('a new CA waits for the last pod to see it, outlasts the loss of a pod, and leaves the old CA untrusted', async () => {
    const renewed = new Authority().issue();
    pods.setSecret(renewed, pods.names.slice(0, 2));
    expect(await pods.settle()).toBe(2);
    pods.setSecret(renewed);
    expect(pods.look('db-mysqld-0')).toBe('started');
    expect(pods.replace('db-ndbmtd-0-0')).toBe('started');
    await shakeHands(pods.running('db-ndbmtd-0-0'), pods.running('db-mgmd-0'));
    await pods.settle();
    expectOnly(renewed);
  });

  test('an expired CA that signed nothing is no bar, and one that did is reported', async () => {
    const [secret, expired] = [ca.issue(), new Authority(undefined, { until: -5 })];
    pods.setSecret({ ...secret, 'ca.crt': secret['ca.crt'] + expired.credentials['ca.crt'] });
    await pods.settle();
    expect(pods.beacon('db-mgmd-0')).toContain('certificate=current');

    const late = expired.issue();
    const bundle = pods.running('db-mgmd-0').replace(/-----BEGIN EC[^]*?END CERTIFICATE-----\n/, late['tls.key'] + late['tls.crt']);
    writeFileSync(join(pods.folder, 'db-mgmd-0/memory/running/bundle'), bundle);
    expect(pods.look('db-mgmd-0')).toBe('');
    expect(pods.beacon('db-mgmd-0')).toContain('certificate=lapsed');
  });

  test('a new pod does not start with a certificate that the others would not trust', () => {
    pods.setSecret(new Authority().issue());
    expect(pods.replace('db-ndbmtd-0-0')).toMatch(/^refused: .* from a CA that the running nodes do not trust/);
  });
});
