import { Construct } from 'constructs';
import { DATA_DIRECTORY } from '../ndb/config-ini';
import { Blueprint } from '../nodes/blueprint';
import { buildCopyingCommand, getCopiedMounts } from '../nodes/copied-files';
import { PodRecipe, passwordMount, quantities } from '../nodes/pod';
import { SCRIPTS_PATH, addScriptFiles } from '../nodes/scripts';
import { imageIn } from '../spec/image';
import { PodSpec } from '../spec/pod-spec';

const SCRIPT = 'backup-share.sh';
const DAY = 24 * 3600;

/** It has a limit only where the data node has one, so that the pod keeps its class of service and passes the same quotas. */
function resourcesBeside({ limits }: PodSpec): Pick<PodSpec, 'requests' | 'limits'> {
  const own = { ...(limits.cpu && { cpu: '250m' }), ...(limits.memory && { memory: '192Mi' }) };
  return { requests: { cpu: '5m', memory: '48Mi', ...own }, limits: own };
}

/**
 * Adds what lets a data node's share out of its pod, and returns the pod's part. It knows nothing of the store or the schedule,
 * so changing those restarts no data node. It has no probe and needs no Secret to start, so it never holds the pod back.
 */
export function addShareServer(scope: Construct, cluster: Blueprint): Pick<PodRecipe, 'sidecars' | 'volumes'> {
  const { backup } = cluster;
  if (!backup) return {};
  const scripts = getCopiedMounts('ndb-share-script', SCRIPTS_PATH, addScriptFiles(scope, 'share', cluster, 'ndbmtd', [SCRIPT]));
  const password = passwordMount('agent', cluster.secrets.agent);
  const { requests, limits } = resourcesBeside(cluster.data.pod);
  return {
    sidecars: [{
      name: 'backup-share',
      image: imageIn(cluster, backup.store.image),
      command: buildCopyingCommand('sh', SCRIPT),
      env: [
        { name: 'NDB_SHARE_PORT', value: String(backup.sharePort) },
        { name: 'NDB_LEFTOVER_SECONDS', value: String(Math.ceil(backup.timeoutSeconds / DAY) * DAY) },
        { name: 'GOMEMLIMIT', value: '96MiB' },
      ],
      ports: [{ name: 'tcp-backup', containerPort: backup.sharePort }],
      resources: { requests: quantities(requests), limits: quantities(limits) },
      volumeMounts: [
        { name: 'data', mountPath: DATA_DIRECTORY },
        ...scripts.map(({ name, path }) => ({ name, mountPath: path })),
        { name: 'ndb-tmp', mountPath: '/tmp' },
        { name: password.name, mountPath: password.path },
      ],
    }],
    volumes: [
      ...scripts.map(({ name, source }) => ({ name, ...source })),
      { name: password.name, secret: { ...password.source!.secret, optional: true } },
    ],
  };
}
