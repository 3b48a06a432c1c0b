import fc from 'fast-check';
import { API_IDS, Shape, topologyOf } from '../../src/ndb/topology';

const RUNS = { seed: 1, numRuns: 300 };

const shapes = fc.record({ redundancyLevel: fc.integer({ min: 1, max: 4 }), poolSize: fc.integer({ min: 1, max: 63 }) })
  .chain((fixed) => fc.integer({ min: 1, max: Math.floor(API_IDS / fixed.poolSize) }).chain((maxSqlNodes) => fc.record({
    dataNodes: fc.integer({ min: 1, max: Math.min(72, 144 / fixed.redundancyLevel) }).map((groups) => groups * fixed.redundancyLevel),
    freeApiSlots: fc.integer({ min: 0, max: API_IDS - maxSqlNodes * fixed.poolSize }),
  }).map((counts): Shape => ({ ...fixed, ...counts, maxSqlNodes }))));

test('node ids are unique, and within the range of their kind', async () => {
  await fc.assert(fc.property(shapes, (shape) => {
    const { groups, managementIds, sqlIds, freeIds } = topologyOf(shape);
    const all = [groups, managementIds, sqlIds, freeIds].flat(2);
    expect(new Set(all).size).toBe(all.length);
    expect(groups.flat().filter((id) => id < 1 || id > 144)).toEqual([]);
    expect([...sqlIds.flat(), ...freeIds].filter((id) => id < 151 || id > 255)).toEqual([]);
  }), RUNS);
});

test('there is an id for every node and connection that is asked for', async () => {
  await fc.assert(fc.property(shapes, (shape) => {
    const { groups, sqlIds, freeIds } = topologyOf(shape);
    expect(groups.map((ids) => ids.length)).toEqual(Array(shape.dataNodes / shape.redundancyLevel).fill(shape.redundancyLevel));
    expect(sqlIds.length).toBeGreaterThanOrEqual(shape.maxSqlNodes);
    expect(sqlIds.every((ids) => ids.length === shape.poolSize)).toBe(true);
    expect(freeIds).toHaveLength(shape.freeApiSlots);
  }), RUNS);
});

test('growth moves no node to another id or group', async () => {
  await fc.assert(fc.property(shapes, fc.nat(), fc.nat(), fc.nat(), (shape, a, b, c) => {
    const { redundancyLevel, dataNodes, maxSqlNodes, freeApiSlots } = shape;
    const smaller = {
      dataNodes: (1 + a % (dataNodes / redundancyLevel)) * redundancyLevel,
      maxSqlNodes: 1 + b % maxSqlNodes,
      freeApiSlots: c % (freeApiSlots + 1),
    };
    const [before, after] = [topologyOf({ ...shape, ...smaller }), topologyOf(shape)];
    expect(after.managementIds).toEqual(before.managementIds);
    expect(after.groups.slice(0, before.groups.length)).toEqual(before.groups);
    expect(after.sqlIds.slice(0, smaller.maxSqlNodes)).toEqual(before.sqlIds.slice(0, smaller.maxSqlNodes));
    expect(after.freeIds).toEqual(expect.arrayContaining([...before.freeIds]));
  }), RUNS);
});

test('the ids that running clusters depend on never change', () => {
  const topology = topologyOf({ redundancyLevel: 2, dataNodes: 4, maxSqlNodes: 2, poolSize: 2, freeApiSlots: 2 });
  expect(topology).toMatchObject({ groups: [[1, 2], [3, 4]], managementIds: [145, 146], freeIds: [254, 255] });
  expect(topology.sqlIds.slice(0, 2)).toEqual([[151, 152], [153, 154]]);
});

test.each([[1, 8], [8, 8], [9, 16], [103, 103]])('room for %i SQL nodes reserves %i slots', (maxSqlNodes, slots) => {
  expect(topologyOf({ redundancyLevel: 2, dataNodes: 2, maxSqlNodes, poolSize: 1, freeApiSlots: 2 }).sqlIds).toHaveLength(slots);
});
