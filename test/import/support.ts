import { Chart, Testing } from 'cdk8s';
import { ModuleKind, ScriptTarget, transpileModule } from 'typescript';
import * as library from '../../src';

export function resource(spec: object = {}, metadata: object = {}) {
  return {
    apiVersion: 'mysql.oracle.com/v1',
    kind: 'NdbCluster',
    metadata: { name: 'db', ...metadata },
    spec: { dataNode: { nodeCount: 2 }, ...spec },
  };
}

/** Props as `--json` prints them. */
export const plain = (props: unknown): any => JSON.parse(JSON.stringify(props));

export function quietly<T>(build: (chart: Chart) => T): { objects: any[]; result: T; stderr: string } {
  const spy = jest.spyOn(console, 'warn').mockImplementation();
  try {
    const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
    const result = build(chart);
    return { objects: chart.toJson(), result, stderr: spy.mock.calls.join('\n') };
  } finally {
    spy.mockRestore();
  }
}

/** The objects that a printed program makes. */
export function runProgram(code: string): any[] {
  const { outputText } = transpileModule(code, { compilerOptions: { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 } });
  const exports: any = {};
  new Function('require', 'exports', outputText)((name: string) => (name === 'cdk8s-ndb' ? library : jest.requireActual(name)), exports);
  return quietly(exports.addCluster).objects;
}

const claim = { storageClassName: 'fast', accessModes: ['ReadWriteOncePod'], resources: { requests: { storage: '50Gi' } } };

/** Every field that carries over. */
export const FULL = resource({
  redundancyLevel: 3,
  freeAPISlots: 5,
  image: 'registry.example:5000/ndb:8.4.6',
  imagePullPolicy: 'Always',
  imagePullSecretName: 'pull',
  tdeSecretName: 'tde',
  managementNode: { config: { extrasendbuffermemory: '8M' }, enableLoadBalancer: true, ndbPodSpec: { schedulerName: 'other' } },
  dataNode: {
    nodeCount: 6,
    config: { DataMemory: '1G', MaxNoOfTables: 512, ODirect: 'true' },
    pvcSpec: { ...claim, volumeMode: 'Filesystem', selector: { matchLabels: { disk: 'ssd' } } },
    ndbPodSpec: {
      resources: { requests: { cpu: 2 }, limits: { memory: '8Gi' } },
      nodeSelector: { 'example.com/pool': '0755' },
      tolerations: [{ key: 'db', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 30 }],
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'rack', namespaceSelector: {} }] } },
    },
  },
  mysqlNode: {
    nodeCount: 2,
    maxNodeCount: 9,
    connectionPoolSize: 2,
    rootPasswordSecretName: 'root',
    rootHost: '10.%',
    myCnf: '[mysqld]\n# `ticks` and ${holes}\nmax-connections=42\n',
    enableLoadBalancer: true,
    initScripts: { seed: ['a.sql'], all: null },
    pvcSpec: { ...claim, storageClassName: '' },
  },
}, { namespace: 'shop' });
