import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { addShareServer } from '../backup/share-server';
import { numberOf } from '../ndb/parameters';
import { Blueprint } from './blueprint';
import { NdbNodes } from './ndb-nodes';
import { passwordMount, sqlSlotEnvOf } from './pod';
import { addScripts } from './scripts';
import { addGoverningService, addPodServices } from './services';
import { addStatefulSet } from './stateful-set';

export class DataNodes extends NdbNodes {
  public readonly statefulSets: ApiObject[];

  public constructor(scope: Construct, id: string, cluster: Blueprint) {
    super(scope, id);
    const { data, topology: { groups } } = cluster;
    const scripts = addScripts(this, cluster, 'ndbmtd');
    const env = {
      ...sqlSlotEnvOf(cluster),
      STAMP: cluster.configIni.dataStamp,
      CHECKPOINT_SECONDS: Math.ceil(numberOf('ndbd', data.settings, 'TimeBetweenGlobalCheckpoints') / 1000) * 2 + 3,
    };
    const shareServer = addShareServer(this, cluster);
    addGoverningService(this, cluster, 'ndbmtd');
    groups.forEach((ids, group) => addPodServices(this, cluster, 'ndbmtd', ids.length, group));
    this.statefulSets = groups.map((ids, group) => addStatefulSet(this, cluster, {
      ...shareServer,
      component: 'ndbmtd',
      group,
      replicas: ids.length,
      pod: data.pod,
      storage: data.storage,
      scripts,
      env: { ...env, FIRST_ID: ids[0] },
      mounts: data.encryptionSecret ? [passwordMount('encryption', data.encryptionSecret)] : [],
      graceSeconds: data.graceSeconds,
    }));
  }
}
