import { Names } from '../names';
import { ClusterObjects } from './cluster-objects';
import { readConfigMapText } from './config-files';
import { KubeObject, envOf, podSpecOf } from './kube';

export interface DeclaredUser {
  /** The Secret and its key. */
  readonly secret: string;
  readonly oldPasswordSeconds: number;
  /** Each in the form "SELECT ON `shop`.*". */
  readonly privileges: ReadonlySet<string>;
}

/** What a cluster's manifests declare inside the database. */
export interface DeclaredState {
  readonly users: ReadonlyMap<string, DeclaredUser>;
  /** The options of each database's CREATE statement. */
  readonly databases: ReadonlyMap<string, string>;
  /** The checksum of each script. */
  readonly nodeScripts: ReadonlyMap<string, string>;
  /** The text of each inline script. */
  readonly initScripts: ReadonlyMap<string, string>;
  /** The keys that run from each of the user's ConfigMaps, or an empty text for all. */
  readonly initScriptConfigMaps: ReadonlyMap<string, string>;
  readonly dataFileCount: number;
  readonly undoFileCount: number;
}

// The statements of src/accounts. Inside a script's text every quote is doubled, so none of these matches there.
const LITERAL = String.raw`'((?:[^'\\]|\\.|''|' ')*)'`;
const ACCOUNT = new RegExp(String.raw`^  VALUES \('([-\w.]+)', '([^']+)', (\d+), ${LITERAL}, HEX`, 'gm');
const NODE_SCRIPT = /^INSERT IGNORE INTO cdk8s_ndb\.node_scripts \(name, checksum, body\) VALUES \('([-\w.]+)', '(\w+)', /gm;
const DATABASE = /^SELECT 'CREATE DATABASE IF NOT EXISTS `(.*)`([ \w]*);' WHERE NOT EXISTS /gm;

function parseLiteral(body: string): string {
  return body.replace(/\\(.)|'(')|' '/g, (_, escaped = '', quote = '') => escaped + quote);
}

function readUsers(sql: string): DeclaredState['users'] {
  return new Map(sql.matchAll(ACCOUNT).map(([, name, secret, seconds, grants]) => {
    const privileges = JSON.parse(parseLiteral(grants)).map(([privilege]: string[]) => privilege.replaceAll('\\', ''));
    return [name, { secret, oldPasswordSeconds: Number(seconds), privileges: new Set<string>(privileges) }];
  }));
}

function readInitScripts(cluster: ClusterObjects): Pick<DeclaredState, 'initScripts' | 'initScriptConfigMaps'> {
  const sqlNodes = cluster.sample('mysqld');
  const sources: KubeObject[] = (podSpecOf(sqlNodes)?.volumes ?? [])
    .filter(({ name }: KubeObject) => /^ndb-init-\d+$/.test(name)).map(({ configMap }: KubeObject) => configMap);
  const hasInlineScripts = envOf(sqlNodes, 'INIT_SCRIPT_FOLDERS')?.startsWith('_inline');
  const inline = hasInlineScripts ? cluster.find('ConfigMap', sources.shift().name) : undefined;
  return {
    initScripts: new Map(Object.keys({ ...inline?.data, ...inline?.binaryData }).map((key) => [key, readConfigMapText(inline, key)])),
    initScriptConfigMaps: new Map(sources.map(({ name, items = [] }) => [name, items.map(({ key }: KubeObject) => key).join(', ')])),
  };
}

/** Reads the state back from the SQL that the agent runs, which the manifests of every release hold. */
export function readDeclaredState(cluster: ClusterObjects): DeclaredState {
  const configMap = cluster.find('ConfigMap', new Names(cluster.name).sql) ?? {};
  const [ledger, databases] = ['ledger.sql', 'databases.sql'].map((key) => readConfigMapText(configMap, key));
  const countFiles = (kind: string): number => databases.split(`FROM ndbinfo.files WHERE name = '${kind}-`).length - 1;
  return {
    users: readUsers(ledger),
    databases: new Map(databases.matchAll(DATABASE).map(([, name, options]) => [parseLiteral(name).replaceAll('``', '`'), options.trim()])),
    nodeScripts: new Map(ledger.matchAll(NODE_SCRIPT).map(([, name, checksum]) => [name, checksum])),
    ...readInitScripts(cluster),
    dataFileCount: countFiles('data'),
    undoFileCount: countFiles('undo'),
  };
}
