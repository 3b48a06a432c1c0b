import { nameOf } from '../rollout/kube';
import { Options, parseDuration } from './arguments';
import { findWorkload, followJob, startJob } from './backup-jobs';
import { Kubectl } from './kubectl';

/** Takes a backup now. The Job is the CronJob's own, so its success counts against the alert, and its history is kept short. */
export async function backup(name: string, options: Options): Promise<number> {
  const timeoutMs = options.timeout === undefined ? Infinity : parseDuration(options.timeout);
  const kubectl = new Kubectl(options);
  const cronJob = await findWorkload(kubectl, options.namespace, name, ['backup']);
  const owner = { apiVersion: 'batch/v1', kind: 'CronJob', name: nameOf(cronJob), uid: cronJob.metadata.uid, controller: true };
  const job = await startJob(kubectl, cronJob, 'now', {
    metadata: { ownerReferences: [owner], annotations: { 'cronjob.kubernetes.io/instantiate': 'manual' } },
    spec: cronJob.spec.jobTemplate.spec,
  });
  const { outcome, reason, log } = await followJob(kubectl, job, timeoutMs, (line) => {
    const text = line.replace(/^\S+ \[cdk8s-ndb\] /, '');
    if (!/^(complete|failed): /.test(text)) console.error(text);
  });
  const taken = /\[cdk8s-ndb\] complete: (\S+)$/m.exec(log)?.[1];
  if (options.json) console.log(JSON.stringify({ name, job: nameOf(job), outcome, backup: taken, reason }, undefined, 2));
  else if (outcome === 'done') console.log(taken ?? `the Job ${nameOf(job)} is complete`);
  else console.error(`The backup of ${name} ${outcome === 'failed' ? 'failed' : 'goes on'}: ${reason}`);
  return outcome === 'done' ? 0 : 1;
}
