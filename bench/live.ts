// Times day one and day two on the cluster that KUBECONFIG names, beside Oracle's operator if that is installed.
import { parseArgs } from 'util';
import { Namespace, kubectl, sleep, until } from '../test/live/kubectl';
import { Outcome, Writer } from '../test/live/writer';
import { Contender, IMAGE, State, library, operator } from './contenders';

interface Result {
  seconds: number;
  outcome?: Outcome;
}

const SPREAD = "SELECT COUNT(DISTINCT node_id) FROM ndbinfo.memory_per_fragment WHERE fq_name = 'load_test/def/numbers'";
const MEMORY = `SELECT DISTINCT config_value FROM ndbinfo.config_values JOIN ndbinfo.config_params ON param_number = config_param
  WHERE param_name = 'DataMemory'`;
const STARTED = "SELECT COUNT(*) FROM ndbinfo.nodes WHERE status = 'STARTED'";

function describe({ seconds, outcome }: Result): string {
  const errors = outcome ? `, ${outcome.temporary.length} + ${outcome.other.length} errors, ${outcome.lost.length} rows lost` : '';
  return `${seconds.toFixed(1)} s${errors}`;
}

async function measure(contender: Contender): Promise<Map<string, Result>> {
  const namespace = await Namespace.create('bench', 'privileged');
  const results = new Map<string, Result>();
  let state: State = { dataNodes: 2, dataMemory: '100M', maxConnections: 151 };
  const change = (to: Partial<State>) => () => contender.apply(namespace, state = { ...state, ...to });
  const sql = async (statements: string) => (
    namespace.sql('db-mysqld-0', { host: 'db-mysqld', password: await namespace.password('db-mysqld-root-password') }, statements)
  );

  /** The clock runs until every pod is ready at its new revision, and a query through the Service shows the new state. */
  async function scenario(name: string, act: () => Promise<unknown>, query: string, answer: number) {
    const writer = results.size > 0 ? await Writer.start(namespace, { image: IMAGE, host: 'db-mysqld' }, sql) : undefined;
    const start = performance.now();
    await act();
    await until(name, async () => await contender.isDone(namespace) && await sql(query) === `${answer}`, 900, 400);
    const seconds = (performance.now() - start) / 1000;
    results.set(name, { seconds, outcome: await writer?.finish() });
    console.error(`${contender.name}, ${name}: ${describe(results.get(name)!)}`);
    await sleep(2000);
  }

  try {
    await scenario('cold start', change({}), STARTED, 2);
    await scenario('change DataMemory', change({ dataMemory: '120M' }), MEMORY, 120 * 2 ** 20);
    await scenario('change my.cnf', change({ maxConnections: 200 }), 'SELECT @@max_connections', 200);
    await scenario('replace one data pod', () => namespace.kubectl(['delete', 'pod', contender.lastDataPod]), STARTED, 2);
    await scenario('2 to 4 data nodes', change({ dataNodes: 4 }), SPREAD, 4);
    await scenario('delete all pods', () => namespace.kubectl(['delete', 'pods', '-l', 'statefulset.kubernetes.io/pod-name']), STARTED, 4);
  } finally {
    await namespace.remove();
    await until('the pods to end', async () => (await namespace.list('pods')).length === 0);
  }
  return results;
}

async function main() {
  const { values } = parseArgs({ options: { alone: { type: 'boolean' } } });
  const installed = !values.alone && await kubectl(['get', 'crd', 'ndbclusters.mysql.oracle.com', '--ignore-not-found']);
  const ours = await measure(library);
  const theirs = installed ? await measure(operator) : undefined;
  console.log('| scenario | cdk8s-ndb | operator | ratio |\n|---|---|---|---|');
  for (const [name, result] of ours) {
    const peer = theirs?.get(name);
    const cells = peer ? [describe(peer), `${(peer.seconds / result.seconds).toFixed(1)}x`] : ['', ''];
    console.log(`| ${[name, describe(result), ...cells].join(' | ')} |`);
  }
  console.log('\nErrors are those that NDB asks a client to retry, plus all others.');
}

void main();
