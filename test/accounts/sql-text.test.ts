import fc from 'fast-check';
import { literal } from '../../src/accounts/sql-text';

/** Reads adjacent string literals as MySQL does, and fails on anything between or after them. */
function read(sql: string): string {
  const one = String.raw`'(?:[^'\\]|''|\\[^])*'`;
  expect(sql).toMatch(new RegExp(`^${one}( ${one})*$`));
  const unescape = (match: string) => ({ '\\0': '\0', '\\r': '\r' }[match] ?? match[1]);
  return sql.match(new RegExp(one, 'g'))!.map((part) => part.slice(1, -1).replace(/''|\\[^]/g, unescape)).join('');
}

test('any text stays text, and holds nothing for Helm to expand', async () => {
  await fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...'\'"\\{} \r\n\0a0r;é') }), (text) => {
    expect(read(literal(text))).toBe(text);
    expect(literal(text)).not.toContain('{{');
  }), { seed: 5, numRuns: 500 });
});
