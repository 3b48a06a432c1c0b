import { inspect } from 'util';
import { Duration } from 'cdk8s';
import { closest } from '../ndb/suggest';
import { Problems } from '../problems';

export const DNS_LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
export const DNS_NAME = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
export const LABEL_VALUE = /^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$/;
const MAP_KEY = /^[-_A-Za-z0-9][-._A-Za-z0-9]{0,252}$/;

/** Client-side `kubectl apply` copies an object into its own annotations, which hold 256 KiB in all. */
const MAX_METADATA_BYTES = 16 * 1024;
const MAX_SECONDS = 10 * 365 * 86_400;

/** The annotations whose values the API server validates. The first pattern that matches the key applies. */
const ANNOTATION_RULES: readonly (readonly [key: RegExp, value: RegExp, remedy: string])[] = [
  [/^controller\.kubernetes\.io\/pod-deletion-cost$/, /^(0|-?[1-9]\d{0,8})$/, 'Use a whole number as a string.'],
  [/^service\.beta\.kubernetes\.io\/load-balancer-source-ranges$/, /(?!)/, 'Use the prop loadBalancerSourceRanges.'],
  [/^scheduler\.alpha\.kubernetes\.io\/tolerations$/, /(?!)/, 'Use the prop tolerations.'],
  [/^kubernetes\.io\/config\.mirror$/, /(?!)/, 'Only a kubelet sets this annotation.'],
  [/(seccomp\.security\.alpha|apparmor\.security\.beta)\.kubernetes\.io\//, /(?!)/, 'Set the field of securityContext with a JsonPatch.'],
  [/^/, /^/, 'Use a string.'],
];

/** Whether a text can be the key of a label. */
export function isQualifiedName(key: string): boolean {
  const [name, prefix, ...rest] = key.split('/').reverse();
  return name !== '' && LABEL_VALUE.test(name) && (prefix === undefined || DNS_NAME.test(prefix)) && rest.length === 0;
}

/** A value as an error message shows it. */
export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxStringLength: 80, maxArrayLength: 10, breakLength: Infinity, compact: true });
}

/** False for lists, and for instances such as a Map or a Date, whose content is not in their keys. */
function isRecord(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Checks of single props. Each reports to `problems`, and returns a value that later checks can go on with. */
export class Checks {
  public constructor(public readonly problems: Problems) {}

  /** Catches the typos that get past a program run without its type checker. */
  public struct<T extends object>(path: string, value: T | undefined, known: Record<keyof T, unknown>): Partial<T> {
    if (value === undefined || value === null) return {};
    if (!isRecord(value)) {
      this.problems.error(path, `${show(value)} is not an object. Give one with some of: ${Object.keys(known).join(', ')}.`);
      return {};
    }
    for (const key of Object.keys(value).filter((name) => !Object.hasOwn(known, name))) {
      const meant = closest(key, Object.keys(known));
      const remedy = meant ? `Did you mean ${meant}?` : `Use one of: ${Object.keys(known).join(', ')}.`;
      this.problems.error(path ? `${path}.${key}` : key, `there is no such prop. ${remedy}`);
    }
    return value;
  }

  public integer(path: string, value: number | undefined, min: number, max: number): number | undefined {
    return this.keepIf(path, value, (it) => Number.isInteger(it) && it >= min && it <= max, `Use a whole number from ${min} to ${max}.`);
  }

  public flag(path: string, value: boolean | undefined): boolean | undefined {
    return this.keepIf(path, value, (it) => typeof it === 'boolean', 'Use true or false.');
  }

  public oneOf<T extends string>(path: string, value: T | undefined, allowed: readonly T[]): T | undefined {
    return this.keepIf(path, value, (it) => allowed.includes(it), `Use one of: ${allowed.join(', ')}.`);
  }

  public seconds(path: string, value: Duration | undefined, min: number): number | undefined {
    const duration = this.keepIf(path, value, (it) => typeof it.toSeconds === 'function', 'Use a Duration, such as Duration.seconds(90).');
    const seconds = duration && Math.ceil(duration.toSeconds({ integral: false }));
    return this.keepIf(path, seconds, (it) => it >= min && it <= MAX_SECONDS, `Use at least ${min} seconds, and at most 10 years.`);
  }

  public text(path: string, value: string | undefined, pattern: RegExp, remedy: string): string | undefined {
    return this.keepIf(path, value, (it) => typeof it === 'string' && pattern.test(it), remedy);
  }

  /** Applies a rule that gives the remedy for a value that is not valid. */
  public rule<T>(path: string, value: T | undefined, getRemedy: (value: T) => string | false | undefined): T | undefined {
    const remedy = value !== undefined && getRemedy(value);
    return this.keepIf(path, value, () => !remedy, String(remedy));
  }

  /** Limits the size of a checked value as JSON. */
  public size(path: string, value: unknown, maxBytes: number): void {
    const bytes = Buffer.byteLength(JSON.stringify(value));
    if (bytes > maxBytes) this.problems.error(path, `it takes ${bytes} bytes of the manifests, and the limit is ${maxBytes}. Shorten it.`);
  }

  public dnsLabel(path: string, value: string | undefined): string | undefined {
    return this.text(path, value, DNS_LABEL, 'Use up to 63 lower-case letters, digits and inner dashes.');
  }

  public objectName(path: string, value: string | undefined): string | undefined {
    return this.text(path, value, DNS_NAME, 'Use the name of a Kubernetes object: lower-case letters, digits, inner dashes and dots.');
  }

  public mapKey(path: string, value: string): string | undefined {
    return this.text(path, value, MAP_KEY, 'Use letters, digits, dashes, underscores and dots, and no dot at the start.');
  }

  /** The name of a Secret, ConfigMap or ServiceAccount that is given as a construct. */
  public reference(path: string, value: { readonly name: string } | undefined, factory: string): string | undefined {
    const named = this.keepIf(path, value, (it) => typeof it.name === 'string', `Give a construct, such as ${factory}(scope, id, name).`);
    return this.objectName(path, named?.name);
  }

  public list<T>(path: string, value: readonly T[] | undefined): T[] {
    const items = [...this.keepIf(path, value, Array.isArray, 'Use a list.') ?? []];
    const gap = items.findIndex((item) => item === undefined || item === null);
    if (gap >= 0) this.problems.error(`${path}[${gap}]`, `${show(items[gap])} is not valid. Leave it out of the list.`);
    return items.filter((item) => item !== undefined && item !== null);
  }

  /** The entries of a map, less those with no value. */
  public entries<T>(path: string, value: Record<string, T> | undefined): [string, T][] {
    const map = this.keepIf(path, value, isRecord, 'Use a plain object.');
    return Object.entries(map ?? {}).filter(([, item]) => item !== undefined && item !== null);
  }

  public labelValue(path: string, value: string): string | undefined {
    return this.text(path, value, LABEL_VALUE, 'Use a string of up to 63 letters, digits and inner dashes, underscores or dots.');
  }

  public labels(path: string, value: Record<string, string> | undefined): Record<string, string> {
    return this.qualifiedMap(path, value, (at, it) => this.labelValue(at, it));
  }

  public annotations(path: string, value: Record<string, string> | undefined): Record<string, string> {
    return this.qualifiedMap(path, value, (at, it, key) => {
      const [, pattern, remedy] = ANNOTATION_RULES.find(([keys]) => keys.test(key))!;
      this.text(at, it, pattern, remedy);
    });
  }

  private qualifiedMap(
    path: string, map: Record<string, string> | undefined, check: (path: string, value: string, key: string) => unknown,
  ): Record<string, string> {
    const entries = this.entries(path, map);
    for (const [key, value] of entries) {
      if (!isQualifiedName(key)) {
        this.problems.error(path, `${show(key)} is not a valid key. Use a name of up to 63 characters, such as example.com/team.`);
      }
      check(`${path}.${key}`, value, key);
    }
    const strings = Object.fromEntries(entries.filter(([, value]) => typeof value === 'string'));
    this.size(path, strings, MAX_METADATA_BYTES);
    return strings;
  }

  private keepIf<T>(path: string, value: T | undefined, isValid: (value: T) => boolean, remedy: string): T | undefined {
    if (value === undefined || value === null) return undefined;
    if (isValid(value)) return value;
    this.problems.error(path, `${show(value)} is not valid. ${remedy}`);
    return undefined;
  }
}

/** Runs checks, and throws one error under `title` with all that they find. */
export function checked<T>(title: string, body: (check: Checks) => T): T {
  const check = new Checks(new Problems());
  const result = body(check);
  check.problems.throwIfAny(title);
  return result;
}
