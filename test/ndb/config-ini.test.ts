import { NdbAddressing, NdbClusterProps } from '../../src';
import { sectionsOf } from '../support/manifests';
import { configIniOf, synth } from '../support/synth';

const sections = (props: NdbClusterProps, name: string): Record<string, string>[] => sectionsOf(configIniOf(synth(props)), name);

test('each config prop fills its own section, in NDB\'s spelling', () => {
  const text = configIniOf(synth({
    dataNode: { config: { 'datamemory': '512m', '+FutureKnob': 3 } },
    managementNode: { config: { arbitrationdelay: 100 } },
    apiConfig: { BATCHSIZE: 128 },
    tcpConfig: { SendBufferMemory: '4M' },
  }));
  expect(sectionsOf(text, 'ndbd default')).toMatchObject([{ DataMemory: '512M', FutureKnob: '3', NoOfReplicas: '2' }]);
  expect(sectionsOf(text, 'ndb_mgmd default')).toMatchObject([{ ArbitrationDelay: '100' }]);
  expect(sectionsOf(text, 'mysqld default')).toMatchObject([{ BatchSize: '128' }]);
  expect(sectionsOf(text, 'tcp default')).toMatchObject([{ SendBufferMemory: '4M' }]);
});

test('a program with no node id can take a free slot, and never that of a SQL node', () => {
  expect(sections({}, 'api')).toEqual([{ NodeId: '254' }, { NodeId: '255' }]);
  expect(new Set(sections({}, 'mysqld').map((slot) => slot.Dedicated))).toEqual(new Set(['1']));
});

test('data nodes keep their id, host and place in the file when a group is added', () => {
  const after = sections({ dataNode: { nodeCount: 4 } }, 'ndbd');
  expect(after.slice(0, 2)).toEqual(sections({}, 'ndbd'));
  expect(after.map((node) => `${node.NodeId} ${node.HostName}`))
    .toEqual(['1 db-ndbmtd-0-0', '2 db-ndbmtd-0-1', '3 db-ndbmtd-1-0', '4 db-ndbmtd-1-1']);
});

test('SQL nodes with a pool keep their slots when one of them goes', () => {
  const [three, two] = [3, 2].map((nodeCount) => configIniOf(synth({ mysqlNode: { nodeCount, connectionPoolSize: 2 } })));
  expect(two).toBe(three);
});

test.each([[1, ['1']], [2, ['2', '1']]])('at redundancy %i the last management node arbitrates', (redundancyLevel, ranks) => {
  expect(sections({ redundancyLevel }, 'ndb_mgmd').map((node) => node.ArbitrationRank)).toEqual(ranks);
});

test('with pod DNS a host name holds the governing Service, and no namespace or domain', () => {
  expect(sections({ addressing: NdbAddressing.POD_DNS, namespace: 'shop' }, 'ndbd')[0].HostName).toBe('db-ndbmtd-0-0.db-ndbmtd-headless');
});

test('the system name tells any two configs apart', () => {
  const variants: NdbClusterProps[] = [
    {},
    { freeApiSlots: 3 },
    { redundancyLevel: 1 },
    { addressing: NdbAddressing.POD_DNS },
    { apiConfig: { BatchSize: 128 } },
    { tcpConfig: { SendBufferMemory: '4M' } },
    { managementNode: { config: { ArbitrationDelay: 100 } } },
    { managementNode: { port: 2000 } },
    { dataNode: { config: { DataMemory: '1G' } } },
    { dataNode: { port: 2000 } },
    { mysqlNode: { maxNodeCount: 9 } },
  ];
  expect(new Set(variants.map((props) => sections(props, 'system')[0].Name)).size).toBe(variants.length);
});
