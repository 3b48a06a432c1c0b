import { closest } from '../../src/ndb/suggest';

const NAMES = ['DataMemory', 'IndexMemory', 'MaxNoOfTables', 'MaxNoOfTriggers', 'wan'];

test.each([
  ['DataMemroy', 'DataMemory'],
  ['data_memory', 'DataMemory'],
  ['MAXNOOFTABLE', 'MaxNoOfTables'],
  ['MaxNumOfTables', 'MaxNoOfTables'],
  ['wna', 'wan'],
  ['foo', undefined],
  ['TotalMemoryConfig', undefined],
  ['', undefined],
])('%j suggests %s', (word, expected) => {
  expect(closest(word, NAMES)).toBe(expected);
});

test('the nearest candidate wins, and the first among equals', () => {
  expect(closest('nodeCount', new Set(['nodeCounter', 'nodeCounts', 'nodeMount']))).toBe('nodeCounts');
});
