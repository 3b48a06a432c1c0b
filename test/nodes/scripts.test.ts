import { NdbBackupStore } from '../../src';
import { envOf, workloadsOf } from '../support/manifests';
import { find, synth } from '../support/synth';

const store = NdbBackupStore.s3({ bucket: 'b', credentialsSecret: { name: 'keys' } as any });
const objects = synth({ mysqlNode: { timeZoneTables: false }, backup: { store }, restore: { store } });
const workloads = workloadsOf(objects.map((object) => ({ ...object, spec: object.spec?.jobTemplate?.spec ?? object.spec })));

/** In arithmetic a variable has no `$`. One with a default need not be set, and NDB_STORED_USER is a privilege. */
const REQUIRED_VARIABLE = /(?<!\$\{)\bNDB_(?!STORED_USER)[A-Z_]+\b|(?<=\$\{)NDB_[A-Z_]+\b(?!:?[-+])/g;

/** A shared script holds functions that only some components call. */
function withoutUncalledFunctions(code: string): string {
  return code.replace(/^(\w+)\(\) \{( #.*)?\n[^]*?^\}/gm, (whole, name) => (code.split(name).length > 2 ? whole : ''));
}

describe.each(workloads.map(({ metadata, spec }) => [metadata.name, spec.template.spec]))('the scripts of %s', (_, pod) => {
  const { name } = pod.volumes.find((volume: any) => volume.name === 'ndb-scripts').configMap;
  const files: Record<string, string> = find(objects, 'ConfigMap', name).data;
  const code = Object.values(files).join('\n').replace(/^\s*#.*/gm, '');

  test('read no variable that the pod lacks', () => {
    const read = [...new Set(withoutUncalledFunctions(code).match(REQUIRED_VARIABLE))];
    expect(read).toContain('NDB_CLUSTER');
    expect(read.filter((variable) => !(variable in envOf(pod)))).toEqual([]);
  });

  test('hold every file that the pod runs or that they source', () => {
    const { command, startupProbe, readinessProbe } = pod.containers[0];
    const used = [code, command, startupProbe?.exec.command, readinessProbe?.exec.command].join(' ').match(/(?<=\/)[\w-]+\.sh\b/g);
    expect(new Set([...used!, ...startupProbe ? [] : ['probe.sh']])).toEqual(new Set(Object.keys(files)));
  });
});
