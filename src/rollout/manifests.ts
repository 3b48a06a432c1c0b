import { readdirSync, statSync } from 'fs';
import { join } from 'path';
import { CORE_SCHEMA, YAMLException, loadAll } from 'js-yaml';
import { TextFile, describeSource, readText, reading } from '../text-file';
import { KubeObject, objectsIn } from './kube';

const MAX_DEPTH = 100;
const MAX_ALIAS_CHARACTERS = 1_000_000;

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (entry.isDirectory()) return filesIn(join(folder, entry.name));
    return /\.(ya?ml|json)$/i.test(entry.name) ? [join(folder, entry.name)] : [];
  }).sort();
}

/** Rejects documents that aliases or cycles make much larger than their text, which has `textLength` characters. */
export function checkExpandedSize(documents: unknown[], source: string, textLength: number): unknown[] {
  const limit = 2 * textLength + MAX_ALIAS_CHARACTERS;
  let size = 0;
  const visit = (value: unknown, depth: number): void => {
    size += typeof value === 'string' ? value.length + 1 : 1;
    if (depth > MAX_DEPTH) throw new Error(`${source} is nested more than ${MAX_DEPTH} levels deep. Check its aliases for a cycle.`);
    if (size > limit) throw new Error(`${source} expands to more than ${limit} characters. Use fewer aliases.`);
    if (typeof value !== 'object' || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      size += Array.isArray(value) ? 0 : key.length;
      visit(item, depth + 1);
    }
  };
  visit(documents, 0);
  return documents;
}

function loadDocuments({ name, text }: TextFile): unknown[] {
  try {
    return loadAll(text, { schema: CORE_SCHEMA, maxDepth: MAX_DEPTH });
  } catch (error) {
    const { reason, mark } = error as YAMLException;
    throw new Error(`${name} is not YAML or JSON: ${reason ?? (error as Error).message}${mark ? ` in line ${mark.line + 1}` : ''}.`);
  }
}

export function parseDocuments(file: TextFile): unknown[] {
  return checkExpandedSize(loadDocuments(file), file.name, file.text.length);
}

/** A file, the manifests in a folder and those below it, or standard input for `-`. */
export function readFiles(path: string): TextFile[] {
  return reading(path, () => (path !== '-' && statSync(path).isDirectory() ? filesIn(path) : [path])).map(readText);
}

/** The Kubernetes objects at a path. */
export function readManifests(path: string): KubeObject[] {
  const objects = objectsIn(readFiles(path).flatMap(parseDocuments));
  if (objects.length === 0) throw new Error(`${describeSource(path)} holds no Kubernetes objects.`);
  return objects;
}
