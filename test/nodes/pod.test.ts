import { ServiceAccount } from 'cdk8s-plus-27';
import { STATEFUL_SETS, containersOf, workloadsOf } from '../support/manifests';
import { podOf, synth } from '../support/synth';

const podsOf = (objects: any[]): any[] => workloadsOf(objects).map(({ spec }) => spec.template.spec);
const onHost = { pod: { hostNetwork: true } };
const allOnHost = { managementNode: onHost, dataNode: onHost, mysqlNode: onHost };

describe('security', () => {
  test('every pod meets the restricted level, a sidecar included', () => {
    for (const pod of podsOf(synth({ mysqlNode: { pod: { sidecars: [{ name: 'side', image: 'side' }] } } }))) {
      expect(pod.securityContext)
        .toMatchObject({ runAsNonRoot: true, runAsUser: 27, fsGroup: 27, seccompProfile: { type: 'RuntimeDefault' } });
      expect(pod.hostNetwork).toBeUndefined();
      for (const { securityContext } of containersOf(pod)) {
        expect(securityContext).toEqual({ allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } });
      }
    }
  });

  test('on a platform that assigns ids, no pod names a user or group', () => {
    for (const pod of podsOf(synth({ platformAssignsUserIds: true }))) {
      expect(JSON.stringify(pod)).not.toMatch(/"(runAsUser|runAsGroup|fsGroup)"/);
      expect(pod.securityContext.runAsNonRoot).toBe(true);
    }
  });

  test('only the role that asks for it is privileged', () => {
    const objects = synth({ dataNode: { pod: { privileged: true } } });
    expect(STATEFUL_SETS.map((name) => podOf(objects, name).containers[0].securityContext.privileged))
      .toEqual([undefined, true, undefined]);
    expect(podOf(objects, 'db-ndbmtd-0').securityContext).toEqual({ runAsUser: 0 });
  });

  test('a sidecar keeps a security context of its own', () => {
    const sidecar = { name: 'side', image: 'side', securityContext: { runAsUser: 1000 } };
    expect(podOf(synth({ dataNode: { pod: { sidecars: [sidecar] } } }), 'db-ndbmtd-0').containers[1]).toEqual(sidecar);
  });
});

describe('resources', () => {
  test('every container has requests, and none has a limit that was not asked for', () => {
    for (const { resources } of podsOf(synth(allOnHost)).flatMap(containersOf)) {
      expect(resources).toEqual({ requests: { cpu: expect.any(String), memory: expect.any(String) } });
    }
  });

  test("the user's go on top key by key, in the main and init containers", () => {
    const resources = { requests: { cpu: '2' }, limits: { 'ephemeral-storage': '1Gi' } };
    const { memory } = podOf(synth(), 'db-ndbmtd-0').containers[0].resources.requests;
    const pod = podOf(synth({ ...allOnHost, dataNode: { pod: { hostNetwork: true, resources } } }), 'db-ndbmtd-0');
    expect(containersOf(pod).map((container) => container.resources))
      .toEqual(Array(2).fill({ ...resources, requests: { cpu: '2', memory } }));
  });

  test('a CPU limit alone is the request too', () => {
    const pod = podOf(synth({ mysqlNode: { pod: { resources: { limits: { cpu: '100m' } } } } }), 'db-mysqld');
    expect(pod.containers[0].resources.requests.cpu).toBe('100m');
  });
});

test('extra environment, volumes, mounts and a service account reach only their role', () => {
  const [variable, volume, mount] = [{ name: 'TZ', value: 'UTC' }, { name: 'extra', emptyDir: {} }, { name: 'extra', mountPath: '/extra' }];
  const objects = synth((chart) => ({
    mysqlNode: {
      pod: {
        env: [variable],
        volumes: [volume],
        volumeMounts: [mount],
        serviceAccount: ServiceAccount.fromServiceAccountName(chart, 's', 'mine'),
      },
    },
  }));
  expect(podOf(objects, 'db-mysqld')).toMatchObject({
    serviceAccountName: 'mine',
    automountServiceAccountToken: false,
    volumes: expect.arrayContaining([volume]),
    containers: [{ env: expect.arrayContaining([variable]), volumeMounts: expect.arrayContaining([mount]) }],
  });
  expect(podOf(objects, 'db-mgmd')).toEqual(podOf(synth(), 'db-mgmd'));
});

test('a Service named mysql puts no MYSQL_HOST or MYSQL_PORT in a pod', () => {
  podsOf(synth()).forEach((pod) => expect(pod.enableServiceLinks).toBe(false));
});

test('no probe kills a node that waits for the others', () => {
  for (const { startupProbe, readinessProbe, livenessProbe } of podsOf(synth()).map((pod) => pod.containers[0])) {
    expect(livenessProbe).toBeUndefined();
    expect(startupProbe.failureThreshold * startupProbe.periodSeconds).toBeGreaterThan(365 * 24 * 3600);
    expect(readinessProbe.exec).toBeDefined();
  }
});

test('on the host network, pods keep cluster DNS, and NDB servers get a hosts file of their own', () => {
  const pods = STATEFUL_SETS.map((name) => podOf(synth(allOnHost), name));
  pods.forEach((pod) => expect(pod).toMatchObject({ hostNetwork: true, dnsPolicy: 'ClusterFirstWithHostNet' }));
  expect(pods.map((pod) => pod.containers[0].volumeMounts.some((mount: any) => mount.mountPath === '/etc/hosts')))
    .toEqual([true, true, false]);
});
