import * as fs from 'fs';
import * as path from 'path';
import * as cdk8s from 'cdk8s';
import * as plus from 'cdk8s-plus-27';
import * as constructs from 'constructs';
import ts from 'typescript';
import * as ndb from '../../src';
import { resource } from '../import/support';
import { scratch } from '../support/scratch';
import { synth } from '../support/synth';
import { ROOT, Sample, samplesIn } from './samples';

/** A sample may use their exports with no import. Of two exports with one name, it gets the first. */
const LIBRARIES = { 'cdk8s-ndb': ndb, 'cdk8s': cdk8s, 'cdk8s-plus-27': plus, 'constructs': constructs };
const MODULES: Record<string, unknown> = { ...LIBRARIES, fs, path };
const GIVEN = {
  chart: "const chart = new (require('cdk8s') as typeof import('cdk8s')).Chart(require('cdk8s').Testing.app({ outdir: 'dist' }), 'shop');",
  db: "const db = new (require('cdk8s-ndb') as typeof import('cdk8s-ndb')).NdbCluster(chart, 'db', { name: 'db' });",
};
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.Node16,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ['lib.esnext.d.ts'],
  types: ['node'],
  typeRoots: [path.join(ROOT, 'node_modules', '@types')],
  paths: { 'cdk8s-ndb': [path.join(ROOT, 'src', 'index.ts')] },
};

const samples = samplesIn('ts');
const fileOf = ({ place }: Sample) => path.join(ROOT, `${place.replace(/\W/g, '-')}.ts`);

function compile(texts: Map<string, string>, earlier?: ts.Program): ts.Program {
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  host.getSourceFile = (file, version) => (
    texts.has(file) ? ts.createSourceFile(file, texts.get(file)!, version) : earlier?.getSourceFile(file) ?? getSourceFile(file, version)
  );
  return ts.createProgram([...texts.keys()], OPTIONS, host);
}

/** The samples as they stand, compiled beside a file that imports each library. */
const INDEX = path.join(ROOT, 'libraries.ts');
const bare = compile(new Map([
  [INDEX, Object.keys(LIBRARIES).map((name) => `export * from '${name}';`).join('')],
  ...samples.map((sample) => [fileOf(sample), sample.text] as const),
]));

/** The library of each exported name. */
const exported = new Map([...bare.getSourceFile(INDEX)!.statements].reverse().flatMap((statement) => {
  const library = (statement as ts.ExportDeclaration).moduleSpecifier as ts.StringLiteral;
  const checker = bare.getTypeChecker();
  return checker.getExportsOfModule(checker.getSymbolAtLocation(library)!).map(({ name }) => [name, library.text] as const);
}));

/** A sample, with what it takes for granted on its first line, so that line numbers hold. */
function completed(sample: Sample): string {
  const source = bare.getSourceFile(fileOf(sample))!;
  const missing = new Set(bare.getSemanticDiagnostics(source).map(({ start, length }) => source.text.slice(start, start! + length!)));
  const imports = [...missing].filter((name) => exported.has(name)).map((name) => `import { ${name} } from '${exported.get(name)}';`);
  const needsChart = missing.has('chart') || missing.has('db');
  const synthesis = needsChart ? 'chart.toJson();' : '';
  return [...imports, needsChart ? GIVEN.chart : '', missing.has('db') ? GIVEN.db : '', sample.text, synthesis].join('');
}

const program = compile(new Map(samples.map((sample) => [fileOf(sample), completed(sample)])), bare);
const { folder, save } = scratch();

// The files that samples name.
beforeAll(() => {
  save('my.cnf', '[mysqld]\nmax_connections=100\n');
  save('schema.sql', 'CREATE TABLE IF NOT EXISTS items (id INT PRIMARY KEY);\n');
  save('objects.sql', 'CREATE OR REPLACE VIEW shop.one AS SELECT 1;\n');
  save('ndb.yaml', [resource()]);
  save('last/shop.k8s.yaml', synth({ name: 'orders' }));
  process.chdir(folder);
  jest.spyOn(console, 'log').mockImplementation();
  jest.spyOn(console, 'warn').mockImplementation();
});
afterAll(() => process.chdir(ROOT));

test.each(samples)('the sample at $place compiles and synthesizes', (sample) => {
  const source = program.getSourceFile(fileOf(sample))!;
  const diagnostics = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(diagnostics.map(({ messageText, start }) => (
    `line ${source.getLineAndCharacterOfPosition(start!).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`
  ))).toEqual([]);

  const { outputText } = ts.transpileModule(source.text, { compilerOptions: { module: ts.ModuleKind.CommonJS, target: OPTIONS.target } });
  new Function('require', 'exports', outputText)((name: string) => MODULES[name.replace(/^node:/, '')], {});
});
