import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct, IConstruct } from 'constructs';
import { digest } from '../digest';
import { Names } from '../names';
import { range } from '../ndb/topology';
import { Blueprint } from '../nodes/blueprint';
import { addObject } from '../nodes/manifest';
import { Door, behind } from '../nodes/network-policy';
import { metadataOf } from '../nodes/objects';
import { Checks, checked, show } from '../spec/checks';
import { NdbApiConnectOptions, NdbEndpoint, NdbWorkloadOptions } from './api';
import { PodAdditions, addToPods, objectOf } from './workload';

const NAMESPACE_LABEL = 'kubernetes.io/metadata.name';

/** What a client has to know of a cluster. */
export interface Address {
  readonly names: Names;
  readonly namespace?: string;
  readonly managementNodes: number;
  readonly managementPort: number;
  readonly sqlPort: number;
  /** An allowing policy on an open door would close it to all others. */
  readonly isClosed: Readonly<Record<Door, boolean>>;
  readonly metadataOf: (name: string) => k8s.ObjectMeta;
}

/** A workload that is to be connected. */
export interface Client {
  readonly object: ApiObject;
  readonly isElsewhere: boolean;
  readonly containers?: string[];
  readonly allowEgress: boolean;
}

export function addressOf(cluster: Blueprint): Address {
  return {
    names: cluster.names,
    namespace: cluster.namespace,
    managementNodes: cluster.topology.managementIds.length,
    managementPort: cluster.management.port,
    sqlPort: cluster.mysql.port,
    isClosed: { ndb: cluster.allowFrom !== undefined, sql: cluster.allowSqlFrom !== undefined },
    metadataOf: (name) => metadataOf(cluster, name),
  };
}

export function checkVariable(check: Checks, path: string, name: string | undefined): string | undefined {
  return check.text(path, name, /^[A-Za-z_][-\w.]*$/, 'Use letters, digits and underscores, and no digit at the start.');
}

function inNamespace(namespace: string | undefined): k8s.LabelSelector | undefined {
  return namespace === undefined ? undefined : { matchLabels: { [NAMESPACE_LABEL]: namespace } };
}

/** The clients' side of a cluster, the same for one that is made here and one that is made elsewhere. */
export class Entrance {
  public readonly endpoint: NdbEndpoint;
  public readonly adminEndpoint: NdbEndpoint;
  public readonly connectString: string;

  public constructor(public readonly scope: Construct, public readonly address: Address) {
    const { names, namespace, sqlPort: port, managementPort } = address;
    const domain = namespace ? `.${namespace}.svc` : '';
    this.endpoint = { host: names.workload('mysqld') + domain, port };
    this.adminEndpoint = { host: names.adminService + domain, port };
    this.connectString = range(address.managementNodes).map((ordinal) => `${names.host('mgmd', ordinal)}:${managementPort}`).join(',');
  }

  public checkClient(check: Checks, workload: IConstruct, options: NdbWorkloadOptions): Client {
    const object = objectOf(check, workload);
    const [theirs, ours] = [object?.metadata.toJson()?.namespace, this.address.namespace];
    if (object && (theirs === undefined) !== (ours === undefined)) {
      const [named, other] = ours ? ['the cluster', 'the workload'] : ['the workload', 'the cluster'];
      check.problems.error('workload', `${named} is in the namespace ${show(ours ?? theirs)}, and ${other} names none. Name both.`);
    }
    return {
      object: object!,
      isElsewhere: theirs !== undefined && ours !== undefined && theirs !== ours,
      containers: options.containers && check.list('containers', options.containers),
      allowEgress: check.flag('allowEgress', options.allowEgress) ?? false,
    };
  }

  public connectNdbApi(workload: IConstruct, given?: NdbApiConnectOptions): void {
    const { client, name, domain } = checked(`Cannot connect to NdbCluster "${this.scope.node.path}"`, (check) => {
      const options = check.struct('', given, { variable: 1, clusterDomain: 1, containers: 1, allowEgress: 1 });
      return {
        client: this.checkClient(check, workload, options),
        name: checkVariable(check, 'variable', options.variable) ?? 'NDB_CONNECTSTRING',
        domain: check.objectName('clusterDomain', options.clusterDomain) ?? 'cluster.local',
      };
    });
    // The management nodes hand out the data nodes' names without a namespace.
    const searchDomain = client.isElsewhere ? `${this.address.namespace}.svc.${domain}` : undefined;
    this.admit(client, 'ndb', { env: () => [{ name, value: this.connectString }], searchDomain });
  }

  /** The pods get their label while the door is open too, so that closing it later restarts no app. */
  public admit({ object, containers, allowEgress }: Client, door: Door, additions: Pick<PodAdditions, 'env' | 'searchDomain'>): void {
    const { names, namespace } = this.address;
    const label = `${namespace ? `${namespace}.` : ''}${door}.cdk8s-ndb/${names.cluster}`;
    // An egress policy denies all else, so it must not select the other apps that are connected.
    const egressLabel = `egress.${label}`;
    addToPods(object, { ...additions, containers, labels: allowEgress ? [label, egressLabel] : [label] });

    const theirs: string | undefined = object.metadata.toJson()?.namespace;
    const name = `${names.cluster}-${door}-${digest(namespace, theirs, object.kind, object.name)}`;
    const clients = { matchLabels: { [label]: 'true' } };
    const { podSelector, ports } = behind(door, names.cluster);
    const addPolicy = (scope: Construct, id: string, metadata: k8s.ObjectMeta, spec: k8s.NetworkPolicySpec): unknown => (
      scope.node.tryFindChild(id) ?? addObject(scope, id, k8s.KubeNetworkPolicy, { metadata, spec })
    );
    if (this.address.isClosed[door]) {
      const ingress = [{ from: [{ podSelector: clients, namespaceSelector: inNamespace(theirs) }], ports }];
      addPolicy(this.scope, name, this.address.metadataOf(name), { podSelector, policyTypes: ['Ingress'], ingress });
    }
    if (allowEgress) {
      const egress = [{ to: [{ podSelector, namespaceSelector: inNamespace(namespace) }], ports }];
      const metadata = { name: `${name}-egress`, namespace: theirs };
      const asking = { matchLabels: { [egressLabel]: 'true' } };
      addPolicy(object.chart, metadata.name, metadata, { podSelector: asking, policyTypes: ['Egress'], egress });
    }
  }
}
