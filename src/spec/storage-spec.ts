import { PersistentVolumeAccessMode } from 'cdk8s-plus-27';
import { bytesOfSize } from '../quantity';
import { Checks, show } from './checks';
import { combinableAccessModes } from './kubernetes-rules/volumes';
import { checkKubernetesValue } from './kubernetes-values';
import { NdbStorageProps } from './props';

export interface StorageSpec extends Omit<NdbStorageProps, 'size'> {
  readonly bytes: number;
}

export function checkStorage(check: Checks, path: string, props: NdbStorageProps | undefined, defaults: StorageSpec): StorageSpec {
  const given = check.struct(path, props, { size: 1, storageClassName: 1, accessModes: 1, selector: 1, ephemeral: 1 });
  const bytes = bytesOfSize(given.size);
  if (given.size !== undefined && !(bytes! > 0 && bytes! <= 2 ** 60)) {
    const remedy = 'Use a Size above zero and up to 1 EiB, such as Size.gibibytes(50).';
    check.problems.error(`${path}.size`, `${show(given.size)} is not valid. ${remedy}`);
  }
  if (given.storageClassName !== '') check.objectName(`${path}.storageClassName`, given.storageClassName);
  const describesClaim = [given.storageClassName, given.accessModes, given.selector].some((value) => value !== undefined);
  if (check.flag(`${path}.ephemeral`, given.ephemeral) && describesClaim) {
    check.problems.error(`${path}.ephemeral`, 'true claims no volume. Leave out storageClassName, accessModes and selector, or this.');
  }
  const { READ_WRITE_ONCE, READ_WRITE_ONCE_POD, READ_WRITE_MANY } = PersistentVolumeAccessMode;
  const accessModes = check.list(`${path}.accessModes`, given.accessModes);
  accessModes.forEach((mode) => check.oneOf(`${path}.accessModes`, mode, [READ_WRITE_ONCE, READ_WRITE_ONCE_POD, READ_WRITE_MANY]));
  check.rule(`${path}.accessModes`, accessModes, combinableAccessModes);
  return {
    bytes: bytes || defaults.bytes,
    storageClassName: given.storageClassName ?? defaults.storageClassName,
    accessModes: accessModes.length > 0 ? accessModes : [READ_WRITE_ONCE],
    selector: checkKubernetesValue(check, `${path}.selector`, given.selector, 'LabelSelector'),
    ephemeral: given.ephemeral ?? (defaults.ephemeral && !describesClaim),
  };
}
