import { Expression, Tree, quote } from './expressions';

const WIDTH = 100;

function keyOf(name: string): string {
  // In a literal, this key would set the prototype even in quotes.
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quote(name);
}

/** A module that exports one function, which adds the cluster to a chart. */
export function printTypeScript(props: Tree): string {
  const id: string = props.name ?? 'db';
  const imports = new Map([['cdk8s-ndb', new Set(['NdbCluster'])], ['constructs', new Set(['Construct'])]]);

  const print = (value: unknown, indent: string): string => {
    const inner = `${indent}  `;
    const block = (open: string, items: string[], close: string): string => {
      const line = open === '{' && items.length > 0 ? `{ ${items.join(', ')} }` : `${open}${items.join(', ')}${close}`;
      const fits = !line.includes('\n') && indent.length + line.length <= WIDTH;
      return fits ? line : [open, ...items.map((item) => `${inner}${item},`), indent + close].join('\n');
    };
    if (value instanceof Expression) {
      const [module, name] = value.forms.uses;
      imports.set(module, (imports.get(module) ?? new Set<string>()).add(name));
      return value.forms.code(id);
    }
    if (typeof value === 'string') {
      const lines = value.split('\n');
      if (lines.length <= 2) return quote(value);
      return ['[', ...lines.map((line) => `${inner}${quote(line)},`), `${indent}].join('\\n')`].join('\n');
    }
    if (Array.isArray(value)) return block('[', value.map((item) => print(item, inner)), ']');
    if (typeof value !== 'object' || value === null) return String(value);
    return block('{', Object.entries(value).map(([key, item]) => `${keyOf(key)}: ${print(item, inner)}`), '}');
  };

  const call = `new NdbCluster(scope, ${quote(id)}, ${print(props, '  ')})`;
  const header = [...imports.keys()].sort().map((module) => `import { ${[...imports.get(module)!].sort().join(', ')} } from '${module}';`);
  return [...header, '', 'export function addCluster(scope: Construct): NdbCluster {', `  return ${call};`, '}'].join('\n');
}
