import fc from 'fast-check';
import { importConfigIni } from '../../src/import/config-ini';
import { printTypeScript } from '../../src/import/typescript';
import { plain, runProgram } from './support';

const NODES = '[ndb_mgmd]\n[ndbd]\n[ndbd]\n[mysqld]\n';

function convert(text: string, cnf?: string) {
  const { props, notes } = importConfigIni({ name: 'config.ini', text }, cnf === undefined ? undefined : { name: 'my.cnf', text: cnf });
  return { props: plain(props), notes: notes.join('\n'), code: printTypeScript(props) };
}

const withDefaults = (lines: string) => convert(`[ndbd default]\n${lines}\n${NODES}`);

test('a file gives the same props however it is written', async () => {
  const settings = [['DataMemory', '512M'], ['MaxNoOfTables', '256'], ['NoOfReplicas', '2']];
  const style = fc.record({
    end: fc.constantFrom('\n', '\r\n', '\r', ' \t\n\n', ' # a=b\n', ' ; a=b\n', '\n; note\n'),
    equals: fc.constantFrom('=', ':', ' = ', '\t: '),
    spell: fc.constantFrom((it: string) => it, (it: string) => it.toUpperCase(), (it: string) => it.toLowerCase()),
    data: fc.constantFrom('ndbd', 'db'),
    management: fc.constantFrom('ndb_mgmd', 'mgm'),
    slot: fc.constantFrom('mysqld', 'api'),
    repeated: fc.boolean(),
  });
  await fc.assert(fc.property(style, ({ end, equals, spell, data, management, slot, repeated }) => {
    const shared = settings.map((setting) => setting.join(equals));
    const node = [`[${data}]`, ...(repeated ? shared : [])];
    const lines = [`[${data} default]`, ...(repeated ? [] : shared), `[${management}]`, ...node, ...node];
    expect(convert([...lines, `[${slot}]`, `HostName${equals}a`, `[${slot}]`].map(spell).join(end)).props).toEqual({
      name: 'db',
      redundancyLevel: 2,
      freeApiSlots: 1,
      dataNode: { nodeCount: 2, config: { DataMemory: '512M', MaxNoOfTables: 256 } },
      mysqlNode: { nodeCount: 1 },
    });
  }), { seed: 1, numRuns: 100 });
});

test('each default section reaches its prop', () => {
  const head = '[mgm default]\nPortNumber=2186\nArbitrationDelay=5\n[api default]\nBatchSize=512\n[tcp default]\nChecksum=Y\n';
  expect(convert(head + NODES).props).toMatchObject({
    managementNode: { port: 2186, config: { ArbitrationDelay: 5 } }, apiConfig: { BatchSize: 512 }, tcpConfig: { Checksum: true },
  });
});

test('numbers mean what they mean to NDB', () => {
  expect(withDefaults('MaxNoOfTables=0x100\nMaxNoOfTriggers=01000\nTransactionInactiveTimeout=2K').props.dataNode.config)
    .toEqual({ MaxNoOfTables: 256, MaxNoOfTriggers: 512, TransactionInactiveTimeout: 2048 });
});

test('a node that repeats a default does not differ from one that leaves it out', () => {
  const { props } = convert('[mgm]\nPortNumber=1186\n[mgm]\n[ndbd]\nNoOfReplicas=0x2\n[ndbd]');
  expect(props).toMatchObject({ redundancyLevel: 2, dataNode: { nodeCount: 2 } });
});

test('a semicolon in a list of files starts no comment', () => {
  expect(withDefaults('InitialLogfileGroup=name=lg ; undo.log:64M').props.dataNode.config.InitialLogfileGroup).toContain('undo.log');
});

test('what names one machine and still carries over is pointed out', () => {
  expect(withDefaults('ThreadConfig=ldm={count=1,cpubind=3}').notes).toContain('line 2: ThreadConfig names CPUs of the old hosts');
  expect(withDefaults('ThreadConfig=ldm={count=1}').notes).not.toContain('CPUs');
  expect(convert(NODES, 'server-id=7').notes).toContain('line 1: all SQL nodes share this file, so they all get server-id=7');
});

test.each([
  ['InitialLogfileGroup=name=lg;/disk/undo.log:1G', '', /line 2: InitialLogfileGroup is left out: .*Use dataNode.diskData/],
  ['', 'ssl-cert=server.pem', /line 1: left out: ssl-cert.* tls/],
  ['', 'ndb-tls-search-path=/etc/ndb', /line 1: left out: ndb-tls-search-path.* tls/],
  ['', '', /^mysqlNode.allowLocalTables: .*InnoDB/m],
])('a note names the prop that takes the place of %j %j', (parameter, cnf, note) => {
  expect(convert(`[ndbd default]\n${parameter}\n${NODES}`, cnf).notes).toMatch(note);
});

test('white space at the ends of lines in my.cnf makes no difference', () => {
  expect(convert(NODES, '[mysqld] \n \t\n\nmax_connections=9\t\n').props.mysqlNode.myCnf).toBe('[mysqld]\n\nmax_connections=9\n');
});

test.each([
  ['DataDir=/data', 'line 2: DataDir is left out'],
  ['DiskCheckpointSpeed=10M', 'line 2: DiskCheckpointSpeed is left out: NDB has dropped it'],
  ['Arbitration=Disabled', 'line 2: Arbitration is left out: Disabled leaves no arbitrator'],
  ['InitialLogfileGroup=name=lg;/disk/undo.log:1G', 'line 2: InitialLogfileGroup is left out'],
  ['[tcp]\nNodeId1=1', 'line 2: [tcp] is left out'],
  ['[ndbd]\nNodeGroup=65536', 'line 2: each data node with no node group is left out'],
])('%j is listed as left out', (lines, note) => {
  const { props, notes } = withDefaults(lines);
  expect(props.dataNode).toEqual({ nodeCount: 2 });
  expect(notes).toContain(note);
});

test('nodes that differ all get the largest value, and equal amounts do not differ', () => {
  const sized = (a: string, b: string) => convert(`[ndbd]\nDataMemory=${a}\n[ndbd]\nDataMemory=${b}`);
  expect(sized('900M', '1G').props.dataNode.config).toEqual({ DataMemory: '1G' });
  expect(sized('900M', '1G').notes).toContain('lines 2, 4: DataMemory differs');
  expect(sized('1024M', '1G').notes).not.toContain('differs from node');
});

test('a default section below its nodes has no effect, as in NDB', () => {
  const { props, notes } = convert(`${NODES}[ndbd default]\nDataMemory=1G`);
  expect(props.dataNode.config).toBeUndefined();
  expect(notes).toContain('line 5: [ndbd default] is left out');
});

test.each([
  ['DataMemroy=1G', /line 2: DataMemroy: .*Did you mean DataMemory/],
  ['DataMemory=9GB', /line 2: .*Use 9G/],
  ['DataMemory=1G\ndatamemory=2G', /line 3: datamemory is set in line 2 too/],
  ['NoOfReplicas=3', /\[ndbd\] sections\): 2 is not a multiple/],
  ['NoOfReplicas=two', /line 2 \(NoOfReplicas\): 'two' is not valid/],
  ['[nbdb]', /line 2: '\[nbdb\]' is not a section/],
  ['[db default]', /line 2: line 1 starts the same default section/],
  ['DataMemory 1G', /line 2: .*Write Name=value/],
])('%j is refused with its line', (lines, message) => {
  expect(() => withDefaults(lines)).toThrow(message);
});

test('a large cluster gets volumes and slots that synthesize', () => {
  const { props, notes, code } = convert(`[ndbd default]\nDataMemory=80G\n${NODES}${'[api]\n'.repeat(200)}`);
  expect(props).toMatchObject({ freeApiSlots: 104, mysqlNode: { nodeCount: 1, maxNodeCount: 1 } });
  expect(notes).toMatch(/200 free slots[^]*20Gi is raised to \d+Gi/);
  expect(runProgram(code).length).toBeGreaterThan(0);
});

test('my.cnf keeps its text, less what belongs to a machine', () => {
  const cnf = [
    ...['[client]', 'password=hidden', '[mysqld]', '# tuned', 'max-connections = 9', 'port=5000', 'ndb-cluster-connection-pool=2'],
    ...['datadir=/data', 'query_cache_size=1M', 'slow_query_log_file=/log/slow', 'log_bin=/log/bin', '!includedir /etc/mysql'],
  ];
  const { props, notes } = convert(`${NODES}${'[mysqld]\n'.repeat(4)}`, cnf.join('\r\n'));
  const myCnf = '[mysqld]\n# tuned\nmax-connections = 9\nlog_bin\n';
  expect(props.mysqlNode).toEqual({ nodeCount: 2, port: 5000, connectionPoolSize: 2, myCnf });
  expect(props.freeApiSlots).toBe(1);
  expect(notes.match(/(?<=^my\.cnf, line )\d+/gm)).toEqual(['1', '8', '9', '10', '11', '12']);
  expect(notes).not.toContain('hidden');
});

test('a malformed my.cnf is refused with its line', () => {
  expect(() => convert(NODES, '\n[mysqld\n')).toThrow('my.cnf, line 2: the header');
});

test.each(['65535', '65536', '0xffff'])('a data node with NodeGroup=%s is a spare', (group) => {
  expect(convert(NODES + `[ndbd]\nNodeGroup=${group}\n`.repeat(6)).props.dataNode.nodeCount).toBe(2);
});
