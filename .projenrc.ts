import { Component, JsonFile, cdk8s, javascript, release } from 'projen';

const DEV_DIRS = ['test', 'tools', 'bench', 'examples'];
const TOOL_VERSIONS: Record<string, string> = { python: '3.15', go: '1.27', java: '25' };
const MINUTE_MS = 60_000;

const project = new cdk8s.ConstructLibraryCdk8s({
  name: 'cdk8s-ndb',
  description: 'MySQL NDB Cluster on Kubernetes, from manifests alone',
  keywords: ['cdk8s', 'kubernetes', 'mysql', 'ndb'],
  license: 'Apache-2.0',
  author: 'The cdk8s-ndb maintainers',
  authorAddress: 'https://github.com/cdk8s-ndb',
  authorOrganization: true,
  repositoryUrl: 'https://github.com/cdk8s-ndb/cdk8s-ndb.git',
  defaultReleaseBranch: 'main',
  // A release can restart users' pods, so its changelog comes first.
  releaseTrigger: release.ReleaseTrigger.workflowDispatch(),

  projenrcTs: true,
  packageManager: javascript.NodePackageManager.NPM,
  minNodeVersion: '26.0.0',
  workflowNodeVersion: '26',
  jsiiVersion: '~6.0.25',
  // jsii and typescript-eslint use the compiler API of TypeScript 6, which TypeScript 7 does not have.
  typescriptVersion: '~6.0.0',

  // The minimum for users: the newest release that is also published for Python. Development uses the latest.
  cdk8sVersion: '2.70.115',
  peerDependencyOptions: { pinnedDevDependency: false },
  constructsVersion: '10.8.1',
  peerDeps: ['cdk8s-plus-27@^2.9.5'],
  // It reads manifests six times as fast as yaml does.
  bundledDeps: ['js-yaml@^5'],
  devDeps: [
    'cdk8s@^2.70.152', 'cdk8s-plus-27@2.9.5', 'constructs@10.8.1', 'tsx@^4', 'esbuild@^0.28',
    '@swc/core@^1', '@swc/jest@^0.2', 'fast-check@^5', 'mysql2@^3', 'yaml@^2', '@jsii/spec@^1',
    'eslint@^10', 'typescript-eslint@^8', '@stylistic/eslint-plugin@^6',
    'eslint-plugin-import-x@^4', 'eslint-import-resolver-typescript@^4',
  ],
  // projen generates a config format that ESLint 10 does not read: see eslint.config.mjs.
  eslint: false,
  entrypoint: 'lib/bundle.js',
  entrypointTypes: 'lib/index.d.ts',
  bin: { 'cdk8s-ndb': 'lib/cli/main.js' },

  // dist/ is where cdk8s users expect manifests.
  artifactsDirectory: 'artifacts',
  publishToPypi: { distName: 'cdk8s-ndb', module: 'cdk8s_ndb' },
  publishToMaven: { javaPackage: 'io.github.cdk8sndb', mavenGroupId: 'io.github.cdk8s-ndb', mavenArtifactId: 'cdk8s-ndb' },
  publishToNuget: { dotNetNamespace: 'Cdk8sNdb', packageId: 'Cdk8sNdb' },
  publishToGo: { moduleName: 'github.com/cdk8s-ndb/cdk8s-ndb-go' },

  // Source maps would be two thirds of the package, and Node would read them at each start.
  tsconfig: { compilerOptions: { target: 'es2023', lib: ['esnext'], module: 'nodenext', inlineSourceMap: false, inlineSources: false } },
  sampleCode: false,
  pullRequestTemplate: false,
  githubOptions: { mergify: false },
  gitignore: ['/dist/'],
  jestOptions: { junitReporting: false },
});
// Its version becomes the minimum jsii runtime of the generated packages, and 1.140 is the newest that is published for Java.
project.addDevDeps('jsii-pacmak@1.140.0');
// None is needed: these packages install their binaries as optional dependencies.
project.package.addField('allowScripts', { '@parcel/watcher': false, '@swc/core': false, 'backport': false, 'esbuild': false });
project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');
project.package.addField('files', ['lib', 'scripts/*.sh', '.jsii', 'CHANGELOG.md']);
// jsii-pacmak adds this line if it is missing, and a release refuses a changed file.
project.addPackageIgnore('artifacts');
project.defaultTask?.reset('tsx .projenrc.ts');
project.deps.removeDependency('ts-node');
// The publisher's own default is the same.
project.github?.tryFindWorkflow('release')?.file?.addDeletionOverride('jobs.release_npm.steps.9.env.NPM_REGISTRY');

// The peer range starts below the cdk8s that development uses, on purpose.
project.compileTask.reset('jsii --silence-warnings=reserved-word --silence-warnings=metadata/missing-dev-dependency');
// npm makes the program executable when it installs it, and the Python package's launcher does not.
project.compileTask.exec('node -e "fs.chmodSync(\'lib/cli/main.js\', 0o755)"');
// Node loads one file sooner than a hundred. The footer never runs: it tells Node which names an ES module can import.
project.compileTask.insertStep(1, {
  execArgs: [
    'esbuild', 'lib/index.js', '--bundle', '--platform=node', '--packages=external', '--log-level=warning',
    `--outfile=${project.package.entrypoint}`, '--footer:js=0 && (module.exports = require("./index.js"));',
  ],
});
project.tasks.tryFind('package:python')!.reset('tsx tools/package-python.ts');
const compile = { spawn: project.compileTask.name };
project.addTask('prepare', {
  description: 'Compile if lib/ is missing, as in an install from a git URL, or older than src/',
  condition: 'node tools/is-build-stale.mts',
  steps: [compile],
});
project.addTask('start', { description: 'Synthesize the minimal example into dist/', exec: 'tsx examples/minimal.ts' });
project.addTask('record', {
  description: 'Rewrite the record of the manifests and the API that have shipped',
  steps: [compile, { exec: 'tsx tools/record.ts' }],
});
const compat = project.tasks.tryFind('compat')!;
compat.description = 'Check the compiled API against the record';
compat.reset('jsii-diff test/stability/record/.api . --keys');
project.postCompileTask.spawn(compat);
project.gitignore.include('/test/stability/record/.api/.jsii');
project.gitattributes.addAttributes('/test/stability/record/*', 'linguist-generated');
project.addTask('bench', {
  description: 'Time synthesis and the program',
  steps: [compile, { execArgs: ['tsx', 'bench/synthesis.ts'], receiveArgs: true }],
});
project.addTask('bench:restore', {
  description: 'Time a restore on the cluster that KUBECONFIG names, beside ndb_restore run by hand',
  steps: [compile, { execArgs: ['tsx', 'bench/restore.ts'], receiveArgs: true }],
});
project.addTask('bench:live', {
  description: 'Time the cluster that KUBECONFIG names',
  steps: [{ execArgs: ['tsx', 'bench/live.ts'], receiveArgs: true }],
});

// Tests are transpiled without a type check.
const jestBase = { clearMocks: true, transform: { '^.+\\.ts$': ['@swc/jest', { jsc: { target: 'esnext' } }] } };
project.deps.removeDependency('ts-jest');
Object.assign(project.jest!.config, jestBase, { maxWorkers: '100%' });
project.package.file.addOverride('jest.collectCoverage', false);
project.package.file.addOverride('jest.roots', ['<rootDir>/src', '<rootDir>/test']);
project.package.file.addOverride('jest.testMatch', ['<rootDir>/test/**/*.test.ts']);
project.jest?.addIgnorePattern('<rootDir>/test/(live|native|package)/');
for (const [suite, suffix, minutes] of [['native', 'test', 5], ['package', 'test', 15], ['live', 'live', 60]] as const) {
  const files = { rootDir: '../..', roots: [`<rootDir>/test/${suite}`], testMatch: [`**/*.${suffix}.ts`] };
  const obj = { ...jestBase, ...files, testTimeout: minutes * MINUTE_MS };
  new JsonFile(project, `test/${suite}/jest.config.json`, { marker: false, obj });
}

// projen's own test task updates snapshots and fixes lint, so that neither could fail.
// Jest needs the VM modules API to load fast-check, which is an ES module.
const env = { NODE_OPTIONS: '--experimental-vm-modules --disable-warning=ExperimentalWarning' };
const jest = (...args: string[]) => ({ execArgs: ['jest', '--ci', ...args], receiveArgs: true, env });
const live = ['--config=test/live/jest.config.json', '--runInBand'];
project.testTask.reset();
project.testTask.insertStep(0, jest());
project.addTask('test:native', {
  description: 'Check our files with the NDB and MySQL programs on PATH',
  steps: [jest('--config=test/native/jest.config.json')],
});
project.addTask('test:package', {
  description: 'Build the package for each language, and use it from outside the checkout',
  steps: [compile, jest('--config=test/package/jest.config.json', '--runInBand')],
});
project.addTask('test:live', { description: 'Test on the cluster that KUBECONFIG names', steps: [jest(...live)] });
project.addTask('test:upgrade', {
  description: 'Upgrade a cluster of the last release to the working tree, and roll it back',
  steps: [compile, jest(...live, '--runTestsByPath', 'test/live/upgrade.live.ts')],
});
project.addTask('test:smoke', {
  description: 'Run the shortest live test',
  steps: [jest(...live, '--runTestsByPath', 'test/live/smoke.live.ts')],
});

new JsonFile(project, 'tsconfig.dev.json', {
  obj: {
    extends: './tsconfig.json',
    compilerOptions: { noEmit: true, allowJs: true, rootDir: '.', paths: { 'cdk8s-ndb': ['./src/index.ts'] } },
    include: ['.projenrc.ts', 'eslint.config.mjs', 'src', ...DEV_DIRS],
  },
});
project.addTask('typecheck', { description: 'Check the types of src/', exec: 'tsc --noEmit' });
project.addTask('lint', { description: 'Run eslint', steps: [{ execArgs: ['eslint', '--max-warnings=0'], receiveArgs: true }] });

/** projen has no option for the versions of Python, Go and Java in the workflows' jobs. */
class ToolVersions extends Component {
  public preSynthesize(): void {
    for (const workflow of project.github!.workflows) {
      for (const [id, job] of Object.entries(workflow.jobs)) {
        if (!('tools' in job) || !job.tools) continue;
        const tools = Object.entries(job.tools).map(([name, tool]) => [name, { ...tool, version: TOOL_VERSIONS[name] ?? tool.version }]);
        workflow.updateJob(id, { ...job, tools: Object.fromEntries(tools) });
      }
    }
  }
}
new ToolVersions(project);

project.synth();
