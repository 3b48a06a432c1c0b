import { checkMyCnfText, checkMysqlOptions } from '../ndb/my-cnf';
import { OptionLine, readMyCnf } from '../ndb/my-cnf-syntax';
import { parseOptionName } from '../ndb/mysql-options';
import { Problems } from '../problems';
import { linesOf } from './config-ini-syntax';
import { splitProblem } from './draft';

/** The props of `mysqlNode` that a my.cnf can hold. */
export interface MyCnf {
  readonly myCnf?: string;
  readonly port?: number;
  readonly connectionPoolSize?: number;
}

const PROPS = new Map([
  ['port', { prop: 'port', standard: 3306 }],
  ['ndb_cluster_connection_pool', { prop: 'connectionPoolSize', standard: 1 }],
]);
const HOST_OPTIONS = new Set(['admin_address', 'mysqlx_bind_address', 'report_host']);
const TLS_FILES = /^(ssl_(ca|capath|cert|key)|ndb_tls_search_path)$/;
const PATH = /^(\/(?!tmp\/?$)|[a-z]:[\\/])/i;
/** What mysqld would refuse too. All else that the checks refuse is only out of place in a pod. */
const MALFORMED = /is not closed|text after its header|is not an option's name/;

function byLine(reports: readonly string[]): Map<number, string> {
  return new Map(reports.map((report) => {
    const { path, message } = splitProblem(splitProblem(report).message);
    return [Number(path.slice('line '.length)), message];
  }));
}

function whyMachineBound({ name, value }: OptionLine): string | undefined {
  const { base } = parseOptionName(name);
  if (HOST_OPTIONS.has(base)) return `${name} names a host, and each pod has its own.`;
  if (TLS_FILES.test(base)) return `${name} names files that the pods do not have. Give the certificates with the prop tls.`;
  return value !== true && PATH.test(value) ? `${name} names a path that the pods may not have. Mount it with mysqlNode.pod.` : undefined;
}

/** The user's own text, less the lines that cannot carry over. With `takesProps`, the port and the pool size become props. */
export function importMyCnf(text: string, source: string, { takesProps }: { takesProps: boolean }, problems: Problems): MyCnf {
  const lines = linesOf(checkMyCnfText(text, source, problems)).map((line) => line.trimEnd());
  const [syntax, checks] = [new Problems(), new Problems()];
  const options = new Map(readMyCnf(lines.join('\n'), 'myCnf', syntax).map((option) => [option.line, option]));
  checkMysqlOptions({ myCnf: lines.join('\n') }, 'mysqlNode', checks);
  const [foreignSections, refusals] = [byLine(syntax.warnings), byLine(checks.errors)];
  const props: Record<string, number | undefined> = {};
  let isForeign = false;

  const kept = lines.flatMap((content, index) => {
    const line = index + 1;
    const where = `${source}, line ${line}`;
    if (/^\s*\[/.test(content)) isForeign = foreignSections.has(line);
    if (foreignSections.has(line)) problems.warn(where, foreignSections.get(line)!);
    const option = options.get(line);
    const base = option && parseOptionName(option.name).base;
    const taken = takesProps && base && /^[1-9]\d*$/.test(String(option.value)) && PROPS.get(base);
    if (taken) {
      props[taken.prop] = Number(option.value) === taken.standard ? undefined : Number(option.value);
      return [];
    }
    if (base === 'server_id') problems.warn(where, `all SQL nodes share this file, so they all get ${option!.name}=${option!.value}.`);
    const reason = refusals.get(line) ?? (option && whyMachineBound(option));
    if (reason === undefined) return isForeign ? [] : [content];
    if (base === 'log_bin' && PATH.test(String(option!.value))) {
      problems.warn(where, 'the path of the binary log is left out: it goes to the node\'s volume.');
      return ['log_bin'];
    }
    if (MALFORMED.test(reason)) problems.error(where, reason);
    else problems.warn(where, `left out: ${reason.replace(/ Remove it\.$/, '')}`);
    return [];
  });
  const myCnf = `${kept.join('\n').replace(/^\n+|\n+$|(?<=\n\n)\n+/g, '')}\n`;
  return { ...props, myCnf: readMyCnf(myCnf, 'myCnf', new Problems()).length > 0 ? myCnf : undefined };
}
