import { setTimeout as sleep } from 'timers/promises';
import { ClusterObjects, titleOf } from '../rollout/cluster-objects';
import { nodesOf } from '../rollout/node-status';
import { Evidence } from '../rollout/pod-trouble';
import { Options, parseDuration } from './arguments';
import { Kubectl } from './kubectl';
import { NoSuchCluster, readClusters, readEvidence } from './live';
import { VerifiedState, formatWarnings, readVerifiedState } from './verified-state';

const POLL_MS = 1000;
/** Logs take a call for each pod, so they are read less often. */
const EVIDENCE_MS = 5000;
/** A failure has to be seen in this many polls in a row: the objects of one poll are not from the same instant. */
const FAILING_POLLS = 3;

type Outcome = 'done' | 'failed' | 'timeout';

/** Reads the cluster again. The API server may be away for a while, as when a host reboots, and that is no verdict. */
async function reread(kubectl: Kubectl, cluster: ClusterObjects): Promise<ClusterObjects | Error> {
  try {
    return (await readClusters(kubectl, cluster.namespace, cluster.name))[0];
  } catch (error) {
    if (error instanceof NoSuchCluster || /Forbidden|Unauthorized/.test((error as Error).message)) throw error;
    return error as Error;
  }
}

export async function wait(name: string, options: Options): Promise<number> {
  const startedAt = Date.now();
  const deadline = startedAt + parseDuration(options.timeout ?? '10m');
  const seconds = (): number => Math.round((Date.now() - startedAt) / 1000);
  const kubectl = new Kubectl(options);
  let [cluster] = await readClusters(kubectl, options.namespace, name);
  let evidence: Evidence | undefined;
  let failingPolls = 0;
  let shown = '';

  const progress = (line: string): void => {
    if (line !== shown) console.error(`${String(seconds()).padStart(4)}s  ${line}`);
    shown = line;
  };
  const finish = (outcome: Outcome, { phase, message, warnings }: VerifiedState): number => {
    const verb = { done: `is ${phase}`, failed: 'cannot finish its rollout', timeout: 'is not done' }[outcome];
    const result = { name, namespace: cluster.namespace, outcome, phase, message, warnings, seconds: seconds() };
    const lines = [`${titleOf(cluster)} ${verb} after ${seconds()} s: ${message}`, ...formatWarnings(warnings)];
    console.log(options.json ? JSON.stringify(result, undefined, 2) : lines.join('\n'));
    return outcome === 'done' ? 0 : 1;
  };

  for (;;) {
    if (!evidence || failingPolls > 0 || Date.now() - evidence.now >= EVIDENCE_MS) evidence = await readEvidence(kubectl, cluster);
    const state = await readVerifiedState(kubectl, cluster, evidence);
    const { phase, message } = state;
    if (phase === 'ready' || phase === 'suspended') return finish('done', state);
    failingPolls = phase === 'failing' ? failingPolls + 1 : 0;
    const isLate = Date.now() >= deadline;
    if (failingPolls >= FAILING_POLLS || isLate) return finish(phase === 'failing' ? 'failed' : 'timeout', state);
    const nodes = nodesOf(cluster, evidence, new Map());
    progress(`${nodes.filter(({ current }) => current).length}/${nodes.length} nodes current  ${message}`);

    let next: ClusterObjects | Error;
    do {
      await sleep(Math.max(0, Math.min(POLL_MS, deadline - Date.now())));
      next = await reread(kubectl, cluster);
      if (next instanceof Error && Date.now() >= deadline) throw next;
      if (next instanceof Error) progress(next.message);
    } while (next instanceof Error);
    cluster = next;
  }
}
