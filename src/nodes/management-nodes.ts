import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { FIRST_MANAGEMENT_ID } from '../ndb/topology';
import { Blueprint } from './blueprint';
import { NdbNodes } from './ndb-nodes';
import { configMount } from './pod';
import { addScripts } from './scripts';
import { addClientService, addGoverningService, addPodServices } from './services';
import { addStatefulSet } from './stateful-set';

export class ManagementNodes extends NdbNodes {
  public readonly statefulSets: ApiObject[];

  public constructor(scope: Construct, id: string, cluster: Blueprint) {
    super(scope, id);
    const { management, topology: { managementIds } } = cluster;
    addClientService(this, cluster, 'mgmd', management.service);
    addGoverningService(this, cluster, 'mgmd');
    addPodServices(this, cluster, 'mgmd', managementIds.length);
    this.statefulSets = [addStatefulSet(this, cluster, {
      component: 'mgmd',
      replicas: managementIds.length,
      pod: management.pod,
      storage: management.storage,
      scripts: addScripts(this, cluster, 'mgmd'),
      env: { STAMP: cluster.configIni.stamp, FIRST_ID: FIRST_MANAGEMENT_ID },
      mounts: [configMount(cluster, 'config.ini')],
      // A data node that holds on needs a management node at the end, to stop cleanly.
      graceSeconds: cluster.data.graceSeconds + 30,
    })];
  }
}
