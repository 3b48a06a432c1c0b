import { ApiObject } from 'cdk8s';

/** Changes an object each time that it is rendered, so that the change sees all that the app has added by then. */
export function whenRendered(object: ApiObject, change: (manifest: any) => void): void {
  const render = object.toJson.bind(object);
  object.toJson = (): unknown => {
    const manifest = render();
    change(manifest);
    return manifest;
  };
}

/** The pod or pod template in a manifest of any kind. */
export function podOf(manifest: any): any {
  return manifest.kind === 'Pod' ? manifest : (manifest.spec?.jobTemplate ?? manifest).spec?.template;
}

export function containersOf(podSpec: any): any[] {
  return [...podSpec.initContainers ?? [], ...podSpec.containers ?? []];
}
