// Times synthesis and the program, as compiled into lib/. docs/speed.md explains the options and the columns.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { dirname, join, resolve } from 'path';
import { isDeepStrictEqual, parseArgs } from 'util';
import { loadAll } from 'js-yaml';
import { ModuleKind, ScriptTarget, transpileModule } from 'typescript';
import { resource } from '../test/import/support';
import { LANGUAGES, Language, install } from '../test/package/projects';
import { ROOT, Shell } from '../test/package/shell';
import type { Figures } from './synthesis-app';
import { Command, inTurn, median, printTable, timeCommands } from './timing';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '7' },
    chart: { type: 'string' },
    cluster: { type: 'string', default: 'db' },
    namespace: { type: 'string', default: 'default' },
  },
});
const rounds = Number(options.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds ${options.rounds} is not a positive whole number`);

const SIZES = [[1, 2], [10, 2], [100, 2], [1, 144]];
const APP = 'bench/synthesis-app.js';
const PROGRAM = join(ROOT, 'lib/cli/main.js');
const shell = new Shell(mkdtempSync(join(tmpdir(), 'cdk8s-ndb-')));
const outdirOf = (subject: string) => `dist/${subject}`;

/** Mirrors the checkout in plain JavaScript, so that no measured process compiles TypeScript. */
function prepare() {
  symlinkSync(require.resolve(ROOT), shell.path('src.js'));
  symlinkSync(join(ROOT, 'node_modules'), shell.path('node_modules'));
  for (const file of [APP, 'test/support/all-features.js']) {
    const source = readFileSync(join(ROOT, file.replace(/js$/, 'ts')), 'utf8');
    const { outputText } = transpileModule(source, { compilerOptions: { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 } });
    mkdirSync(dirname(shell.path(file)), { recursive: true });
    writeFileSync(shell.path(file), outputText);
  }
}

const synthesize = (subject: string): Figures => JSON.parse(shell.run(process.execPath, APP, subject, outdirOf(subject)));
const objectsOf = (subject: string) => loadAll(readFileSync(shell.path(outdirOf(subject), 'bench.k8s.yaml'), 'utf8')) as any[];

/** Saves a case's objects for the floor, each text of a ConfigMap once, and returns their number. */
function saveReadyMade(subject: string, file: string): number {
  const objects = objectsOf(subject);
  const texts = new Map<string, number>();
  const indexOf = (text: string) => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  for (const { data } of objects) Object.keys(data ?? {}).forEach((key) => (data[key] = indexOf(data[key])));
  writeFileSync(shell.path(file), JSON.stringify({ texts: [...texts.keys()], objects }));
  return objects.length;
}

function againstFloor(clusters: number, dataNodes: number, features: string) {
  const subject = [clusters, dataNodes, features].join();
  synthesize(subject);
  const objects = saveReadyMade(subject, 'floor.json');
  const [ours, floor] = inTurn(rounds, [() => synthesize(subject), () => synthesize('floor.json')])
    .map((runs) => (figure: keyof Figures) => median(runs.map((run) => run[figure])));
  if (!isDeepStrictEqual(objectsOf('floor.json'), objectsOf(subject))) throw new Error(`the floor of ${subject} wrote other objects`);
  const compared = (['work', 'memory', 'total'] as const).map((figure) => (
    `${ours(figure).toFixed(0)} / ${floor(figure).toFixed(0)} = ${(ours(figure) / floor(figure)).toFixed(2)}`
  ));
  return [clusters, dataNodes, features, objects, ours('construction'), ...compared];
}

function floors() {
  printTable(
    ['clusters', 'data nodes', 'features', 'objects', 'construction, ms', 'with synthesis, ms', 'peak MiB', 'whole process, ms'],
    SIZES.flatMap(([clusters, dataNodes]) => ['off', 'on'].map((features) => againstFloor(clusters, dataNodes, features))),
  );
}

function helm() {
  if (!options.chart) throw new Error('helm needs --chart, the folder of a chart to compare with');
  const [theirs, ...ours] = timeCommands(3 * rounds, [
    [shell, 'helm', 'template', resolve(options.chart)],
    ...['off', 'on'].map((features): Command => [shell, process.execPath, APP, `1,2,${features}`, 'dist/one']),
  ]);
  printTable(['process', 'ms', 'times as fast as Helm'], [
    ['`helm template`', theirs, ''],
    ...['off', 'on'].map((features, index) => [`one cluster, features ${features}`, ours[index], (theirs / ours[index]).toFixed(2)]),
  ]);
}

function timeProgram(commands: Record<string, string[]>) {
  const times = timeCommands(rounds, Object.values(commands).map((args) => [shell, process.execPath, PROGRAM, ...args]));
  printTable(['command', 'ms'], Object.keys(commands).map((title, index) => [title, times[index]]));
}

/** The arguments that plan a change of image, which restarts every node. */
function planOf(subject: string): string[] {
  synthesize(subject);
  const before = join(outdirOf(subject), 'bench.k8s.yaml');
  writeFileSync(shell.path(`${subject}.yaml`), readFileSync(shell.path(before), 'utf8').replaceAll('/community-cluster:', '/other:'));
  return ['plan', `${subject}.yaml`, '--from', before];
}

function program() {
  writeFileSync(shell.path('ndb.json'), JSON.stringify(resource()));
  timeProgram({
    '`--version`': ['--version'],
    '`import`': ['import', 'ndb.json'],
    '`plan --from`, 1 cluster': planOf('1,2,on'),
    '`plan --from`, 144 data nodes': planOf('1,144,on'),
    '`plan --from`, 100 clusters': planOf('100,2,on'),
  });
}

const onCluster = (...commands: string[]) => () => timeProgram(Object.fromEntries(commands.map((command) => (
  [`\`${command}\``, [command, options.cluster, '--namespace', options.namespace]]
))));

function languages() {
  const names = Object.keys(LANGUAGES) as Language[];
  const projects = names.map((name) => install(name, shell.path('languages')));
  const times = timeCommands(rounds, projects.map((project) => [project.shell, ...project.compile()]));
  printTable(['example', 'ms'], names.map((name, index) => [name, times[index]]));
}

const PARTS = new Map(Object.entries({
  floor: floors, helm, program, languages, status: onCluster('status', 'wait'), backup: onCluster('backup', 'backups'),
}));

try {
  const unknown = positionals.find((name) => !PARTS.has(name));
  if (unknown) throw new Error(`there is no part ${unknown}: use ${[...PARTS.keys()].join(', ')}`);
  prepare();
  for (const name of positionals.length > 0 ? positionals : ['floor', 'program']) PARTS.get(name)!();
} finally {
  rmSync(shell.folder, { recursive: true });
}
