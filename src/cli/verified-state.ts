import { findUndersizedClaims } from '../rollout/claims';
import { ClusterObjects } from '../rollout/cluster-objects';
import { Evidence } from '../rollout/pod-trouble';
import { RolloutState, stateOf } from '../rollout/state';
import { Kubectl } from './kubectl';
import { checkSecretsInUse } from './secret-checks';

export interface VerifiedState extends Pick<RolloutState, 'phase' | 'message'> {
  readonly warnings: string[];
}

/** The state that `status` and `wait` report. A cluster whose workloads are done is ready once its pods use the present Secrets. */
export async function readVerifiedState(kubectl: Kubectl, cluster: ClusterObjects, evidence: Evidence): Promise<VerifiedState> {
  const { phase, message } = stateOf(cluster, evidence);
  const { pending, warning } = phase === 'ready' ? await checkSecretsInUse(kubectl, cluster) : {};
  const warnings = [...warning ? [warning] : [], ...findUndersizedClaims(cluster, cluster.all('StatefulSet'))];
  return pending ? { phase: 'rolling', message: pending, warnings } : { phase, message, warnings };
}

export function formatWarnings(warnings: readonly string[]): string[] {
  return warnings.map((warning) => `Warning: ${warning}`);
}
