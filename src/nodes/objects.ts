import { k8s } from 'cdk8s-plus-27';
import { Component, LABEL, labelsOf } from '../labels';
import { formatVersion } from '../ndb/version';
import { PACKAGE_VERSION } from '../own-package';
import { PodSpec } from '../spec/pod-spec';
import { mergeAnnotations } from './annotations';
import { Blueprint } from './blueprint';

/** Tells Helm, Argo CD and Flux to leave an object that has gone from the manifests. Losing a node group stops the cluster. */
export const KEEP = {
  'helm.sh/resource-policy': 'keep',
  'argocd.argoproj.io/sync-options': 'Prune=false',
  'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
  'kustomize.toolkit.fluxcd.io/prune': 'disabled',
};

/** What an object belongs to, and what it carries besides the cluster's labels and annotations. */
export interface Belonging {
  readonly component?: Component;
  readonly group?: number;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
}

export function metadataOf(cluster: Blueprint, name: string, { component, group, labels, annotations }: Belonging = {}): k8s.ObjectMeta {
  return {
    name,
    namespace: cluster.namespace,
    labels: labelsOf(cluster.names.cluster, component, group, cluster.labels, labels),
    annotations: mergeAnnotations(cluster.annotations, annotations, group ? KEEP : undefined),
    ownerReferences: cluster.ownerReferences,
  };
}

/** Versions are on workloads only: on pods they would restart the cluster at each release of this library. */
export function workloadMetadataOf(cluster: Blueprint, component: Component, pod: PodSpec, group?: number): k8s.ObjectMeta {
  const labels = {
    ...(cluster.versionIsKnown && { [LABEL.version]: formatVersion(cluster.version) }),
    ...pod.labels,
    [LABEL.libraryVersion]: PACKAGE_VERSION.replace('+', '_'),
  };
  return metadataOf(cluster, cluster.names.workload(component, group), { component, group, labels, annotations: pod.annotations });
}
