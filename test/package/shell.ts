import { spawnSync } from 'child_process';
import { readFileSync, writeFileSync } from 'fs';
import { join } from 'path';

export const ROOT = join(__dirname, '..', '..');

/** What `npm run` and projen add to the environment would lead a user's project back into the checkout. */
function userEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_OPTIONS$|NODE_PATH$)/.test(name));
  const PATH = process.env.PATH!.split(':').filter((folder) => !folder.includes('node_modules')).join(':');
  return { ...Object.fromEntries(kept), PATH, CDK8S_CHECK_UPGRADE: 'false' };
}

/** A folder in which to run programs as a user would. */
export class Shell {
  constructor(readonly folder: string) {}

  path(...parts: string[]) {
    return join(this.folder, ...parts);
  }

  /** Changes a file, and returns a function that puts it back. */
  edit(file: string, change: (text: string) => string) {
    const text = readFileSync(this.path(file), 'utf8');
    writeFileSync(this.path(file), change(text));
    return () => writeFileSync(this.path(file), text);
  }

  attempt(program: string, ...args: string[]) {
    const env = userEnvironment();
    const result = spawnSync(program, args, { cwd: this.folder, env, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 10 * 60_000 });
    if (result.error) throw result.error;
    return result;
  }

  run(program: string, ...args: string[]): string {
    const { status, stdout, stderr } = this.attempt(program, ...args);
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${stdout.slice(-4000)}\n${stderr.slice(-4000)}`);
    return stdout;
  }
}
