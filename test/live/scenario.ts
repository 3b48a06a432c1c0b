import { NdbProfile } from '../../src';
import { Cluster } from './cluster';
import { Namespace } from './kubectl';
import { Outcome, Writer } from './writer';

/** Small buffers, and two SQL nodes so that one can always serve. */
export const BASE = { profile: NdbProfile.DEVELOPMENT, mysqlNode: { nodeCount: 2 } };

export const note = (text: string) => process.stderr.write(`    ${new Date().toISOString().slice(11, 19)} ${text}\n`);

export async function timed(what: string, action: () => Promise<unknown>) {
  const start = Date.now();
  await action();
  note(`${what}: ${((Date.now() - start) / 1000).toFixed(1)} s`);
}

/** A test body that gets a cluster, not yet applied, in a namespace of its own. A failure comes with the pods' logs. */
export function withCluster(purpose: string, body: (cluster: Cluster) => Promise<void>, podSecurity?: string) {
  return async () => {
    const namespace = await Namespace.create(purpose, podSecurity);
    const start = Date.now();
    try {
      await body(new Cluster(namespace, 'db', BASE));
      note(`${purpose}: passed in ${Math.round((Date.now() - start) / 1000)} s`);
    } catch (error) {
      note(`${purpose}: FAILED: ${(error as Error).stack}\n${await namespace.story()}`);
      throw error;
    } finally {
      await namespace.remove();
    }
  };
}

export async function expectNoLoss(writer: Writer, label: string): Promise<Outcome> {
  const outcome = await writer.finish();
  const { acknowledged, lost, temporary, other, longestPause } = outcome;
  note(`${label}: ${acknowledged} rows, ${lost.length} lost, ${temporary.length} temporary errors, ${other.length} others, `
    + `longest pause ${longestPause.toFixed(1)} s`);
  expect(acknowledged).toBeGreaterThan(10);
  expect(lost).toEqual([]);
  return outcome;
}

/** No row lost, no connection refused or dropped, and no more than so many of NDB's temporary errors. */
export async function expectOnline(writer: Writer, label: string, temporaryErrors = 4) {
  const { other, temporary } = await expectNoLoss(writer, label);
  expect(other).toEqual([]);
  expect(temporary.slice(temporaryErrors)).toEqual([]);
}
