import { LABEL } from '../labels';
import { KubeObject, nameOf } from '../rollout/kube';
import { Options, parseDuration } from './arguments';
import { findWorkload, followJob, startJob } from './backup-jobs';
import { Kubectl } from './kubectl';
import { alignColumns } from './table';

interface Backup {
  readonly name: string;
  readonly state: string;
  readonly bytes: number;
  readonly missing?: string;
  readonly cluster?: string;
  readonly time?: string;
  /** Text, since it may not fit a JSON number. */
  readonly epoch?: string;
  readonly dataNodes?: number;
  readonly encrypted?: boolean;
}

/** Reads the lines of `list_backups` in scripts/backup-store.sh. The script's own facts come first, and win. */
function backupsIn(log: string): Backup[] {
  return log.split('\n').filter((line) => line.startsWith('backup name=')).map((line) => {
    const facts = Object.fromEntries([...line.matchAll(/ (\w+)=([!-~]+)/g)].map(([, key, value]) => [key, value]).reverse());
    const { name, state, bytes, missing, cluster, time, epoch, nodes } = facts;
    const encrypted = facts.encrypted && facts.encrypted === 'yes';
    return { name, state, bytes: Number(bytes), missing, cluster, time, epoch, dataNodes: nodes?.split(',').length, encrypted };
  });
}

function sizeOf(bytes: number): string {
  const power = Math.min(4, Math.max(1, Math.floor(Math.log2(bytes) / 10)));
  return `${(bytes / 1024 ** power).toFixed(1)} ${'KMGT'[power - 1]}iB`;
}

function tableOf(found: readonly Backup[]): string {
  return alignColumns([
    ['NAME', 'CLUSTER', 'NODES', 'SIZE', 'EPOCH', 'ENCRYPTED', 'STATE'],
    ...found.map(({ name, cluster, dataNodes, bytes, epoch, encrypted, state, missing }) => [
      name, cluster, dataNodes, sizeOf(bytes), epoch, encrypted === undefined ? undefined : encrypted ? 'yes' : 'no',
      missing ? `${state}: no ${missing}` : state,
    ]),
  ]).join('\n');
}

/** The workload's pod, made to list the store and end. With the role of a backup pod, no Deployment or rollout counts it. */
function listingPodOf(workload: KubeObject): KubeObject {
  const { metadata, spec } = (workload.spec.jobTemplate ?? workload).spec.template;
  return {
    metadata: { ...metadata, labels: { ...metadata.labels, [LABEL.role]: 'backup', [LABEL.component]: 'backup' } },
    spec: {
      ...spec,
      restartPolicy: 'Never',
      containers: [{ ...spec.containers[0], args: ['list'], startupProbe: undefined, readinessProbe: undefined }],
    },
  };
}

/** Lists a cluster's store from a pod, which has the route and the credentials that the user may lack. */
export async function backups(name: string, options: Options): Promise<number> {
  const timeoutMs = parseDuration(options.timeout ?? '5m');
  const kubectl = new Kubectl(options);
  const workload = await findWorkload(kubectl, options.namespace, name, ['backup', 'restore']);
  const job = await startJob(kubectl, workload, 'list', {
    spec: { activeDeadlineSeconds: Math.ceil(timeoutMs / 1000) + 60, ttlSecondsAfterFinished: 60, template: listingPodOf(workload) },
  });
  const { outcome, reason, log } = await followJob(kubectl, job, timeoutMs);
  await kubectl.run(job.metadata.namespace, ['delete', 'job', nameOf(job), '--wait=false']).catch(() => {});
  if (outcome !== 'done') {
    console.error(`The backups of ${name} cannot be listed: ${reason}`);
    return 1;
  }
  const found = backupsIn(log);
  if (options.json) console.log(JSON.stringify({ backups: found }, undefined, 2));
  else if (found.length > 0) console.log(tableOf(found));
  else console.error(`The store of ${name} holds no backup.`);
  return 0;
}
