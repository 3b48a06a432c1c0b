const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', "'": "''", '\0': '\\0', '\r': '\\r' };

/** An SQL string. It is cut in two between opening braces, which Helm would take for a template. */
export function literal(text: string): string {
  return `'${text.replace(/[\\'\0\r]/g, (character) => ESCAPES[character]).replace(/\{(?=\{)/g, "{' '")}'`;
}

export function identifier(name: string): string {
  return `\`${name.replace(/`/g, '``')}\``;
}

/** A query that prints a statement unless it finds a row. Some statements have no IF NOT EXISTS, and cannot be prepared. */
export function unlessExists(rows: string, statement: string): string {
  return `SELECT ${literal(`${statement};`)} WHERE NOT EXISTS (SELECT 1 FROM ${rows});`;
}
