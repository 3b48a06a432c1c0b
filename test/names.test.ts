import { Chart, Testing } from 'cdk8s';
import fc from 'fast-check';
import { NdbCluster, NdbClusterProps } from '../src';
import { defaultName } from '../src/names';
import { mistakesIn, namesOf, ofKind, selectedBy } from './support/manifests';
import { find, synth } from './support/synth';

const LABEL = /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/;

function synthAll(ids: string[], props: NdbClusterProps = {}): any[] {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
  ids.forEach((id) => new NdbCluster(chart, id, props));
  return chart.toJson();
}

function expectValidAndDistinct(objects: any[]): void {
  expect(namesOf(objects.filter(({ kind }) => kind !== 'ConfigMap')).filter((name) => !LABEL.test(name))).toEqual([]);
  expect(namesOf(ofKind(objects, 'ConfigMap')).filter((name) => !/^[a-z][-a-z0-9]{0,251}[a-z0-9]$/.test(name))).toEqual([]);
  expect(namesOf(ofKind(objects, 'StatefulSet')).filter((name) => name.length > 52)).toEqual([]);
  expect(new Set(objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`)).size).toBe(objects.length);
}

test.each([
  ['an id of 100 characters', ['x'.repeat(100)]],
  ['an id with a digit first, an underscore and a dot', ['1app_db.x']],
  ['long ids that differ only at the start', ['a', 'b'].map((first) => first + 'x'.repeat(99))],
  ['ids that differ only in case or punctuation', ['my-db', 'My_DB']],
  ['ids with no letter', ['---', '123', 'データ']],
])('names are valid and distinct for %s', (_, ids) => {
  expectValidAndDistinct(synthAll(ids));
});

test('any two construct ids give valid, distinct names', async () => {
  const id = fc.oneof(fc.string({ minLength: 1, maxLength: 120, size: 'max' }), fc.string({ minLength: 1, unit: 'grapheme' }))
    // The constructs library takes these for children that exist.
    .filter((text) => !(text in {}));
  await fc.assert(fc.property(fc.uniqueArray(id, { minLength: 2, maxLength: 2 }), (ids) => {
    expectValidAndDistinct(synthAll(ids));
  }), { seed: 1, numRuns: 25 });
});

test('any path gives a default name that the name prop would accept', async () => {
  await fc.assert(fc.property(fc.string({ maxLength: 80, size: 'max' }), (path) => {
    expect(defaultName(path, 'c8'.padEnd(42, '0'))).toMatch(/^[a-z][-a-z0-9]{0,38}[a-z0-9]$/);
  }), { seed: 1, numRuns: 500 });
});

test('the longest name leaves room for the last node group', () => {
  expectValidAndDistinct(synth({ name: 'x'.repeat(40), dataNode: { nodeCount: 144 } }));
});

test.each(['x'.repeat(41), '1db', 'Db', 'a.b', 'db-', ''])('the name %j is refused', (name) => {
  expect(mistakesIn({ name })).toEqual([expect.stringMatching(/^name: .*starting with a letter/)]);
});

test('the default name does not depend on the props', () => {
  const [before, after] = [{}, { image: 'ndb:8.4.3', namespace: 'shop' }].map((props) => namesOf(synthAll(['db'], props)));
  expect(after).toEqual(before);
});

test('the names that running clusters depend on never change', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  expect(namesOf(ofKind(objects, 'StatefulSet'))).toEqual(['db-mgmd', 'db-mysqld', 'db-ndbmtd-0', 'db-ndbmtd-1']);
  expect(Object.keys(find(objects, 'ConfigMap', 'db-config').data)).toEqual(['config.ini', 'my.cnf']);
  expect(find(objects, 'StatefulSet', 'db-ndbmtd-1').spec).toMatchObject({
    serviceName: 'db-ndbmtd-headless',
    volumeClaimTemplates: [{ metadata: { name: 'data' } }],
  });
  expect(find(objects, 'StatefulSet', 'db-ndbmtd-1').spec.selector.matchLabels).toEqual({
    'cdk8s-ndb/cluster': 'db', 'cdk8s-ndb/role': 'ndbmtd', 'cdk8s-ndb/node-group': '1', 'cdk8s-ndb/redundancy-level': '2',
  });
});

test('two clusters in one namespace select none of each other\'s pods', () => {
  const [one, other] = ['db', 'db-2'].map((name) => synth({ name }));
  const selectors = one.flatMap(({ kind, spec }) => (
    kind === 'Service' ? { matchLabels: spec.selector } : spec?.selector ?? spec?.podSelector ?? []
  ));
  expect(selectors.flatMap((selector) => selectedBy(other, selector))).toEqual([]);
  expectValidAndDistinct([...one, ...other]);
});
