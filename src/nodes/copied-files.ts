import type { Mount } from './pod';
import { SCRIPTS_PATH } from './scripts';

/** The source of the copy in /a/b is mounted at SOURCES_PATH/a/b. */
const SOURCES_PATH = '/opt/ndb-sources';

/**
 * Deployment tools prune a ConfigMap that is named after its content while old pods still mount it, and such a pod could not
 * restart after a reboot of its worker node. So the ConfigMap is optional, and the container uses a copy in an emptyDir.
 */
export function getCopiedMounts(name: string, path: string, configMapName: string): Mount[] {
  return [
    { name, path: SOURCES_PATH + path, source: { configMap: { name: configMapName, optional: true } } },
    { name: `${name}-copy`, path, source: { emptyDir: {} } },
  ];
}

/** The command that copies the scripts at the pod's first start, once their ConfigMap has arrived, and then runs one of them. */
export function buildCopyingCommand(shell: string, script: string): string[] {
  const copy = `cp ${SOURCES_PATH}${SCRIPTS_PATH}/..data/* . && sync * && : >.copied`;
  const loop = `until [ -e .copied ]; do ${copy} || sleep 1; done`;
  return [shell, '-c', `trap exit TERM; cd ${SCRIPTS_PATH}; ${loop}; exec ${shell} ${SCRIPTS_PATH}/${script}`];
}
