import { mkdtempSync, rmSync } from 'fs';
import { tmpdir } from 'os';
import { join } from 'path';
import { run, until } from './kubectl';
import { withCluster } from './scenario';

const MESSAGES = ['Grüße 🍵', "'); DROP TABLE entries; -- \\", '<script>alert("&")</script>'];

test('the web app of examples/ starts from one apply, and keeps what visitors write', withCluster('example', async (db) => {
  const { namespace } = db;
  const outdir = mkdtempSync(join(tmpdir(), 'example-'));
  try {
    await run('env', [`CDK8S_OUTDIR=${outdir}`, 'npx', 'tsx', join(__dirname, '../../examples/web-app/main.ts')]);
    await namespace.kubectl(['apply', '-f', outdir]);
  } finally {
    rmSync(outdir, { recursive: true });
  }
  await until('the stack', () => namespace.isSettled(), 240);

  const curl = (...args: string[]) => namespace.exec('deployment/db-agent', ['curl', '-sS', '--max-time', '10', ...args]);
  const post = (...args: string[]) => curl('-o', '/dev/null', '-w', '%{http_code}', ...args, 'http://guestbook:8080/');
  const shown = async (host: string) => (await curl('--fail', `http://${host}:8080/`)).match(/(?<=<li>).*(?=<\/li>)/g);
  await until('the Service', () => curl('--fail', 'http://guestbook:8080/'), 30, 500);

  for (const message of MESSAGES) expect(await post('--data-urlencode', `message=${message}`)).toBe('303');
  for (const body of ['message=', 'message[]=a', 'message=%FF', `message=${'a'.repeat(201)}`]) expect(await post('-d', body)).toBe('400');

  const page = ['&lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt;', '&#039;); DROP TABLE entries; -- \\', 'Grüße 🍵'];
  const webPods = (await namespace.list('pods')).filter(({ metadata }) => metadata.name.startsWith('guestbook-web'));
  expect(await Promise.all(webPods.map(({ status }) => shown(status.podIP)))).toEqual([page, page]);

  const password = await namespace.password('db-user-web');
  for (const pod of ['db-mysqld-0', 'db-mysqld-1']) {
    const sql = (statements: string) => namespace.sql(pod, { host: '127.0.0.1', user: 'web', password }, statements);
    const stored = await sql('SELECT HEX(message) FROM guestbook.entries ORDER BY written');
    expect(stored.split('\n').map((hex) => Buffer.from(hex, 'hex').toString())).toEqual(MESSAGES);
    await expect(sql('DROP TABLE guestbook.entries')).rejects.toThrow('ERROR 1142');
  }

  await db.deletePods('mysqld-0');
  await until('the SQL pod to go', async () => !await namespace.isSettled(), 30, 200);
  expect(await post('-d', 'message=meanwhile')).toBe('303');
  expect(await shown('guestbook')).toEqual(['meanwhile', ...page]);
}));
