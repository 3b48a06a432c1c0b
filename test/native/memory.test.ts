import { MIB, parseNumber, Settings } from '../../src/ndb/settings';
import { dataNodeDefaults, dataNodeMemory, MANAGEMENT_NODE_MEMORY, mysqldDefaults, mysqldMemory } from '../../src/ndb/sizing';
import { DATA_NODE_IDS, hasPrograms, LoopbackCluster } from './loopback';
import { fillBufferPool, fillDataMemory, useConnections } from './workload';

const native = hasPrograms('ndb_mgmd', 'ndbmtd', 'ndb_mgm', 'mysqld', 'mysql') ? describe : describe.skip;

interface DataNodeCase {
  readonly title: string;
  readonly small?: boolean;
  readonly cpus?: number;
  readonly given?: Settings;
  readonly others?: number;
}

const DATA_NODE_CASES: DataNodeCase[] = [
  { title: 'the defaults' },
  { title: 'the development profile', small: true },
  { title: 'DataMemory 1G and 4 CPUs', cpus: 4, given: { DataMemory: '1G' } },
  { title: '12 CPUs', cpus: 12 },
  {
    title: 'many operations and tables',
    given: { MaxNoOfConcurrentOperations: '250000', MaxNoOfTables: '2000', MaxNoOfAttributes: '24000', StringMemory: '25' },
  },
  { title: '100 slots', others: 100 },
  {
    title: 'its own ThreadConfig',
    given: { ThreadConfig: 'ldm={count=3},tc={count=2},send,query={count=3}', MaxNoOfConcurrentScans: '400' },
  },
];

const MYSQLD_CASES: Array<{ title: string; options: Record<string, string> }> = [
  { title: 'the defaults', options: mysqldDefaults(false) },
  { title: 'the development profile', options: mysqldDefaults(true) },
  {
    title: '600 connections, a pool of 3 and a 256M buffer pool',
    options: { max_connections: '600', ndb_cluster_connection_pool: '3', innodb_buffer_pool_size: '256M' },
  },
];

native('a memory request is at least what the full process holds, and at most 25% more', () => {
  const figures: string[] = [];
  let cluster: LoopbackCluster;

  function expectFit(title: string, request: number, held: number): void {
    figures.push(`${title}: holds ${Math.round(held / MIB)} MiB, requests ${request / MIB} MiB`);
    expect(request / held).toBeGreaterThanOrEqual(1);
    expect(request / held).toBeLessThanOrEqual(1.25);
  }

  beforeEach(() => {
    cluster = new LoopbackCluster(21300);
  });
  afterEach(() => cluster.destroy());
  afterAll(() => process.stdout.write(`${figures.join('\n')}\n`));

  test.each(DATA_NODE_CASES)('a data node with $title', async ({ title, small = false, cpus, given = {}, others = 12 }) => {
    const settings = { ...dataNodeDefaults({ small, cpus, given }), ...given };
    await cluster.configure(settings, others);
    await Promise.all([cluster.startDataNodes(), cluster.startMysqld(mysqldDefaults(true))]);
    await fillDataMemory(cluster, 'unlogged');
    await useConnections(cluster, 20);

    const held = Math.max(...DATA_NODE_IDS.map((id) => cluster.peakMemory(`ndbmtd-${id}`)));
    expectFit(`data node, ${title}`, dataNodeMemory(settings, { data: 2, others, replicas: 2 }), held);
    expect(cluster.peakMemory('mgmd')).toBeLessThan(MANAGEMENT_NODE_MEMORY / 4);
  });

  test('SQL nodes', async () => {
    await cluster.configure(dataNodeDefaults({ small: true, cpus: undefined, given: {} }));
    await cluster.startDataNodes();
    for (const [index, { title, options }] of MYSQLD_CASES.entries()) {
      const bytesOf = (option: string): number | undefined => (option in options ? parseNumber(options[option]) : undefined);
      await cluster.startMysqld(options);
      if (index === 0) {
        await fillDataMemory(cluster, 'unlogged');
      }
      await fillBufferPool(cluster, bytesOf('innodb_buffer_pool_size') ?? 128 * MIB);
      await useConnections(cluster, bytesOf('max_connections') ?? 151);

      const connectionPoolSize = bytesOf('ndb_cluster_connection_pool') ?? 1;
      const request = mysqldMemory({ bytesOf, performanceSchema: options.performance_schema !== 'OFF', connectionPoolSize });
      expectFit(`SQL node, ${title}`, request, cluster.peakMemory('mysqld'));
      await cluster.stop('mysqld');
    }
  });
});
