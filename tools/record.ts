// Rewrites the record of what has shipped, from src/ and the compiled .jsii, after saying what restarts since the last one.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import { Yaml } from 'cdk8s';
import { run } from '../src/cli/run';
import { CLUSTERS, RECORD, manifestsOf } from '../test/stability/clusters';

/** Hidden, since jsii-docgen would take the record for the package. */
const API = join(RECORD, '.api');

async function recordManifests(name: string, scratch: string) {
  const [recorded, current] = [RECORD, scratch].map((folder) => join(folder, `${name}.yaml`));
  const objects = manifestsOf(name);
  Yaml.save(current, objects);
  if (existsSync(recorded)) {
    console.log(`== ${name}`);
    await run(['plan', current, '--from', recorded]);
  }
  Yaml.save(recorded, objects);
}

/** The assembly without its prose, a type on each line. */
function recordApi() {
  const prose = ['docs', 'locationInModule', 'symbolId', 'readme', 'targets', 'fingerprint', 'metadata'];
  const { types, ...head } = JSON.parse(readFileSync(join(__dirname, '..', '.jsii'), 'utf8'), (key, value) => (
    prose.includes(key) ? undefined : value
  ));
  const lines = Object.entries(types).map(([name, type]) => `"${name}":${JSON.stringify(type)}`);
  // jsii-diff finds the peers through this file.
  writeFileSync(join(API, 'package.json'), `${JSON.stringify({ private: true, jsii: {}, peerDependencies: head.dependencies })}\n`);
  writeFileSync(join(API, '.jsii'), `${JSON.stringify(head).slice(0, -1)},"types":{\n${lines.join(',\n')}\n}}\n`);
}

async function main() {
  const scratch = mkdtempSync(join(tmpdir(), 'cdk8s-ndb-'));
  mkdirSync(RECORD, { recursive: true });
  for (const name of Object.keys(CLUSTERS)) await recordManifests(name, scratch);
  rmSync(scratch, { recursive: true });
  recordApi();
}

void main();
