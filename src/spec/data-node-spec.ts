import { Settings, checkDataNodeSettings, checkParameters } from '../ndb/parameters';
import { GIB, formatSize, numberOf, sortSettings } from '../ndb/settings';
import { dataNodeDefaults, dataNodeDisk, dataNodeMemory, getMaxDataMemory } from '../ndb/sizing';
import { countOthers } from '../ndb/topology';
import { formatBytes, parseQuantity } from '../quantity';
import { DiskDataSpec, checkDiskData } from './disk-data-spec';
import { PodSpec, checkHosts, checkPod } from './pod-spec';
import { NdbDataNodeProps } from './props';
import { cpusOf, withRequests } from './resources';
import { RoleContext } from './role-context';
import { StorageSpec, checkStorage } from './storage-spec';

const TIMING: Settings = {
  // A silent loss of a host pauses writes for four of these.
  HeartbeatIntervalDbDb: '1500',
  // What a loss of all hosts at once can cost. Every start and stop of a node also waits for several of these.
  TimeBetweenGlobalCheckpoints: '250',
};

export interface DataNodeSpec {
  readonly settings: Settings;
  readonly port: number;
  readonly storage: StorageSpec;
  readonly diskData?: DiskDataSpec;
  readonly encryptionSecret?: string;
  readonly graceSeconds: number;
  /** The hosts that each node group is pinned to. */
  readonly groupHosts: readonly (string[] | undefined)[];
  readonly pod: PodSpec;
}

export function checkDataNode({ check, version, small, topology }: RoleContext, props: NdbDataNodeProps): DataNodeSpec {
  const { problems } = check;
  const pod = checkPod(check, 'dataNode.pod', props.pod);
  const encryptionSecret = check.reference('dataNode.encryptionSecret', props.encryptionSecret, 'Secret.fromSecretName');
  const given = checkParameters('ndbd', props.config, 'dataNode.config', version, problems);
  const settings = sortSettings({
    ...TIMING,
    ...dataNodeDefaults({ small, cpus: cpusOf(pod), given }),
    ...given,
    ...(encryptionSecret && { EncryptedFileSystem: '1' }),
  });
  checkDataNodeSettings(settings, topology.groups[0].length, 'dataNode.config', problems);

  const storage = checkStorage(check, 'dataNode.storage', props.storage, { bytes: 20 * GIB });
  const diskData = checkDiskData(check, props.diskData, settings);
  const disk = dataNodeDisk(settings) + (diskData?.bytes ?? 0);
  if (storage.bytes < disk && !storage.ephemeral) {
    const figures = `${formatBytes(storage.bytes)} is less than the ${formatBytes(disk)} that NDB's files need`;
    problems.error('dataNode.storage.size', `${figures}. Raise it, or shrink the config.`);
  }

  const groups = check.list('dataNode.nodeGroups', props.nodeGroups);
  if (groups.length > topology.groups.length) {
    problems.error('dataNode.nodeGroups', `${groups.length} are given, and the cluster has ${topology.groups.length}. Remove the rest.`);
  }
  const counts = { data: topology.groups.flat().length, others: countOthers(topology), replicas: topology.groups[0].length };
  const memory = dataNodeMemory(settings, counts);
  const available = pod.requests.memory ?? pod.limits.memory;
  if (!('DataMemory' in given) && available !== undefined && parseQuantity(available)! >= memory + GIB) {
    const current = formatSize(numberOf('ndbd', settings, 'DataMemory'));
    const fitting = formatSize(getMaxDataMemory(settings, counts, parseQuantity(available)!));
    const message = `it is not set, so a pod of ${available} holds only ${current} of data. Up to '${fitting}' fits.`;
    problems.warn('dataNode.config.DataMemory', message);
  }
  return {
    settings,
    port: check.integer('dataNode.port', props.port, 1024, 65534) ?? 11860,
    storage,
    diskData,
    encryptionSecret,
    graceSeconds: check.seconds('dataNode.gracePeriod', props.gracePeriod, 60) ?? 600,
    groupHosts: groups.map((group, index) => {
      const path = `dataNode.nodeGroups[${index}]`;
      return checkHosts(check, `${path}.hosts`, check.struct(path, group, { hosts: 1 }).hosts);
    }),
    pod: withRequests(pod, 'dataNode.pod', { memory, cpu: small ? '100m' : '250m' }, problems),
  };
}
