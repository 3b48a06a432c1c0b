// Writes src/ndb/parameter-table.ts from the `ndb_config` on PATH. With --check it only compares.
import { execFileSync } from 'node:child_process';
import { writeGeneratedFile } from './generated-file';

const SECTIONS: Record<string, string> = { ndbd: 'NDBD', mgmd: 'NDB_MGMD', api: 'MYSQLD', tcp: 'TCP' };

type Attributes = Record<string, string | undefined>;

/** The attributes of each element named `tag`. NDB does not escape `>` in values, so they are matched by their quotes. */
function elements(xml: string, tag: string): Attributes[] {
  return [...xml.matchAll(new RegExp(`<${tag}((?:\\s+\\w+="[^"]*")+)`, 'g'))]
    .map(([, text]) => Object.fromEntries([...text.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value])));
}

function facts(param: Attributes): string[] {
  const preset = (text: string | undefined): string[] => param.default ? [`default: ${text}`] : [];
  if (param.type === 'unsigned') {
    return ["type: 'number'", `min: ${param.min}`, `max: ${param.max}`, ...preset(param.default)];
  }
  if (param.type === 'bool') {
    return ["type: 'boolean'", ...preset(param.default)];
  }
  if (param.type === 'string') {
    const allowed = param.allowed_values?.split(/[\s,]+/).map((value) => `'${value}'`);
    return ["type: 'text'", ...(allowed ? [`allowed: [${allowed.join(', ')}]`] : []), ...preset(`'${param.default}'`)];
  }
  throw new Error(`${param.name} has the unknown type ${param.type}`);
}

function rows(xml: string, title: string): string[] {
  const section = xml.split(/(?=<section )/).find((part) => elements(part, 'section')[0]?.name === title);
  if (section === undefined) {
    throw new Error(`ndb_config describes no section ${title}`);
  }
  return elements(section, 'param')
    // Names that begin with two underscores are for NDB's own tests.
    .filter((param) => !param.name!.startsWith('__'))
    .map((param) => `    ${param.name}: { ${[...facts(param), ...(param.deprecated ? ['deprecated: true'] : [])].join(', ')} },`)
    .sort();
}

function render(xml: string): string[] {
  const root = elements(xml, 'configvariables')[0];
  return [
    "import type { Definition, Section } from './settings';",
    '',
    `export const TABLE_VERSION = '${root.ndbversionmajor}.${root.ndbversionminor}.${root.ndbversionbuild}';`,
    '',
    'export const PARAMETERS: Readonly<Record<Section, Readonly<Record<string, Definition>>>> = {',
    ...Object.entries(SECTIONS).flatMap(([section, title]) => [`  ${section}: {`, ...rows(xml, title), '  },']),
    '};',
  ];
}

writeGeneratedFile('ndb/parameter-table.ts', render(execFileSync('ndb_config', ['--configinfo', '--xml'], { encoding: 'utf8' })));
