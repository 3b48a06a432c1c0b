import { ClusterObjects } from '../rollout/cluster-objects';
import { readDeclaredState } from '../rollout/declared-state';
import { getMountedSecret } from '../rollout/facts';
import { KubeObject, ROLES, envOf, nameOf, ordinalOf, roleOf } from '../rollout/kube';
import { Kubectl } from './kubectl';

const CONCURRENCY = 8;

/**
 * Runs in a pod. It reads triples of kind, argument and value, each field ended by NUL, and prints `current`, `stale` or `unknown`
 * for each. Values arrive on standard input, so that none is in an argument list.
 */
const PROBE = `
login() {
  error=$(MYSQL_PWD=$2 mysql --no-defaults --protocol=socket --host=localhost --socket=/run/ndb/mysql.sock -u "$1" -e 'DO 0' 2>&1) &&
    return
  [[ $error == *'ERROR 1045 '* ]] && return 1 || return 2
}
certificate() { [[ -e $1 ]] || return 2; [[ $(<"$1") == *"$2"* ]]; }
disk() {
  [[ -e $1 ]] || return 2
  printf '%s\\n' "$2" | ndb_secretsfile_reader --no-defaults --filesystem-password-from-stdin "$1" >/dev/null 2>&1 || return 1
}
while IFS= read -rd '' kind && IFS= read -rd '' argument && IFS= read -rd '' value; do
  "$kind" "$argument" "$value" </dev/null
  case $? in 0) echo current ;; 1) echo stale ;; *) echo unknown ;; esac
done`;

/** One key of a Secret that a pod should have put to use. */
interface Expectation {
  readonly kind: 'login' | 'certificate' | 'disk';
  /** The user name, or the file that tells which value is in use. */
  readonly argument: string;
  readonly secret: string | undefined;
  readonly key: string;
}

interface Target {
  readonly pod: KubeObject;
  readonly expectations: readonly Expectation[];
}

export interface SecretCheck {
  /** Which Secret a pod has yet to put to use, if any. */
  readonly pending?: string;
  /** Why some Secrets could not be checked, if so. */
  readonly warning?: string;
}

function listExpectations(pod: KubeObject, users: readonly Expectation[]): Expectation[] {
  const create = (kind: Expectation['kind'], argument: string, volume: string, key: string): Expectation => (
    { kind, argument, secret: getMountedSecret(pod, volume), key }
  );
  const nodeId = Number(envOf(pod, 'FIRST_ID')) + ordinalOf(nameOf(pod));
  return [
    create('login', 'root', 'ndb-root', 'password'),
    ...roleOf(pod) === 'mysqld' ? [create('login', 'ndb_agent', 'ndb-agent', 'password'), ...users] : [],
    create('certificate', '/run/ndb-tls/running/bundle', 'ndb-node-tls', 'tls.crt'),
    create('certificate', '/run/ndb-tls/sql-good/bundle', 'ndb-sql-tls', 'tls.crt'),
    create('disk', `/var/lib/ndb/ndb_${nodeId}_fs/D1/NDBCNTR/S0.sysfile`, 'ndb-encryption', 'password'),
  ].filter(({ secret }) => secret);
}

async function checkPod(kubectl: Kubectl, { pod, expectations }: Target, secrets: Map<string, KubeObject>): Promise<SecretCheck> {
  // Latin-1 keeps every byte of a password as it is.
  const values = expectations.map(({ secret, key }) => Buffer.from(secrets.get(secret!)?.data?.[key] ?? '', 'base64').toString('latin1'));
  const missing = expectations.find((_, index) => values[index] === '');
  if (missing) return { pending: `the Secret ${missing.secret} is missing, or its key ${missing.key} is empty` };

  const fields = expectations.flatMap(({ kind, argument }, index) => (
    [kind, argument, kind === 'login' ? values[index].split('\0')[0] : values[index].replace(/\n+$/, '')]
  ));
  const input = Buffer.from(fields.map((field) => `${field}\0`).join(''), 'latin1');
  const results = (await kubectl.exec(pod, ['bash', '-c', PROBE], input)).split('\n');
  const stale = expectations[results.indexOf('stale')];
  if (stale) return { pending: `${nameOf(pod)} does not use the ${stale.key} in the Secret ${stale.secret} yet` };
  const unknown = expectations.find((_, index) => results[index] !== 'current');
  return unknown ? { warning: `${nameOf(pod)} could not tell whether it uses the Secret ${unknown.secret}.` } : {};
}

/**
 * Checks that the pods of a ready cluster use what its Secrets hold now. The kubelet shows a changed Secret to a pod up to two
 * minutes late, and until then no pod or workload gives a sign of it.
 */
export async function checkSecretsInUse(kubectl: Kubectl, cluster: ClusterObjects): Promise<SecretCheck> {
  const users = [...readDeclaredState(cluster).users].map(([name, user]): Expectation => {
    const [secret, key] = user.secret.split('/');
    return { kind: 'login', argument: name, secret, key };
  });
  const targets = ROLES.flatMap((role) => cluster.all('Pod', role)).filter((pod) => pod.status?.phase === 'Running')
    .map((pod) => ({ pod, expectations: listExpectations(pod, users) })).filter(({ expectations }) => expectations.length > 0);
  const names = new Set(targets.flatMap(({ expectations }) => expectations.map(({ secret }) => secret!)));
  const results: SecretCheck[] = [];
  try {
    const found = await kubectl.get(cluster.namespace, ['secrets'], ...names, '--ignore-not-found');
    const secrets = new Map(found.map((secret) => [nameOf(secret), secret]));
    const queue = targets.values();
    await Promise.all(Array.from({ length: CONCURRENCY }, async () => {
      for (const target of queue) results.push(await checkPod(kubectl, target, secrets));
    }));
  } catch (error) {
    results.push({ warning: `Whether the pods use the present passwords and certificates is not known: ${(error as Error).message}` });
  }
  return results.find(({ pending }) => pending) ?? results.find(({ warning }) => warning) ?? {};
}
