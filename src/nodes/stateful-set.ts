import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { LABEL, Role, selectorOf } from '../labels';
import { DATA_DIRECTORY } from '../ndb/config-ini';
import { formatBytes } from '../quantity';
import { StorageSpec } from '../spec/storage-spec';
import { Blueprint } from './blueprint';
import { addObject, manifestOf, scalar } from './manifest';
import { metadataOf, workloadMetadataOf } from './objects';
import { PodRecipe, addressEnvOf, podTemplateOf } from './pod';
import { namedPortsOf } from './services';

export interface StatefulSetRecipe extends PodRecipe {
  readonly component: Role;
  /** Absent when an autoscaler decides. */
  readonly replicas?: number;
  readonly storage: StorageSpec;
}

function claimOf({ bytes, storageClassName, accessModes, selector }: StorageSpec): k8s.KubePersistentVolumeClaimProps {
  const resources = { requests: { storage: scalar(formatBytes(bytes)) } };
  const spec = { storageClassName, accessModes, selector, resources };
  // The API server adds apiVersion and kind, and Argo CD's server-side diff reports a template that lacks them.
  return manifestOf(k8s.KubePersistentVolumeClaim, { metadata: { name: 'data' }, spec }) as k8s.KubePersistentVolumeClaimProps;
}

/** Adds a StatefulSet with its disruption budget, and returns the StatefulSet. */
export function addStatefulSet(scope: Construct, cluster: Blueprint, recipe: StatefulSetRecipe): ApiObject {
  const { component, group, storage } = recipe;
  const suffix = group === undefined ? '' : `-${group}`;
  const selector = selectorOf(cluster.names.cluster, component, group);
  addObject(scope, `budget${suffix}`, k8s.KubePodDisruptionBudget, {
    metadata: metadataOf(cluster, cluster.names.workload(component, group), { component, group }),
    spec: { maxUnavailable: scalar(1), unhealthyPodEvictionPolicy: 'AlwaysAllow', selector: { matchLabels: selector } },
  });
  return addObject(scope, `stateful-set${suffix}`, k8s.KubeStatefulSet, {
    metadata: workloadMetadataOf(cluster, component, recipe.pod, group),
    spec: {
      replicas: cluster.suspended ? 0 : recipe.replicas,
      serviceName: cluster.names.governingService(component),
      // A first start needs all nodes at once, and only this policy replaces a pod that never became ready.
      podManagementPolicy: 'Parallel',
      // Selectors cannot change, so the API server itself refuses another redundancy level before any pod is touched.
      selector: { matchLabels: { ...selector, [LABEL.redundancy]: String(cluster.redundancyLevel) } },
      volumeClaimTemplates: storage.ephemeral ? undefined : [claimOf(storage)],
      template: podTemplateOf(cluster, {
        ...recipe,
        copiesScripts: true,
        env: { ...addressEnvOf(cluster), ...recipe.env },
        ports: namedPortsOf(cluster, component).map(({ name, port }) => ({ name, containerPort: port })),
        mounts: [{ name: 'data', path: DATA_DIRECTORY, source: storage.ephemeral ? { emptyDir: {} } : undefined }, ...recipe.mounts ?? []],
      }),
    },
  });
}
