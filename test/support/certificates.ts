import { execFileSync } from 'child_process';
import { X509Certificate, generateKeyPairSync } from 'crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';

const DAY = 86_400;
const OPENSSL_CA = '[ca]\ndefault_ca=it\n[it]\ndatabase=index\nnew_certs_dir=.\nrand_serial=yes\n'
  + 'default_md=sha256\npolicy=any\n[any]\nCN=supplied\n';

/** The keys of a Secret as cert-manager fills it. */
export type Credentials = Record<'tls.crt' | 'tls.key' | 'ca.crt', string>;

export interface Request {
  readonly name?: string;
  readonly hosts?: string[];
  readonly usage?: string;
  /** In seconds from now. */
  readonly from?: number;
  readonly until?: number;
}

export const newKey = (): string => (
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'sec1', format: 'pem' }).toString()
);

/** As NDB and MySQL's clients print it, but for the colons. */
export const serialOf = (credentials: Credentials): string => new X509Certificate(credentials['tls.crt']).serialNumber;

function sign({ name, from = -60, until = DAY }: Request, extensions: string[], signer?: Credentials): Credentials {
  const cwd = mkdtempSync(join(tmpdir(), 'ndb-ca-'));
  const key = newKey();
  const time = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString().replace(/[-T:]|\.\d+/g, '');
  const openssl = (...args: string[]) => execFileSync('openssl', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const files = { key, config: OPENSSL_CA, index: '', extensions: ['subjectKeyIdentifier=hash', ...extensions].join('\n') };
  try {
    for (const [file, text] of Object.entries({ ...files, ...signer })) writeFileSync(join(cwd, file), text);
    openssl('req', '-new', '-key', 'key', '-subj', `/CN=${name}`, '-out', 'request');
    const by = signer ? ['-cert', 'tls.crt', '-keyfile', 'tls.key'] : ['-selfsign', '-keyfile', 'key'];
    const certificate = openssl('ca', '-batch', '-notext', '-config', 'config', '-in', 'request', '-extfile', 'extensions', ...by,
      '-startdate', time(from), '-enddate', time(until));
    return { 'tls.crt': certificate, 'tls.key': key, 'ca.crt': signer?.['ca.crt'] ?? certificate };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** A CA for tests. All have the same name, as one has that cert-manager renews. It needs openssl. */
export class Authority {
  readonly credentials: Credentials;

  constructor(private readonly parent?: Authority, dates: Request = {}) {
    this.credentials = sign({ name: parent ? 'middle' : 'root', ...dates }, ['basicConstraints=critical,CA:TRUE'], parent?.credentials);
  }

  /** A node certificate, unless the request says otherwise. */
  issue({ name = 'NDB Node', usage = 'serverAuth,clientAuth', hosts, ...dates }: Request = {}): Credentials {
    const names = hosts ? [`subjectAltName=${hosts.map((host) => `DNS:${host}`).join(',')}`] : [];
    const leaf = sign({ name, ...dates }, ['authorityKeyIdentifier=keyid', `extendedKeyUsage=${usage}`, ...names], this.credentials);
    return { ...leaf, 'tls.crt': leaf['tls.crt'] + (this.parent ? this.credentials['tls.crt'] : '') };
  }
}
