import { SECTION_PROPS } from '../ndb/parameter-policy';
import { Section } from '../ndb/parameters';
import { Problems } from '../problems';
import { Checks } from '../spec/checks';
import { checkImage } from '../spec/image';
import { TextFile } from '../text-file';
import { linesText, nodesOf, sharedConfig } from './config-ini-nodes';
import { IniSection, readConfigIni } from './config-ini-syntax';
import { Imported, leaveOut, noteDefaults, refuseIfInvalid } from './draft';
import { Tree } from './expressions';
import { MyCnf, importMyCnf } from './my-cnf';
import { inDecimal } from './parameters';
import { reconcile } from './reconcile';

/** NDB reads this node group and the next, 65536, as none. */
const NO_NODE_GROUP = 65535;
const DEFAULT_REPLICAS = 2;
const DEFAULT_MANAGEMENT_PORT = 1186;

/** NDB does not tell a SQL node's slot from any other, so this goes by how people mark them: the header, then a host. */
function countSlots(slots: readonly IniSection[], poolSize: number, problems: Problems): { nodeCount: number; freeApiSlots: number } {
  const named = slots.filter(({ name }) => name === 'mysqld');
  const hosts = (named.length > 0 ? named : slots).flatMap(({ entries }) => (
    (entries.get('hostname') ?? entries.get('executeoncomputer'))?.value.toLowerCase() || []
  ));
  const onHosts = [...new Set(hosts)].reduce((sum, host) => sum + Math.ceil(hosts.filter((it) => it === host).length / poolSize), 0);
  const nodeCount = onHosts || Math.floor(named.length / poolSize) || 1;
  const freeApiSlots = Math.max(0, slots.length - nodeCount * poolSize);
  const reading = `${slots.length} API slot(s) are read as ${nodeCount} SQL node(s) of ${poolSize} connection(s), and ${freeApiSlots} free`;
  problems.warn('mysqlNode.nodeCount', `${reading}. config.ini does not say which are SQL nodes, so check this and freeApiSlots.`);
  return { nodeCount, freeApiSlots };
}

/** The one value that all the nodes give a parameter. */
function commonEntry(nodes: readonly IniSection[], key: string, standard: number):
{ where: string; value: number | string; differs: boolean } {
  const entries = nodes.flatMap((node) => node.entries.get(key) ?? []);
  const values = nodes.map((node) => node.entries.get(key)?.value).map((text) => inDecimal(text) ?? text ?? standard);
  return { where: linesText(entries.length > 0 ? entries : nodes), value: values[0] ?? standard, differs: new Set(values).size > 1 };
}

function dataNodesInGroups(nodes: readonly IniSection[], problems: Problems): IniSection[] {
  const spare = nodes.filter(({ entries }) => (inDecimal(entries.get('nodegroup')?.value) ?? 0) >= NO_NODE_GROUP);
  if (spare.length > 0) leaveOut(problems, linesText(spare), 'each data node with no node group', 'to add it, raise dataNode.nodeCount.');
  return nodes.filter((node) => !spare.includes(node));
}

export function importConfigIni(ini: TextFile, cnf?: TextFile): Imported {
  const problems = new Problems();
  const sections = readConfigIni(ini.text, problems);
  const [ndbd, mgmd, api, tcp] = (['ndbd', 'mgmd', 'api', 'tcp'] as const).map((kind) => nodesOf(sections, kind, problems));
  const dataNodes = dataNodesInGroups(ndbd.nodes, problems);
  if (dataNodes.length === 0) problems.error('[ndbd]', 'there is no data node. Give a config.ini, and a my.cnf with --my-cnf.');
  refuseIfInvalid(problems, ini.name);

  const unused = sections.filter(({ kind, isDefault, entries }) => entries.size > 0 && (!kind || (kind === 'tcp' && !isDefault)));
  for (const { line, name, isDefault } of unused) {
    leaveOut(problems, `line ${line}`, `[${name}${isDefault ? ' default' : ''}]`, 'the cluster names its own system, hosts and links.');
  }
  const replicas = commonEntry(dataNodes, 'noofreplicas', DEFAULT_REPLICAS);
  if (replicas.differs) problems.error(replicas.where, 'NoOfReplicas differs from node to node. Set it once, under [ndbd default].');
  const redundancyLevel = replicas.value;
  const port = commonEntry(mgmd.holders, 'portnumber', DEFAULT_MANAGEMENT_PORT);
  const origins = new Map(Object.entries({
    'redundancyLevel': `${replicas.where} (NoOfReplicas)`,
    'dataNode.nodeCount': `${linesText(dataNodes)} (the number of [ndbd] sections)`,
    'managementNode.port': `${port.where} (PortNumber)`,
  }));

  const { version } = checkImage(new Checks(problems), {});
  const configOf = (kind: Section, nodes: readonly IniSection[], ...taken: string[]): Tree => (
    Object.fromEntries(sharedConfig(kind, nodes, taken, version, problems).map(({ name, value, where }) => {
      origins.set(`${SECTION_PROPS[kind]}.${name}`, where);
      return [name, value];
    }))
  );
  const dataNode = { nodeCount: dataNodes.length, config: configOf('ndbd', dataNodes, 'noofreplicas') };
  const managementNode = {
    port: port.differs || port.value === DEFAULT_MANAGEMENT_PORT ? undefined : port.value,
    config: configOf('mgmd', mgmd.holders, ...(port.differs ? [] : ['portnumber'])),
  };
  const [apiConfig, tcpConfig] = [configOf('api', api.holders), configOf('tcp', tcp.holders)];
  const sql: MyCnf = cnf ? importMyCnf(cnf.text, cnf.name, { takesProps: true }, problems) : {};
  const { nodeCount, freeApiSlots } = countSlots(api.nodes, sql.connectionPoolSize ?? 1, problems);

  const managers = redundancyLevel === 1 ? 1 : 2;
  if (mgmd.nodes.length !== managers) {
    problems.warn('managementNode', `the file has ${mgmd.nodes.length}, and the cluster runs ${managers} at this redundancy level.`);
  }
  problems.warn('storage', 'config.ini names no volumes, so each node claims one of the default storage class.');
  noteDefaults(problems);
  const mysqlNode = { nodeCount, ...sql };
  const props = { name: 'db', redundancyLevel, freeApiSlots, managementNode, dataNode, mysqlNode, apiConfig, tcpConfig };
  return reconcile({ props, locate: (path) => origins.get(path) ?? path }, ini.name, problems);
}
