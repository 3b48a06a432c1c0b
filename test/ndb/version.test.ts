import { compareVersions, formatVersion, isAtLeast, parseVersion } from '../../src/ndb/version';

test.each([
  ['9.7.2', '9.7.2'], ['8.4', '8.4'], ['8.4.0', '8.4.0'], ['v8.0.42', '8.0.42'], ['8.4.3-custom', '8.4.3'],
])('%s is version %s', (text, version) => {
  expect(formatVersion(parseVersion(text)!)).toBe(version);
});

test.each(['latest', '', '9', '5000', '8.4x', 'ndb-8.4.3'])('%j tells no version', (text) => {
  expect(parseVersion(text)).toBeUndefined();
});

test('versions are ordered by number, not by text', () => {
  const sorted = ['10.0.0', '9.7.2', '8.0.9', '8.4.0', '8.0.31'].map((text) => parseVersion(text)!).sort(compareVersions);
  expect(sorted.map(formatVersion)).toEqual(['8.0.9', '8.0.31', '8.4.0', '9.7.2', '10.0.0']);
});

test('a version is at least itself', () => {
  expect([30, 31, 32].map((patch) => isAtLeast(parseVersion('8.0.31')!, 8, 0, patch))).toEqual([true, true, false]);
});
