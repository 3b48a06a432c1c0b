import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { Component } from '../labels';
import { range } from '../ndb/topology';
import { CertificateSpec } from '../spec/tls-spec';
import { Blueprint } from './blueprint';
import { metadataOf } from './objects';
import type { Mount, PodRecipe } from './pod';

/** The components that run NDB's programs. */
const NDB_CLIENTS: readonly Component[] = ['mgmd', 'ndbmtd', 'mysqld', 'agent', 'backup', 'restore'];

/** Every name under which a client reaches a SQL node. It covers all slots, so that scaling seldom needs a new certificate. */
function sqlDnsNamesOf({ names, namespace, topology, tls }: Blueprint): string[] {
  const pods = range(topology.sqlIds.length).map((ordinal) => names.host('mysqld', ordinal));
  const hosts = [names.workload('mysqld'), names.adminService, ...pods];
  const domains = namespace ? ['', `.${namespace}`, `.${namespace}.svc`, `.${namespace}.svc.cluster.local`] : [''];
  return [...new Set([...hosts.flatMap((host) => domains.map((domain) => host + domain)), ...tls?.sqlDnsNames ?? []])];
}

function addCertificate(scope: Construct, id: string, cluster: Blueprint, source: CertificateSpec | undefined, subject: object): void {
  if (!source?.issuer) return;
  const seconds = cluster.tls?.seconds;
  new ApiObject(scope, id, {
    apiVersion: 'cert-manager.io/v1',
    kind: 'Certificate',
    metadata: metadataOf(cluster, source.secret),
    spec: {
      ...subject,
      secretName: source.secret,
      issuerRef: source.issuer,
      // As Go prints it, or tools that compare with the live object would see a difference.
      duration: seconds && `${Math.floor(seconds / 3600)}h${Math.floor(seconds / 60) % 60}m${seconds % 60}s`,
      privateKey: { algorithm: 'ECDSA', size: 256, rotationPolicy: 'Always' },
    },
  });
}

/** Asks cert-manager for the certificates that the user does not supply. */
export function addCertificates(scope: Construct, cluster: Blueprint): void {
  if (!cluster.tls) return;
  const usages = ['digital signature', 'server auth'];
  addCertificate(scope, 'node-certificate', cluster, cluster.tls.nodes, { commonName: 'NDB Node', usages: [...usages, 'client auth'] });
  // With no client usage, its key cannot be used to join the cluster.
  const subject = { commonName: cluster.names.workload('mysqld'), dnsNames: sqlDnsNamesOf(cluster), usages };
  addCertificate(scope, 'sql-certificate', cluster, cluster.tls.sql, subject);
}

function secretMount(name: string, { secret }: CertificateSpec): Mount {
  return { name, path: `/etc/${name}`, source: { secret: { secretName: secret } } };
}

export function tlsMountsOf({ tls }: Blueprint, component: Component): Mount[] {
  const secrets = [
    ...tls?.nodes && NDB_CLIENTS.includes(component) ? [secretMount('ndb-node-tls', tls.nodes)] : [],
    ...tls?.sql && component === 'mysqld' ? [secretMount('ndb-sql-tls', tls.sql)] : [],
  ];
  // The scripts keep their copies of the keys there.
  return secrets.length > 0 ? [...secrets, { name: 'ndb-tls', path: '/run/ndb-tls', source: { emptyDir: { medium: 'Memory' } } }] : [];
}

export function tlsEnvOf({ tls }: Blueprint, component: Component): PodRecipe['env'] {
  return {
    ...(tls?.nodes && NDB_CLIENTS.includes(component) && { TLS: tls.nodes.required ? 'required' : 'optional' }),
    ...(tls?.sql && (component === 'mysqld' || component === 'agent') && { SQL_CERTIFICATE: 1 }),
    ...(tls?.requireFromClients && component === 'mysqld' && { SQL_REQUIRES_TLS: 1 }),
  };
}
