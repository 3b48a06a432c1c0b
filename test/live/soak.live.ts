import fc from 'fast-check';
import { drain, fullStrength, hostTest, whileDown } from './hosts';
import { hostNames, sleep } from './kubectl';
import { expectNoLoss, note, withCluster } from './scenario';

const MINUTES = Number(process.env.NDB_SOAK_MINUTES ?? 30);
const SEED = Number(process.env.NDB_SOAK_SEED ?? 1);
const PODS = ['mgmd-0', 'mgmd-1', 'ndbmtd-0-0', 'ndbmtd-0-1', 'mysqld-0', 'mysqld-1'];

const action = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('apply'), memory: fc.integer({ min: 60, max: 63 }), connections: fc.integer({ min: 90, max: 92 }) }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('delete'), pods: fc.subarray(PODS, { minLength: 1 }) }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('drain'), host: fc.nat(99) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('crash'), host: fc.nat(99) }) },
);
const step = fc.noBias(fc.record({ action, pause: fc.integer({ min: 0, max: 25 }) }));

// Applies and deletions pile up on each other. A host crashes only at full strength: during a roll it could be a second fault.
hostTest(`${MINUTES} minutes of random applies, deletions, drains and crashes lose no row`, withCluster('soak', async (db) => {
  await db.change({});
  const hosts = await hostNames();
  const end = Date.now() + MINUTES * 60_000;
  let writerHost = hosts[0];
  let writer = await db.write(writerHost);
  const finished = [];
  for (const { action: next, pause } of fc.sample(step, { seed: SEED, numRuns: 1000 })) {
    if (Date.now() > end) break;
    note(`soak: ${JSON.stringify(next)}, then ${pause} s`);
    if (next.kind === 'apply') {
      await db.apply({ dataNode: { config: { DataMemory: `${next.memory}M` } }, mysqlNode: { nodeCount: 2, config: { max_connections: next.connections } } });
    } else if (next.kind === 'delete') {
      await db.namespace.kubectl(['delete', 'pod', '--wait=false', '--ignore-not-found', ...next.pods.map((pod) => `db-${pod}`)]);
    } else if (next.kind === 'drain') {
      await drain(db, hosts[next.host % hosts.length]);
    } else {
      const node = hosts[next.host % hosts.length];
      await fullStrength(db);
      if (node === writerHost) {
        finished.push(await expectNoLoss(writer, 'soak'));
        writerHost = hosts.find((name) => name !== node)!;
        writer = await db.write(writerHost);
      }
      await whileDown('crash', [node], () => sleep(8000));
    }
    await sleep(pause * 1000);
  }
  await fullStrength(db);
  finished.push(await expectNoLoss(writer, 'soak'));
  const acknowledged = finished.reduce((sum, outcome) => sum + outcome.acknowledged, 0);
  expect(Number(await db.sql('SELECT COUNT(*) FROM load_test.numbers'))).toBeGreaterThanOrEqual(acknowledged);
}));
