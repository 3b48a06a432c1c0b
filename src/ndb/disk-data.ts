import { MIB, parseNumber, Settings } from './settings';

/** A logfile group or a tablespace that data nodes create at their first start. */
export interface DiskObjects {
  /** The undo buffer of a logfile group or the extent of a tablespace, in bytes, if it is given. */
  readonly size?: number;
  readonly fileBytes: number;
}

const SIZE = '([1-9]\\d{0,14}[KMG]?)';
const FILE = new RegExp(`^\\w[\\w.-]*:${SIZE}$`, 'i');

/** Reads `name=lg;undo_buffer_size=64M;undo1.log:256M`. NDB ignores options that follow a file, so they are refused. */
export function parseDiskObjects(text: string, sizeOption: 'undo_buffer_size' | 'extent_size'): DiskObjects | undefined {
  const option = new RegExp(`^(?:name=[\\w-]+|${sizeOption}=${SIZE})$`, 'i');
  let size: number | undefined;
  let fileBytes = 0;
  for (const part of text.replace(/;$/, '').split(';')) {
    const file = FILE.exec(part.trim());
    const setting = fileBytes === 0 ? option.exec(part.trim()) : null;
    if (file) {
      fileBytes += parseNumber(file[1]);
    } else if (!setting) {
      return undefined;
    } else if (setting[1]) {
      size = parseNumber(setting[1]);
    }
  }
  return fileBytes > 0 ? { size, fileBytes } : undefined;
}

/** The memory and the disk space that InitialLogfileGroup and InitialTablespace take, in bytes. */
export function diskDataOf(settings: Settings): { undoBuffer: number; files: number } {
  const log = parseDiskObjects(settings.InitialLogfileGroup ?? '', 'undo_buffer_size');
  const tablespace = parseDiskObjects(settings.InitialTablespace ?? '', 'extent_size');
  return { undoBuffer: log ? log.size ?? 64 * MIB : 0, files: (log?.fileBytes ?? 0) + (tablespace?.fileBytes ?? 0) };
}
