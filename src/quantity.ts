import type { SizeRoundingBehavior } from 'cdk8s';

const MIB = 2 ** 20;
/** The CLI parses quantities without loading cdk8s. */
const NO_ROUNDING: SizeRoundingBehavior.NONE = 2;
const SUFFIXES: Readonly<Record<string, number>> = {
  ...{ 'n': 1e-9, 'u': 1e-6, 'm': 1e-3, '': 1, 'k': 1e3, 'M': 1e6, 'G': 1e9, 'T': 1e12, 'P': 1e15, 'E': 1e18 },
  ...{ Ki: 2 ** 10, Mi: MIB, Gi: 2 ** 30, Ti: 2 ** 40, Pi: 2 ** 50, Ei: 2 ** 60 },
};

/** The number that a Kubernetes quantity stands for, unless it is negative. A quantity has a suffix or an exponent, never both. */
export function parseQuantity(text: string): number | undefined {
  const [, digits, exponent = '', suffix = ''] = /^\+?(\d+\.?\d*|\.\d+)(?:([eE][-+]?\d{1,2})|([numkMGTPE]|[KMGTPE]i))?$/.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits + exponent) * SUFFIXES[suffix];
}

/** Bytes as a quantity, rounded up to whole MiB and spelled as the API server spells it. */
export function formatBytes(bytes: number): string {
  const mib = Math.ceil(bytes / MIB);
  if (mib > 0 && mib % MIB === 0) return `${mib / MIB}Ti`;
  return mib > 0 && mib % 1024 === 0 ? `${mib / 1024}Gi` : `${mib}Mi`;
}

/** The bytes in a `Size`, from whichever copy of cdk8s it comes. */
export function bytesOfSize(value: any): number | undefined {
  return typeof value?.toKibibytes === 'function' ? value.toKibibytes({ rounding: NO_ROUNDING }) * 1024 : undefined;
}

/** The text of a quantity that is given as a string, a number, a `Size` or a `k8s.Quantity`. */
export function quantityText(value: any): string | undefined {
  const bytes = bytesOfSize(value);
  const plain = bytes === undefined ? value?.value ?? value : formatBytes(bytes);
  return ['string', 'number'].includes(typeof plain) && parseQuantity(String(plain)) !== undefined ? String(plain) : undefined;
}
