import { range } from '../ndb/topology';
import { DATA_FILE, DiskDataSpec, UNDO_FILE } from '../spec/disk-data-spec';
import { unlessExists } from './sql-text';

function addFile(file: string, statement: string): string {
  return unlessExists(`ndbinfo.files WHERE name = '${file}'`, `${statement.replace('?', `'${file}'`)} ENGINE NDB`);
}

/** Queries for what is missing of the undo log and the tablespace. NDB cannot resize a file, so they grow by files of one size. */
export function diskDataStatements(spec: DiskDataSpec | undefined): string[] {
  return spec === undefined ? [] : [
    ...range(spec.undoFiles).map((index) => addFile(`undo-${index}.dat`, index === 0
      ? `CREATE LOGFILE GROUP undo_log ADD UNDOFILE ? INITIAL_SIZE ${UNDO_FILE} UNDO_BUFFER_SIZE ${spec.undoBuffer}`
      : `ALTER LOGFILE GROUP undo_log ADD UNDOFILE ? INITIAL_SIZE ${UNDO_FILE}`)),
    ...range(spec.dataFiles).map((index) => addFile(`data-${index}.dat`, index === 0
      ? `CREATE TABLESPACE disk_data ADD DATAFILE ? USE LOGFILE GROUP undo_log INITIAL_SIZE ${DATA_FILE}`
      : `ALTER TABLESPACE disk_data ADD DATAFILE ? INITIAL_SIZE ${DATA_FILE}`)),
  ];
}
