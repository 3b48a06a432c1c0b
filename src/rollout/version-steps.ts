import { Version, compareVersions, formatVersion, isAtLeast, isSameSeries } from '../ndb/version';

/** The long-term series that ends each major version, and the only one from which mysqld goes on to the next. */
const LAST_MINOR = new Map([[8, 4], [9, 7]]);

function allowsPatchDowngrade(to: Version): boolean {
  return to.major === 8 && to.minor === 0 ? isAtLeast(to, 8, 0, 34) : (LAST_MINOR.get(to.major) ?? to.minor) === to.minor;
}

/** Why a cluster cannot go from one version to another. Data nodes take any step: the limits are those of mysqld's dictionary. */
export function objectionToStep(from: Version, to: Version): string | undefined {
  if (compareVersions(to, from) < 0) {
    if (isSameSeries(from, to) && (from.patch === undefined || allowsPatchDowngrade(to))) return undefined;
    return `is a downgrade, which works only within a long-term series. Keep ${formatVersion(from)}, `
      + 'or restore a backup into a new cluster.';
  }
  const skipped = [...LAST_MINOR].find(([major, minor]) => to.major > major && !isAtLeast(from, major, minor));
  return skipped && `skips a long-term series. Upgrade to ${skipped.join('.')} first.`;
}
