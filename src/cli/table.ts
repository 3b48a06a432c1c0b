/** The lines of a table as kubectl prints one. */
export function alignColumns(cells: readonly (readonly (string | number | undefined)[])[]): string[] {
  const rows = cells.map((row) => row.map((cell) => String(cell ?? '-')));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('   ').trimEnd());
}
