import { mkdtempSync, readFileSync, rmSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import { run } from './kubectl';

/** The shell blocks of docs/import.md, run as they are printed, in a folder of their own. */
export class WalkThrough {
  readonly folder = mkdtempSync(join(tmpdir(), 'move-'));
  private readonly sections = readFileSync(join(__dirname, '../../docs/import.md'), 'utf8').split(/^### /m);

  constructor(private readonly namespace: string, private readonly oldName: string) {}

  /** Runs one block under a heading. */
  step(heading: string, { index = 0, newName = '' } = {}) {
    return this.shell(this.block(heading, index), newName);
  }

  /** Runs commands with the names and functions of the first step in place. */
  shell(commands: string, newName = '') {
    const names = this.block('1. Prepare', 0).replace(/^NS=.*/, `NS=${this.namespace} OLD=${this.oldName} NEW=${newName}`);
    const script = `{ cd "$1"\n${names}${this.block('1. Prepare', 1)}${commands}\n} </dev/null`;
    return run('bash', ['-euo', 'pipefail', '-s', this.folder], script).catch((error) => {
      throw Object.assign(error, { message: `${error.message}\n${commands}\n${error.stdout}` });
    });
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  private block(heading: string, index: number) {
    const block = this.sections.find((it) => it.startsWith(heading))?.match(/(?<=^```sh\n)[^]*?(?=^```)/gm)?.[index];
    if (!block) throw new Error(`docs/import.md has no shell block ${index} under "${heading}"`);
    return block;
  }
}
