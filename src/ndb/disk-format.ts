import { numberOf, Settings } from './settings';

/**
 * A plain restart refuses a change of these, except NoOfFragmentLogFiles: there the node starts, creates no new files, and
 * crashes when the log reaches the first that is missing. NDB marks more parameters as needing an initial restart, the
 * thread settings among them, but those leave the files alone.
 */
const FORMAT_PARAMETERS = ['EncryptedFileSystem', 'FragmentLogFileSize', 'NoOfFragmentLogFiles', 'NoOfFragmentLogParts'];

/** A text that changes exactly when a data node needs an initial restart, which empties its files. */
export function diskFormat(settings: Settings): string {
  return FORMAT_PARAMETERS.map((name) => `${name}=${numberOf('ndbd', settings, name)}`).join(',');
}
