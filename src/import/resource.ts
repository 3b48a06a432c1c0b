import { MAX_NAME_LENGTH } from '../names';
import { Version } from '../ndb/version';
import { isPlainMap } from '../plain-data';
import { Problems } from '../problems';
import { KubeObject } from '../rollout/kube';
import { Checks, show } from '../spec/checks';
import { checkImage } from '../spec/image';
import { Imported, leaveOut, noteDefaults, refuseIfInvalid } from './draft';
import { Tree, member } from './expressions';
import { importMyCnf } from './my-cnf';
import { reconcile } from './reconcile';
import { config, fields, initScripts, pod, secret, service, storage, unlessEmpty } from './resource-fields';

const API_VERSION = 'mysql.oracle.com/v1';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** From a prop's path to the field's, in order. */
const RENAMES: readonly (readonly [RegExp, string])[] = [
  [/\.storage\.size$/, '.pvcSpec.resources.requests.storage'],
  [/^(\w+)\.storage\b/, '$1.pvcSpec'],
  [/^(\w+)\.pod\b/, '$1.ndbPodSpec'],
  [/\.initScriptConfigMaps.*/, '.initScripts'],
  [/^freeApiSlots$/, 'freeAPISlots'],
  [/^/, 'spec.'],
  [/^spec\.(name|namespace)$/, 'metadata.$1'],
];

/** A copy as the API server would store it: merge keys resolved and nulls gone. A script map with no keys still counts. */
function stored(value: unknown, parent?: string): any {
  if (Array.isArray(value)) return value.map((item) => stored(item));
  if (!isPlainMap(value)) return value;
  const merged = [value['<<'] ?? []].flat().reverse().flatMap((base) => Object.entries(stored(base, parent)));
  const own = Object.entries(value).filter(([key]) => key !== '<<').map(([key, item]) => [key, stored(item, key)]);
  const entries = [...merged, ...own].map(([key, item]) => [key, item ?? (parent === 'initScripts' ? [] : undefined)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

const showName = (object: KubeObject): string => show(object.metadata?.name);

function pick(objects: readonly KubeObject[], source: string, problems: Problems): KubeObject {
  const clusters = objects.filter(({ kind }) => kind === 'NdbCluster');
  const older = objects.find(({ kind, apiVersion }) => kind === 'Ndb' && String(apiVersion).startsWith('mysql.oracle.com/'));
  const cluster = clusters[0] ?? older;
  if (!cluster) {
    problems.error('kind', 'no document is an NdbCluster.');
  } else if (typeof cluster.metadata?.name !== 'string' || cluster.metadata.name === '') {
    problems.error('metadata.name', `${show(cluster.metadata?.name)} is not a name. Give the resource one.`);
  } else if (clusters.length > 1) {
    problems.error('kind', `there are ${clusters.length} NdbClusters: ${clusters.map(showName).join(', ')}. Give one at a time.`);
  } else if (cluster.apiVersion !== API_VERSION || cluster === older) {
    const moves = 'nodeCount, dataNodeConfig and dataNodePVCSpec are dataNode.nodeCount, .config and .pvcSpec, and mysqld is mysqlNode';
    problems.error('apiVersion', `${show(cluster.apiVersion)} is not supported. Use an NdbCluster of ${API_VERSION}, where ${moves}.`);
  }
  refuseIfInvalid(problems, source);
  for (const other of objects.filter((object) => object !== cluster)) {
    leaveOut(problems, `${other.kind} ${showName(other)}`, 'the document', 'only the NdbCluster is converted. Apply it as before.');
  }
  return cluster;
}

/** Under the resource's own name, an apply would overwrite the operator's Services and config. */
function deriveName(name: string, problems: Problems): string {
  const slug = name.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^[^a-z]+/, '');
  const stem = slug.slice(0, MAX_NAME_LENGTH - 6).replace(/-$/, '') || 'db';
  const derived = [`${stem}-cdk8s`, `${stem}-new`].find((candidate) => candidate !== name)!;
  problems.warn('metadata.name', `the cluster is named ${show(derived)}, so that it can run beside the operator's ${show(name)}.`);
  return derived;
}

function noteMetadata(metadata: Tree, problems: Problems): void {
  for (const field of ['labels', 'annotations']) {
    const keys = Object.keys(metadata[field] ?? {}).filter((key) => key !== LAST_APPLIED).map(show);
    if (keys.length > 0) problems.warn(`metadata.${field}`, `left out: ${keys.join(', ')}. The prop ${field} puts them on every object.`);
  }
  if (metadata.ownerReferences) problems.warn('metadata.ownerReferences', 'left out. The prop ownerReferences puts them on every object.');
}

function managementNode(check: Checks, given: unknown, version: Version): Tree {
  const path = 'spec.managementNode';
  const node = fields(check, path, given, 'config ndbPodSpec enableLoadBalancer');
  const exposed = service(check, `${path}.enableLoadBalancer`, node.enableLoadBalancer);
  if (exposed) check.problems.warn(`${path}.enableLoadBalancer`, 'clients get through only if networkPolicy.allowFrom names them.');
  check.problems.warn(path, 'each node claims a small volume of the data nodes\' class, where the operator gives it none.');
  return {
    config: config(check, `${path}.config`, 'mgmd', node.config, version),
    service: exposed,
    pod: pod(check, `${path}.ndbPodSpec`, node.ndbPodSpec),
  };
}

function dataNode(check: Checks, spec: Tree, version: Version): Tree {
  const path = 'spec.dataNode';
  const node = fields(check, path, spec.dataNode, 'nodeCount config ndbPodSpec pvcSpec');
  if (node.nodeCount === undefined) check.problems.error(`${path}.nodeCount`, 'it is missing. Give the number of data nodes.');
  return {
    nodeCount: node.nodeCount,
    config: config(check, `${path}.config`, 'ndbd', node.config, version),
    storage: storage(check, `${path}.pvcSpec`, node.pvcSpec),
    encryptionSecret: secret(check, 'spec.tdeSecretName', 'encryption', spec.tdeSecretName),
    pod: pod(check, `${path}.ndbPodSpec`, node.ndbPodSpec),
  };
}

function mysqlNode(check: Checks, given: unknown): Tree {
  const path = 'spec.mysqlNode';
  const node = fields(check, path, given,
    'nodeCount maxNodeCount connectionPoolSize rootPasswordSecretName rootHost myCnf enableLoadBalancer ndbPodSpec initScripts pvcSpec');
  const text = check.text(`${path}.myCnf`, node.myCnf, /^/, 'Use the text of a my.cnf.') ?? '';
  const rootPasswordSecret = secret(check, `${path}.rootPasswordSecretName`, 'root-password', node.rootPasswordSecretName);
  return {
    nodeCount: node.nodeCount,
    maxNodeCount: node.maxNodeCount === 0 ? undefined : node.maxNodeCount,
    connectionPoolSize: node.connectionPoolSize,
    ...importMyCnf(text, `${path}.myCnf`, { takesProps: false }, check.problems),
    rootPasswordSecret,
    rootHost: unlessEmpty(node.rootHost),
    initScriptConfigMaps: initScripts(check, `${path}.initScripts`, node.initScripts),
    service: service(check, `${path}.enableLoadBalancer`, node.enableLoadBalancer),
    storage: storage(check, `${path}.pvcSpec`, node.pvcSpec),
    pod: pod(check, `${path}.ndbPodSpec`, node.ndbPodSpec),
  };
}

/** The props for the one NdbCluster resource of the operator among `objects`. `name` replaces the derived name. */
export function importResource(objects: readonly KubeObject[], source: string, name?: string): Imported {
  const problems = new Problems();
  const check = new Checks(problems);
  const { metadata, spec: given } = stored(pick(objects, source, problems));
  noteMetadata(metadata, problems);
  const spec = fields(check, 'spec', given,
    'redundancyLevel managementNode dataNode mysqlNode freeAPISlots tdeSecretName image imagePullPolicy imagePullSecretName');
  const image = unlessEmpty(spec.image);
  const { version, image: inEffect } = checkImage(new Checks(new Problems()), { image });
  if (image === undefined) problems.warn('spec.image', `it is not set, so the cluster runs ${inEffect} and not the operator's default.`);
  const pullSecret = secret(check, 'spec.imagePullSecretName', 'image-pull', spec.imagePullSecretName);
  const props = {
    name: name ?? deriveName(metadata.name, problems),
    namespace: unlessEmpty(metadata.namespace),
    redundancyLevel: spec.redundancyLevel,
    image,
    imagePullPolicy: member('ImagePullPolicy', spec.imagePullPolicy),
    imagePullSecrets: pullSecret && [pullSecret],
    freeApiSlots: spec.freeAPISlots,
    managementNode: managementNode(check, spec.managementNode, version),
    dataNode: dataNode(check, spec, version),
    mysqlNode: mysqlNode(check, spec.mysqlNode),
  };
  noteDefaults(problems);
  return reconcile({ props, locate: (path) => RENAMES.reduce((field, rename) => field.replace(...rename), path) }, source, problems);
}
