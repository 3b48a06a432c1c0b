import { Props, synth } from './synth';

export const STATEFUL_SETS = ['db-mgmd', 'db-ndbmtd-0', 'db-mysqld'];

export const ofKind = (objects: any[], kind: string): any[] => objects.filter((object) => object.kind === kind);
export const namesOf = (objects: any[]): string[] => objects.map((object) => object.metadata.name).sort();
export const workloadsOf = (objects: any[]): any[] => objects.filter((object) => object.spec?.template);
export const containersOf = (pod: any): any[] => [...pod.initContainers ?? [], ...pod.containers];
export const envOf = (pod: any): Record<string, string> => Object.fromEntries(pod.containers[0].env.map((it: any) => [it.name, it.value]));

/** The names of the workloads whose pods a label selector matches. */
export function selectedBy(objects: any[], { matchLabels = {}, matchExpressions = [] }: any): string[] {
  return namesOf(workloadsOf(objects).filter(({ spec: { template: { metadata: { labels } } } }) => (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value)
    && matchExpressions.every(({ key, operator, values }: any) => values.includes(labels[key]) === (operator === 'In'))
  )));
}

/** The sections of a config.ini that have a name. */
export function sectionsOf(configIni: string, name: string): Record<string, string>[] {
  return configIni.split(/^\[/m).filter((section) => section.startsWith(`${name}]`)).map((section) => (
    Object.fromEntries(section.split('\n').slice(1).filter(Boolean).map((line) => line.split(/=(.*)/, 2)))
  ));
}

/** The lines of the error that the props cause, or none. Any error but the library's own is thrown on. */
export function mistakesIn(props: Props | Record<string, unknown>): string[] {
  try {
    synth(props as Props);
    return [];
  } catch (error) {
    const [title, ...lines] = (error as Error).message.split('\n  ');
    if (title !== 'Invalid NdbCluster "test/db":') throw error;
    return lines;
  }
}

/** Props with one value at a dotted path, where a number stands for a place in a list. */
export function propsWith(path: string, value: unknown, base: any = {}): any {
  const [key, ...rest] = path.split('.');
  const inner = rest.length > 0 ? propsWith(rest.join('.'), value, base?.[key] ?? null) : value;
  return /^\d+$/.test(key) ? Object.assign([...base ?? []], { [key]: inner }) : { ...base, [key]: inner };
}
