import { NdbPodProps } from '../../src';
import { STATEFUL_SETS, selectedBy } from '../support/manifests';
import { find, podOf, synth } from '../support/synth';

const HOST = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const ARBITRATOR = { 'statefulset.kubernetes.io/pod-name': 'db-mgmd-1' };

const dataPod = (pod: NdbPodProps): any => podOf(synth({ dataNode: { pod } }), 'db-ndbmtd-0');
const avoidedBy = (pod: any): any[] => [...pod.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution]
  .sort((a, b) => b.weight - a.weight).map((it) => it.podAffinityTerm);
const pinTo = (...values: string[]): unknown => ({ key: HOST, operator: 'In', values });

describe('by default', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });

  test('a data node avoids its partners most, then the arbitrator, by host and by zone', () => {
    const terms = avoidedBy(podOf(objects, 'db-ndbmtd-1')).slice(0, 4);
    expect(terms.map((term) => term.topologyKey)).toEqual([HOST, ZONE, HOST, ZONE]);
    expect(terms.slice(0, 2).map((term) => selectedBy(objects, term.labelSelector))).toEqual([['db-ndbmtd-1'], ['db-ndbmtd-1']]);
    expect(terms.slice(2).map((term) => term.labelSelector.matchLabels)).toEqual([ARBITRATOR, ARBITRATOR]);
  });

  test.each(STATEFUL_SETS)('%s avoids its own kind most, and every other role too', (name) => {
    const avoided = avoidedBy(podOf(objects, name)).flatMap((term) => selectedBy(objects, term.labelSelector));
    expect(avoided[0]).toBe(name);
    expect(avoided).toEqual(expect.arrayContaining(STATEFUL_SETS));
  });

  test('a node group is spread evenly over hosts', () => {
    const [spread] = podOf(objects, 'db-ndbmtd-1').topologySpreadConstraints;
    expect(spread).toMatchObject({ topologyKey: HOST, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' });
    expect(selectedBy(objects, spread.labelSelector)).toEqual(['db-ndbmtd-1']);
  });

  test.each(STATEFUL_SETS)('%s fits on one host with no zone', (name) => {
    const { affinity, topologySpreadConstraints = [] } = podOf(objects, name);
    expect(JSON.stringify(affinity)).not.toContain(REQUIRED);
    expect(topologySpreadConstraints.filter((it: any) => it.topologyKey !== HOST || it.minDomains)).toEqual([]);
  });
});

test("a strict spread rules out the zones of the partner and the arbitrator, beside the user's own rules", () => {
  const own = { topologyKey: 'rack' };
  const objects = synth({ strictZoneSpread: true, dataNode: { pod: { affinity: { podAntiAffinity: { [REQUIRED]: [own] } } } } });
  const [first, partner, arbitrator] = podOf(objects, 'db-ndbmtd-0').affinity.podAntiAffinity[REQUIRED];
  expect(first).toEqual(own);
  expect([partner.topologyKey, selectedBy(objects, partner.labelSelector)]).toEqual([ZONE, ['db-ndbmtd-0']]);
  expect(arbitrator).toEqual({ topologyKey: ZONE, labelSelector: { matchLabels: ARBITRATOR } });
});

describe("the user's pod props", () => {
  const term = { matchExpressions: [{ key: 'disk', operator: 'In', values: ['ssd'] }] };

  test('the node selector, tolerations, scheduler and priority class pass through', () => {
    const props = { nodeSelector: { pool: 'a' }, tolerations: [{ key: 'a' }], schedulerName: 'b', priorityClassName: 'c' };
    expect(dataPod(props)).toMatchObject(props);
  });

  test.each([
    { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [term] } } },
    { podAffinity: { [REQUIRED]: [{ topologyKey: 'rack' }] } },
    { podAntiAffinity: {} },
  ])('the affinity %j replaces its own kind alone', (affinity) => {
    expect(podOf(synth({ managementNode: { pod: { affinity } } }), 'db-mgmd').affinity)
      .toEqual({ ...podOf(synth(), 'db-mgmd').affinity, ...affinity });
  });

  test('a spread constraint replaces the default for its key, and counts its own StatefulSet', () => {
    const [original] = dataPod({}).topologySpreadConstraints;
    const spreadWith = (topologyKey: string): unknown[] => (
      dataPod({ topologySpreadConstraints: [{ topologyKey, maxSkew: 2, whenUnsatisfiable: 'ScheduleAnyway' }] }).topologySpreadConstraints
    );
    expect(spreadWith(HOST)).toMatchObject([{ maxSkew: 2, labelSelector: original.labelSelector }]);
    expect(spreadWith('rack')).toMatchObject([original, { topologyKey: 'rack' }]);
  });

  test('hosts narrow every alternative of the node affinity', () => {
    const pod = dataPod({ hosts: ['a', 'b'], affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [term, term] } } } });
    expect(pod.affinity.nodeAffinity[REQUIRED].nodeSelectorTerms)
      .toEqual(Array(2).fill({ matchExpressions: [...term.matchExpressions, pinTo('a', 'b')] }));
  });

  test("a node group's hosts replace those of the role", () => {
    const objects = synth({ dataNode: { nodeCount: 4, pod: { hosts: ['a', 'b'] }, nodeGroups: [{}, { hosts: ['c', 'd'] }] } });
    expect([0, 1].map((group) => podOf(objects, `db-ndbmtd-${group}`).affinity.nodeAffinity[REQUIRED].nodeSelectorTerms))
      .toEqual([[{ matchExpressions: [pinTo('a', 'b')] }], [{ matchExpressions: [pinTo('c', 'd')] }]]);
  });

  test.each(['db-agent', 'db-secrets'])('%s goes where the SQL nodes go, unless told otherwise', (name) => {
    const mysqlNode = { pod: { nodeSelector: { pool: 'sql' }, tolerations: [{ key: 'sql' }] } };
    const placed = (pod: NdbPodProps): any => find(synth({ mysqlNode, agent: { pod } }), 'Deployment', name).spec.template.spec;
    expect(placed({})).toMatchObject(mysqlNode.pod);
    expect(placed({ nodeSelector: {}, tolerations: [] })).toEqual(expect.objectContaining({ nodeSelector: {}, tolerations: [] }));
  });
});
