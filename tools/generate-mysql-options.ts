// Writes src/ndb/mysql-option-table.ts from the `mysqld` on PATH. With --check it only compares.
import { getCiphers } from 'node:tls';
import { inspect } from 'node:util';
import { Connection } from 'mysql2/promise';
import type { OptionDefinition } from '../src/ndb/mysql-option-values';
import { writeGeneratedFile } from './generated-file';
import { LocalMysqld } from './local-mysqld';

const ER_INCORRECT_GLOBAL_LOCAL_VAR = 1238;

/** A row of performance_schema.variables_metadata. It gives the enums of plugins as strings, and no valid range for a float. */
interface Variable {
  readonly type: string;
  readonly scope: string;
  readonly min: string;
  readonly max: string;
  readonly value: string | null;
  readonly dynamic: boolean;
}

async function queryRows(connection: Connection, sql: string): Promise<string[][]> {
  return (await connection.query({ sql, rowsAsArray: true }))[0] as string[][];
}

async function readVariables(connection: Connection): Promise<Map<string, Variable>> {
  const variables = new Map<string, Variable>();
  const metadata = `SELECT variable_name, data_type, variable_scope, min_value, max_value, variable_value
    FROM performance_schema.variables_metadata LEFT JOIN performance_schema.global_variables USING (variable_name)`;
  for (const [name, type, scope, min, max, value] of await queryRows(connection, metadata)) {
    const errno = await connection.query(`SET GLOBAL ${name} = @@GLOBAL.${name}`).then(() => 0, (error) => error.errno);
    variables.set(name, { type, scope, min, max, value, dynamic: errno !== ER_INCORRECT_GLOBAL_LOCAL_VAR });
  }
  return variables;
}

/** The server has no list of its locales, and accepts each by its index. */
async function readLocales(connection: Connection): Promise<string[]> {
  const locales: string[] = [];
  while (await connection.query(`SET lc_time_names = ${locales.length}`).catch(() => false)) {
    locales.push((await queryRows(connection, 'SELECT @@lc_time_names'))[0][0]);
  }
  return locales.sort();
}

/** The value that mysqld prints for an option after parsing `text`. Undefined if it rejects the text. */
function probeValue(mysqld: LocalMysqld, name: string, text: string | bigint): string | undefined {
  const { values, output } = mysqld.readValues([`--${name}=${text}`]);
  return /Error while setting value/.test(output) ? undefined : values.get(name);
}

function isAccepted(mysqld: LocalMysqld, argument: string): boolean {
  return mysqld.run(['--validate-config', argument]).status === 0;
}

/** The members of an enum or a set, which mysqld also accepts by index and by bit. */
function probeMembers(mysqld: LocalMysqld, name: string, getNumber: (index: bigint) => bigint): string[] {
  const members: string[] = [];
  for (let member; (member = probeValue(mysqld, name, getNumber(BigInt(members.length)))) !== undefined;) members.push(member);
  return members;
}

function describeNumber(mysqld: LocalMysqld, name: string, variable: Variable | undefined): OptionDefinition {
  if (variable?.type === 'Numeric') {
    return { type: 'float', min: Number(probeValue(mysqld, name, '0')), max: Number(probeValue(mysqld, name, '1e300')) };
  }
  const [min, max] = variable ? [variable.min, variable.max] : [0n, 2n ** 63n - 1n].map((bound) => probeValue(mysqld, name, bound) ?? 0);
  const hasMaximum = variable?.scope === 'SESSION' && isAccepted(mysqld, `--maximum-${name}=${max}`);
  // To mysqld, a maximum of 0 means the maximum of the C type.
  return { type: 'integer', min: BigInt(min), max: BigInt(max) || 2n ** 31n - 1n, ...(hasMaximum && { hasMaximum }) };
}

/** `syntax` is what --help prints after the option's name, such as `=#` or `[=name]`. */
function describeOption(mysqld: LocalMysqld, name: string, syntax: string, variable?: Variable, defaultValue = ''): OptionDefinition {
  if (syntax.includes('#')) return describeNumber(mysqld, name, variable);
  if (syntax === '') return { type: /^(TRUE|FALSE)$/.test(defaultValue) ? 'boolean' : 'switch' };
  if (variable?.value?.match(/=(on|off)$/)) return { type: 'flags', values: variable.value.split(',').map((flag) => flag.split('=')[0]) };
  if (!/Error while setting value/.test(mysqld.run(['--validate-config', `--${name}=?`]).output)) return { type: 'text' };
  const isSet = variable?.type === 'Set' || probeValue(mysqld, name, '3')?.includes(',');
  if (!isSet) return { type: 'enum', values: probeMembers(mysqld, name, (index) => index) };
  // A bit such as sql_mode's ANSI expands to several members.
  const members = new Set(probeMembers(mysqld, name, (index) => 2n ** index).flatMap((member) => member.split(',')));
  return { type: 'set', values: [...members].filter((member) => !member.startsWith('NOT_USED')) };
}

function formatLiteral(value: unknown): string {
  return inspect(value, { breakLength: Infinity, maxArrayLength: null, compact: true }).replace(/\[ | \]/g, (bracket) => bracket.trim());
}

async function main(): Promise<void> {
  using mysqld = new LocalMysqld();
  mysqld.initialize();
  const { variables, locales, collations } = await mysqld.withConnection([], async (connection) => ({
    collations: await queryRows(connection, 'SELECT character_set_name, collation_name FROM information_schema.collations ORDER BY 1, 2'),
    locales: await readLocales(connection),
    variables: await readVariables(connection),
  }));
  const { values: defaults, output: help } = mysqld.readValues([]);
  const options = help.matchAll(/^ {2}(?:-., )?--([-\w]+)(\S*)/gm).map(([, spelling, syntax]) => {
    const name = spelling.replaceAll('-', '_');
    const variable = variables.get(name);
    const definition = describeOption(mysqld, name, syntax, variable, defaults.get(name));
    const traits = { ...(syntax.startsWith('[') && { optionalValue: true }), ...(variable?.dynamic && { dynamic: true }) };
    return `  ${name}: ${formatLiteral({ ...definition, ...traits })},`;
  }).toArray().sort();
  const ciphers = getCiphers().map((cipher) => cipher.toUpperCase()).filter((cipher) => (
    isAccepted(mysqld, `--${cipher.startsWith('TLS_') ? 'tls-ciphersuites' : 'ssl-cipher'}=${cipher}`)
  ));
  const byCharacterSet = Map.groupBy(collations, ([characterSet]) => characterSet);

  writeGeneratedFile('ndb/mysql-option-table.ts', [
    '/* eslint-disable @stylistic/max-len */',
    "import type { OptionDefinition } from './mysql-option-values';",
    '',
    `export const MYSQL_TABLE_VERSION = '${/ Ver (\d+\.\d+)/.exec(help)![1]}';`,
    '',
    'export const MYSQL_OPTIONS: Readonly<Record<string, OptionDefinition>> = {', ...options, '};',
    '',
    '/** The collations of each character set. */',
    'export const COLLATIONS: Readonly<Record<string, readonly string[]>> = {',
    ...byCharacterSet.entries().map(([characterSet, rows]) => `  ${characterSet}: ${formatLiteral(rows.map(([, name]) => name))},`),
    '};',
    '',
    `export const LOCALES: readonly string[] = ${formatLiteral(locales)};`,
    '',
    `export const TLS_CIPHERS: readonly string[] = ${formatLiteral(ciphers)};`,
  ]);
}

void main();
