import { ApiObject, Chart } from 'cdk8s';
import { ISecret, Secret } from 'cdk8s-plus-27';
import { Construct, IConstruct } from 'constructs';
import { INdbCluster, INdbUser, NdbApiConnectOptions, NdbClusterAttributes, NdbEndpoint, NdbPasswordOptions } from './access/api';
import { Entrance, addressOf } from './access/entrance';
import { ExternalCluster } from './access/external-cluster';
import { Login } from './access/login';
import { Accounts } from './accounts/accounts';
import { INdbDatabase, NdbDatabaseOptions, NdbUserOptions } from './accounts/api';
import { Declarations } from './accounts/declarations';
import { diskDataStatements } from './accounts/disk-data';
import { addBackups } from './backup';
import type * as Import from './import/manifest-props';
import { addMetrics } from './metrics';
import { claimName } from './name-registry';
import { defaultName } from './names';
import { Agent } from './nodes/agent';
import { blueprintOf } from './nodes/blueprint';
import { addConfigMap } from './nodes/config-maps';
import { DataNodes } from './nodes/data-nodes';
import { ManagementNodes } from './nodes/management-nodes';
import { MysqlNodes } from './nodes/mysql-nodes';
import { NdbNodes } from './nodes/ndb-nodes';
import { addNetworkPolicies } from './nodes/network-policy';
import { metadataOf } from './nodes/objects';
import { containersOf, podOf } from './nodes/rendering';
import { SecretMaker } from './nodes/secret-maker';
import { addCertificates } from './nodes/tls';
import { Problems } from './problems';
import type * as Previous from './rollout/previous-manifests';
import { StatefulSetList } from './rollout/stateful-set-list';
import { checkCluster } from './spec/cluster-spec';
import { NdbClusterProps } from './spec/props';

/* eslint-disable @typescript-eslint/no-require-imports -- few apps need these, and loading them takes a tenth of a synthesis */
const loadImport = (): typeof Import => require('./import/manifest-props');
const loadPrevious = (): typeof Previous => require('./rollout/previous-manifests');
/* eslint-enable @typescript-eslint/no-require-imports */

/** A MySQL NDB Cluster that starts, changes and heals from its manifests alone. */
export class NdbCluster extends Construct implements INdbCluster {
  /** A cluster that is made elsewhere, for apps to connect to. */
  public static fromAttributes(scope: Construct, id: string, attributes: NdbClusterAttributes): INdbCluster {
    return new ExternalCluster(scope, id, attributes);
  }

  /**
   * The cluster that an `NdbCluster` resource of Oracle's operator describes. What cannot carry over is listed in `warnings`.
   * @param manifest The path of a YAML or JSON file that holds the resource, or the parsed resource.
   * @param overrides Props that go on top of the resource's, key by key. They must include `name`.
   */
  public static fromManifest(scope: Construct, id: string, manifest: any, overrides: NdbClusterProps = {}): NdbCluster {
    const { props, notes } = loadImport().manifestProps({ scope, id }, manifest, overrides);
    const cluster = new NdbCluster(scope, id, props);
    cluster.warn(notes);
    return cluster;
  }

  /** The start of every object's name. */
  public readonly name: string;
  /** The namespace, if the props or the chart name one. */
  public readonly namespace?: string;
  /** The management nodes. */
  public readonly managementNodes: NdbNodes;
  /** The data nodes. */
  public readonly dataNodes: NdbNodes;
  /** The SQL nodes. */
  public readonly mysqlNodes: NdbNodes;
  /** Where SQL clients connect. It reaches any SQL node. */
  public readonly endpoint: NdbEndpoint;
  /** Where migration tools and dumps connect. It always reaches the first SQL node. */
  public readonly adminEndpoint: NdbEndpoint;
  /** What NDB API programs in the cluster's namespace connect to. */
  public readonly connectString: string;
  /** The Secret whose key `password` is root's password. */
  public readonly rootPasswordSecret: ISecret;
  /** What deserves a second look in the props. Each is also written to standard error. */
  public readonly warnings: string[] = [];
  private readonly entrance: Entrance;
  private readonly accounts: Accounts;

  public constructor(scope: Construct, id: string, props: NdbClusterProps = {}) {
    super(scope, id);
    const problems = new Problems();
    const { namespace: chartNamespace, labels } = Chart.of(this);
    const spec = checkCluster(props, { name: defaultName(this.node.path, this.node.addr), namespace: chartNamespace, labels }, problems);
    claimName(this, spec, problems);
    const previous = spec.previousManifests && loadPrevious().PreviousManifests.check(this.node.root, spec, problems);
    problems.throwIfAny(`Invalid NdbCluster "${this.node.path}"`);
    this.warn(problems.warnings);

    const cluster = blueprintOf(spec);
    const { names, namespace } = cluster;
    addNetworkPolicies(this, cluster);
    addConfigMap(this, 'config', metadataOf(cluster, names.config), { 'config.ini': cluster.configIni.text, 'my.cnf': cluster.myCnf.text });
    let secretMaker: SecretMaker | undefined;
    const generateSecret = (name: string): unknown => (secretMaker ??= new SecretMaker(this, 'secrets', cluster)).secrets.add(name);
    cluster.secrets.generated.forEach(generateSecret);
    const declarations = new Declarations(cluster.mysql.nodeScripts, diskDataStatements(cluster.data.diskData));
    this.entrance = new Entrance(this, addressOf(cluster));
    this.accounts = new Accounts(this.entrance, declarations, generateSecret);
    addCertificates(this, cluster);
    this.managementNodes = new ManagementNodes(this, 'mgmd', cluster);
    this.dataNodes = new DataNodes(this, 'ndbmtd', cluster);
    this.mysqlNodes = new MysqlNodes(this, 'mysqld', cluster);
    new Agent(this, 'agent', cluster, declarations);
    addBackups(this, cluster);
    if (cluster.metrics) addMetrics(this, cluster, this.accounts.addMetricsUser(cluster.metrics.passwordSecret));

    this.name = names.cluster;
    this.namespace = namespace;
    ({ endpoint: this.endpoint, adminEndpoint: this.adminEndpoint, connectString: this.connectString } = this.entrance);
    this.rootPasswordSecret = props.mysqlNode?.rootPasswordSecret ?? Secret.fromSecretName(this, 'root-password', cluster.secrets.root);

    const clustersInApp = (): NdbCluster[] => this.node.root.node.findAll().filter((construct) => construct instanceof NdbCluster);
    if (previous) this.node.addValidation({ validate: () => previous.validate(this, this.statefulSets.items, clustersInApp) });
  }

  /** The cluster's StatefulSets as they would be synthesized now, with their patches. */
  public get statefulSets(): StatefulSetList {
    const sets = [this.managementNodes, this.dataNodes, this.mysqlNodes].flatMap((nodes) => nodes.statefulSets);
    return new StatefulSetList(sets.map((set) => set.toJson()));
  }

  /** Every image that the cluster's pods pull, for a mirror to hold. */
  public get images(): string[] {
    const specs = this.node.findAll().filter(ApiObject.isApiObject).map((object) => podOf(object.toJson())?.spec ?? {});
    return [...new Set<string>(specs.flatMap(containersOf).map(({ image }) => image))].sort();
  }

  /** Adds an account to every SQL node. It has no rights until a database grants them, and is dropped when it leaves the code. */
  public addUser(name: string, options?: NdbUserOptions): INdbUser {
    return this.accounts.addUser(name, options);
  }

  /** Creates a database, unless it exists, before any init script runs. */
  public addDatabase(name: string, options?: NdbDatabaseOptions): INdbDatabase {
    return this.accounts.addDatabase(name, options);
  }

  public existingUser(name: string, passwordSecret: ISecret, options?: NdbPasswordOptions): INdbUser {
    return Login.existing(this.entrance, name, passwordSecret, options);
  }

  public connectNdbApi(workload: IConstruct, options?: NdbApiConnectOptions): void {
    this.entrance.connectNdbApi(workload, options);
  }

  private warn(warnings: readonly string[]): void {
    this.warnings.push(...warnings);
    warnings.forEach((warning) => console.warn(`Warning from NdbCluster "${this.node.path}": ${warning}`));
  }
}
