// Writes src/spec/kubernetes-schema.ts from the jsii assembly of cdk8s-plus-27. With --check it only compares.
import { dirname } from 'node:path';
import { CollectionKind, InterfaceType, TypeReference, isInterfaceType, loadAssemblyFromPath } from '@jsii/spec';
import { writeGeneratedFile } from './generated-file';

const NAMESPACE = 'cdk8s-plus-27.k8s.';
/** The types that props accept. */
const ROOTS = ['Affinity', 'Container', 'NetworkPolicyPeer', 'OwnerReference', 'Toleration', 'TopologySpreadConstraint', 'Volume'];

const types = loadAssemblyFromPath(dirname(require.resolve('cdk8s-plus-27/package.json')), false).types!;
const structs = new Set(ROOTS);

function formatType(reference: TypeReference): string {
  if ('primitive' in reference) return reference.primitive;
  if ('collection' in reference) {
    return formatType(reference.collection.elementtype) + (reference.collection.kind === CollectionKind.Array ? '[]' : '{}');
  }
  if (!('fqn' in reference)) throw new Error(`unsupported type ${JSON.stringify(reference)}`);
  const name = reference.fqn.slice(NAMESPACE.length);
  if (isInterfaceType(types[reference.fqn])) structs.add(name);
  return name;
}

function formatStruct(name: string): string[] {
  const fields = (types[NAMESPACE + name] as InterfaceType).properties!.map(({ name: field, type, optional, docs }) => {
    const key = docs!.custom!.schema.split('#')[1];
    return `    ${field}: { type: '${formatType(type)}'${optional ? '' : ', required: true'}${key === field ? '' : `, key: '${key}'`} },`;
  });
  return [`  ${name}: {`, ...fields, '  },'];
}

// The iterator also visits the structs that are added while it runs.
const formatted = structs.values().map(formatStruct).toArray().sort().flat();
writeGeneratedFile('spec/kubernetes-schema.ts', [
  "import type { FieldSchema } from './kubernetes-values';",
  '',
  'export const KUBERNETES_SCHEMA: Readonly<Record<string, Readonly<Record<string, FieldSchema>>>> = {',
  ...formatted,
  '};',
]);
