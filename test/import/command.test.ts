import { program } from '../cli/program';
import { resource } from './support';

const { save, cli } = program();
const INI = '[ndbd]\nHostName=a\n[ndbd]\n[mysqld]\n';
/** It expands to 2^40 items. */
const NESTED_ALIASES = `a0: &a0 [x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`;

test('a resource with no name gets an error that names the field', async () => {
  const file = save('nameless.yaml', [{ ...resource(), metadata: {} }]);
  expect(await cli('import', file)).toMatchObject({ status: 1, stderr: expect.stringContaining('metadata.name: ') });
});

test('the program goes to standard output, and the notes to standard error', async () => {
  const { status, stdout, stderr } = await cli('import', save('Old Cluster.yaml', [resource()]));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^import [^]*new NdbCluster\(scope, 'db-cdk8s', [^]*}$/);
  expect(stderr).toContain('spec.dataNode.pvcSpec');
});

test('a config.ini is known by its content, also after a byte order mark', async () => {
  const files = [save('cluster.txt', `\uFEFF${INI}`), '--my-cnf', save('my.cnf', '\uFEFFmax_connections=9')];
  const { stdout, stderr } = await cli('import', ...files, '--json');
  expect(JSON.parse(stdout).mysqlNode).toEqual({ nodeCount: 1, myCnf: 'max_connections=9\n' });
  expect(stderr).toContain('line 2: HostName is left out');
});

test('an invalid file prints no program, and one mistake a line', async () => {
  const { status, stdout, stderr } = await cli('import', save('bad.ini', `${INI}a\nb\n`));
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/bad.ini:\n {2}line 5: .*\n {2}line 6: /);
});

test.each([
  ['does not exist', () => ['missing.ini']],
  ['does not exist', () => [save('a.ini', INI), '--my-cnf', 'missing.cnf']],
  ['goes with a config.ini', () => [save('a.yaml', [resource()]), '--my-cnf', save('a.cnf', '')]],
  ['in line 2', () => [save('b.yaml', 'a: 1\n b: 2\n')]],
  ['wide.ini is not valid UTF-8', () => [save('wide.ini', Buffer.from(`\uFEFF${INI}`, 'utf16le'))]],
  ['latin.cnf is not valid UTF-8', () => [save('a.ini', INI), '--my-cnf', save('latin.cnf', Buffer.from('init_connect=é', 'latin1'))]],
  ['more than 100 levels deep', () => [save('cycle.yaml', 'kind: NdbCluster\nspec: &a\n  dataNode: *a\n')]],
  ['expands to more than', () => [save('aliases.yaml', NESTED_ALIASES)]],
  ['has no option --namespace', () => ['a.ini', '-n', 'shop']],
])('a usage error says that it %s', async (message, argv) => {
  expect(await cli('import', ...argv())).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('the other commands do not load what import needs', async () => {
  await jest.isolateModulesAsync(async () => {
    const load = jest.fn(() => ({}));
    jest.doMock('../../src/cli/import-command', load);
    jest.requireActual('../../src/cli/run');
    expect(load).not.toHaveBeenCalled();
    jest.dontMock('../../src/cli/import-command');
  });
});
