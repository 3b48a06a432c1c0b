// Builds the Python package into OUTPUT_DIRECTORY/python (default: artifacts), from jsii's code and python/_structs.py.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROOT = join(__dirname, '..');
const outputDirectory = resolve(process.argv[2] ?? join(ROOT, 'artifacts'), 'python');
const runCommand = (program: string, ...args: string[]): unknown => execFileSync(program, args, { cwd: ROOT, stdio: 'inherit' });

using work = mkdtempDisposableSync(join(tmpdir(), 'cdk8s-ndb-python-'));
const [project, venv] = [join(work.path, 'python'), join(work.path, 'venv')];
runCommand('npx', 'jsii-pacmak', '--target=python', '--code-only', '--no-npmignore', `--outdir=${work.path}`);

const packageDirectory = join(project, 'src', 'cdk8s_ndb');
cpSync(join(ROOT, 'python', '_structs.py'), join(packageDirectory, '_structs.py'));
appendFileSync(join(packageDirectory, '__init__.py'), '\nfrom ._structs import install as _install\n\n_install(globals())\n');

runCommand('python3', '-m', 'venv', venv);
runCommand(join(venv, 'bin', 'pip'), 'install', '--quiet', 'build');
runCommand(join(venv, 'bin', 'python'), '-m', 'build', `--outdir=${outputDirectory}`, project);
