import { execFileSync } from 'child_process';
import { existsSync, readFileSync } from 'fs';
import { dirname, join } from 'path';
import { parseAllDocuments } from 'yaml';
import { parseInvocation } from '../../src/cli/arguments';
import { PAGES, ROOT, SAMPLES, Sample, samplesIn } from './samples';

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const unindented = (text: string) => text.replace(/^[ \t]+/gm, '');

/** The package tests run these files. */
const excerptOf = (file: string) => ({ text }: Sample) => {
  expect(unindented(read(`examples/languages/${file}`))).toContain(unindented(text));
};

/** The commands need a cluster, so they are parsed: by bash, and ours by the program. */
function checkShell({ text }: Sample) {
  execFileSync('bash', ['-n'], { input: text });
  for (const [, words] of text.replaceAll('\\\n', ' ').matchAll(/(?:^|\| |&& |npx )cdk8s-ndb ([^\n#|&<>;)]+)/gm)) {
    parseInvocation(words.trim().split(/ +/));
  }
}

const CHECKS: Record<string, (sample: Sample) => void> = {
  python: excerptOf('python/main.py'),
  java: excerptOf('java/src/main/java/Main.java'),
  xml: excerptOf('java/pom.xml'),
  go: excerptOf('go/main.go'),
  sh: checkShell,
  json: ({ text }) => JSON.parse(text),
  yaml: ({ text }) => expect(parseAllDocuments(text).flatMap(({ errors }) => errors)).toEqual([]),
};
/** Output and diagrams. */
const NOT_CODE = ['', 'text', 'mermaid'];

test.each(samplesIn(...Object.keys(CHECKS)))('the $language sample at $place is sound', (sample) => {
  CHECKS[sample.language](sample);
});

test('no sample is in a language that no test reads', () => {
  const known = ['ts', ...Object.keys(CHECKS), ...NOT_CODE];
  expect(SAMPLES.filter(({ language }) => !known.includes(language)).map(({ place, language }) => `${place}: ${language}`)).toEqual([]);
});

test.each(PAGES)('the npm tasks that %s names exist', (page) => {
  const { scripts } = JSON.parse(read('package.json'));
  expect([...read(page).matchAll(/npm run (\w+(?::\w+)?)/g)].map(([, task]) => task).filter((task) => !scripts[task])).toEqual([]);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (file: string) => [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) => (
    title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-')
  ));
  const broken = [...read(page).matchAll(/\]\(([^:)#\s]*)(?:#([^)]*))?\)/g)].filter(([, target, anchor]) => {
    const file = target ? join(dirname(page), target) : page;
    return !existsSync(join(ROOT, file)) || (anchor && file !== 'API.md' && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
