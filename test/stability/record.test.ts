import { join } from 'path';
import { Yaml } from 'cdk8s';
import { envOf, ofKind, sectionsOf, workloadsOf } from '../support/manifests';
import { CLUSTERS, RECORD, manifestsOf } from './clusters';

/** What a running cluster depends on, a line for each fact. A release may add lines, and may never lose one. */
function permanentFactsOf(objects: any[]): string[] {
  const names = objects.map(({ kind, metadata, spec = {} }) => {
    const { selector, podSelector, serviceName } = spec;
    // The API server stores a claim template without its apiVersion and kind, whether or not the manifest has them.
    const volumeClaimTemplates = spec.volumeClaimTemplates?.map((claim: any) => ({ metadata: claim.metadata, spec: claim.spec }));
    return `${kind} ${metadata.name} ${JSON.stringify({ selector, podSelector, serviceName, volumeClaimTemplates })}`;
  });
  const secrets = [...JSON.stringify(objects).matchAll(/"secretName":"([^"]+)"/g)].map(([, name]) => `Secret ${name}`);
  const configIni = ofKind(objects, 'ConfigMap').find(({ data }) => data?.['config.ini']).data['config.ini'];
  const slots = ['ndb_mgmd', 'ndbd', 'mysqld', 'api'].flatMap((role) => sectionsOf(configIni, role).map((section) => (
    `node ${section.NodeId}: ${role} ${section.HostName ?? ''} ${section.NodeGroup ?? ''}`
  )));
  const idsOfPods = workloadsOf(objects).flatMap(({ metadata, spec }) => (
    Object.entries(envOf(spec.template.spec)).filter(([name]) => /^NDB_FIRST_.*ID$/.test(name)).map((pair) => `${metadata.name} ${pair}`)
  ));
  return [...names, ...secrets, ...slots, ...idsOfPods];
}

function lostFacts(name: string, objects: any[]): string[] {
  const current = new Set(permanentFactsOf(objects));
  return permanentFactsOf(Yaml.load(join(RECORD, `${name}.yaml`))).filter((fact) => !current.has(fact));
}

test.each(Object.keys(CLUSTERS))('%s keeps the names, selectors, node ids and claim templates that have shipped', (name) => {
  expect(lostFacts(name, manifestsOf(name))).toEqual([]);
});

describe('the comparison', () => {
  const lostBy = (from: string | RegExp, to: string) => {
    const text = JSON.stringify(Yaml.load(join(RECORD, 'defaults.yaml')));
    expect(text).toMatch(from);
    return lostFacts('defaults', JSON.parse(text.replace(from, to)));
  };

  test.each([
    ['a name', /-mgmd-headless/g, '-mgmd-peers'],
    ['the name of a Secret', /-root-password/g, '-root'],
    ['a selector', /cdk8s-ndb\/role/g, 'cdk8s-ndb/part'],
    ['a management node\'s id', 'NodeId=145', 'NodeId=144'],
    ['a data node\'s id', /NodeId=2\\n/, 'NodeId=3\\n'],
    ['a SQL node\'s id', 'NodeId=151', 'NodeId=200'],
    ['a free slot\'s id', 'NodeId=255', 'NodeId=200'],
    ['a claim template', 'ReadWriteOnce', 'ReadWriteOncePod'],
  ])('notices a change of %s', (_, from, to) => {
    expect(lostBy(from, to)).not.toEqual([]);
  });

  test.each([
    ['the scripts', /-scripts-\w{10}/g, '-scripts-0123456789'],
    ['the image', /community-cluster/g, 'other'],
  ])('lets %s change', (_, from, to) => {
    expect(lostBy(from, to)).toEqual([]);
  });
});
