import { setTimeout as sleep } from 'timers/promises';
import { LABEL, selectorOf } from '../labels';
import { KubeObject, conditionOf, nameOf, roleOf } from '../rollout/kube';
import { troubleOf } from '../rollout/pod-trouble';
import { Kubectl } from './kubectl';
import { readClusters } from './live';

const POLL_MS = 1000;

/** How a Job ended. `reason` is there if it did not succeed. */
export interface JobResult {
  readonly outcome: 'done' | 'failed' | 'timeout';
  readonly reason?: string;
  readonly log: string;
}

/** The first of a cluster's workloads with one of these roles. */
export async function findWorkload(kubectl: Kubectl, namespace: string | undefined, name: string, roles: string[]): Promise<KubeObject> {
  const found = await kubectl.get(namespace, ['cronjobs.batch', 'deployments.apps'], `--selector=${LABEL.cluster}=${name}`);
  const [workload] = roles.flatMap((role) => found.filter((it) => roleOf(it) === role));
  if (workload) return workload;
  await readClusters(kubectl, namespace, name);
  throw new Error(`the cluster '${name}' has no store. Give it the ${roles.join(' or ')} prop.`);
}

/** Starts a Job of one try, and returns it as the server has it. */
export async function startJob(kubectl: Kubectl, source: KubeObject, suffix: string, job: KubeObject): Promise<KubeObject> {
  const { namespace, labels } = source.metadata;
  const cluster = labels[LABEL.cluster];
  const metadata = { generateName: `${cluster}-backup-${suffix}-`, labels: selectorOf(cluster, 'backup'), ...job.metadata };
  const manifest = { apiVersion: 'batch/v1', kind: 'Job', metadata, spec: { ...job.spec, backoffLimit: 0 } };
  return JSON.parse(await kubectl.run(namespace, ['create', '--filename=-', '--output=json'], JSON.stringify(manifest)));
}

function verdictOf(job: KubeObject, pod: KubeObject | undefined): Omit<JobResult, 'log'> | undefined {
  const ended = pod?.status?.containerStatuses?.find(({ name }: KubeObject) => name === pod.spec.containers[0].name)?.state?.terminated;
  if (conditionOf(job, 'Complete')?.status === 'True') return { outcome: 'done' };
  const failure = conditionOf(job, 'Failed');
  if (failure?.status === 'True') return { outcome: 'failed', reason: ended?.message?.trim() || failure.message };
  const trouble = pod?.status?.phase === 'Pending' && troubleOf(pod, { now: Date.now(), reasons: new Map(), warningEvents: [] });
  return trouble && trouble.fatal ? { outcome: 'failed', reason: `its pod cannot start: ${trouble.reason}` } : undefined;
}

/** Waits for a Job to end, and hands each new line of its log to `onLine`. */
export async function followJob(kubectl: Kubectl, job: KubeObject, timeoutMs: number, onLine?: (line: string) => void): Promise<JobResult> {
  const { namespace } = job.metadata;
  const deadline = Date.now() + timeoutMs;
  let log = '';
  for (;;) {
    const objects = await kubectl.get(namespace, ['jobs.batch', 'pods'], `--selector=${LABEL.role}=backup`);
    const current = objects.find(({ metadata }) => metadata.uid === job.metadata.uid);
    if (!current) return { outcome: 'failed', reason: 'its Job was deleted', log };
    const pod = objects.find(({ metadata }) => metadata.ownerReferences?.[0].uid === job.metadata.uid);
    const verdict = verdictOf(current, pod);
    if (pod && pod.status?.phase !== 'Pending') {
      const now = await kubectl.run(namespace, ['logs', nameOf(pod), `--container=${pod.spec.containers[0].name}`]).catch(() => log);
      now.slice(log.length).split('\n').filter(Boolean).forEach((line) => onLine?.(line));
      log = now;
    }
    if (verdict) return { ...verdict, log };
    if (Date.now() >= deadline) return { outcome: 'timeout', reason: `the Job ${nameOf(job)} has not ended in time`, log };
    await sleep(POLL_MS);
  }
}
