import { PACKAGE_VERSION } from '../own-package';
import { USAGE, parseInvocation } from './arguments';
import { backup } from './backup-command';
import { backups } from './backups-command';
import type * as ImportCommand from './import-command';
import { plan } from './plan-command';
import { status } from './status-command';
import { wait } from './wait-command';

/** It loads cdk8s and the parameter table, which would slow the start of every other command. */
function loadImportCommand(): typeof ImportCommand {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('./import-command');
}

/** Runs the program, and returns its exit status. */
export async function run(argv: string[]): Promise<number> {
  try {
    const { command, operand, options } = parseInvocation(argv);
    if (command === 'plan') return await plan(operand!, options);
    if (command === 'status') return await status(operand, options);
    if (command === 'wait') return await wait(operand!, options);
    if (command === 'backup') return await backup(operand!, options);
    if (command === 'backups') return await backups(operand!, options);
    if (command === 'import') return loadImportCommand().importCluster(operand!, options);
    console.log(command === 'help' ? USAGE : PACKAGE_VERSION);
    return 0;
  } catch (error) {
    const context = error instanceof TypeError ? 'an object is not as cdk8s-ndb writes it: ' : '';
    console.error(`cdk8s-ndb: ${context}${(error as Error).message.replace(/\s*\n\s*/g, ' ')}`);
    return 2;
  }
}
