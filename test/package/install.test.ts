import { readFileSync, readdirSync } from 'fs';
import { join } from 'path';
import { pathToFileURL } from 'url';
import { loadAll } from 'js-yaml';
import { workloadsOf } from '../support/manifests';
import { scratch } from '../support/scratch';
import { cdk8sProject, npmInstall, pack } from './projects';
import { ROOT, Shell } from './shell';

const NEWEST_PLUS = 'cdk8s-plus-34';
const { folder } = scratch();
let tarball: string;
beforeAll(() => {
  tarball = pack(folder);
});

test('the tarball holds the code, every script and its one dependency, and nothing else', () => {
  const files = new Shell(folder).run('tar', '-tzf', tarball).trim().split('\n').map((file) => file.replace('package/', ''));
  const [scripts, rest] = [true, false].map((isScript) => files.filter((file) => file.startsWith('scripts/') === isScript).sort());
  expect(scripts).toEqual(readdirSync(join(ROOT, 'scripts')).map((name) => `scripts/${name}`).sort());
  expect(rest.filter((file) => !/^(lib\/.*\.(js|d\.ts)$|node_modules\/(js-yaml|argparse)\/)/.test(file)))
    .toEqual(['.jsii', 'CHANGELOG.md', 'LICENSE', 'README.md', 'package.json']);
});

function expectBothProgramsToWork(shell: Shell) {
  shell.run('npx', 'cdk8s', 'synth', '--output', 'last');
  const undo = shell.edit('main.ts', (source) => source.replace('max_connections: 500', 'max_connections: 600'));
  shell.run('npx', 'cdk8s', 'synth');
  undo();
  const { clusters } = JSON.parse(shell.run('npx', '--no', 'cdk8s-ndb', 'plan', 'dist', '--from', 'last', '--json'));
  expect(clusters[0].restarts.sort()).toEqual(['orders-mysqld-0', 'orders-mysqld-1']);
}

test('cdk8s synth and npx cdk8s-ndb work after an install of the last commit from a git URL', () => {
  expectBothProgramsToWork(cdk8sProject(join(folder, 'git'), `git+${pathToFileURL(ROOT)}`));
});

describe('after an install of the tarball', () => {
  let shell: Shell;
  beforeAll(() => {
    shell = cdk8sProject(join(folder, 'tarball'), tarball);
  });

  test('cdk8s synth and npx cdk8s-ndb work', () => expectBothProgramsToWork(shell));

  test('an ES module can import each name that CommonJS can', () => {
    const namesFrom = (load: string) => JSON.parse(shell.run('node', '-e', `${load}.then((all) => console.log('%j', Object.keys(all)))`));
    const required = namesFrom("Promise.resolve(require('cdk8s-ndb'))");
    expect(required).toContain('NdbCluster');
    expect(namesFrom("import('cdk8s-ndb')")).toEqual(expect.arrayContaining(required));
  });

  test('cdk8s synth --format helm gives a chart that holds the manifests and no template', () => {
    shell.run('npx', 'cdk8s', 'synth', '--format', 'helm', '--chart-version', '1.0.0', '--output', 'chart');
    const manifests = readFileSync(shell.path('chart/templates/shop.k8s.yaml'), 'utf8');
    expect(manifests).toContain('name: orders-ndbmtd-1');
    expect(manifests).not.toContain('{{');
  });

  test(`the example compiles with ${NEWEST_PLUS}, and its app gets the same environment`, () => {
    const environmentOfApp = () => {
      const objects = loadAll(shell.run('npx', 'cdk8s', 'synth', '--stdout')) as any[];
      return workloadsOf(objects).find(({ metadata }) => metadata.name.startsWith('shop-web')).spec.template.spec.containers[0].env;
    };
    const before = environmentOfApp();
    expect(before).toContainEqual({ name: 'DB_USER', value: 'web' });
    npmInstall(shell, NEWEST_PLUS);
    shell.edit('main.ts', (source) => source.replaceAll('cdk8s-plus-27', NEWEST_PLUS));
    shell.run('npx', 'tsc', '--noEmit');
    expect(environmentOfApp()).toEqual(before);
  });
});
