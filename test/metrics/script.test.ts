import { spawn, spawnSync } from 'child_process';
import { once } from 'events';
import { mkdtempSync, rmSync, writeFileSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import fc from 'fast-check';

const SCRIPT = join(__dirname, '../../scripts/metrics.sh');
const folder = mkdtempSync(join(tmpdir(), 'ndb-metrics-'));
const file = join(folder, 'password');
const env = { PATH: process.env.PATH, NDB_USER: 'user', NDB_ADDRESS: 'db:3306', NDB_PASSWORD_FILE: file, NDB_SWITCH_SECONDS: '0' };

afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the script over a stand-in for the exporter that prints what it is to connect to. */
async function withScript(password: string, body: (nextPassword: () => Promise<string>) => Promise<void>) {
  writeFileSync(file, password);
  const script = spawn('sh', [SCRIPT, 'sh', '-c', 'echo "$SQLEXPORTER_TARGET_DSN" >&2; exec sleep 20'], { env });
  const nextPassword = async (): Promise<string> => {
    const url = /mysql:\S+/.exec(String(await once(script.stderr, 'data')));
    return url ? decodeURIComponent(new URL(url[0]).password) : nextPassword();
  };
  try {
    await body(nextPassword);
  } finally {
    script.kill();
    await once(script, 'exit');
  }
}

test('any password reaches the exporter as it is', async () => {
  const unit = fc.oneof(fc.constantFrom(...'$%@:/?# \\\'"\n\r'), fc.string({ unit: 'grapheme', maxLength: 1 }));
  await fc.assert(fc.asyncProperty(fc.string({ unit, size: 'medium' }), (password) => withScript(password, async (nextPassword) => {
    expect(await nextPassword()).toBe(password);
  })), { seed: 5, numRuns: 25, examples: [['a'.repeat(64)], ['a\r\n']] });
}, 30_000);

test('a new password restarts the exporter', () => withScript('old', async (nextPassword) => {
  expect(await nextPassword()).toBe('old');
  writeFileSync(file, 'new');
  expect(await nextPassword()).toBe('new');
}), 30_000);

test('the container fails when the exporter ends', () => {
  writeFileSync(file, 'password');
  expect(spawnSync('sh', [SCRIPT, 'true'], { env, timeout: 20_000 }).status).toBe(1);
});
