import { Chart } from 'cdk8s';
import { ISecret } from 'cdk8s-plus-27';
import { Construct, IConstruct } from 'constructs';
import { Names } from '../names';
import { Checks, checked } from '../spec/checks';
import { NdbAddressing } from '../spec/props';
import { INdbCluster, INdbUser, NdbApiConnectOptions, NdbClusterAttributes, NdbEndpoint, NdbPasswordOptions } from './api';
import { Address, Entrance } from './entrance';
import { Login } from './login';

function checkAttributes(check: Checks, given: NdbClusterAttributes, chartNamespace: string | undefined): Address {
  const attributes = check.struct('', given, {
    name: 1, namespace: 1, redundancyLevel: 1, sqlPort: 1, managementPort: 1, networkPolicyEnabled: 1, closeSqlPort: 1, addressing: 1,
  });
  const namespace = check.dnsLabel('namespace', attributes.namespace ?? chartNamespace);
  const addressing = check.oneOf('addressing', attributes.addressing, Object.values(NdbAddressing));
  return {
    names: new Names(check.dnsLabel('name', attributes.name ?? '')!, addressing === NdbAddressing.POD_DNS),
    namespace,
    managementNodes: Math.min(2, check.integer('redundancyLevel', attributes.redundancyLevel, 1, 4) ?? 2),
    managementPort: check.integer('managementPort', attributes.managementPort, 1, 65535) ?? 1186,
    sqlPort: check.integer('sqlPort', attributes.sqlPort, 1, 65535) ?? 3306,
    isClosed: {
      ndb: check.flag('networkPolicyEnabled', attributes.networkPolicyEnabled) ?? true,
      sql: check.flag('closeSqlPort', attributes.closeSqlPort) ?? false,
    },
    // With the cluster's labels, the cluster's own apply would prune them.
    metadataOf: (name) => ({ name, namespace }),
  };
}

/** A cluster whose manifests another app writes. */
export class ExternalCluster extends Construct implements INdbCluster {
  public readonly name: string;
  public readonly namespace?: string;
  public readonly endpoint: NdbEndpoint;
  public readonly adminEndpoint: NdbEndpoint;
  public readonly connectString: string;
  private readonly entrance: Entrance;

  public constructor(scope: Construct, id: string, attributes: NdbClusterAttributes) {
    super(scope, id);
    const { namespace } = Chart.of(this);
    const address = checked(`Invalid NdbCluster "${this.node.path}"`, (check) => checkAttributes(check, attributes, namespace));
    this.entrance = new Entrance(this, address);
    this.name = address.names.cluster;
    this.namespace = address.namespace;
    ({ endpoint: this.endpoint, adminEndpoint: this.adminEndpoint, connectString: this.connectString } = this.entrance);
  }

  public existingUser(name: string, passwordSecret: ISecret, options?: NdbPasswordOptions): INdbUser {
    return Login.existing(this.entrance, name, passwordSecret, options);
  }

  public connectNdbApi(workload: IConstruct, options?: NdbApiConnectOptions): void {
    this.entrance.connectNdbApi(workload, options);
  }
}
