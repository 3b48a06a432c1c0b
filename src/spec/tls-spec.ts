import { optionValue } from '../ndb/my-cnf';
import { formatVersion, isAtLeast } from '../ndb/version';
import { Checks, show } from './checks';
import type { CoreSpec } from './cluster-spec';
import { NdbIssuerReference, NdbTlsProps } from './props';

const HOST_NAME = /^(?=.{1,253}$)(\*\.)?([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\.)*[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/i;
/** The least that cert-manager accepts. */
const MIN_SECONDS = 3600;

/** Where one side's certificate comes from. */
export interface CertificateSpec {
  readonly secret: string;
  /** Absent when the user supplies the Secret. */
  readonly issuer?: Required<NdbIssuerReference>;
}

export interface TlsSpec {
  /** Absent when the nodes talk in clear. */
  readonly nodes?: CertificateSpec & { readonly required: boolean };
  /** Absent when each SQL node signs its own. */
  readonly sql?: CertificateSpec;
  readonly sqlDnsNames: readonly string[];
  readonly seconds?: number;
  readonly requireFromClients: boolean;
}

function checkIssuer(check: Checks, given: NdbIssuerReference | undefined): CertificateSpec['issuer'] {
  if (given === undefined || given === null) return undefined;
  const props = check.struct('tls.issuer', given, { name: 1, kind: 1, group: 1 });
  const group = check.objectName('tls.issuer.group', props.group) ?? 'cert-manager.io';
  const kind = group === 'cert-manager.io'
    ? check.oneOf('tls.issuer.kind', props.kind, ['Issuer', 'ClusterIssuer'])
    : check.text('tls.issuer.kind', props.kind ?? '', /^[A-Z][A-Za-z0-9]*$/, 'Use the kind of the external issuer.');
  return { name: check.objectName('tls.issuer.name', props.name ?? '') ?? '', kind: kind ?? 'Issuer', group };
}

/** The mistakes that lie between props. */
function checkCombination({ problems }: Checks, props: NdbTlsProps, tls: TlsSpec, cluster: CoreSpec): void {
  const { nodes, sql } = tls;
  const idle = (prop: keyof NdbTlsProps, applies: unknown, remedy: string): void => {
    if (!applies && (props[prop] ?? undefined) !== undefined) problems.error(`tls.${prop}`, `it has no effect ${remedy}`);
  };
  if (!props.issuer && !props.nodeSecret && !props.sqlSecret) {
    problems.error('tls', 'it names no certificate. Give issuer, or nodeSecret and sqlSecret.');
  }
  idle('issuer', nodes?.issuer || sql?.issuer, 'beside both nodeSecret and sqlSecret. Remove one of the three.');
  idle('duration', props.issuer, 'without an issuer. Remove it.');
  idle('sqlDnsNames', sql?.issuer, 'unless the issuer makes the SQL certificate. Put the names in your own.');
  idle('requireBetweenNodes', nodes, 'without a node certificate. Give issuer or nodeSecret.');
  if (nodes && nodes.secret === sql?.secret) {
    problems.error('tls.sqlSecret', `${show(sql.secret)} is the nodes' Secret too, whose certificate names no host. Use two Secrets.`);
  }
  if (nodes && !isAtLeast(cluster.version, 8, 3)) {
    problems.error('tls', `NDB ${formatVersion(cluster.version)} has no TLS between nodes. Use 8.4 or later, or only sqlSecret.`);
  }
  for (const option of ['require_secure_transport', ...sql ? ['ssl_cert', 'ssl_key', 'ssl_ca'] : []]) {
    if (optionValue(cluster.mysql.options, option) === undefined) continue;
    const prop = option.startsWith('ssl') ? 'sqlSecret' : 'requireFromClients';
    problems.error(`mysqlNode.config.${option}`, `tls decides it. Remove it here or in myCnf, and use tls.${prop}.`);
  }
  if (nodes?.issuer && (cluster.redundancyLevel === 1 || cluster.mysql.nodeCount === 1)) {
    const remedy = 'Use redundancyLevel 2 and two SQL nodes to stay online.';
    problems.warn('tls.issuer', `each renewal restarts the nodes by itself, and this cluster has a node with no partner. ${remedy}`);
  }
}

export function checkTls(check: Checks, given: NdbTlsProps | undefined, cluster: CoreSpec): TlsSpec | undefined {
  if (given === undefined || given === null) return undefined;
  const props = check.struct('tls', given, {
    issuer: 1, nodeSecret: 1, sqlSecret: 1, sqlDnsNames: 1, duration: 1, requireBetweenNodes: 1, requireFromClients: 1,
  });
  const issuer = checkIssuer(check, props.issuer);
  const sourceOf = (prop: 'nodeSecret' | 'sqlSecret', suffix: string): CertificateSpec | undefined => {
    const secret = check.reference(`tls.${prop}`, props[prop], 'Secret.fromSecretName');
    return secret ? { secret } : issuer && { secret: `${cluster.names.cluster}-${suffix}-tls`, issuer };
  };
  const nodes = sourceOf('nodeSecret', 'node');
  const required = check.flag('tls.requireBetweenNodes', props.requireBetweenNodes) ?? true;
  const tls: TlsSpec = {
    nodes: nodes && { ...nodes, required },
    sql: sourceOf('sqlSecret', 'mysqld'),
    sqlDnsNames: check.list('tls.sqlDnsNames', props.sqlDnsNames).flatMap((name, index) => (
      check.text(`tls.sqlDnsNames[${index}]`, name, HOST_NAME, 'Use a DNS name, such as db.example.com.') ?? []
    )),
    seconds: check.seconds('tls.duration', props.duration, MIN_SECONDS),
    requireFromClients: check.flag('tls.requireFromClients', props.requireFromClients) ?? true,
  };
  checkCombination(check, props, tls, cluster);
  return tls;
}
