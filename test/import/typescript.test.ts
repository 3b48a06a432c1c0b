import { join } from 'path';
import fc from 'fast-check';
import ts from 'typescript';
import { NdbCluster } from '../../src';
import { quote } from '../../src/import/expressions';
import { importResource } from '../../src/import/resource';
import { printTypeScript } from '../../src/import/typescript';
import { scratch } from '../support/scratch';
import { FULL, quietly, resource, runProgram } from './support';

const { save } = scratch();
const programOf = (manifest: object) => printTypeScript(importResource([manifest], 'ndb.yaml').props);
const objectsOf = (manifest: object) => (
  quietly((chart) => NdbCluster.fromManifest(chart, 'db-cdk8s', manifest, { name: 'db-cdk8s' })).objects
);
const awkward = fc.string({
  unit: fc.constantFrom("'", '"', '`', '${', '}', '\\', '\n', '\r', '\u2028', '\u202e', '\0', '*/', 'é', '😀', 'n', '1'),
});

test('the printed program gives the manifests of fromManifest', () => {
  expect(JSON.stringify(runProgram(programOf(FULL)))).toBe(JSON.stringify(objectsOf(FULL)));
});

test('the printed program passes the type checker', () => {
  const root = join(__dirname, '..', '..');
  const file = save('db.ts', programOf(FULL));
  const program = ts.createProgram([file], {
    ...{ strict: true, noUnusedLocals: true, skipLibCheck: true, target: ts.ScriptTarget.ES2022, types: [] },
    paths: { 'cdk8s-ndb': [join(root, 'src', 'index.ts')], '*': [join(root, 'node_modules', '*')] },
  });
  expect(ts.getPreEmitDiagnostics(program, program.getSourceFile(file)).map(({ messageText }) => messageText)).toEqual([]);
});

test('any text stays that text in a literal', async () => {
  await fc.assert(fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), (text) => {
    expect(new Function(`'use strict'; return ${quote(text)};`)()).toBe(text);
  }), { seed: 1, numRuns: 500 });
});

test("a resource's text stays text in the program", async () => {
  await fc.assert(fc.property(awkward, (value) => {
    const manifest = resource({ mysqlNode: { myCnf: `init_connect=${JSON.stringify(value)}` } });
    expect(runProgram(programOf(manifest))).toEqual(objectsOf(manifest));
  }), { seed: 1, numRuns: 15 });
});
