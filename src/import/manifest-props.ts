import { ApiObject } from 'cdk8s';
import { isPlainMap } from '../plain-data';
import { listResources } from '../rollout/kube';
import { checkExpandedSize, parseDocuments, readFiles } from '../rollout/manifests';
import { NdbClusterProps } from '../spec/props';
import { describeSource } from '../text-file';
import { Site, Tree, evaluate } from './expressions';
import { importResource } from './resource';

/** Structs and maps are merged key by key. Lists, sizes and constructs replace what was there. */
function merge(base: Tree, overrides: Tree): Tree {
  const changes = Object.entries(overrides).filter(([, value]) => value !== undefined).map(([key, value]) => (
    [key, isPlainMap(value) && isPlainMap(base[key]) ? merge(base[key], value) : value]
  ));
  return { ...base, ...Object.fromEntries(changes) };
}

/** The props behind `NdbCluster.fromManifest`, and what the conversion has to report. */
export function manifestProps(site: Site, manifest: unknown, overrides: NdbClusterProps):
{ readonly props: NdbClusterProps; readonly notes: readonly string[] } {
  if (typeof manifest === 'string' && manifest.includes('\n')) {
    throw new Error(`The manifest of NdbCluster "${site.id}" is text of several lines. Give a file's path, or the parsed resource.`);
  }
  if (overrides.name === undefined) {
    throw new Error(`NdbCluster.fromManifest "${site.id}" needs a name in its overrides. Under the resource's own name, an apply `
      + "overwrites the Services and config of the operator's cluster. Use another name, unless this cluster already runs under it.");
  }
  const source = typeof manifest === 'string' ? describeSource(manifest) : `the manifest of NdbCluster "${site.id}"`;
  const documents = typeof manifest === 'string'
    ? readFiles(manifest).flatMap(parseDocuments)
    : checkExpandedSize([manifest].flat().map((it) => (ApiObject.isApiObject(it) ? it.toJson() : it)), source, 0);
  // The constructor checks the name, so that its error names the prop.
  const { props, notes } = importResource(listResources(documents), source, 'db');
  return { props: merge(evaluate(props, site), overrides), notes };
}
