import { execFileSync } from 'child_process';
import { dirname, join } from 'path';
import { Yaml } from 'cdk8s';
import { FakeCluster } from '../rollout/fake-cluster';
import { find, synth } from '../support/synth';
import { program } from './program';

const { cli, folder, save, serve, calls } = program();
const [small, large] = ['1G', '2G'].map((DataMemory) => synth({ dataNode: { config: { DataMemory } } }));
const [OLD, NEW] = [save('old.yaml', small), save('new.yaml', large)];
const clustersOf = async (...argv: string[]) => JSON.parse((await cli('plan', '--json', ...argv)).stdout).clusters;

test('a safe change exits 0, and says what restarts', async () => {
  const { status, stdout } = await cli('plan', NEW, '--from', OLD);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^db: safe, no downtime\n.*DataMemory 1G -> 2G\n.*data nodes: db-ndbmtd-0-1, then db-ndbmtd-0-0/s);
  expect((await cli('plan', NEW, '--from', OLD, '--markdown')).stdout).toContain('- `dataNode.config.DataMemory 1G -> 2G`');
});

test('a refused change exits 1', async () => {
  const { status, stdout } = await cli('plan', save('three.yaml', synth({ redundancyLevel: 3 })), '--from', OLD, '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { safe: false, clusters: [{ refusals: [{ rule: 'redundancy-level' }] }] }]);
});

test('a cluster may come or go, and one in place of another is a rename', async () => {
  const other = synth({ name: 'other' });
  const [both, renamed] = [save('both.yaml', [...small, ...other]), save('renamed.yaml', other)];
  expect(await clustersOf(both, '--from', OLD)).toMatchObject([{ action: 'none' }, { action: 'create', refusals: [] }]);
  expect(await clustersOf(OLD, '--from', both)).toMatchObject([{ action: 'none' }, { action: 'delete', refusals: [] }]);
  expect(await clustersOf(renamed, '--from', OLD)).toMatchObject([{ refusals: [{ rule: 'rename' }] }, { action: 'delete' }]);
  expect((await cli('plan', renamed, '--from', OLD, '--first-install')).status).toBe(0);
});

test('-n tells where manifests with no namespace went', async () => {
  const named = save('named.yaml', synth({ namespace: 'shop' }));
  expect((await cli('plan', named, '--from', OLD, '-n', 'shop')).status).toBe(0);
  expect((await clustersOf(named, '--from', OLD, '-n=other'))[0].refusals).toMatchObject([{ rule: 'move' }]);
});

const text = Yaml.stringify(...large);
test.each<[string, () => string]>([
  ['CRLF and a byte order mark', () => save('crlf.yaml', `\uFEFF${text.replace(/\n/g, '\r\n')}`)],
  ['comments and empty documents', () => save('helm.yaml', `---\n# Source: a\n---\n${text}---\n`)],
  ['a JSON List', () => save('list.json', JSON.stringify({ kind: 'List', items: large }, undefined, '\t'))],
  ['a folder with other files', () => {
    large.forEach((object, index) => save(`chart/templates/${index}.yml`, [object]));
    save('chart/README.md', '{');
    return dirname(save('chart/Chart.yaml', 'name: shop'));
  }],
])('%s is read like the plain file', async (_, write) => {
  expect(await clustersOf(write(), '--from', NEW)).toMatchObject([{ action: 'none' }]);
});

test('the program reads standard input, and loads no construct library', () => {
  const spy = save('spy.js', "process.on('exit', () => console.log(Object.keys(require.cache).join()));");
  const argv = ['--require', 'tsx/cjs', '--require', spy, join(__dirname, '../../src/cli/main.ts'), 'plan', '-', '--from', OLD];
  const output = execFileSync(process.execPath, argv, { input: text, encoding: 'utf8' });
  expect(output).toMatch(/DataMemory 1G -> 2G.*js-yaml/s);
  expect(output).not.toMatch(/node_modules\/(cdk8s|constructs)/);
}, 60_000);

test.each<[string[], string]>([
  [[], 'no command is given'],
  [['apply'], "there is no command 'apply'"],
  [['plan'], 'plan needs the new manifests'],
  [['plan', NEW, OLD], 'takes one argument'],
  [['plan', NEW, '--form', OLD], "Unknown option '--form'"],
  [['plan', NEW, '--timeout', '1s'], 'plan has no option --timeout'],
  [['plan', '-', '--from', '-'], 'only one side'],
  [['wait', 'db', '--timeout', '10'], 'not a duration'],
  [['wait', 'shop/db'], 'not the name of a cluster'],
  [['plan', join(folder, 'none')], 'none does not exist'],
  [['plan', save('utf16.yaml', Buffer.from(`\uFEFF${text}`, 'utf16le'))], 'utf16.yaml is not valid UTF-8'],
  [['plan', save('empty.yaml', '')], 'holds no Kubernetes objects'],
  [['plan', save('broken.yaml', 'a: b\n c: [')], 'is not YAML or JSON'],
  [['plan', save('app.yaml', [{ kind: 'Pod', metadata: { name: 'app' } }])], 'holds no cluster that cdk8s-ndb made'],
  [['plan', save('cut.yaml', large.filter(({ kind }) => kind !== 'StatefulSet'))], 'the StatefulSet db-mgmd is missing'],
  [['plan', save('twice.yaml', [...small, ...large])], 'is given twice'],
  [['plan', save('shop.yaml', synth({ namespace: 'shop' })), '-n', 'other'], '-n says other'],
])('mistake %# gets one line and exit 2', async (argv, cause) => {
  const { status, stdout, stderr } = await cli(...argv);
  expect([status, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringContaining(cause)]]);
});

describe('against the live cluster', () => {
  test('a healthy one takes one call, with the flags passed on', async () => {
    serve([new FakeCluster(small)]);
    expect(await clustersOf(NEW, '-n', 'shop', '--context', 'prod'))
      .toMatchObject([{ namespace: 'shop', restarts: ['db-mgmd-1', 'db-mgmd-0', 'db-ndbmtd-0-1', 'db-ndbmtd-0-0'] }]);
    expect(calls()).toEqual([expect.stringMatching(/^get .* --context=prod --namespace=shop$/)]);
  });

  test('a new cluster is refused only where it may be an old one', async () => {
    serve([new FakeCluster(small)]);
    const [renamed, moved] = [save('renamed.yaml', synth({ name: 'other' })), save('moved.yaml', synth({ namespace: 'test' }))];
    expect(await clustersOf(NEW, '-n', 'test')).toMatchObject([{ action: 'create', refusals: [] }]);
    expect(await clustersOf(renamed)).toMatchObject([{ refusals: [{ rule: 'rename' }] }]);
    expect(await clustersOf(moved)).toMatchObject([{ refusals: [], warnings: [expect.stringContaining('shop/db has the same name')] }]);
    expect(await clustersOf(renamed, '--first-install')).toMatchObject([{ action: 'create', refusals: [] }]);
  });

  describe('after a rename that was applied with pruning', () => {
    const claims = new FakeCluster(synth({ dataNode: { nodeCount: 4 } })).objects.filter(({ kind }) => kind === 'PersistentVolumeClaim');
    const renamed = synth({ name: 'other' });
    beforeEach(() => serve([{ objects: [...new FakeCluster(renamed).objects, ...claims] }]));

    test('the revert is allowed, unless it would leave data behind', async () => {
      expect(await clustersOf(save('revert.yaml', synth({ dataNode: { nodeCount: 4 } }))))
        .toMatchObject([{ action: 'create', refusals: [], warnings: [expect.stringContaining('starts from the data in 7 claims')] }]);
      expect(await clustersOf(save('fewer.yaml', synth()))).toMatchObject([{ refusals: [{ rule: 'fewer-data-nodes' }] }]);
    });

    test('plan and status report the claims that no cluster owns', async () => {
      const warning = /No cluster owns the claims data-db-mgmd-0, .* A cluster named 'db'/;
      expect((await cli('plan', save('same.yaml', renamed))).stdout).toMatch(warning);
      expect((await cli('status', 'other')).stdout).toMatch(warning);
    });
  });

  test('a claim below its template is shown by plan, status and wait', async () => {
    const live = new FakeCluster(small);
    find(live.objects, 'PersistentVolumeClaim', 'data-db-ndbmtd-0-1').status = { capacity: { storage: '10Gi' } };
    serve([live]);
    for (const argv of [['plan', OLD], ['status'], ['wait', 'db']]) {
      const stdout = expect.stringContaining('smaller than the 20Gi of their template: data-db-ndbmtd-0-1 (10Gi)');
      expect(await cli(...argv)).toMatchObject({ status: 0, stdout });
    }
  });

  test.each([
    [32_000, 1, /refused.*1Gi cannot hold the 1001Mi in use. Use 1054Mi or more/s],
    [3200, 0, /allowed, with warnings.*101Mi is in use/s],
    [undefined, 0, /allowed, with warnings.*The memory in use is not known/s],
  ])('DataMemory falls to 1G with %s pages in use', async (pages, status, output) => {
    const report = `Node 1: Data usage is 1%(${pages} 32K pages of total 65536)\nNode 1: Index usage is 0%(32 32K pages of total 999)`;
    serve([{ objects: new FakeCluster(large).objects, execOutput: report }], pages ? [] : ['db-mgmd-0']);
    expect(await cli('plan', OLD)).toMatchObject({ status, stdout: expect.stringMatching(output) });
  });

  test('a denied request or a missing kubectl gets one line', async () => {
    serve([{ failure: 'E0101 noise\nError from server (Forbidden): a\nError from server (Forbidden): b' }]);
    expect(await cli('plan', NEW)).toEqual({ status: 2, stdout: '', stderr: 'cdk8s-ndb: kubectl: Error from server (Forbidden): a' });
    process.env.PATH = folder;
    expect(await cli('plan', NEW)).toMatchObject({ status: 2, stderr: expect.stringContaining('kubectl is not on PATH') });
  });
});
