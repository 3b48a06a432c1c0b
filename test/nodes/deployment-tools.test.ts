import { Chart } from 'cdk8s';
import { Secret, ServiceAccount } from 'cdk8s-plus-27';
import { NdbBackupStore, NdbClusterProps } from '../../src';
import { envOf, namesOf, ofKind, selectedBy } from '../support/manifests';
import { find, synth } from '../support/synth';

const store = NdbBackupStore.rclone({ remote: ':gcs,env_auth:backups' });
const getBackupTemplate = (objects: any[]) => find(objects, 'CronJob', 'db-backup').spec.jobTemplate.spec.template;
const getTemplate = (objects: any[], kind: string, name: string) => find(objects, kind, name).spec.template;

describe('Argo CD, Flux and Helm', () => {
  const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
  const annotations = { [SYNC_OPTIONS]: 'ServerSideApply=true, Prune=confirm', 'helm.sh/resource-policy': 'delete' };

  test.each<NdbClusterProps>([
    { annotations, dataNode: { nodeCount: 4 } },
    { dataNode: { nodeCount: 4, pod: { annotations } } },
  ])("the user's annotations never make a node group prunable (%#)", (props) => {
    expect(find(synth(props), 'StatefulSet', 'db-ndbmtd-1').metadata.annotations).toMatchObject({
      [SYNC_OPTIONS]: 'ServerSideApply=true,Prune=false',
      'helm.sh/resource-policy': 'keep',
    });
  });

  test('what Argo CD does not prune does not keep the application OutOfSync', () => {
    const kept = synth({ annotations, dataNode: { nodeCount: 4 } })
      .filter((it) => it.metadata.annotations[SYNC_OPTIONS].includes('=false'));
    expect(namesOf(kept)).toContainEqual(expect.stringMatching(/^db-ndbmtd-scripts-/));
    expect(new Set(kept.map((it) => it.metadata.annotations['argocd.argoproj.io/compare-options']))).toEqual(new Set(['IgnoreExtraneous']));
  });

  test('claim templates are as the API server returns them, and a failed backup does not degrade the application', () => {
    const objects = synth({ backup: { store } });
    for (const { spec } of ofKind(objects, 'StatefulSet')) {
      expect(spec.volumeClaimTemplates).toMatchObject([{ apiVersion: 'v1', kind: 'PersistentVolumeClaim' }]);
    }
    expect(find(objects, 'CronJob', 'db-backup').metadata.annotations).toEqual({ 'argocd.argoproj.io/ignore-healthcheck': 'true' });
  });

  test('no pod of a StatefulSet needs a ConfigMap that is named after its content to restart', () => {
    const sources = ofKind(synth({ backup: { store }, mysqlNode: { initScripts: { a: 'DO 1' } } }), 'StatefulSet')
      .flatMap(({ spec }) => spec.template.spec.volumes).filter(({ configMap }) => /-[0-9a-f]{10}$/.test(configMap?.name));
    expect(sources.map(({ configMap }) => configMap.optional)).toEqual([true, true, true, true, true]);
  });
});

describe('networks', () => {
  test('allowEgress lets only the Secret generator reach the API server, and only the store clients reach everything', () => {
    const objects = synth({ networkPolicy: { allowEgress: true }, restore: { store }, metrics: {} });
    const getSelected = (name: string) => selectedBy(objects, find(objects, 'NetworkPolicy', name).spec.podSelector);
    expect(getSelected('db-egress')).toHaveLength(7);
    expect([getSelected('db-egress-api'), getSelected('db-egress-store')]).toEqual([['db-secrets'], ['db-restore']]);
    expect(namesOf(ofKind(synth(), 'NetworkPolicy'))).toEqual(['db-ndb']);
  });

  test('in a mesh, only the SQL port goes through a proxy', () => {
    const OUTBOUND = 'traffic.sidecar.istio.io/excludeOutboundPorts';
    const objects = synth({ backup: { store, pod: { annotations: { [OUTBOUND]: '443' } } } });
    for (const [kind, name] of [['StatefulSet', 'db-mgmd'], ['StatefulSet', 'db-ndbmtd-0'], ['Deployment', 'db-secrets']]) {
      expect(getTemplate(objects, kind, name).metadata.labels['sidecar.istio.io/inject']).toBe('false');
    }
    expect(getTemplate(objects, 'StatefulSet', 'db-mysqld').metadata.annotations)
      .toMatchObject({ 'traffic.sidecar.istio.io/excludeInboundPorts': '1188', [OUTBOUND]: '1186,1187,1188,11860,11861' });
    expect(getBackupTemplate(objects).metadata.annotations)
      .toMatchObject({ 'sidecar.istio.io/nativeSidecar': 'true', [OUTBOUND]: '1186,1187,1188,11860,11861,11862,443' });
  });
});

describe('clouds', () => {
  const getBackupPod = (createStore: (chart: Chart) => NdbBackupStore) => (
    getBackupTemplate(synth((chart) => ({ backup: { store: createStore(chart) } })))
  );

  test.each([[undefined, 'AWS'], ['https://storage.googleapis.com', 'GCS'], ['https://storage.googleapis.com.example.com', 'Other']])(
    'the endpoint %s has the provider %s', (endpoint, provider) => {
      const { spec } = getBackupPod((chart) => (
        NdbBackupStore.s3({ bucket: 'b', endpoint, credentialsSecret: Secret.fromSecretName(chart, 'keys', 'keys') })
      ));
      expect(envOf(spec).RCLONE_CONFIG_STORE_PROVIDER).toBe(provider);
    },
  );

  test("Google's own backend sends no ACL, and a service account opts in to Azure Workload Identity", () => {
    expect(envOf(getBackupPod(() => store).spec).RCLONE_GCS_BUCKET_POLICY_ONLY).toBe('true');
    const { metadata } = getBackupPod((chart) => NdbBackupStore.rclone({
      remote: ':azureblob,env_auth,account=shop:backups', serviceAccount: ServiceAccount.fromServiceAccountName(chart, 'account', 'backup'),
    }));
    expect(metadata.labels['azure.workload.identity/use']).toBe('true');
  });

  const volume = { volumes: [{ name: 'work', emptyDir: {} }], volumeMounts: [{ name: 'work', mountPath: '/tmp/restore' }] };
  test.each([['2G', {}, '3328Mi'], ['8G', {}, '9472Mi'], ['9G', {}, '10Gi'], ['2G', volume, undefined]])(
    'a restore into %s of DataMemory requests disk space for its download (%#)', (DataMemory, pod, request) => {
      const objects = synth({ dataNode: { config: { DataMemory } }, restore: { store, pod } });
      expect(getTemplate(objects, 'Deployment', 'db-restore').spec.containers[0].resources.requests['ephemeral-storage']).toBe(request);
    },
  );
});
