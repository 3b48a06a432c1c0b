import { Size } from 'cdk8s';
import { ConfigMap, ImagePullPolicy, PersistentVolumeAccessMode, Secret, ServiceType } from 'cdk8s-plus-27';
import { Construct } from 'constructs';
import { isPlainMap } from '../plain-data';
import { formatBytes, parseQuantity } from '../quantity';

/** Props as plain data, with an `Expression` wherever the API takes a class or an enum. */
export type Tree = Record<string, any>;

/** Where the constructs that props refer to are made: beside the cluster, under ids that start with its own. */
export interface Site {
  readonly scope: Construct;
  readonly id: string;
}

interface Forms {
  readonly json: unknown;
  /** The module and the name that `code` needs. */
  readonly uses: readonly [string, string];
  readonly code: (id: string) => string;
  /** Without a site, a value that is good for checking only. */
  readonly value: (site?: Site) => unknown;
}

/** One value in its three forms, which keeps the printed program and `fromManifest` alike. */
export class Expression {
  public constructor(public readonly forms: Forms) {}

  public toJSON(): unknown {
    return this.forms.json;
  }
}

/** A string literal in which no character of the text can act as code, or hide from a reader. */
export function quote(text: string): string {
  const inner = JSON.stringify(text).slice(1, -1).replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" }[found] ?? found));
  return `'${inner.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`)}'`;
}

export function size(bytes: number): Expression {
  const json = formatBytes(bytes);
  const unit = json.endsWith('Ti') ? 'tebibytes' : json.endsWith('Gi') ? 'gibibytes' : 'mebibytes';
  const amount = parseQuantity(json.slice(0, -2))!;
  return new Expression({ json, uses: ['cdk8s', 'Size'], code: () => `Size.${unit}(${amount})`, value: () => Size[unit](amount) });
}

const ENUMS = { ImagePullPolicy, PersistentVolumeAccessMode, ServiceType };

/** A value that the enum lacks stays as it is, for the cluster's checks to report. */
export function member(type: keyof typeof ENUMS, value: unknown): unknown {
  const key = Object.entries(ENUMS[type]).find(([, candidate]) => candidate === value)?.[0];
  return key ? new Expression({ json: value, uses: ['cdk8s-plus-27', type], code: () => `${type}.${key}`, value: () => value }) : value;
}

const FACTORIES = { Secret: Secret.fromSecretName, ConfigMap: ConfigMap.fromConfigMapName };

/** An object that exists already. `purpose` tells the references of one cluster apart. */
export function reference(kind: keyof typeof FACTORIES, purpose: string, name: string): Expression {
  return new Expression({
    json: { name },
    uses: ['cdk8s-plus-27', kind],
    code: (id) => `${kind}.from${kind}Name(scope, ${quote(`${id}-${purpose}`)}, ${quote(name)})`,
    value: (site) => (site ? FACTORIES[kind](site.scope, `${site.id}-${purpose}`, name) : { name }),
  });
}

export function mapValues(tree: Tree, change: (value: any) => unknown): Tree {
  return Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, change(value)]));
}

export function evaluate(value: unknown, site?: Site): any {
  if (value instanceof Expression) return value.forms.value(site);
  if (Array.isArray(value)) return value.map((item) => evaluate(item, site));
  return isPlainMap(value) ? mapValues(value, (item) => evaluate(item, site)) : value;
}
