/** An NDB release, or the newest release of a series. */
export interface Version {
  readonly major: number;
  readonly minor: number;
  /** Absent for a tag such as `8.4`, which follows the newest patch of its series. */
  readonly patch?: number;
}

/** Reads `9.7.2`, `8.4` or `8.4.3-custom`. Anything else, such as `latest`, tells no version. */
export function parseVersion(text: string): Version | undefined {
  const [, major, minor, patch] = /^v?(\d{1,6})\.(\d{1,6})(?:\.(\d{1,6}))?(?:$|[-_.+])/.exec(text) ?? [];
  return major === undefined ? undefined : { major: Number(major), minor: Number(minor), ...(patch && { patch: Number(patch) }) };
}

export function formatVersion({ major, minor, patch }: Version): string {
  return `${major}.${minor}${patch === undefined ? '' : `.${patch}`}`;
}

export function isSameSeries(a: Version, b: Version): boolean {
  return a.major === b.major && a.minor === b.minor;
}

/** Negative when `a` is older than `b`, zero when they are equal. */
export function compareVersions(a: Version, b: Version): number {
  return a.major - b.major || a.minor - b.minor || (a.patch ?? Number.MAX_SAFE_INTEGER) - (b.patch ?? Number.MAX_SAFE_INTEGER);
}

export function isAtLeast(version: Version, major: number, minor: number, patch: number = 0): boolean {
  return compareVersions(version, { major, minor, patch }) >= 0;
}
