import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'fs';
import { dirname, join } from 'path';
import { ROOT, Shell } from './shell';

const getInstalledVersion = (name: string) => JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version;
/** They are generated from their npm packages too, so that every language runs the very code that TypeScript runs. */
const PEERS = ['cdk8s', 'cdk8s-plus-27'];
export const CDK8S_CLI = 'cdk8s-cli@^2';

/** An example in a folder of its own, with the package installed. */
export interface Project {
  readonly shell: Shell;
  readonly source: string;
  /** Compiles the source, and returns the command that synthesizes into dist/. */
  compile(): [string, ...string[]];
}

function copyExample(work: string, language: string): Shell {
  cpSync(join(ROOT, 'examples', 'languages', language), join(work, language), { recursive: true });
  return new Shell(join(work, language));
}

/** Runs jsii's packager in the checkout, and returns the folder of its output. */
function pacmak(outdir: string, target: string, ...args: string[]): string {
  new Shell(ROOT).run('npx', 'jsii-pacmak', ...args, '--no-npmignore', '--target', target, '--outdir', outdir);
  return join(outdir, target);
}

export function pack(work: string): string {
  new Shell(ROOT).run('npm', 'pack', '--pack-destination', work);
  return join(work, readdirSync(work).find((name) => name.endsWith('.tgz'))!);
}

export function npmInstall(shell: Shell, ...args: string[]) {
  shell.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args);
}

/** What `cdk8s init typescript-app` makes, less the import of Kubernetes' schema, which it would download. */
export function cdk8sProject(work: string, packageSpec: string): Shell {
  const shell = copyExample(work, 'typescript');
  writeFileSync(shell.path('package.json'), '{ "name": "shop", "private": true }');
  npmInstall(shell, CDK8S_CLI, ...['cdk8s', 'constructs'].map((name) => `${name}@${getInstalledVersion(name)}`));
  const template = shell.path('node_modules/cdk8s-cli/templates/typescript-app');
  for (const file of ['cdk8s.yaml', 'tsconfig.json']) cpSync(join(template, file), shell.path(file));
  const { devDependencies } = JSON.parse(readFileSync(join(template, 'package.json'), 'utf8'));
  npmInstall(shell, ...['typescript', 'ts-node', '@types/node'].map((name) => `${name}@${devDependencies[name]}`), packageSpec);
  return shell;
}

function typescript(work: string): Project {
  const shell = cdk8sProject(work, pack(work));
  return { shell, source: 'main.ts', compile: () => (shell.run('npx', 'tsc'), [process.execPath, 'main.js']) };
}

function python(work: string): Project {
  new Shell(ROOT).run('npx', 'tsx', 'tools/package-python.ts', join(work, 'artifacts'));
  const built = join(work, 'artifacts', 'python');
  const shell = copyExample(work, 'python');
  const wheel = join(built, readdirSync(built).find((name) => name.endsWith('.whl'))!);
  shell.run('python3', '-m', 'venv', '.venv');
  shell.run('.venv/bin/pip', 'install', wheel);
  return { shell, source: 'main.py', compile: () => ['.venv/bin/python', 'main.py'] };
}

function java(work: string): Project {
  // Our copies of the peers must stay out of the user's own repository.
  const repository = join(work, 'maven');
  const maven = ['--batch-mode', '--quiet', `-Dmaven.repo.local=${repository}`];
  for (const peer of PEERS) {
    const sources = new Shell(pacmak(join(work, peer), 'java', `node_modules/${peer}`, '--code-only'));
    // Maven would fetch the description of every version in a range, and of all that those depend on.
    sources.edit('pom.xml', (pom) => pom.replace(/(<artifactId>(cdk8s|constructs)<\/artifactId>\s*<version>)\[.*\)/g, (_, start, name) => (
      start + getInstalledVersion(name)
    )));
    sources.run('mvn', ...maven, '-Dmaven.javadoc.skip', 'install');
  }
  const built = pacmak(join(work, 'artifacts'), 'java', '--maven-local-repository', repository);
  // The example has to find the package among the artifacts.
  rmSync(join(repository, 'io/github/cdk8s-ndb'), { recursive: true });

  const shell = copyExample(work, 'java');
  const compile = (): [string, ...string[]] => {
    const classpath = ['org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath', '-Dmdep.outputFile=classpath'];
    shell.run('mvn', ...maven, `-Dndb.artifacts=${dirname(built)}`, 'compile', ...classpath);
    return ['java', '-cp', `target/classes:${readFileSync(shell.path('classpath'), 'utf8')}`, 'Main'];
  };
  return { shell, source: 'src/main/java/Main.java', compile };
}

function go(work: string): Project {
  const built = pacmak(join(work, 'artifacts'), 'go', ...PEERS.map((peer) => `node_modules/${peer}`), '.');
  const shell = copyExample(work, 'go');
  for (const folder of readdirSync(built).map((name) => join(built, name))) {
    const [, module] = /^module (\S+)/.exec(readFileSync(join(folder, 'go.mod'), 'utf8'))!;
    shell.run('go', 'mod', 'edit', `-replace=${module}=${folder}`);
  }
  shell.run('go', 'mod', 'tidy');
  return { shell, source: 'main.go', compile: () => (shell.run('go', 'build', '-o', 'shop'), ['./shop']) };
}

export const LANGUAGES = { typescript, python, java, go };
export type Language = keyof typeof LANGUAGES;

/** Builds the package from lib/ as it stands, and installs it in a copy of a language's example under `work`. */
export function install(language: Language, work: string): Project {
  mkdirSync(work, { recursive: true });
  return LANGUAGES[language](work);
}
