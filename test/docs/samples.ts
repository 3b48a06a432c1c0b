import { readFileSync, readdirSync } from 'fs';
import { join } from 'path';

export const ROOT = join(__dirname, '..', '..');
export const PAGES = ['README.md', 'CONTRIBUTING.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'));

/** A fenced block of the manual. */
export interface Sample {
  /** The page and the line. */
  readonly place: string;
  readonly language: string;
  readonly text: string;
}

function samplesOf(page: string): Sample[] {
  const markdown = readFileSync(join(ROOT, page), 'utf8');
  return [...markdown.matchAll(/^( *)```(\w*)\n([^]*?)^\1```$/gm)].map(({ 1: indent, 2: language, 3: text, index }) => ({
    place: `${page}:${markdown.slice(0, index).split('\n').length}`,
    language,
    text: text.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));
}

export const SAMPLES = PAGES.flatMap(samplesOf);
export const samplesIn = (...languages: string[]) => SAMPLES.filter(({ language }) => languages.includes(language));
