import { DNS_LABEL, DNS_NAME, LABEL_VALUE, isQualifiedName } from '../checks';

/** Gives the remedy if the API server would reject a value. The value has the right type, and Kubernetes' spelling of its keys. */
export type Rule<T = any> = (value: T) => string | false | undefined;

/** The rules of one `k8s.*` struct. Those of the whole struct run once its fields are valid. */
export interface StructRules {
  readonly fields?: Readonly<Record<string, Rule>>;
  readonly whole?: readonly Rule[];
}

export type RuleTable = Readonly<Record<string, StructRules>>;

export function matching(pattern: RegExp, remedy: string): Rule<string> {
  return (text) => !pattern.test(text) && remedy;
}

export function oneOf(...allowed: string[]): Rule<string> {
  return (text) => !allowed.includes(text) && `Use one of: ${allowed.filter(Boolean).join(', ')}.`;
}

export function between(min: number, max: number = 2 ** 31 - 1): Rule<number> {
  return (value) => (value < min || value > max) && `Use a whole number from ${min} to ${max}.`;
}

export function each<T>(rule: Rule<T>): Rule<T[]> {
  return (items) => items.map(rule).find(Boolean);
}

/** A struct that is a union: it must set exactly one of `fields`, or of all its fields but `name`. */
export function exactlyOne(example: string, fields?: string[]): Rule<object> {
  return (struct) => {
    const given = Object.keys(struct).filter((field) => fields?.includes(field) ?? field !== 'name');
    return given.length !== 1 && (given.length === 0 ? `it needs one of ${example}.` : `${given.join(' and ')} exclude each other.`);
  };
}

export function required(field: string): Rule<Record<string, unknown>> {
  return (struct) => !struct[field] && `it needs ${field}.`;
}

export function uniqueBy<T>(description: string, getKey: (item: T) => unknown): Rule<T[]> {
  return (items) => {
    const keys = items.map(getKey).filter((key) => key !== undefined);
    return new Set(keys).size < keys.length && `Give each ${description} once.`;
  };
}

export function forbidden(remedy: string): Rule {
  return () => remedy;
}

export const nonEmpty: Rule<unknown[]> = (items) => items.length === 0 && 'Give at least one.';
export const dnsLabel = matching(DNS_LABEL, 'Use up to 63 lower-case letters, digits and inner dashes.');
export const objectName = matching(DNS_NAME, 'Use the name of a Kubernetes object: lower-case letters, digits, inner dashes and dots.');
export const labelValue = matching(LABEL_VALUE, 'Use up to 63 letters, digits and inner dashes, underscores or dots.');
export const labelKey: Rule<string> = (key) => !isQualifiedName(key) && 'Use a key of up to 63 characters, such as example.com/team.';
export const labels: Rule<Record<string, string>> = (map) => each(labelKey)(Object.keys(map)) || each(labelValue)(Object.values(map));
export const relativePath = matching(/^(?!\/)(?!(.*\/)?\.\.(\/|$))/s, 'Use a relative path with no "..".');
