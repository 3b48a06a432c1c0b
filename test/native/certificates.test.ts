import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Authority, Credentials, newKey } from '../support/certificates';
import { hasPrograms } from './loopback';

const PROGRAM = 'set -u; export LC_ALL=C; . tls.sh; . tls-checks.sh; TLS=$1; nap() { sleep "$1"; }; fault_of "$(cat)"; true';
const YEAR = 365 * 86_400;

/** What a pod says of a node Secret. */
function faultOf(secret: Credentials): string {
  const folder = mkdtempSync(join(tmpdir(), 'ndb-'));
  const input = [secret['tls.key'], secret['tls.crt'], secret['ca.crt']].join('\n');
  try {
    return execFileSync('bash', ['-c', PROGRAM, '-', folder], { cwd: join(__dirname, '../../scripts'), input, encoding: 'utf8' }).trim();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

(hasPrograms('ndb_mgmd', 'ndb_mgm') ? describe : describe.skip)('a pod tries a node certificate before it restarts for it', () => {
  const withCrLf = (secret: Credentials) => JSON.parse(JSON.stringify(secret).replaceAll('\\n', '\\r\\n'));

  test.each<[string, (ca: Authority) => Credentials, string]>([
    ['one as cert-manager makes it', (ca) => ca.issue(), ''],
    ['one from an intermediate CA', (ca) => new Authority(ca).issue(), ''],
    ['one with CRLF', (ca) => withCrLf(ca.issue()), ''],
    ['one that ends after 2050', (ca) => ca.issue({ until: 60 * YEAR }), ''],
    ['a longer common name', (ca) => ca.issue({ name: 'NDB Data Node orders' }), ''],
    ['an expired one', (ca) => ca.issue({ until: -5 }), 'dates'],
    ['one of tomorrow', (ca) => ca.issue({ from: 86_000 }), 'dates'],
    ['text that is no certificate', () => ({ 'tls.key': 'a', 'tls.crt': 'b', 'ca.crt': 'c' }), 'dates'],
    ['one for a host', (ca) => ca.issue({ hosts: ['db'] }), 'hosts'],
    ['another common name', (ca) => ca.issue({ name: 'NDB Nodes' }), 'name'],
    ['server usage alone', (ca) => ca.issue({ usage: 'serverAuth' }), 'handshake'],
    ['client usage alone', (ca) => ca.issue({ usage: 'clientAuth' }), 'handshake'],
    ['another key', (ca) => ({ ...ca.issue(), 'tls.key': newKey() }), 'handshake'],
    ['an expired CA', () => new Authority(undefined, { until: -5 }).issue(), 'handshake'],
    ['no CA', (ca) => ({ ...ca.issue(), 'ca.crt': '' }), 'handshake'],
    ['another CA', (ca) => ({ ...ca.issue(), 'ca.crt': new Authority().credentials['ca.crt'] }), 'handshake'],
  ])('%s', (_, secretFrom, fault) => {
    expect(faultOf(secretFrom(new Authority()))).toBe(fault);
  });
});
