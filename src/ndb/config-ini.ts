import { digest } from '../digest';
import { Section, Settings, diskFormat } from './parameters';
import { Topology } from './topology';

export const DATA_DIRECTORY = '/var/lib/ndb';
const TLS_MARK = 'tls';

export interface ConfigIniInput {
  readonly topology: Topology;
  readonly settings: Readonly<Record<Section, Settings>>;
  readonly managementPort: number;
  readonly dataPort: number;
  readonly requireTls?: boolean;
  readonly managementHost: (ordinal: number) => string;
  readonly dataHost: (group: number, ordinal: number) => string;
}

/** config.ini, and for each role a hash of the part that it must restart for. */
export interface ConfigIni {
  readonly text: string;
  /** The system name, which the pods read to learn which config a node serves or runs. It covers the whole file. */
  readonly stamp: string;
  readonly dataStamp: string;
  readonly sqlStamp: string;
}

function section(name: string, settings: Readonly<Record<string, string | number>>): string {
  return `[${name}]\n${Object.entries(settings).map(([key, value]) => `${key}=${value}\n`).join('')}`;
}

export function renderConfigIni(input: ConfigIniInput): ConfigIni {
  const { topology: { managementIds, groups, sqlIds, freeIds }, settings } = input;
  const managementDefaults = section('ndb_mgmd default', { ...settings.mgmd, DataDir: DATA_DIRECTORY });
  const dataDefaults = section('ndbd default', { ...settings.ndbd, NoOfReplicas: groups[0].length, DataDir: DATA_DIRECTORY });
  // A mark stands for the requirement in the stamps, so that scripts/mgmd.sh can take both out while TLS is being switched on.
  const [requirement, mark] = input.requireTls ? ['RequireTls=1\n', TLS_MARK] : ['', ''];
  const linkDefaults = [section('mysqld default', settings.api), section('tcp default', { ...settings.tcp, AllowUnresolvedHostnames: 1 })];
  const servers = [
    // A StatefulSet replaces its last pod first, so the role of arbitrator is back with that pod when a roll ends.
    ...managementIds.map((id, ordinal) => section('ndb_mgmd', {
      NodeId: id,
      HostName: input.managementHost(ordinal),
      PortNumber: input.managementPort,
      ArbitrationRank: ordinal === managementIds.length - 1 ? 1 : 2,
    })),
    ...groups.flatMap((ids, group) => ids.map((id, ordinal) => (
      section('ndbd', { NodeId: id, HostName: input.dataHost(group, ordinal), ServerPort: input.dataPort })
    ))),
  ];
  const sqlSlots = sqlIds.flat();
  const slots = [
    ...sqlSlots.map((id) => section('mysqld', { NodeId: id, Dedicated: 1 })),
    ...freeIds.map((id) => section('api', { NodeId: id })),
  ];

  const links = digest(linkDefaults, servers);
  const [sqlStamp, dataStamp] = [links + mark, digest(links, dataDefaults, slots) + mark];
  // scripts/cluster.sh takes this apart.
  const stamp = [
    digest(managementDefaults), dataStamp, sqlStamp, digest(diskFormat(settings.ndbd)), groups.flat().length, sqlSlots[sqlSlots.length - 1],
  ].join('-');
  const defaults = [managementDefaults + requirement, dataDefaults + requirement, ...linkDefaults];
  const text = [section('system', { Name: stamp }), ...defaults, ...servers, ...slots].join('\n');
  return { text, stamp, dataStamp, sqlStamp };
}
