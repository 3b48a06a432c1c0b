/** A pod of one container that meets the `restricted` level. */
export function restrictedPod(metadata: { name: string; namespace?: string; labels?: Record<string, string> }, container: object, spec: object = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata,
    spec: {
      terminationGracePeriodSeconds: 0,
      enableServiceLinks: false,
      securityContext: { runAsNonRoot: true, runAsUser: 27, seccompProfile: { type: 'RuntimeDefault' } },
      containers: [{ name: 'main', securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } }, ...container }],
      ...spec,
    },
  };
}
