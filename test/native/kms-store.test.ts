import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Secret } from 'cdk8s-plus-27';
import { NdbBackupStore } from '../../src';
import { envOf } from '../support/manifests';
import { scratch } from '../support/scratch';
import { find, synth } from '../support/synth';

const { save } = scratch();
const sizes = new Map<string, number>();
const verifiedUploads: boolean[] = [];

/** Answers uploads as S3 does for a bucket that encrypts with KMS: no ETag is derived from the content. */
const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
  const body = await buffer(request);
  response.setHeader('ETag', `"${randomBytes(16).toString('hex')}"`);
  if (request.method === 'PUT') {
    verifiedUploads.push(request.headers['content-md5'] === createHash('md5').update(body).digest('base64'));
    sizes.set(pathname, (sizes.get(pathname) ?? 0) + body.length);
  } else if (request.method === 'POST') {
    const result = searchParams.has('uploads') ? 'InitiateMultipartUploadResult' : 'CompleteMultipartUploadResult';
    response.write(`<${result}><UploadId>1</UploadId></${result}>`);
  } else if (request.method === 'HEAD') {
    response.writeHead(sizes.has(pathname) ? 200 : 404, { 'Content-Length': sizes.get(pathname) ?? 0 });
  }
  response.end();
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());

/** Uploads with the backup pod's settings, less those named in `omitted`. */
function upload(name: string, bytes: number, omitted: string[] = []) {
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const objects = synth((chart) => (
    { backup: { store: NdbBackupStore.s3({ bucket: 'b', endpoint, credentialsSecret: Secret.fromSecretName(chart, 'keys', 'keys') }) } }
  ));
  const settings = Object.entries(envOf(find(objects, 'CronJob', 'db-backup').spec.jobTemplate.spec.template.spec))
    .filter(([variable]) => variable.startsWith('RCLONE_') && !omitted.includes(variable));
  const env = { PATH: process.env.PATH, ...Object.fromEntries(settings) };
  const flags = ['--config=/dev/null', '--retries=1', '--s3-upload-cutoff=5M', '--s3-access-key-id=a', '--s3-secret-access-key=b'];
  return promisify(execFile)('rclone', [...flags, 'copyto', save(name, randomBytes(bytes)), `store:b/${name}`], { env });
}

test.each([1000, 12 * 2 ** 20])('an upload of %d bytes succeeds, and the server can verify each part', async (bytes) => {
  verifiedUploads.length = 0;
  await upload(`file-${bytes}`, bytes);
  expect(sizes.get(`/b/file-${bytes}`)).toBe(bytes);
  expect(new Set(verifiedUploads)).toEqual(new Set([true]));
});

test("rclone's own defaults fail against that server", async () => {
  await expect(upload('default', 1000, ['RCLONE_IGNORE_CHECKSUM'])).rejects.toThrow(/corrupted on transfer/);
});
