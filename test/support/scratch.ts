import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { dirname, join } from 'path';
import { Yaml } from 'cdk8s';

/** A folder that lasts for one test file, and a function that saves text or manifests in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'cdk8s-ndb-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const save = (name: string, content: string | Buffer | any[], mode?: number) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Array.isArray(content) ? Yaml.stringify(...content) : content, { mode });
    return path;
  };
  return { folder, save };
}
