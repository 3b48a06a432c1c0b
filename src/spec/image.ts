import { Version, formatVersion, isAtLeast, parseVersion } from '../ndb/version';
import { Checks, show } from './checks';
import { NdbClusterProps } from './props';

const NEWEST: Version = { major: 9, minor: 7, patch: 4 };
const DEFAULT_IMAGE = `container-registry.oracle.com/mysql/community-cluster:${formatVersion(NEWEST)}`;
const REFERENCE = /^[A-Za-z0-9[][-\w.:/@[\]]*$/;
const REGISTRY = /^(localhost|[a-z0-9][-a-z0-9]*(\.[-a-z0-9]+)+|[-a-z0-9]+(?=:))(:\d{1,5})?(\/[a-z0-9]+([-._]+[a-z0-9]+)*)*\/?$/;
const REGISTRY_REMEDY = 'Use a host with an optional port and path, such as mirror.example.com/ndb.';

export interface ImageSpec {
  /** Where it is pulled from, which is `imageRegistry` if there is one. */
  readonly image: string;
  readonly imageRegistry?: string;
  /** The version that settings are chosen for. */
  readonly version: Version;
  /** False when neither the tag nor the user tells the version. */
  readonly versionIsKnown: boolean;
}

/** A tag such as `v1.2` is somebody's own numbering: NDB's starts at 7. */
function versionInTag(image: string): Version | undefined {
  const version = parseVersion(/:([^:/@]+)(@.*)?$/.exec(image.split('@')[0])?.[1] ?? '');
  return version && version.major >= 7 ? version : undefined;
}

/** An image's reference in the cluster's registry. It keeps its path, tag and digest. */
export function imageIn({ imageRegistry }: Pick<ImageSpec, 'imageRegistry'>, reference: string): string {
  if (imageRegistry === undefined || reference.startsWith(`${imageRegistry}/`)) return reference;
  const path = reference.replace(/^(localhost|[^/]*[.:][^/]*)\//, '');
  return `${imageRegistry}/${reference.includes('/') ? '' : 'library/'}${path}`;
}

export function checkImageReference(check: Checks, path: string, given: string | undefined): string | undefined {
  return check.text(path, given, REFERENCE, 'Use a reference such as registry/name:tag.');
}

export function checkImage(check: Checks, props: Pick<NdbClusterProps, 'image' | 'version' | 'imageRegistry'>): ImageSpec {
  const { image: givenImage, version: givenVersion } = props;
  const imageRegistry = check.text('imageRegistry', props.imageRegistry, REGISTRY, REGISTRY_REMEDY)?.replace(/\/$/, '');
  const image = checkImageReference(check, 'image', givenImage) ?? DEFAULT_IMAGE;
  const stated = check.text('version', givenVersion, /^\d{1,6}\.\d{1,6}(\.\d{1,6})?$/, "Use a version such as '8.4.3'.");
  const version = stated ? parseVersion(stated) : versionInTag(image);
  if (stated && givenImage === undefined && !`${formatVersion(NEWEST)}.`.startsWith(`${stated}.`)) {
    check.problems.error('version', `${show(stated)} describes the image, and the default is ${formatVersion(NEWEST)}. Set image as well.`);
  } else if (version && !isAtLeast(version, 8, 0, 31)) {
    const message = `NDB ${formatVersion(version)} is too old. Use 8.0.31 or later, and set version if the tag does not tell it.`;
    check.problems.error(stated ? 'version' : 'image', message);
  }
  return { image: imageIn({ imageRegistry }, image), imageRegistry, version: version ?? NEWEST, versionIsKnown: version !== undefined };
}
