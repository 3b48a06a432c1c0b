import { Chart, Cron, Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import fc from 'fast-check';
import { NdbAddressing, NdbBackupStore, NdbClusterProps, StatefulSetList } from '../../src';
import { clustersIn } from '../../src/rollout/cluster-objects';
import { ClusterPlan, planUpdate } from '../../src/rollout/plan';
import { Props, find, podOf, synth } from '../support/synth';
import { FakeCluster, clone } from './fake-cluster';

const planOfObjects = (old: any[], next: any[]) => planUpdate(clustersIn(old)[0], clustersIn(next)[0]);
const planOf = (old: Props, next: Props) => planOfObjects(synth(old), synth(next));
const rulesOf = (plan: ClusterPlan) => plan.refusals.map(({ rule }) => rule);
const memory = (DataMemory: string, nodeCount?: number) => ({ dataNode: { nodeCount, config: { DataMemory } } });
const sql = (nodeCount: number, more = {}) => ({ mysqlNode: { nodeCount, maxNodeCount: 4, ...more } });
const encrypted = (name: string, more = {}): Props => (chart) => (
  { ...more, dataNode: { encryptionSecret: Secret.fromSecretName(chart, 'key', name) } }
);
const REDO = { dataNode: { config: { FragmentLogFileSize: '32M' } } };
const MY_CNF = { config: { max_connections: 9 } };
const UNSCHEDULABLE = { phase: 'Pending', conditions: [{ type: 'PodScheduled', reason: 'Unschedulable' }] };
const NO_IMAGE = { phase: 'Pending', container: { state: { waiting: { reason: 'ImagePullBackOff' } } } };

describe('what a change does', () => {
  test('a data node parameter restarts the management nodes, then the groups side by side', () => {
    const plan = planOf(memory('1G', 4), memory('2G', 4));
    expect(plan.changes).toContainEqual({ subject: 'dataNode.config.DataMemory', from: '1G', to: '2G' });
    expect(plan.restarts).toEqual(['db-mgmd-1', 'db-mgmd-0', 'db-ndbmtd-0-1', 'db-ndbmtd-1-1', 'db-ndbmtd-0-0', 'db-ndbmtd-1-0']);
    expect(plan).toMatchObject({ action: 'update', downtime: [], copiesData: false, refusals: [], restartedDeployments: ['db-agent'] });
  });

  test('scaling SQL nodes and changing labels restart nothing', () => {
    expect(planOf(sql(2), sql(3))).toMatchObject({ restarts: [], starts: ['db-mysqld-2'], stops: [] });
    expect(planOf(sql(3), sql(2))).toMatchObject({ restarts: [], starts: [], stops: ['db-mysqld-2'] });
    expect(planOf({}, { labels: { team: 'a' } })).toMatchObject({ restarts: [], changes: [{ subject: 'labels.team', to: 'a' }] });
  });

  test('a container that comes or goes is one change', () => {
    const beside = { mysqlNode: { pod: { sidecars: [{ name: 'side', image: 'side:1', command: ['run'] }] } } };
    const subject = 'mysqlNode.pod.containers[side].image';
    expect([planOf({}, beside).changes, planOf(beside, {}).changes]).toEqual([[{ subject, to: 'side:1' }], [{ subject, from: 'side:1' }]]);
  });

  test('autoscaled SQL nodes count as the fewest that the autoscaler keeps', () => {
    const scaled = (more = {}) => sql(2, { autoscaling: {}, ...more });
    expect(planOf(scaled(), scaled(MY_CNF))).toMatchObject({ restarts: ['db-mysqld-1', 'db-mysqld-0'], downtime: [] });
    expect(rulesOf(planOf(scaled({ connectionPoolSize: 2 }), scaled()))).toHaveLength(1);
  });

  test('turning autoscaling on warns of the dip, and a new target is a change', () => {
    const scaled = (targetCpuPercent: number) => sql(2, { autoscaling: { targetCpuPercent } });
    expect(planOf(sql(2), scaled(80)).warnings).toEqual([expect.stringMatching(/All SQL nodes but the first/)]);
    expect(planOf(scaled(80), scaled(50))).toMatchObject({
      action: 'update', warnings: [], restarts: [], changes: [{ subject: 'HorizontalPodAutoscaler db-mysqld metrics' }],
    });
  });

  test("a backup's schedule and retention are changes that restart nothing", () => {
    const backup = (keep: number, schedule: Cron) => (chart: Chart) => ({
      backup: { store: NdbBackupStore.s3({ bucket: 'b', credentialsSecret: Secret.fromSecretName(chart, 's', 's') }), keep, schedule },
    });
    expect(planOf(backup(7, Cron.daily()), backup(2, Cron.hourly()))).toMatchObject({
      restarts: [],
      changes: [
        { subject: 'backup.keep', from: '7', to: '2' },
        { subject: 'CronJob db-backup schedule', from: '0 0 * * *', to: '0 * * * *' },
      ],
    });
  });

  test('added data nodes start, and tables are reorganized', () => {
    expect(planOf({}, { dataNode: { nodeCount: 4 } })).toMatchObject({ starts: ['db-ndbmtd-1-0', 'db-ndbmtd-1-1'], reorganizes: true });
  });

  test.each<[string, Props, Props]>([['redo log', {}, REDO], ['encryption Secret', encrypted('a'), encrypted('b')]])(
    'another %s copies data', (_, old, next) => expect(planOf(old, next)).toMatchObject({ copiesData: true, refusals: [] }),
  );

  test.each<[string, Props, Props, number]>([
    ['data nodes with no partner', { redundancyLevel: 1, ...memory('1G') }, { redundancyLevel: 1, ...memory('2G') }, 1],
    ['the only SQL node', sql(1), sql(1, MY_CNF), 1],
    ['the SQL node that stays', sql(2), sql(1, MY_CNF), 1],
    ['a SQL node beside a new one', sql(1), sql(2, MY_CNF), 0],
    ['two SQL nodes', sql(2), sql(2, MY_CNF), 0],
    ['suspending', {}, { suspended: true }, 1],
    ['resuming', { suspended: true }, {}, 0],
  ])('downtime for %s', (_, old, next, reasons) => expect(planOf(old, next).downtime).toHaveLength(reasons));

  test('stopping data nodes that have no volumes is warned of', () => {
    const dataNode = { storage: { ephemeral: true } };
    expect(planOf({ dataNode }, { dataNode, suspended: true }).warnings).toEqual([expect.stringContaining('all data is lost')]);
  });
});

describe('the update rules', () => {
  const pool = (connectionPoolSize: number, nodes = 2) => sql(nodes, { connectionPoolSize });
  test.each<[string, Props, Props, string[]]>([
    ['fewer data nodes', memory('1G', 4), memory('1G', 2), ['fewer-data-nodes']],
    ['fewer data nodes while suspended', { ...memory('1G', 4), suspended: true }, memory('1G', 2), ['fewer-data-nodes']],
    ['another redundancy level', memory('1G', 4), { redundancyLevel: 4 }, ['redundancy-level']],
    ['a smaller pool', pool(2), pool(1), ['smaller-pool']],
    ['a smaller pool for one node', pool(2), pool(1, 1), []],
    ['a larger pool', pool(1), pool(2), []],
    ['a larger volume', memory('1G', 4), { dataNode: { nodeCount: 4, storage: { size: Size.gibibytes(50) } } }, ['claim-template']],
    ['an empty storage class', {}, { mysqlNode: { storage: { storageClassName: '' } } }, ['claim-template']],
    ['no volume any more', {}, { mysqlNode: { storage: { ephemeral: true } } }, ['claim-template']],
    ['a redo log with no partner', { redundancyLevel: 1 }, { redundancyLevel: 1, ...REDO }, ['no-second-copy']],
    ['a key with no partner', encrypted('a', { redundancyLevel: 1 }), encrypted('b', { redundancyLevel: 1 }), ['no-second-copy']],
    ['a redo log while suspended', { suspended: true }, REDO, ['no-running-partner']],
    ['addressing', {}, { addressing: NdbAddressing.POD_DNS }, ['addressing']],
    ['ports', {}, { managementNode: { port: 2000 }, dataNode: { port: 3000 } }, ['management-port', 'data-port']],
    ['all three while suspended', { suspended: true }, { addressing: NdbAddressing.POD_DNS, dataNode: { port: 3000 } }, []],
    ['lower_case_table_names', {}, sql(1, { myCnf: 'loose-lower-case-table-names=1' }), ['fixed-option']],
    ['the InnoDB page size', sql(1, { myCnf: 'innodb_page_size=8k' }), sql(1), ['fixed-option']],
    ['the default of a fixed option, spelled out', {}, sql(1, { myCnf: 'innodb_page_size=16K\nlower_case_table_names=0' }), []],
    ['the host network', {}, { dataNode: { pod: { hostNetwork: true } }, networkPolicy: { enabled: false } }, []],
  ])('%s', (_, old, next, rules) => expect(rulesOf(planOf(old, next))).toEqual(rules));

  test.each([
    ['8.0.40', '8.4.3', true], ['8.4.3', '9.7.2', true], ['9.1.0', '9.7.2', true], ['9.7.2', '9.7.1', true], ['8.4.3', '8.4.0', true],
    ['9.7.2', 'latest', true], ['8.0.40', '9.7.2', false], ['9.7.2', '8.4.3', false], ['9.7.2', '9.6.0', false],
    ['9.7.4', '9.7', true], ['9.3', '9.3.0', true], ['9.7', '8.4', false],
    ['9.0.1', '9.0.0', false], ['8.0.40', '8.0.33', false], ['9.6.0', '10.0.0', false],
  ])('NDB %s to %s is allowed: %s', (from, to, allowed) => {
    expect(rulesOf(planOf({ image: `ndb:${from}` }, { image: `ndb:${to}` }))).toEqual(allowed ? [] : ['version-step']);
  });
});

describe.each(['client', 'server'] as const)('against a cluster that was applied on the %s side', (mode) => {
  const optional = <T>(...values: T[]) => fc.constantFrom(undefined, ...values);
  const anyProps: fc.Arbitrary<NdbClusterProps> = fc.record({
    image: optional('ndb:9.7.2'),
    freeApiSlots: optional(5),
    labels: optional({ team: 'a' }),
    dataNode: fc.record({ nodeCount: optional(4), config: optional({ DataMemory: '1G' }), pod: optional({ priorityClassName: 'high' }) }),
    mysqlNode: fc.record({
      nodeCount: optional(2, 3),
      config: optional({ max_connections: 9 }),
      pod: optional<any>({ nodeSelector: { a: 'b' } }, { env: [{ name: 'A', value: 'b' }] }, { sidecars: [{ name: 's', image: 's:1' }] }),
    }),
  }, { noNullPrototype: true });

  test('exactly the pods whose template changes restart, and each difference is reported', async () => {
    await fc.assert(fc.property(anyProps, anyProps, (a, b) => {
      const [old, next] = [synth(clone(a)), synth(clone(b))];
      const [before, after] = [old, next].map((objects) => StatefulSetList.forCluster(objects, 'db'));
      const templateOf = (list: StatefulSetList, pod: string) => JSON.stringify(list.tryFind(pod.replace(/-\d+$/, '')).spec.template);
      const expected = after.podNames.filter((pod) => before.podNames.includes(pod) && templateOf(before, pod) !== templateOf(after, pod));
      const live = new FakeCluster(old, mode);
      expect([...live.plan(next).restarts].sort()).toEqual(expected);
      expect(live.plan(next).restarts).toEqual(planOfObjects(old, next).restarts);
      expect(planOfObjects(old, next).changes.length > 0).toBe(JSON.stringify(old) !== JSON.stringify(next));
      expect(live.plan(old)).toMatchObject({ action: 'none', changes: [], restarts: [], restartedDeployments: [] });
    }), { seed: 4, numRuns: 15 });
  });

  const patched = (change: (pod: any) => void) => {
    const objects = synth();
    change(podOf(objects, 'db-mysqld'));
    return objects;
  };

  test('a quantity in another spelling, or a default that is spelled out, restarts nothing', () => {
    const cpu = (value: string) => patched((pod) => (pod.containers[0].resources.requests.cpu = value));
    expect(new FakeCluster(cpu('0.5'), mode).plan(cpu('0.5')).action).toBe('none');
    expect(new FakeCluster(cpu('1'), mode).plan(cpu('1000m')).action).toBe('none');
    const spelled = patched((pod) => Object.assign(pod, { dnsPolicy: 'ClusterFirst', hostPID: false, tolerations: [] }));
    expect(new FakeCluster(synth(), mode).plan(spelled).action).toBe('none');
  });

  test.each<[string, (pod: any) => void]>([
    ['a field that this library does not know', (pod) => (pod.hostUsers = false)],
    ['another order of variables', (pod) => pod.containers[0].env.reverse()],
    ['a field that has a default', (pod) => (pod.schedulerName = 'mine')],
  ])('a patch with %s restarts pods when it comes and when it goes', (_, change) => {
    expect(new FakeCluster(synth(), mode).plan(patched(change)).restarts).toEqual(['db-mysqld-0']);
    expect(new FakeCluster(patched(change), mode).plan(synth()).restarts).toEqual(['db-mysqld-0']);
  });

  test('what others added stays, and what they changed is put back', () => {
    const live = new FakeCluster(synth(), mode).edit('db-mgmd', ({ spec: { template } }) => {
      template.metadata.annotations['kubectl.kubernetes.io/restartedAt'] = 'yesterday';
      template.spec.containers[0].env.unshift({ name: 'INJECTED', value: '1' });
    });
    expect(live.plan(synth()).action).toBe('none');
    live.edit('db-mysqld', ({ spec }) => (spec.template.spec.containers[0].image = 'other'));
    expect(live.plan(synth()).restarts).toEqual(['db-mysqld-0']);
  });
});

describe('with the state of a live cluster', () => {
  test('a change waits for the last one, unless it changes nothing or raises DataMemory', () => {
    const live = new FakeCluster(synth()).apply(synth(memory('1G')));
    expect(rulesOf(live.plan(synth({ ...memory('1G'), ...sql(1, MY_CNF) })))).toEqual(['still-rolling']);
    expect(rulesOf(live.plan(synth(memory('2G'))))).toEqual([]);
    expect(rulesOf(live.plan(synth(memory('1G'))))).toEqual([]);
  });

  test.each([
    ['a reorganization that fails', 'db-agent-0', { log: 'reorganizing `a`.`b` failed: table is full' }],
    ['a pod that waits for a worker node', 'db-mysqld-0', UNSCHEDULABLE],
  ])('%s admits a fix at once', (_, pod, status) => {
    expect(rulesOf(new FakeCluster(synth()).unready(pod, status).plan(synth(sql(1, MY_CNF))))).toEqual([]);
  });

  test('a degraded cluster takes no change', () => {
    expect(rulesOf(new FakeCluster(synth()).unready('db-ndbmtd-0-0').plan(synth(memory('2G'))))).toEqual(['degraded']);
  });

  test('a rollout that is stuck for no known cause takes a fix', () => {
    const live = new FakeCluster(synth()).apply(synth(memory('1G'))).replace('db-mgmd-1').unready('db-mgmd-1', { seconds: 700 });
    expect(live.plan(synth(memory('2G')))).toMatchObject({ refusals: [], warnings: [expect.stringContaining('stalled')] });
  });

  test('after an image that does not exist, going back is no downgrade and spares the old pods', () => {
    const live = new FakeCluster(synth({ image: 'ndb:9.6.0' })).apply(synth({ image: 'ndb:9.9.9' }));
    live.replace('db-mgmd-1').unready('db-mgmd-1', NO_IMAGE);
    expect(live.plan(synth({ image: 'ndb:9.6.0' }))).toMatchObject({ refusals: [], restarts: ['db-mgmd-1'] });
    expect(rulesOf(live.plan(synth({ image: 'ndb:9.7.2' })))).toEqual([]);
    expect(rulesOf(live.plan(synth({ image: 'ndb:8.4.3' })))).toEqual(['version-step']);
  });

  test('a change that the management node refused can be taken back', () => {
    const live = new FakeCluster(synth({ redundancyLevel: 1 })).apply(synth({ redundancyLevel: 1, ...REDO }));
    live.replace('db-mgmd-0').unready('db-mgmd-0', { log: 'refused: no second copy' });
    expect(rulesOf(live.plan(synth({ redundancyLevel: 1 })))).toEqual([]);
  });

  test('another redundancy level, of which the API server took only a part, can be taken back', () => {
    const live = new FakeCluster(synth()).apply(synth({ redundancyLevel: 3 }).filter(({ kind }) => kind !== 'StatefulSet'));
    live.replace('db-agent-0').unready('db-agent-0', { log: 'refused: the cluster runs at redundancy level 2' });
    expect(live.plan(synth())).toMatchObject({ refusals: [], restarts: [] });
  });

  test('a node group can be taken back only if it never started', () => {
    const live = new FakeCluster(synth({ dataNode: { nodeCount: 4 } })).unready('db-ndbmtd-1-1', NO_IMAGE);
    expect(rulesOf(live.plan(synth()))).toEqual(['fewer-data-nodes']);
    expect(rulesOf(live.unready('db-ndbmtd-1-0', { log: 'serving with another config' }).plan(synth()))).toEqual(['fewer-data-nodes']);
    expect(rulesOf(live.unready('db-ndbmtd-1-0', NO_IMAGE).plan(synth()))).toEqual([]);
  });

  test('a StatefulSet that was deleted without its pods may come back with a larger volume', () => {
    const live = new FakeCluster(synth()).remove('StatefulSet', 'db-ndbmtd-0');
    const larger = synth({ dataNode: { storage: { size: Size.gibibytes(50) } } });
    expect(live.plan(larger)).toMatchObject({ refusals: [], restarts: [], starts: [] });
  });

  test('replicas that the manifests leave to an autoscaler stay', () => {
    const manifests = synth(sql(3));
    const live = new FakeCluster(manifests);
    delete find(manifests, 'StatefulSet', 'db-mysqld').spec.replicas;
    expect(live.plan(manifests)).toMatchObject({ action: 'none', stops: [] });
  });
});
