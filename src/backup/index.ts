import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { selectorOf } from '../labels';
import { Blueprint } from '../nodes/blueprint';
import { addLoop } from '../nodes/deployment';
import { addObject } from '../nodes/manifest';
import { workloadMetadataOf } from '../nodes/objects';
import { PodRecipe, podTemplateOf } from '../nodes/pod';
import { addScripts } from '../nodes/scripts';
import { BackupSpec, RestoreSpec } from '../spec/backup-spec';
import { storeClientOf } from './store-client';

/** A failed backup is for the alerts to report. Argo CD would mark the whole application Degraded until the next one. */
const IGNORE_HEALTH = { 'argocd.argoproj.io/ignore-healthcheck': 'true' };

/** Tells a pod that a cluster with no tables is not ready for clients. */
export function restoreEnvOf(cluster: Blueprint): PodRecipe['env'] {
  return cluster.restore ? { RESTORE: 1 } : {};
}

function addCronJob(scope: Construct, cluster: Blueprint, backup: BackupSpec): void {
  const template = podTemplateOf(cluster, {
    ...storeClientOf(cluster, backup.store, backup.pod, {
      ...restoreEnvOf(cluster),
      SHARE_PORT: backup.sharePort,
      KEEP: backup.keep,
      ...(backup.store.encryptionSecret && { ENCRYPTED: 1 }),
    }),
    component: 'backup',
    scripts: addScripts(scope, cluster, 'backup'),
    runsOnce: true,
    graceSeconds: 30,
  });
  addObject(scope, 'cron-job', k8s.KubeCronJob, {
    metadata: workloadMetadataOf(cluster, 'backup', { ...backup.pod, annotations: { ...IGNORE_HEALTH, ...backup.pod.annotations } }),
    spec: {
      schedule: backup.schedule,
      timeZone: backup.timeZone,
      concurrencyPolicy: 'Forbid',
      suspend: cluster.suspended,
      jobTemplate: {
        // Not the instance label, by which Argo CD would take the Job for something to prune.
        metadata: { labels: selectorOf(cluster.names.cluster, 'backup') },
        spec: { backoffLimit: 2, activeDeadlineSeconds: backup.timeoutSeconds, template },
      },
    },
  });
}

function addRestorer(scope: Construct, cluster: Blueprint, restore: RestoreSpec): void {
  const client = storeClientOf(cluster, restore.store, restore.pod, {
    SLOTS: restore.nodeIds.join(' '),
    SQL_NODES: cluster.mysql.nodeCount,
    ...('InitialLogfileGroup' in cluster.data.settings && { INITIAL_DISK_OBJECTS: 1 }),
    ...(restore.backupName && { BACKUP_NAME: restore.backupName }),
  });
  addLoop(scope, { ...cluster, agentPod: client.pod }, { ...client, component: 'restore' });
}

export function addBackups(scope: Construct, cluster: Blueprint): void {
  if (cluster.backup) addCronJob(new Construct(scope, 'backup'), cluster, cluster.backup);
  if (cluster.restore) addRestorer(new Construct(scope, 'restore'), cluster, cluster.restore);
}
