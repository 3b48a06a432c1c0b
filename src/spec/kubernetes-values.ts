import { quantityText } from '../quantity';
import { Checks, show } from './checks';
import { KUBERNETES_RULES } from './kubernetes-rules';
import { KUBERNETES_SCHEMA } from './kubernetes-schema';

/** A field of a `k8s.*` struct. */
export interface FieldSchema {
  /** A primitive or a struct, followed by `[]` for a list or `{}` for a map. */
  readonly type: string;
  readonly required?: boolean;
  /** The key in the manifest where it differs from the field's name, as `hostIP` does from `hostIp`. */
  readonly key?: string;
}

const isInt32 = (value: unknown): boolean => Number.isInteger(value) && Math.abs(value as number) < 2 ** 31;
const unwrap = (value: unknown): unknown => (value as { value?: unknown }).value ?? value;

/** For each scalar type: the value as the manifest holds it, or undefined, and the remedy. */
const SCALARS: Readonly<Record<string, readonly [convert: (value: unknown) => unknown, remedy: string]>> = {
  string: [(value) => (typeof value === 'string' && value.isWellFormed() ? value : undefined), 'Use a string.'],
  boolean: [(value) => (typeof value === 'boolean' ? value : undefined), 'Use true or false.'],
  number: [(value) => (isInt32(value) ? value : undefined), 'Use a whole number below 2^31.'],
  IntOrString: [(value) => [unwrap(value)].find((it) => typeof it === 'string' || isInt32(it)), 'Use a string or a whole number.'],
  Quantity: [quantityText, "Write it like '2Gi' or '500m'."],
};

function checkStruct(check: Checks, path: string, value: Record<string, unknown>, type: string): object | undefined {
  const [schema, rules, errorCount] = [KUBERNETES_SCHEMA[type], KUBERNETES_RULES[type], check.problems.errors.length];
  const struct: Record<string, unknown> = {};
  for (const [field, item] of check.entries(path, value)) {
    if (!Object.hasOwn(schema, field)) {
      const remedy = 'Spell it as cdk8s-plus does, or add it with a JsonPatch.';
      check.problems.error(`${path}.${field}`, `the types of Kubernetes 1.27 have no such field. ${remedy}`);
      continue;
    }
    const checked = checkKubernetesValue(check, `${path}.${field}`, item, schema[field].type);
    const remedy = checked !== undefined && rules?.fields?.[field]?.(checked);
    if (remedy) check.problems.error(`${path}.${field}`, `${show(checked)} is not valid. ${remedy}`);
    struct[schema[field].key ?? field] = checked;
  }
  if (check.problems.errors.length > errorCount) return undefined;

  const missing = Object.keys(schema).filter((field) => schema[field].required && (value[field] ?? '') === '');
  const message = missing.length > 0 ? `it needs ${missing.join(' and ')}.` : rules?.whole?.map((rule) => rule(struct)).find(Boolean);
  if (message) check.problems.error(path, message);
  return message ? undefined : struct;
}

/**
 * Checks a value of a `k8s.*` type as the API server would, and returns it as the manifest holds it, or undefined if it is not valid.
 * The types' own conversion would drop an unknown field, and a plain value in place of a `Quantity` or an `IntOrString`.
 */
export function checkKubernetesValue<T>(check: Checks, path: string, value: T | undefined, type: string): T | undefined {
  if (value === undefined || value === null) return undefined;
  if (Object.hasOwn(KUBERNETES_SCHEMA, type)) return checkStruct(check, path, value as Record<string, unknown>, type) as T;
  const errorCount = check.problems.errors.length;
  const checkItem = (itemPath: string, item: unknown): unknown => checkKubernetesValue(check, itemPath, item, type.slice(0, -2));
  let result: unknown;
  if (type.endsWith('[]')) {
    result = check.list(path, value as unknown[]).map((item, index) => checkItem(`${path}[${index}]`, item));
  } else if (type.endsWith('{}')) {
    const entries = check.entries(path, value as Record<string, unknown>);
    result = Object.fromEntries(entries.map(([key, item]) => [key, checkItem(`${path}.${key}`, item)]));
  } else {
    const [convert, remedy] = SCALARS[type] ?? [(): undefined => undefined, 'The API server sets this field.'];
    result = convert(value);
    if (result === undefined) check.problems.error(path, `${show(value)} is not valid. ${remedy}`);
  }
  return check.problems.errors.length > errorCount ? undefined : result as T;
}
