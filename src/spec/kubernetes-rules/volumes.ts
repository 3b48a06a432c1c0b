import type { k8s } from 'cdk8s-plus-27';
import { parseQuantity } from '../../quantity';
import { isMetadataEntry } from './containers';
import {
  Rule, RuleTable, between, dnsLabel, each, exactlyOne, labelKey, labels, matching, nonEmpty, objectName, oneOf, relativePath, required,
  uniqueBy,
} from './rule';

const fileMode = between(0, 0o777);
const filePath: Rule<string> = (path) => relativePath(path) || (path.startsWith('..') && 'Use a path that does not start with "..".');
const absolutePath = matching(/^\//, 'Use an absolute path.');
const iscsiName = matching(/^(iqn\.\d{4}-\d\d\.[-\w.]+:[^,;*&$|\s]+|eui\.\w{16}|naa\.\w{32})$/, 'Use an iqn, eui or naa name.');
const secretReference: Rule<k8s.LocalObjectReference> = ({ name = '' }) => objectName(name);
const claimSource = {
  fields: { apiGroup: objectName, namespace: dnsLabel },
  whole: [({ apiGroup, kind }: k8s.TypedObjectReference) => !apiGroup && kind !== 'PersistentVolumeClaim' && `${kind} needs an apiGroup.`],
};

/** The API server allows no other access mode beside ReadWriteOncePod. */
export const combinableAccessModes: Rule<string[]> = (modes) => (
  modes.includes('ReadWriteOncePod') && new Set(modes).size > 1 && 'Use ReadWriteOncePod alone.'
);

const uniqueProjectedPaths: Rule<k8s.VolumeProjection[]> = (sources) => uniqueBy('path', String)(sources.flatMap((source) => (
  Object.values(source).flatMap((projection) => projection.items ?? (projection.path ? [projection] : [])).map(({ path }) => path)
)));

export const VOLUME_RULES: RuleTable = {
  // With no source the API server assumes emptyDir, which is also what remains of a claim whose key was lost.
  Volume: { fields: { name: dnsLabel }, whole: [exactlyOne('the volume sources, such as persistentVolumeClaim, secret or emptyDir: {}')] },
  ConfigMapVolumeSource: { fields: { name: objectName, defaultMode: fileMode }, whole: [required('name')] },
  SecretVolumeSource: { fields: { secretName: objectName, defaultMode: fileMode }, whole: [required('secretName')] },
  KeyToPath: { fields: { path: filePath, mode: fileMode } },
  DownwardApiVolumeSource: { fields: { defaultMode: fileMode } },
  DownwardApiVolumeFile: {
    fields: {
      path: filePath,
      mode: fileMode,
      fieldRef: ({ fieldPath }: k8s.ObjectFieldSelector) => !/^metadata\.(name|namespace|uid|labels|annotations)$/.test(fieldPath)
        && !isMetadataEntry(fieldPath) && 'Use a fieldPath such as metadata.name or metadata.labels.',
      resourceFieldRef: ({ containerName }: k8s.ResourceFieldSelector) => !containerName && 'Give its containerName.',
    },
    whole: [exactlyOne('fieldRef or resourceFieldRef', ['fieldRef', 'resourceFieldRef'])],
  },
  ProjectedVolumeSource: { fields: { defaultMode: fileMode, sources: uniqueProjectedPaths } },
  VolumeProjection: { whole: [exactlyOne('secret, configMap, downwardApi or serviceAccountToken')] },
  ConfigMapProjection: { fields: { name: objectName }, whole: [required('name')] },
  SecretProjection: { fields: { name: objectName }, whole: [required('name')] },
  ServiceAccountTokenProjection: { fields: { path: filePath, expirationSeconds: between(600) } },
  HostPathVolumeSource: {
    fields: {
      path: (path: string) => absolutePath(path) || relativePath(path.replace(/^\/+/, '')),
      type: oneOf('', 'Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket', 'CharDevice', 'BlockDevice'),
    },
  },
  NfsVolumeSource: { fields: { path: absolutePath } },
  CsiVolumeSource: {
    fields: {
      driver: (name: string) => objectName(name.toLowerCase()) || (name.length > 63 && 'Use up to 63 characters.'),
      nodePublishSecretRef: secretReference,
    },
  },

  EphemeralVolumeSource: { whole: [required('volumeClaimTemplate')] },
  ObjectMeta: {
    fields: { labels, annotations: (annotations: object) => each(labelKey)(Object.keys(annotations)) },
    whole: [(metadata: object) => Object.keys(metadata).some((field) => !/^(labels|annotations)$/.test(field))
      && 'a claim template takes only labels and annotations.'],
  },
  PersistentVolumeClaimSpec: {
    fields: {
      accessModes: (modes: string[]) => nonEmpty(modes) || combinableAccessModes(modes)
        || each(oneOf('ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany', 'ReadOnlyMany'))(modes),
      resources: ({ requests }: k8s.ResourceRequirements) => !parseQuantity(String(requests?.storage)) && 'Request storage above zero.',
      storageClassName: (name: string) => name !== '' && objectName(name),
      volumeMode: oneOf('Filesystem', 'Block'),
    },
    whole: [
      required('accessModes'),
      required('resources'),
      (spec: k8s.PersistentVolumeClaimSpec) => spec.dataSource && spec.dataSourceRef && 'dataSource and dataSourceRef exclude each other.',
    ],
  },
  TypedLocalObjectReference: claimSource,
  TypedObjectReference: claimSource,

  AwsElasticBlockStoreVolumeSource: { fields: { partition: between(0, 255) } },
  AzureDiskVolumeSource: {
    fields: { cachingMode: oneOf('None', 'ReadOnly', 'ReadWrite'), kind: oneOf('Shared', 'Dedicated', 'Managed') },
    whole: [({ kind, diskURI }: { kind?: string; diskURI: string }) => !diskURI.startsWith(kind === 'Managed' ? '/subscriptions/' : 'https://')
      && 'diskUri must start with /subscriptions/ for the kind Managed, and otherwise with https://.'],
  },
  CephFsVolumeSource: { fields: { monitors: nonEmpty } },
  CinderVolumeSource: { fields: { secretRef: secretReference } },
  FcVolumeSource: {
    fields: { lun: between(0, 255), targetWwNs: nonEmpty, wwids: nonEmpty },
    whole: [exactlyOne('targetWwNs or wwids', ['targetWWNs', 'wwids']), (fc: object) => !('wwids' in fc || 'lun' in fc) && 'it needs lun.'],
  },
  FlexVolumeSource: {
    fields: { options: (options: object) => Object.keys(options).some((key) => /(^|\.)(kubernetes|k8s)\.io(\/|$)/i.test(key))
      && 'Use keys outside kubernetes.io and k8s.io.' },
  },
  FlockerVolumeSource: {
    fields: { datasetName: matching(/^[^/]+$/, 'Use a name with no slash.'), datasetUuid: matching(/./, 'Give the UUID.') },
    whole: [exactlyOne('datasetName or datasetUuid')],
  },
  GcePersistentDiskVolumeSource: { fields: { partition: between(0, 255) } },
  GitRepoVolumeSource: { fields: { directory: filePath } },
  IscsiVolumeSource: {
    fields: { iqn: iscsiName, initiatorName: iscsiName, lun: between(0, 255) },
    whole: [(it: k8s.IscsiVolumeSource) => (it.chapAuthDiscovery || it.chapAuthSession) && !it.secretRef && 'CHAP needs secretRef.'],
  },
  QuobyteVolumeSource: {
    fields: { registry: matching(/^[-\w.]+:\d+(,[-\w.]+:\d+)*$/, 'Use HOST:PORT.'), tenant: matching(/^.{0,64}$/, 'Shorten it.') },
  },
  RbdVolumeSource: { fields: { monitors: nonEmpty } },
  ScaleIoVolumeSource: { whole: [required('volumeName')] },
  StorageOsVolumeSource: {
    fields: { volumeName: dnsLabel, volumeNamespace: dnsLabel, secretRef: secretReference },
    whole: [required('volumeName')],
  },
};
