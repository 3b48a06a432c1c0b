import { readFileSync } from 'fs';
import { join } from 'path';
import { NdbBackupStore } from '../../src';
import { synth } from '../support/synth';
import { program } from './program';

/** A cluster in which each Job ends at once, as `ending` says. */
const KUBECTL = `#!${process.execPath}
const fs = require('fs');
const [verb, kinds] = process.argv.slice(2);
const { objects, ending, log } = JSON.parse(fs.readFileSync(__dirname + '/script.json', 'utf8'));
fs.appendFileSync(__dirname + '/calls', verb + '\\n');
const job = { kind: 'Job', metadata: { name: 'job', uid: 'j' }, status: { conditions: ending.conditions } };
const metadata = { name: 'pod', ownerReferences: [{ uid: 'j' }] };
const pod = { kind: 'Pod', metadata, spec: { containers: [{ name: 'c' }] }, status: ending.pod };
if (verb === 'create') fs.writeFileSync(__dirname + '/job.json', fs.readFileSync(0)), console.log(JSON.stringify(job));
if (verb === 'logs') console.log(log);
const items = kinds.startsWith('jobs') ? [job, pod] : objects.filter((it) => kinds.includes(it.kind.toLowerCase()));
if (verb === 'get') console.log(JSON.stringify({ kind: 'List', items }));
`;
const { folder, save, cli, calls } = program();
const store = NdbBackupStore.s3({ bucket: 'b', credentialsSecret: { name: 'keys' } as any });
const ended = (type: string, message?: string) => ({
  conditions: [{ type, status: 'True' }], pod: { containerStatuses: [{ name: 'c', state: { terminated: { message } } }] },
});
const jobMade = () => JSON.parse(readFileSync(join(folder, 'bin/job.json'), 'utf8'));

function serve(props: object, ending: object, log = '') {
  save('bin/kubectl', KUBECTL, 0o755);
  save('bin/calls', '');
  save('bin/script.json', JSON.stringify({ objects: synth(props), ending, log }));
}

test('backup prints the name alone on standard output, from a Job that the CronJob counts', async () => {
  serve({ backup: { store } }, ended('Complete'), 'T [cdk8s-ndb] copying\nT [cdk8s-ndb] complete: 20270102T000000Z-ab');
  expect(await cli('backup', 'db')).toEqual({ status: 0, stdout: '20270102T000000Z-ab', stderr: 'copying' });
  expect(jobMade()).toMatchObject({
    metadata: { ownerReferences: [{ kind: 'CronJob', name: 'db-backup', controller: true }] }, spec: { backoffLimit: 0 },
  });
});

test.each([
  [ended('Failed', 'the store is away\n'), 'failed: the store is away'],
  [
    { pod: { phase: 'Pending', initContainerStatuses: [{ state: { waiting: { reason: 'InvalidImageName' } } }] } },
    'failed: its pod cannot start: InvalidImageName',
  ],
  [{ pod: { phase: 'Running' } }, 'goes on: the Job job has not ended in time'],
])('backup gives the reason why it has none (%#)', async (ending, reason) => {
  serve({ backup: { store } }, ending);
  expect(await cli('backup', 'db', '--timeout', '0')).toEqual({ status: 1, stdout: '', stderr: `The backup of db ${reason}` });
});

test('a cluster with no store is a usage error', async () => {
  serve({}, {});
  expect(await cli('backups', 'db')).toMatchObject({ status: 2, stderr: expect.stringContaining('Give it the backup or restore prop') });
  expect(calls()).not.toContain('create');
});

test.each(['backup', 'restore'])('backups lists the store of the %s prop, from a Job that counts as no backup', async (prop) => {
  const log = 'backup name=a state=complete bytes=1572864 missing= cluster=db epoch=9007199254740993 nodes=1,2 encrypted=yes state=x\n'
    + 'backup name=b state=damaged bytes=10 missing=node-1/f ';
  serve({ [prop]: { store } }, ended('Complete'), log);
  expect((await cli('backups', 'db')).stdout.split('\n').map((line) => line.split(/ {3,}/))).toEqual([
    ['NAME', 'CLUSTER', 'NODES', 'SIZE', 'EPOCH', 'ENCRYPTED', 'STATE'],
    ['a', 'db', '2', '1.5 MiB', '9007199254740993', 'yes', 'complete'],
    ['b', '-', '-', '0.0 KiB', '-', '-', 'damaged: no node-1/f'],
  ]);
  const { metadata, spec: { template } } = jobMade();
  expect(metadata.ownerReferences).toBeUndefined();
  expect(template).toMatchObject({
    metadata: { labels: { 'cdk8s-ndb/role': 'backup' } }, spec: { restartPolicy: 'Never', containers: [{ args: ['list'] }] },
  });
  expect(calls().at(-1)).toBe('delete');
});
