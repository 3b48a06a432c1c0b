import { Names } from '../names';
import { formatBytes } from '../quantity';
import { ClusterObjects } from './cluster-objects';
import { Facts, differs } from './facts';
import { envOf, mainContainerOf } from './kube';
import { Update } from './update-rules';
import { transition } from './wording';

interface Comparison extends Update {
  readonly old: ClusterObjects;
  readonly next: ClusterObjects;
}

type WarningRule = (comparison: Comparison) => string | false | undefined;

const getBackupPod = (cluster: ClusterObjects): unknown => {
  const [cronJob] = cluster.all('CronJob', 'backup');
  return cronJob && { metadata: cronJob.metadata, spec: cronJob.spec.jobTemplate.spec };
};
const getRetentionCount = (cluster: ClusterObjects): number => Number(envOf(getBackupPod(cluster), 'KEEP'));
const hasPolicy = (cluster: ClusterObjects, suffix: string): boolean => !!cluster.find('NetworkPolicy', `${cluster.name}-${suffix}`);
const hasAutoscaler = (cluster: ClusterObjects): boolean => cluster.all('HorizontalPodAutoscaler').length > 0;

function switchesTo(value: boolean, { before, after }: Update, fact: keyof Facts): boolean {
  return differs(before, after, fact) && after[fact] === value;
}

function getRestoreSource(cluster: ClusterObjects): string | undefined {
  const restorer = cluster.find('Deployment', new Names(cluster.name).workload('restore'));
  return mainContainerOf(restorer) && `${envOf(restorer, 'STORE')} ${envOf(restorer, 'BACKUP_NAME')}`;
}

function warnOfLessDataMemory({ before, after, live }: Comparison): string | false {
  const usage = live?.usedDataMemory === undefined ? 'The memory in use is not known.' : `${formatBytes(live.usedDataMemory)} is in use.`;
  return after.dataMemory! < before.dataMemory! && `DataMemory falls from ${formatBytes(before.dataMemory!)} to `
    + `${formatBytes(after.dataMemory!)}, and a data node does not start unless its data fits. ${usage}`;
}

function warnOfLowerSchemaLimits({ before, after }: Comparison): string | false {
  const lowered = Object.entries(after.schemaLimits ?? {}).filter(([name, limit]) => limit < before.schemaLimits?.[name]!);
  return lowered.length > 0
    && `${lowered.map(([name]) => name).join(', ')} is lowered, and a data node does not start unless the schema fits.`;
}

const RULES: readonly WarningRule[] = [
  warnOfLessDataMemory,
  warnOfLowerSchemaLimits,
  ({ before, after }) => before.sqlNodes! > 1 && after.sqlNodes === 1
    && 'One SQL node remains, so clients lose the database whenever it restarts.',
  ({ old, next, before }) => hasAutoscaler(next) && !hasAutoscaler(old) && before.sqlNodes! > 1
    && 'All SQL nodes but the first drain and stop, until the new autoscaler starts them again.',
  ({ before, after }) => differs(before, after, 'sqlPort')
    && `Clients must change their port: ${transition(before.sqlPort, after.sqlPort)}.`,
  ({ old, next }) => getRestoreSource(next) !== undefined && getRestoreSource(next) !== getRestoreSource(old)
    && 'Nothing will be restored if the cluster has a table or has served clients. To restore, create a cluster with another name.',
  ({ old, next }) => !!getBackupPod(old) && !getBackupPod(next)
    && 'The manifests have no backup, so an apply that prunes stops the backups.',
  ({ old, next }) => getRetentionCount(next) < getRetentionCount(old)
    && `The next backup deletes all but the newest ${getRetentionCount(next)} of this cluster's backups.`,
  ({ old, next }) => hasPolicy(old, 'ndb') && !hasPolicy(next, 'ndb')
    && 'The manifests have no network policy, so an apply that prunes opens the management and data ports to every pod.',
  ({ old, next }) => hasPolicy(next, 'sql') && !hasPolicy(old, 'sql') && 'SQL clients that no policy admits will be shut out.',
  (update) => switchesTo(true, update, 'nodesRequireTls') && 'NDB API programs with no certificate will be shut out.',
  (update) => switchesTo(true, update, 'sqlRequiresTls') && 'SQL clients that do not use TLS will be refused.',
  (update) => switchesTo(false, update, 'nodesRequireTls') && 'The nodes will accept connections with no certificate.',
  ({ before, after }) => !!before.encryptionSecret && after.encryptionSecret === '' && "The data nodes' files will be stored in plaintext.",
  ({ before, after }) => !!before.nodeTlsSecret && !!after.nodeTlsSecret && differs(before, after, 'nodeTlsSecret') && !before.suspended
    && 'The new node Secret must be from a CA that the running nodes trust. To change the CA, change what the old Secret holds.',
];

/** The harm that an update does although no rule rejects it. */
export function findUpdateWarnings(comparison: Comparison): string[] {
  return RULES.flatMap((rule) => rule(comparison) || []);
}
