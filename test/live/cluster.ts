import { Compose, Props, synth } from '../support/synth';
import { Namespace, sleep, until } from './kubectl';
import { Writer } from './writer';

export type ApplyMode = 'plain' | 'server-side' | 'prune' | 'reverse';

const PRUNABLE = [
  'core/v1/ConfigMap', 'core/v1/Service', 'apps/v1/StatefulSet', 'apps/v1/Deployment', 'policy/v1/PodDisruptionBudget', 'batch/v1/CronJob',
];

/** One cluster in a namespace, handled only as a user would handle it: through its manifests and kubectl. */
export class Cluster {
  objects: any[] = [];
  /** Adds users, databases and apps to the manifests of every later apply. */
  compose?: Compose;

  constructor(readonly namespace: Namespace, readonly name = 'db', private readonly base: object = {}) {}

  get selector() {
    return `app.kubernetes.io/instance=${this.name}`;
  }

  get image(): string {
    return this.objects.find((it) => it.kind === 'StatefulSet').spec.template.spec.containers[0].image;
  }

  manifests(props: Props) {
    const image = process.env.NDB_TEST_IMAGE;
    return synth((chart) => ({ name: this.name, image, ...this.base, ...(typeof props === 'function' ? props(chart) : props) }), {}, this.compose);
  }

  async apply(props: Props, mode: ApplyMode = 'plain') {
    const before = new Set(this.objects.map((it) => JSON.stringify(it)));
    this.objects = this.manifests(props);
    if (mode !== 'reverse') {
      const prune = ['--prune', '-l', this.selector, ...PRUNABLE.map((kind) => `--prune-allowlist=${kind}`)];
      await this.namespace.apply(this.objects, ...{ 'plain': [], 'server-side': ['--server-side'], 'prune': prune }[mode]);
      return;
    }
    // Applying an object that has not changed does nothing, so only the others are worth a pause.
    for (const [index, object] of this.objects.filter((it) => !before.has(JSON.stringify(it))).reverse().entries()) {
      if (index > 0) await sleep(20_000);
      await this.namespace.apply([object]);
    }
  }

  settled(seconds = 400) {
    return until('the cluster to settle', () => this.namespace.isSettled(this.selector), seconds);
  }

  async change(props: Props, mode?: ApplyMode) {
    await this.apply(props, mode);
    await this.settled();
  }

  pods(component?: string) {
    return this.namespace.list('pods', this.selector + (component ? `,app.kubernetes.io/component=${component}` : ''));
  }

  /** Returns a function that names the management, data and SQL pods that have been replaced or restarted since. */
  async watchRestarts() {
    const identities = async () => new Map((await this.pods()).filter((pod) => pod.metadata.ownerReferences[0].kind === 'StatefulSet')
      .map((pod) => [pod.metadata.name, `${pod.metadata.uid} ${pod.status.containerStatuses?.[0].restartCount}`]));
    const before = await identities();
    return async () => [...await identities()].filter(([name, id]) => before.has(name) && before.get(name) !== id).map(([name]) => name).sort();
  }

  /** Runs SQL as root: through the client Service, or on one SQL node. */
  async sql(statements: string, node?: number) {
    const mysqld = this.objects.find((it) => it.kind === 'StatefulSet' && it.metadata.name === `${this.name}-mysqld`).spec.template.spec;
    const secret = mysqld.volumes.find((it: any) => it.name === 'ndb-root').secret.secretName;
    const host = node === undefined ? `${this.name}-mysqld` : '127.0.0.1';
    const login = { host, port: mysqld.containers[0].ports[0].containerPort, password: await this.namespace.password(secret) };
    return this.namespace.sql(node === undefined ? `deployment/${this.name}-agent` : `${this.name}-mysqld-${node}`, login, statements);
  }

  /** Runs SQL as an app would, on a Service such as `mysqld-1` or `mysqld-admin`. */
  sqlAs(user: string, password: string, statements: string, service = 'mysqld') {
    return this.namespace.sql(`${this.name}-mgmd-0`, { host: `${this.name}-${service}`, user, password }, statements);
  }

  /** The value of a parameter in each running data node. */
  async running(parameter: string) {
    return (await this.sql(`SELECT config_value FROM ndbinfo.config_values JOIN ndbinfo.config_params ON param_number = config_param
      WHERE param_name = '${parameter}' ORDER BY node_id`)).split('\n');
  }

  async arbitrator() {
    return Number(await this.sql("SELECT DISTINCT arbitrator FROM ndbinfo.arbitrator_validity_detail WHERE arb_state = 'ARBIT_RUN'"));
  }

  /** Creates shop.items, with 125 rows for each megabyte. */
  fill(megabytes: number) {
    const batch = `INSERT INTO shop.items (body) WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 125)
      SELECT REPEAT(RANDOM_BYTES(1000), 8) FROM r; DO SLEEP(0.1);`;
    return this.sql(`CREATE DATABASE IF NOT EXISTS shop; CREATE TABLE shop.items (id INT PRIMARY KEY AUTO_INCREMENT, body VARBINARY(8000));
      ${batch.repeat(megabytes)}`);
  }

  write(node?: string) {
    return Writer.start(this.namespace, { image: this.image, host: `${this.name}-mysqld`, node }, (statements) => this.sql(statements));
  }

  /** Waits until `kubectl describe` of some pod of a component shows a text. */
  describes(component: string, text: RegExp, seconds = 150) {
    const selector = `${this.selector},app.kubernetes.io/component=${component}`;
    return until(`${text} in a description`, async () => text.test(await this.namespace.kubectl(['describe', 'pods', '-l', selector])), seconds, 2000);
  }

  logs(pod: string, text: RegExp, seconds = 120) {
    const source = `${pod === 'agent' ? 'deployment/' : ''}${this.name}-${pod}`;
    return until(`${text} from ${pod}`, async () => text.test(await this.namespace.kubectl(['logs', source])), seconds, 500);
  }

  deletePods(...pods: string[]) {
    return this.namespace.kubectl(['delete', 'pod', '--wait=false', ...pods.map((pod) => `${this.name}-${pod}`)]);
  }

  /** Deletes a pod together with its volume. */
  async loseVolume(pod: string) {
    await this.namespace.kubectl(['delete', 'pvc', `data-${this.name}-${pod}`, '--wait=false']);
    await this.namespace.kubectl(['delete', 'pod', `${this.name}-${pod}`]);
  }

  allPodsGone(seconds: number) {
    return until('all pods to end', async () => (await this.pods()).length === 0, seconds);
  }
}
