import { Construct } from 'constructs';
import { Declarations } from '../accounts/declarations';
import { restoreEnvOf } from '../backup';
import { Blueprint } from './blueprint';
import { addConfigMap } from './config-maps';
import { addLoop } from './deployment';
import { metadataOf } from './objects';
import { Mount, addressEnvOf, passwordMount, sqlSlotEnvOf } from './pod';
import { whenRendered } from './rendering';

/** Client-side `kubectl apply` keeps a copy of an object in an annotation, and those hold 256 KiB. */
const MAX_SQL_BYTES = 240 * 1024;

/** The declared SQL. Its ConfigMap keeps one name, so that a change of it restarts no SQL node. */
export function sqlMount(cluster: Blueprint): Mount {
  return { name: 'ndb-sql', path: '/etc/ndb-sql', source: { configMap: { name: cluster.names.sql } } };
}

function usersMount({ sortedAccounts }: Declarations): Mount {
  // A missing Secret of the user's must not keep the agent from the other accounts. One of ours is there in seconds.
  const sources = sortedAccounts.map(({ user, secret, key, isGenerated }) => (
    { secret: { name: secret, items: [{ key, path: user }], optional: !isGenerated } }
  ));
  return { name: 'ndb-users', path: '/etc/ndb-users', source: sources.length > 0 ? { projected: { sources } } : { emptyDir: {} } };
}

/** The pod that finishes each change, and is ready once it is done. It holds no API token. */
export class Agent extends Construct {
  public constructor(scope: Construct, id: string, cluster: Blueprint, declarations: Declarations) {
    super(scope, id);
    const configMap = addConfigMap(this, 'sql', metadataOf(cluster, cluster.names.sql), {});
    whenRendered(configMap, (manifest) => Object.assign(manifest, { data: declarations.render().files }));
    const env = {
      ...addressEnvOf(cluster),
      ...sqlSlotEnvOf(cluster),
      ...restoreEnvOf(cluster),
      STAMP: cluster.configIni.stamp,
      MY_CNF_STAMP: cluster.myCnf.stamp,
      MYSQLD_PORT: cluster.mysql.port,
    };
    addLoop(this, cluster, { component: 'agent', env }, () => ({
      env: { ...env, SQL_STAMP: declarations.render().stamp, ...(declarations.needsLedger && { NEEDS_LEDGER: 1 }) },
      mounts: [passwordMount('agent', cluster.secrets.agent), sqlMount(cluster), usersMount(declarations)],
    }));
    this.node.addValidation({
      validate: () => {
        const { labels, annotations } = cluster;
        // The annotations count as themselves, and again in kubectl's copy.
        const bytes = Buffer.byteLength(JSON.stringify([declarations.render().files, labels, annotations, annotations]));
        const remedy = 'Grant on whole databases, or shorten mysqlNode.nodeScripts.';
        return bytes <= MAX_SQL_BYTES ? [] : [`accounts, grants and node scripts take ${bytes} bytes, and ${MAX_SQL_BYTES} fit. ${remedy}`];
      },
    });
  }
}
