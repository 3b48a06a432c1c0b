import { whyOwned } from '../ndb/parameter-policy';
import { PARAMETERS } from '../ndb/parameter-table';
import { Section, checkParameters } from '../ndb/parameters';
import { UNITS } from '../ndb/settings';
import { Version } from '../ndb/version';
import { Problems } from '../problems';
import { leaveOut, splitProblem } from './draft';

export type Value = string | number | boolean;

/** Parameters of earlier releases. Any other unknown name is a mistake. */
const DROPPED = new Set([
  'DiskCheckpointSpeed DiskCheckpointSpeedInRestart MaxNoOfIndexes NoOfDiskPagesToDiskAfterRestartACC NoOfDiskPagesToDiskAfterRestartTUP',
  'NoOfDiskPagesToDiskDuringRestartACC NoOfDiskPagesToDiskDuringRestartTUP NoOfDiskClusters MaxNoOfSavedEvents',
  'ReservedSendBufferMemory',
].join(' ').toLowerCase().split(' '));

/** NDB takes any path in these, and the cluster only those on a node's volume. */
const NAMES_FILES = /^Initial(LogfileGroup|Tablespace)$/i;
const ON_VOLUME = 'it names paths, and files live on the node\'s volume. Use dataNode.diskData.';

const NAMES_CPUS = /^Lock(ExecuteThread|MaintThreads)ToCPU=|^ThreadConfig=.*cpu(bind|set)/i;

/** NDB also reads octal, hexadecimal, and a unit after a time. The props take those in decimal only. */
export function inDecimal(value: unknown): number | undefined {
  const match = /^\+?(?:(0[xX][\da-fA-F]+|[1-9]\d*)|0([0-7]*))([kKMG]?)$/.exec(String(value));
  return match ? Number(match[1] ?? `0o0${match[2]}`) * (UNITS[match[3].toUpperCase()] ?? 1) : undefined;
}

function typed(section: Section, name: string, text: string): Value {
  const { type } = PARAMETERS[section][name];
  if (type === 'boolean') return text === 'true';
  return type === 'number' && /^\d{1,15}$/.test(text) ? Number(text) : text;
}

/** One parameter in NDB's spelling, or nothing if it is reported as a mistake or as left out. */
export function importParameter(section: Section, name: string, value: unknown, where: string, version: Version, problems: Problems):
[string, Value] | undefined {
  const owned = whyOwned(section, name);
  if (owned || DROPPED.has(name.toLowerCase())) return void leaveOut(problems, where, name, owned ?? 'NDB has dropped it.');

  const scratch = new Problems();
  for (const candidate of [value, inDecimal(value)]) {
    const [setting] = Object.entries(checkParameters(section, { [name]: candidate }, 'config', version, scratch));
    if (!setting) continue;
    if (NAMES_CPUS.test(setting.join('='))) problems.warn(where, `${name} names CPUs of the old hosts. Check that the pods get those.`);
    return Object.hasOwn(PARAMETERS[section], setting[0]) ? [setting[0], typed(section, ...setting)] : [name, setting[1]];
  }
  const message = scratch.errors.length > 0 ? splitProblem(scratch.errors[0]).message : 'it has no value.';
  if (NAMES_FILES.test(name) && String(value).includes('/')) leaveOut(problems, where, name, ON_VOLUME);
  else problems.error(where, where.endsWith(`.${name}`) ? message : `${name}: ${message}`);
  return undefined;
}
