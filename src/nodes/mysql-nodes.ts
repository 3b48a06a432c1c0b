import { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { restoreEnvOf } from '../backup';
import { LABEL } from '../labels';
import { sqlMount } from './agent';
import { Blueprint } from './blueprint';
import { addFixedConfigMap, fixedFilesOf } from './config-maps';
import { getCopiedMounts } from './copied-files';
import { addObject, scalar } from './manifest';
import { NdbNodes } from './ndb-nodes';
import { metadataOf } from './objects';
import { Mount, configMount, passwordMount, sqlSlotEnvOf } from './pod';
import { addScripts } from './scripts';
import { addClientService, addGoverningService, addPodServices } from './services';
import { addStatefulSet } from './stateful-set';

/** No ConfigMap can have this name. The cluster's record of the scripts that have run holds it. */
const INLINE_FOLDER = '_inline';
const INIT_PATH = '/etc/ndb-init';
/** For another node to take over, and for mysqld to shut down. */
const STOP_SECONDS = 105;

export class MysqlNodes extends NdbNodes {
  public readonly statefulSets: ApiObject[];

  public constructor(scope: Construct, id: string, cluster: Blueprint) {
    super(scope, id);
    const { mysql, secrets } = cluster;
    const initScripts = this.addInitScripts(cluster);
    addClientService(this, cluster, 'mysqld', mysql.service);
    this.addAdminService(cluster);
    this.addAutoscaler(cluster);
    addGoverningService(this, cluster, 'mysqld');
    addPodServices(this, cluster, 'mysqld', mysql.maxNodeCount);
    this.statefulSets = [addStatefulSet(this, cluster, {
      component: 'mysqld',
      replicas: mysql.autoscaling ? undefined : mysql.nodeCount,
      pod: mysql.pod,
      storage: mysql.storage,
      scripts: addScripts(this, cluster, 'mysqld'),
      env: {
        ...sqlSlotEnvOf(cluster),
        ...restoreEnvOf(cluster),
        STAMP: cluster.configIni.sqlStamp,
        MY_CNF_STAMP: cluster.myCnf.stamp,
        MYSQLD_PORT: mysql.port,
        ROOT_HOST: mysql.rootHost,
        DRAIN_SECONDS: mysql.drainSeconds,
        ...(mysql.timeZoneTables && { TIME_ZONES: 1 }),
        ...(initScripts.size > 0 && { INIT_SCRIPT_FOLDERS: [...initScripts.keys()].join(' ') }),
      },
      mounts: [
        configMount(cluster, 'my.cnf'),
        sqlMount(cluster),
        passwordMount('root', secrets.root),
        passwordMount('agent', secrets.agent),
        ...[...initScripts.values()].flat(),
      ],
      graceSeconds: mysql.drainSeconds + STOP_SECONDS,
    })];
  }

  /** Unlike the pod's own Service, it waits for the pod to be ready. */
  private addAdminService(cluster: Blueprint): void {
    const { names, mysql: { port } } = cluster;
    addObject(this, 'admin-service', k8s.KubeService, {
      metadata: metadataOf(cluster, names.adminService, { component: 'mysqld' }),
      spec: {
        selector: { [LABEL.podName]: names.pod('mysqld', 0) },
        ports: [{ name: 'mysql', port, targetPort: scalar('mysql') }],
      },
    });
  }

  private addAutoscaler(cluster: Blueprint): void {
    const { autoscaling, nodeCount, maxNodeCount } = cluster.mysql;
    if (!autoscaling) return;
    const name = cluster.names.workload('mysqld');
    const target = { type: 'Utilization', averageUtilization: autoscaling.targetCpuPercent };
    addObject(this, 'autoscaler', k8s.KubeHorizontalPodAutoscalerV2, {
      metadata: metadataOf(cluster, name, { component: 'mysqld' }),
      spec: {
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'StatefulSet', name },
        minReplicas: nodeCount,
        maxReplicas: maxNodeCount,
        // By container, since a sidecar with no request would leave the pod's utilization undefined.
        metrics: [{ type: 'ContainerResource', containerResource: { name: 'cpu', container: 'mysqld', target } }],
      },
    });
  }

  /** The mounts of init scripts by directory, in the order in which the scripts run. */
  private addInitScripts(cluster: Blueprint): Map<string, Mount[]> {
    const { initScripts, initScriptMaps } = cluster.mysql;
    const directories = new Map<string, Mount[]>();
    if (Object.keys(initScripts).length > 0) {
      const name = addFixedConfigMap(this, 'init', cluster, fixedFilesOf(initScripts), { component: 'mysqld' });
      directories.set(INLINE_FOLDER, getCopiedMounts('ndb-init-0', `${INIT_PATH}/${INLINE_FOLDER}`, name));
    }
    for (const { name, keys } of initScriptMaps) {
      const source = { configMap: { name, items: keys?.map((key) => ({ key, path: key })) } };
      directories.set(name, [{ name: `ndb-init-${directories.size}`, path: `${INIT_PATH}/${name}`, source }]);
    }
    return directories;
  }
}
