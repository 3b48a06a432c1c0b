import { Cluster } from './cluster';
import { isReady, kubectl, run, until } from './kubectl';

/** A program that takes `crash`, `boot`, `cut` or `heal` and the name of a Kubernetes node. */
const HOST_COMMAND = process.env.NDB_TEST_HOST_COMMAND;

/** For tests that take hosts down or drain them, which must never happen to a cluster that was not offered for it. */
export const hostTest = HOST_COMMAND ? test : test.skip;

export const host = (action: 'crash' | 'boot' | 'cut' | 'heal', node: string) => run(HOST_COMMAND!, [action, node]);

const UNDO = { crash: 'boot', cut: 'heal' } as const;

/** Runs `body` while some hosts are crashed or cut off, and returns once they are back. */
export async function whileDown(fault: 'crash' | 'cut', nodes: string[], body: () => Promise<unknown>) {
  try {
    await Promise.all(nodes.map((node) => host(fault, node)));
    await body();
  } finally {
    await Promise.all(nodes.map((node) => host(UNDO[fault], node)));
    for (const node of nodes) {
      await until(`${node} to answer`, () => kubectl(['get', '--request-timeout=3s', '--raw', `/api/v1/nodes/${node}/proxy/healthz`]));
      await until(`${node} to be ready`, async () => isReady(JSON.parse(await kubectl(['get', 'node', node, '-o', 'json']))));
    }
  }
}

export async function drain(db: Cluster, node: string) {
  try {
    await kubectl(['drain', node, '--pod-selector', db.selector, '--delete-emptydir-data', '--ignore-daemonsets', '--timeout=300s']);
  } finally {
    await kubectl(['uncordon', node]);
  }
}

/** Kubernetes reports a crashed host's pods as ready for a while, so this asks NDB as well. */
export async function fullStrength(db: Cluster, dataNodes = 2) {
  const state = `SELECT COUNT(*) FROM ndbinfo.nodes WHERE status = 'STARTED';
    SELECT COUNT(*) FROM ndbinfo.processes WHERE process_name IN ('mysqld', 'ndb_mgmd')`;
  await until('full strength', async () => (
    await db.sql(state) === `${dataNodes}\n4` && await db.arbitrator() === 146 && db.namespace.isSettled(db.selector)
  ), 400, 2000);
}
