import type { k8s } from 'cdk8s-plus-27';
import { Checks, show } from './checks';
import { NdbPodProps } from './props';

/** What this library itself puts in a pod. */
export interface OwnPodContent {
  readonly hasVolume: (name: string) => boolean;
  readonly ports: readonly number[];
}

function checkVolumeUse(check: Checks, path: string, container: Partial<k8s.Container>, hasVolume: (name: string) => boolean): void {
  container.volumeMounts?.forEach(({ name, mountPropagation }, index) => {
    const mountPath = `${path}.volumeMounts[${index}]`;
    if (!hasVolume(name)) check.problems.error(`${mountPath}.name`, `${show(name)} names no volume of this pod. Add it to volumes.`);
    if (mountPropagation === 'Bidirectional' && !container.securityContext?.privileged) {
      check.problems.error(`${mountPath}.mountPropagation`, 'Bidirectional needs a privileged container.');
    }
  });
}

function checkHostPorts(check: Checks, path: string, { sidecars = [], hostNetwork }: NdbPodProps, own: OwnPodContent): void {
  const taken = new Set(hostNetwork ? own.ports.map((port) => `${port}/TCP`) : []);
  sidecars.forEach(({ ports = [] }, sidecar) => ports.forEach(({ containerPort, hostPort, protocol = 'TCP' }, index) => {
    const [portPath, port] = [`${path}.sidecars[${sidecar}].ports[${index}]`, hostPort || (hostNetwork && containerPort)];
    if (hostNetwork && port !== containerPort) {
      check.problems.error(`${portPath}.hostPort`, 'with hostNetwork it must equal containerPort.');
    }
    if (port && taken.has(`${port}/${protocol}`)) check.problems.error(portPath, `port ${port} of the worker node is taken. Use another.`);
    taken.add(`${port}/${protocol}`);
  }));
}

/** The rules that span a pod's volumes, mounts and sidecars, each of which is valid by itself. */
export function checkPodReferences(check: Checks, path: string, pod: NdbPodProps, own: OwnPodContent): void {
  const volumes = new Map(pod.volumes?.map((volume) => [volume.name, volume]));
  const hasVolume = (name: string): boolean => volumes.has(name) || own.hasVolume(name);
  const main = { volumeMounts: pod.volumeMounts, securityContext: { privileged: pod.privileged } };
  checkVolumeUse(check, path, main, hasVolume);
  pod.sidecars?.forEach((sidecar, index) => {
    checkVolumeUse(check, `${path}.sidecars[${index}]`, { securityContext: main.securityContext, ...sidecar }, hasVolume);
    const device = sidecar.volumeDevices?.find(({ name }) => !volumes.get(name)?.persistentVolumeClaim && !volumes.get(name)?.ephemeral);
    if (device) check.problems.error(`${path}.sidecars[${index}].volumeDevices`, `${show(device.name)} names no claim among the volumes.`);
  });
  checkHostPorts(check, path, pod, own);
}
