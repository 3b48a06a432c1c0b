import { existsSync, mkdirSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import { ROOT, Shell } from '../package/shell';

/** The commit whose stored data every later version must open. */
export const RELEASE_COMMIT = 'fde1170';

/** Builds the release from git with its own dependencies, unless an earlier run has, and returns its directory. */
export function buildRelease(): string {
  const directory = join(tmpdir(), `cdk8s-ndb-release-${RELEASE_COMMIT}`);
  const marker = join(directory, '.built');
  if (existsSync(marker)) return directory;
  mkdirSync(directory, { recursive: true });
  const shell = new Shell(directory);
  shell.run('git', '-C', ROOT, 'archive', `--output=${shell.path('source.tar')}`, RELEASE_COMMIT);
  shell.run('tar', '-xf', 'source.tar');
  shell.run('npm', 'ci', '--no-audit', '--no-fund');
  mkdirSync(marker);
  return directory;
}
