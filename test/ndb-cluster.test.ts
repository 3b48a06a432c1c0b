import { Chart, ChartProps, Duration, JsonPatch, Size, Testing, Yaml } from 'cdk8s';
import { Secret, ServiceType } from 'cdk8s-plus-27';
import { parseAllDocuments } from 'yaml';
import { NdbCluster, NdbClusterProps, NdbProfile } from '../src';
import { mistakesIn, namesOf, ofKind, propsWith, workloadsOf } from './support/manifests';
import { configIniOf, find, synth } from './support/synth';

function build(props: NdbClusterProps = {}, chartProps: ChartProps = {}): { chart: Chart; db: NdbCluster } {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test', chartProps);
  return { chart, db: new NdbCluster(chart, 'db', { name: 'db', ...props }) };
}

describe('synthesis', () => {
  test('the same props give the same bytes, in any order of keys', () => {
    const [first, again, reordered] = [(it: any) => it, (it: any) => it, (it: any) => Object.fromEntries(Object.entries(it).reverse())]
      .map((order) => Yaml.stringify(...synth({
        labels: order({ a: '1', b: '2' }),
        dataNode: { config: order({ DataMemory: '1G', MaxNoOfTables: 900 }) },
        mysqlNode: { config: order({ max_connections: 200, wait_timeout: 60 }), initScripts: order({ a: 'DO 1', b: 'DO 2' }) },
      })));
    expect(again).toBe(first);
    expect(reordered).toBe(first);
  });

  test('no manifest holds a Secret, or text that Helm would take for a template', () => {
    const objects = synth({ mysqlNode: { initScripts: { a: "SELECT '{{ x }}'" } } });
    expect(ofKind(objects, 'Secret')).toEqual([]);
    expect(Yaml.stringify(...objects)).not.toContain('{{');
  });

  test('one error names every mistake, with its path, value and remedy', () => {
    expect(mistakesIn({
      freeApiSlots: -1,
      dataNode: { nodeCount: 3, config: { DataMemroy: '1G' } },
      mysqlNode: { nodecount: 2, config: { port: 1 }, pod: { hosts: [] } },
    }).sort()).toEqual([
      /^dataNode.config.DataMemroy: .*Did you mean DataMemory\?/,
      /^dataNode.nodeCount: 3 .*Use 2 or 4/,
      /^freeApiSlots: -1 .*from 0 to 104/,
      /^mysqlNode.config.port: .*Use mysqlNode.port/,
      /^mysqlNode.nodecount: .*Did you mean nodeCount\?/,
      /^mysqlNode.pod.hosts: .*Name a host/,
    ].map((pattern) => expect.stringMatching(pattern)));
  });

  test('a deprecated parameter is kept, with a warning', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    const { chart, db } = build({ dataNode: { config: { IndexMemory: '18M' } } });
    expect(configIniOf(chart.toJson())).toContain('\nIndexMemory=18M\n');
    expect(db.warnings).toEqual([expect.stringMatching(/^dataNode.config.IndexMemory: .*deprecated/)]);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining(db.warnings[0]));
    warn.mockRestore();
  });

  test('a patch with a plain quantity and a field newer than Kubernetes 1.27 reaches the manifest', () => {
    const { chart, db } = build();
    db.dataNodes.statefulSets[0].addJsonPatch(JsonPatch.add('/spec/template/spec/resources', { limits: { memory: '1Gi' } }));
    expect(find(chart.toJson(), 'StatefulSet', 'db-ndbmtd-0').spec.template.spec.resources).toEqual({ limits: { memory: '1Gi' } });
  });

  test.each(['1.1', '1.2'] as const)('label values that look like other types stay strings in YAML %s', (version) => {
    const labels = { a: 'on', b: '0755', c: '1e3' };
    const objects = parseAllDocuments(Yaml.stringify(...synth({ labels })), { version }).map((document) => document.toJS());
    objects.forEach((object) => expect(object.metadata.labels).toMatchObject(labels));
  });
});

describe('namespaces', () => {
  test.each([
    [undefined, undefined, undefined, 'db-mysqld'],
    ['chart', undefined, 'chart', 'db-mysqld.chart.svc'],
    [undefined, 'props', 'props', 'db-mysqld.props.svc'],
    ['chart', 'props', 'props', 'db-mysqld.props.svc'],
  ])('%s on the chart and %s in the props put every object in %s', (onChart, inProps, expected, host) => {
    const { chart, db } = build({ namespace: inProps }, { namespace: onChart });
    const objects = chart.toJson();
    expect(new Set(objects.map((object) => object.metadata.namespace))).toEqual(new Set([expected]));
    expect(find(objects, 'RoleBinding', 'db-secrets').subjects[0].namespace).toBe(expected);
    expect(db.endpoint).toEqual({ host, port: 3306 });
    expect(JSON.stringify(objects)).not.toMatch(/cluster\.local|(?<!kubernetes)\.default\b|"default"/);
  });
});

describe('what an app is told', () => {
  test('the connect string and the endpoint follow the ports', () => {
    const { db } = build({ managementNode: { port: 2000 }, mysqlNode: { port: 3307 } });
    expect(db.connectString).toBe('db-mgmd-0:2000,db-mgmd-1:2000');
    expect(db.endpoint.port).toBe(3307);
  });

  test("root's Secret is the generated one, or the user's", () => {
    const { chart, db } = build();
    const rootPasswordSecret = Secret.fromSecretName(chart, 'mine', 'mine');
    expect(db.rootPasswordSecret.name).toBe('db-mysqld-root-password');
    expect(new NdbCluster(chart, 'other', { mysqlNode: { rootPasswordSecret } }).rootPasswordSecret).toBe(rootPasswordSecret);
  });
});

describe('a change', () => {
  const base = { mysqlNode: { nodeCount: 2 } };
  const before = synth(base);
  const CHANGES: [path: string, value: unknown, restarts: string][] = [
    ['labels', { team: 'a' }, ''],
    ['annotations', { team: 'a' }, ''],
    ['ownerReferences', [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: '1' }], ''],
    ['networkPolicy.enabled', false, ''],
    ['suspended', true, ''],
    ['mysqlNode.nodeCount', 1, ''],
    ['mysqlNode.nodeCount', 6, ''],
    ['mysqlNode.maxNodeCount', 8, ''],
    ['mysqlNode.service.type', ServiceType.LOAD_BALANCER, ''],
    ['dataNode.config.MaxNoOfTables', 512, ''],
    ['mysqlNode.myCnf', '[mysqld]\n# nothing yet\n', ''],
    ['mysqlNode.config.max_connections', 500, 'agent mysqld'],
    ['mysqlNode.debugLogging', true, 'agent mysqld'],
    ['mysqlNode.port', 3307, 'agent mysqld'],
    ['mysqlNode.initScripts', { a: 'DO 1' }, 'mysqld'],
    ['mysqlNode.drainTimeout', Duration.minutes(1), 'mysqld'],
    ['mysqlNode.pod.labels', { team: 'a' }, 'mysqld'],
    ['managementNode.config.ArbitrationDelay', 100, 'agent mgmd'],
    ['managementNode.pod.annotations', { team: 'a' }, 'mgmd'],
    ['dataNode.pod.resources.limits.memory', '4Gi', 'ndbmtd-0'],
    ['dataNode.nodeGroups', [{ hosts: ['a', 'b'] }], 'ndbmtd-0'],
    ['strictZoneSpread', true, 'ndbmtd-0'],
    ['dataNode.gracePeriod', Duration.minutes(20), 'mgmd ndbmtd-0'],
    ['dataNode.config.DataMemory', '1G', 'agent mgmd ndbmtd-0'],
    ['freeApiSlots', 5, 'agent mgmd ndbmtd-0'],
    ['mysqlNode.maxNodeCount', 9, 'agent mgmd ndbmtd-0'],
    ['mysqlNode.connectionPoolSize', 2, 'agent mgmd mysqld ndbmtd-0'],
    ['dataNode.nodeCount', 4, 'agent mgmd mysqld ndbmtd-0'],
    ['tcpConfig.SendBufferMemory', '4M', 'agent mgmd mysqld ndbmtd-0'],
    ['apiConfig.BatchSize', 128, 'agent mgmd mysqld ndbmtd-0'],
    ['profile', NdbProfile.DEVELOPMENT, 'agent mgmd mysqld ndbmtd-0'],
    ['agent.pod.priorityClassName', 'high', 'agent secrets'],
    ['image', 'ndb:9.7.3', 'agent mgmd mysqld ndbmtd-0 secrets'],
  ];

  describe.each(CHANGES)('of %s to %j', (path, value, restarts) => {
    const after = synth(propsWith(path, value, base));
    const successorOf = (old: any): any => find(after, old.kind, old.metadata.name).spec;

    test(`restarts ${restarts ? `only ${restarts}` : 'nothing'}`, () => {
      const changed = workloadsOf(before).filter((old) => JSON.stringify(old.spec.template) !== JSON.stringify(successorOf(old).template));
      expect(namesOf(changed).join(' ').replaceAll('db-', '')).toBe(restarts);
    });

    test('keeps every name, selector and claim template', () => {
      const fixed = ({ replicas: _replicas, template: _template, ...rest }: any): string => JSON.stringify(rest);
      workloadsOf(before).forEach((old) => expect(fixed(successorOf(old))).toBe(fixed(old.spec)));
    });
  });

  test.each([undefined, 1, 3, 6])('to %s SQL nodes leaves config.ini alone', (nodeCount) => {
    expect(configIniOf(synth({ mysqlNode: { nodeCount } }))).toBe(configIniOf(before));
  });

  test('of the volume size touches no pod template', () => {
    const templatesOf = (objects: any[]): unknown[] => workloadsOf(objects).map((object) => object.spec.template);
    expect(templatesOf(synth({ ...base, dataNode: { storage: { size: Size.gibibytes(50) } } }))).toEqual(templatesOf(before));
  });

  test('to suspended stops every pod and removes no object', () => {
    const after = synth({ ...base, suspended: true });
    expect(workloadsOf(after).map((object) => object.spec.replicas)).toEqual([0, 0, 0, 0, 0]);
    expect(namesOf(after)).toEqual(namesOf(before));
  });
});
