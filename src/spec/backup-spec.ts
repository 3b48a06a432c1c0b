import { Cron } from 'cdk8s';
import { GIB, MIB, numberOf } from '../ndb/settings';
import { backupDisk, dataNodeDisk } from '../ndb/sizing';
import { spareIds } from '../ndb/topology';
import { formatBytes } from '../quantity';
import { isTimeZone } from '../time-zone';
import { StoreSpec, checkStore } from './backup-store-spec';
import { Checks, show } from './checks';
import type { CoreSpec } from './cluster-spec';
import { portsOf } from './network-rules';
import { PodSpec, checkPod, placedLike } from './pod-spec';
import { NdbBackupProps, NdbPodProps, NdbRestoreProps } from './props';
import { withRequests } from './resources';
import { longestGap } from './schedule';

const HOUR = 3600;
/** How many shares are loaded at once. Each takes a process, and more would only overload the data nodes' redo logs. */
const MAX_LOADERS = 6;
/** The most that GKE Autopilot accepts. */
const MAX_EPHEMERAL_STORAGE = 10 * GIB;

export interface BackupSpec {
  readonly store: StoreSpec;
  readonly schedule: string;
  readonly timeZone: string;
  readonly keep: number;
  readonly timeoutSeconds: number;
  /** After how long without a success a backup is overdue. */
  readonly overdueSeconds: number;
  /** Where each data pod offers its share. */
  readonly sharePort: number;
  readonly pod: PodSpec;
}

export interface RestoreSpec {
  readonly store: StoreSpec;
  readonly backupName?: string;
  /** The node ids that ndb_restore connects with. */
  readonly nodeIds: readonly number[];
  readonly pod: PodSpec;
}

function checkStorePod(check: Checks, prop: string, given: NdbPodProps | undefined, store: StoreSpec, cluster: CoreSpec): PodSpec {
  const pod = checkPod(check, `${prop}.pod`, given);
  if (store.serviceAccountName && pod.serviceAccountName && store.serviceAccountName !== pod.serviceAccountName) {
    check.problems.error(`${prop}.pod.serviceAccount`, `the store has ${show(store.serviceAccountName)}. Leave one of the two out.`);
  }
  const isMounted = pod.volumeMounts?.some(({ mountPath }) => `${store.remote}/`.startsWith(`${mountPath}/`.replace(/\/+$/, '/')));
  if (store.remote.startsWith('/') && !isMounted) {
    check.problems.error(`${prop}.store.remote`, `${show(store.remote)} is on no volume. Add one to ${prop}.pod.volumes and volumeMounts.`);
  }
  const placed = { ...placedLike(cluster.agentPod, pod), serviceAccountName: store.serviceAccountName ?? pod.serviceAccountName };
  return withRequests(placed, `${prop}.pod`, { memory: 128 * MIB, cpu: '100m' }, check.problems);
}

/** `Cron.schedule` fills each omitted field with `*`, so `{ hour: '2' }` starts 60 backups, which push all earlier ones out of `keep`. */
function checkOmittedFields({ problems }: Checks, schedule: string): void {
  const [minute, hour, ...days] = schedule.trim().split(/\s+/).map((field) => /^[*?]$/.test(field));
  const effect = 'and backup.keep then deletes the earlier ones.';
  if (minute && [hour, ...days].includes(false)) {
    problems.error('backup.schedule', `${show(schedule)} starts a backup every minute, ${effect} Give the minute, such as minute: '0'.`);
  } else if (hour && days.includes(false)) {
    problems.warn('backup.schedule', `${show(schedule)} starts backups every hour of its days, ${effect} Give the hour, or '0-23'.`);
  }
}

function checkSchedule(check: Checks, given: Cron | undefined): { schedule: string; gap: number } {
  const schedule = (given ?? Cron.daily()).expressionString;
  const gap = typeof schedule === 'string' ? longestGap(schedule) : undefined;
  if (gap === undefined) {
    const fault = schedule === undefined ? `${show(given)} is not a Cron` : `${show(schedule)} is not valid, or never comes`;
    check.problems.error('backup.schedule', `${fault}. Use one such as Cron.schedule({ minute: '30', hour: '2' }).`);
  } else {
    checkOmittedFields(check, schedule);
  }
  return { schedule, gap: gap ?? 0 };
}

function checkTimeZone(check: Checks, given: string | undefined): string | undefined {
  const remedy = 'Use the name of a time zone in its own letter case, such as Europe/Stockholm.';
  return check.rule('backup.timeZone', given, (zone) => !isTimeZone(zone, { ignoreCase: false }) && remedy);
}

/** What the data nodes must be like to write a backup. */
function checkDataNodes({ problems }: Checks, store: StoreSpec, { data }: CoreSpec): void {
  const disk = dataNodeDisk(data.settings) + backupDisk(data.settings) + 2 * (data.diskData?.bytes ?? 0);
  if (data.storage.bytes < disk && !data.storage.ephemeral) {
    const figures = `${formatBytes(data.storage.bytes)} is less than the ${formatBytes(disk)} that the data and one backup need`;
    problems.error('dataNode.storage.size', `${figures}. Raise it, or shrink the config.`);
  }
  if (numberOf('ndbd', data.settings, 'Diskless')) {
    problems.error('backup', 'data nodes with Diskless write no backups. Remove one of the two.');
  }
  if (store.encryptionSecret) return;
  if (numberOf('ndbd', data.settings, 'RequireEncryptedBackup')) {
    problems.error('backup.store.encryptionSecret', 'the data nodes have RequireEncryptedBackup. Give a Secret with a password.');
  } else if (data.encryptionSecret) {
    problems.warn('backup.store.encryptionSecret', "the data nodes' files are encrypted, and without this Secret their backups are not.");
  }
}

function checkSharePort({ problems }: Checks, cluster: CoreSpec): number {
  const port = cluster.data.port + 2;
  if (port > 65535 || Object.values(portsOf(cluster)).some(({ main, beacon }) => port === main || port === beacon)) {
    problems.error('dataNode.port', `${cluster.data.port} needs port ${port} for backups, which is not free. Keep the ports 3 apart.`);
  }
  return port;
}

export function checkBackup(check: Checks, given: NdbBackupProps | undefined, cluster: CoreSpec): BackupSpec | undefined {
  if (given === undefined || given === null) return undefined;
  const props = check.struct('backup', given, { store: 1, schedule: 1, timeZone: 1, keep: 1, timeout: 1, pod: 1 });
  const store = checkStore(check, 'backup.store', props.store);
  const { schedule, gap } = checkSchedule(check, props.schedule);
  const timeZone = checkTimeZone(check, props.timeZone);
  const timeoutSeconds = check.seconds('backup.timeout', props.timeout, 60) ?? 2 * HOUR;
  checkDataNodes(check, store, cluster);
  return {
    store,
    schedule,
    timeZone: timeZone ?? 'Etc/UTC',
    keep: check.integer('backup.keep', props.keep, 1, 10_000) ?? 7,
    timeoutSeconds,
    // The day on which summer time ends has 25 hours.
    overdueSeconds: gap + timeoutSeconds + (timeZone ? HOUR : 0),
    sharePort: checkSharePort(check, cluster),
    pod: checkStorePod(check, 'backup', props.pod, store, cluster),
  };
}

/** Requests disk space for the largest backup that the cluster can hold, since GKE Autopilot evicts a pod that exceeds its request. */
function withDownloadSpace(pod: PodSpec, { data, topology }: CoreSpec): PodSpec {
  const bytes = topology.groups.length * (backupDisk(data.settings) + (data.diskData?.bytes ?? 0));
  const hasVolume = pod.volumeMounts?.some(({ mountPath }) => /^\/tmp\/restore\/?$/.test(mountPath));
  if (hasVolume || 'ephemeral-storage' in pod.limits) return pod;
  const request = formatBytes(Math.min(MAX_EPHEMERAL_STORAGE, bytes + GIB));
  return { ...pod, requests: { 'ephemeral-storage': request, ...pod.requests } };
}

export function checkRestore(check: Checks, given: NdbRestoreProps | undefined, cluster: CoreSpec): RestoreSpec | undefined {
  if (given === undefined || given === null) return undefined;
  const props = check.struct('restore', given, { store: 1, backupName: 1, pod: 1 });
  const store = checkStore(check, 'restore.store', props.store);
  const nodeIds = spareIds(cluster.topology, cluster.mysql.nodeCount).slice(0, MAX_LOADERS);
  if (nodeIds.length === 0) check.problems.error('freeApiSlots', '0 leaves no node id for the restore. Use at least 1.');
  return {
    store,
    backupName: check.text('restore.backupName', props.backupName, /^\w[-\w.]*$/, 'Use a name that cdk8s-ndb backups lists.'),
    nodeIds,
    pod: withDownloadSpace(checkStorePod(check, 'restore', props.pod, store, cluster), cluster),
  };
}
