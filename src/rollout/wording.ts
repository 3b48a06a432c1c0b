/** The prop that configures each component. */
const PROPS = new Map(Object.entries({ mgmd: 'managementNode', ndbmtd: 'dataNode', mysqld: 'mysqlNode', secrets: 'agent' }));

export function propOf(role: string | undefined): string {
  return PROPS.get(role!) ?? String(role);
}

/** A field's value on one line. */
export function textOf(value: unknown): string | undefined {
  return value === undefined || (typeof value === 'string' && /^[^\n]+$/.test(value)) ? value : JSON.stringify(value);
}

export function transition(from: unknown, to: unknown): string {
  return `${textOf(from) ?? '(unset)'} -> ${textOf(to) ?? '(unset)'}`;
}
