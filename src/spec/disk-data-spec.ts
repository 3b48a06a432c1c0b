import { Size } from 'cdk8s';
import { GIB, MIB, Settings, numberOf } from '../ndb/settings';
import { bytesOfSize, formatBytes } from '../quantity';
import { Checks, show } from './checks';
import { NdbDiskDataProps } from './props';

export const DATA_FILE = GIB;
export const UNDO_FILE = 256 * MIB;
const MAX_FILES = 256;

export interface DiskDataSpec {
  readonly dataFiles: number;
  readonly undoFiles: number;
  readonly undoBuffer: number;
  /** What the files take of each node's volume. */
  readonly bytes: number;
}

function checkFiles(check: Checks, path: string, size: Size | undefined, file: number): number {
  const files = Math.ceil((bytesOfSize(size) ?? (size === undefined ? file : 0)) / file);
  if (files >= 1 && files <= MAX_FILES) return files;
  const given = files > 0 ? formatBytes(files * file) : show(size);
  check.problems.error(path, `${given} is not valid. Use a Size above zero and up to ${formatBytes(MAX_FILES * file)}.`);
  return 1;
}

export function checkDiskData(check: Checks, given: NdbDiskDataProps | undefined, settings: Settings): DiskDataSpec | undefined {
  if (given === undefined) return undefined;
  const props = check.struct('dataNode.diskData', given, { size: 1, undoLogSize: 1 });
  if ('InitialLogfileGroup' in settings) {
    check.problems.error('dataNode.diskData', 'NDB has one undo log, and dataNode.config.InitialLogfileGroup makes it. Keep one.');
  }
  const dataFiles = checkFiles(check, 'dataNode.diskData.size', props.size, DATA_FILE);
  const undoFiles = checkFiles(check, 'dataNode.diskData.undoLogSize', props.undoLogSize, UNDO_FILE);
  // The buffer comes out of SharedGlobalMemory, which transactions and joins need too.
  const undoBuffer = Math.max(1, Math.min(32, Math.floor(numberOf('ndbd', settings, 'SharedGlobalMemory') / 4 / MIB))) * MIB;
  return { dataFiles, undoFiles, undoBuffer, bytes: dataFiles * DATA_FILE + undoFiles * UNDO_FILE };
}
