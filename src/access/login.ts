import { ISecret, k8s } from 'cdk8s-plus-27';
import { IConstruct } from 'constructs';
import { Checks, checked, show } from '../spec/checks';
import { INdbUser, NdbConnectOptions, NdbEnvironmentOptions, NdbPasswordOptions } from './api';
import { Entrance, checkVariable } from './entrance';

const SUFFIXES = { host: 'HOST', port: 'PORT', user: 'USER', password: 'PASSWORD', database: 'NAME' };
const ENVIRONMENT_OPTIONS = { prefix: 1, names: 1, database: 1, admin: 1, passwordSecret: 1 };

function checkNames(check: Checks, { prefix = 'DB_', names }: NdbEnvironmentOptions): typeof SUFFIXES {
  if (prefix !== '') checkVariable(check, 'prefix', prefix);
  const given = check.struct('names', names, SUFFIXES);
  const entries = (Object.keys(SUFFIXES) as (keyof typeof SUFFIXES)[])
    .map((part) => [part, checkVariable(check, `names.${part}`, given[part]) ?? prefix + SUFFIXES[part]]);
  const twice = entries.find(([, name], index) => entries.findIndex(([, other]) => other === name) < index);
  if (twice) check.problems.error(`names.${twice[0]}`, `${show(twice[1])} is used twice. Give each variable its own name.`);
  return Object.fromEntries(entries);
}

/** An account as its apps see it. */
export class Login implements INdbUser {
  public static existing(entrance: Entrance, name: string, secret: ISecret, given?: NdbPasswordOptions): Login {
    return checked(`Invalid user of NdbCluster "${entrance.scope.node.path}"`, (check) => {
      const { passwordKey = 'password' } = check.struct('', given, { passwordKey: 1 });
      check.text('name', name ?? '', /^.{1,32}$/u, 'Use 1 to 32 characters.');
      check.reference('passwordSecret', secret ?? {}, 'Secret.fromSecretName');
      check.mapKey('passwordKey', passwordKey);
      return new Login(entrance, name, secret, passwordKey, () => []);
    });
  }

  public constructor(
    private readonly entrance: Entrance,
    public readonly name: string,
    public readonly passwordSecret: ISecret,
    private readonly passwordKey: string,
    private readonly grantedDatabases: () => string[],
  ) {}

  public connect(workload: IConstruct, given?: NdbConnectOptions): void {
    const { client, env } = checked(this.title, (check) => {
      const options = check.struct('', given, { ...ENVIRONMENT_OPTIONS, containers: 1, allowEgress: 1 });
      const checkedClient = this.entrance.checkClient(check, workload, options);
      if (checkedClient.isElsewhere && options.passwordSecret === undefined) {
        const source = `${this.entrance.address.namespace}/${this.passwordSecret.name}`;
        const remedy = `Keep a copy of ${source} in the workload's namespace, and give that as passwordSecret.`;
        check.problems.error('passwordSecret', `a pod cannot read a Secret of another namespace. ${remedy}`);
      }
      return { client: checkedClient, env: this.checkEnvironment(check, options) };
    });
    this.entrance.admit(client, 'sql', { env });
  }

  public environment(given?: NdbEnvironmentOptions): k8s.EnvVar[] {
    return checked(this.title, (check) => this.checkEnvironment(check, check.struct('', given, ENVIRONMENT_OPTIONS)))();
  }

  private get title(): string {
    return `Cannot connect as "${this.name}" to NdbCluster "${this.entrance.scope.node.path}"`;
  }

  /** The variables come later, since the grants that name the database may. */
  private checkEnvironment(check: Checks, options: NdbEnvironmentOptions): () => k8s.EnvVar[] {
    const names = checkNames(check, options);
    const { host, port } = check.flag('admin', options.admin) ? this.entrance.adminEndpoint : this.entrance.endpoint;
    const secret = check.reference('passwordSecret', options.passwordSecret, 'Secret.fromSecretName') ?? this.passwordSecret.name;
    const chosen = check.text('database', options.database, /./, "Use the database's name.");
    // Kubernetes would expand `$(NAME)`.
    const plain = (name: string, value: string): k8s.EnvVar => ({ name, value: value.split('$').join('$$') });
    return () => {
      const databases = chosen === undefined ? this.grantedDatabases() : [chosen];
      return [
        plain(names.host, host),
        plain(names.port, String(port)),
        plain(names.user, this.name),
        { name: names.password, valueFrom: { secretKeyRef: { name: secret, key: this.passwordKey } } },
        ...databases.length === 1 ? [plain(names.database, databases[0])] : [],
      ];
    };
  }
}
