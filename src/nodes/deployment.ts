import { ApiObject, Lazy } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { selectorOf } from '../labels';
import { Blueprint } from './blueprint';
import { manifestOf } from './manifest';
import { workloadMetadataOf } from './objects';
import { PodRecipe, podTemplateOf } from './pod';
import { addScripts } from './scripts';

/** Reorganizing large tables takes as long as it takes, and deployment tools read the deadline as a failure. */
const PROGRESS_DEADLINE_SECONDS = 24 * 60 * 60;

type Loop = Omit<PodRecipe, 'pod' | 'scripts' | 'graceSeconds'>;

/**
 * Adds a Deployment of one pod that runs a loop. The loops are idempotent, so two may overlap.
 * @param atSynthesis What is not known until the app is complete.
 */
export function addLoop(scope: Construct, cluster: Blueprint, recipe: Loop, atSynthesis?: () => Partial<Loop>): ApiObject {
  const { component } = recipe;
  // A sidecar would share the pod's API token.
  const pod = recipe.apiAccount ? { ...cluster.agentPod, sidecars: undefined } : cluster.agentPod;
  const scripts = addScripts(scope, cluster, component);
  const produce = (): unknown => manifestOf(k8s.KubeDeployment, {
    spec: {
      replicas: cluster.suspended ? 0 : 1,
      // The old pod must not stay ready for manifests that no longer hold.
      strategy: { type: 'Recreate' },
      progressDeadlineSeconds: PROGRESS_DEADLINE_SECONDS,
      revisionHistoryLimit: 1,
      selector: { matchLabels: selectorOf(cluster.names.cluster, component) },
      template: podTemplateOf(cluster, { ...recipe, ...atSynthesis?.(), scripts, pod, graceSeconds: 5 }),
    },
  }).spec;
  const head = manifestOf(k8s.KubeDeployment, { metadata: workloadMetadataOf(cluster, component, cluster.agentPod) });
  return new ApiObject(scope, 'deployment', { ...head, spec: Lazy.any({ produce }) });
}
