import type { Section } from './settings';
import { compareVersions, formatVersion, isSameSeries, parseVersion, Version } from './version';

/** The prop that fills each section. */
export const SECTION_PROPS: Readonly<Record<Section, string>> = {
  ndbd: 'dataNode.config',
  mgmd: 'managementNode.config',
  api: 'apiConfig',
  tcp: 'tcpConfig',
};

const ON_VOLUME = 'files live on the node\'s volume.';

/** Parameters that the construct decides, each with what the user can do instead. */
const OWNED: ReadonlyArray<readonly [names: string, remedy: string, only?: Section]> = [
  ['NoOfReplicas', 'it is the number of copies of the data. Use redundancyLevel.'],
  ['NodeId Id Dedicated', 'node ids follow from the node counts and freeApiSlots. Remove it.'],
  ['HostName ExecuteOnComputer', 'each node has the name of its pod. Use the role\'s pod prop to choose where it runs.'],
  ['NodeGroup', 'node groups follow from dataNode.nodeCount and redundancyLevel. Remove it.'],
  ['ServerPort', 'the Services need it too. Use dataNode.port.'],
  ['PortNumber', 'the Services need it too. Use dataNode.port.', 'tcp'],
  ['PortNumber', 'the Services need it too. Use managementNode.port.'],
  ['DataDir', `${ON_VOLUME} Use managementNode.storage.`, 'mgmd'],
  ['DataDir BackupDataDir FileSystemPath FileSystemPathDD FileSystemPathDataFiles FileSystemPathUndoFiles',
    `${ON_VOLUME} Use dataNode.storage.`],
  ['ArbitrationRank', 'the arbitrator is chosen by where it runs, away from the data nodes. Remove it.'],
  ['LogDestination', 'the cluster log goes to the pod\'s output, for kubectl logs. Remove it.'],
  ['StopOnError MaxStartFailRetries StartFailRetryDelay', 'Kubernetes restarts a node that fails. Remove it.'],
  ['AllowUnresolvedHostnames', 'nodes must be able to start before their peers have addresses. Remove it.'],
  ['NodeId1 NodeId2 NodeIdServer HostName1 HostName2 Proxy ConnectionMap', 'links follow from the node counts. Remove it.'],
  ['EncryptedFileSystem', 'it needs a password. Use dataNode.encryptionSecret.'],
  ['RequireTls RequireCertificate RequireLinkTls', 'the nodes need certificates first. Use tls.'],
];

/** Why the user may not set this parameter, in any letter case. Undefined when they may. */
export function whyOwned(section: Section, name: string): string | undefined {
  const lower = name.toLowerCase();
  return OWNED.find(([names, , only]) => (only ?? section) === section && names.toLowerCase().split(' ').includes(lower))?.[1];
}

/** The first release with the parameter, in each series that it was added to, oldest first. All later series have it. */
const INTRODUCED: Readonly<Record<string, readonly string[]>> = {
  ApiFailureHandlingTimeout: ['8.0.42', '8.4.5', '9.3.0'],
  KeepAliveSendInterval: ['8.0.27'],
};

/** The nearest later release that has the parameter, when `version` lacks it. */
export function releaseNeeded(name: string, version: Version): string | undefined {
  const releases = (INTRODUCED[name] ?? []).map((text) => parseVersion(text)!);
  const backported = releases.some((first) => isSameSeries(first, version) && compareVersions(first, version) <= 0);
  const next = releases.find((first) => compareVersions(version, first) < 0);
  return backported || next === undefined ? undefined : formatVersion(next);
}
