import { Cluster } from '../test/live/cluster';
import { Namespace } from '../test/live/kubectl';

/** The few things that the scenarios vary. */
export interface State {
  dataNodes: number;
  dataMemory: string;
  maxConnections: number;
}

/** A way to run a cluster named `db`. */
export interface Contender {
  readonly name: string;
  readonly lastDataPod: string;
  apply(namespace: Namespace, state: State): Promise<unknown>;
  /** Whether the contender itself says that the last change is done. */
  isDone(namespace: Namespace): Promise<boolean>;
}

export const IMAGE = process.env.NDB_TEST_IMAGE ?? 'container-registry.oracle.com/mysql/community-cluster:9.7.4';

export const library: Contender = {
  name: 'cdk8s-ndb',
  lastDataPod: 'db-ndbmtd-0-1',
  apply: (namespace, state) => new Cluster(namespace).apply({
    image: IMAGE,
    dataNode: { nodeCount: state.dataNodes, config: { DataMemory: state.dataMemory } },
    mysqlNode: { nodeCount: 2, config: { max_connections: state.maxConnections } },
  }),
  isDone: (namespace) => namespace.isSettled(),
};

const pvcSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '5Gi' } } };

/** Oracle's NDB Operator, where it is already installed. */
export const operator: Contender = {
  name: 'operator',
  lastDataPod: 'db-ndbmtd-1',
  apply: (namespace, state) => namespace.apply([{
    apiVersion: 'mysql.oracle.com/v1',
    kind: 'NdbCluster',
    metadata: { name: 'db' },
    spec: {
      image: IMAGE,
      redundancyLevel: 2,
      dataNode: { nodeCount: state.dataNodes, config: { DataMemory: state.dataMemory }, pvcSpec },
      mysqlNode: { nodeCount: 2, myCnf: `[mysqld]\nmax_connections=${state.maxConnections}\n`, pvcSpec },
    },
  }]),
  async isDone(namespace) {
    if (!await namespace.isSettled()) return false;
    const { metadata, status } = await namespace.get('ndbclusters.mysql.oracle.com', 'db');
    return status?.processedGeneration === metadata.generation;
  },
};
