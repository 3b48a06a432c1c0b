import { KubeObject } from './kube';

export type Options = ReadonlyMap<string, string>;

/** What a cluster's ConfigMap says. */
export interface ConfigFiles {
  readonly stamp: string;
  readonly dataStamp: string;
  readonly sqlStamp: string;
  readonly diskStamp: string;
  readonly myCnfStamp: string;
  readonly nodeGroups: number;
  readonly myCnf: Options;
  /** Every section of config.ini that has this name. */
  readonly sections: (name: string) => Options[];
}

export function readConfigMapText(configMap: KubeObject, key: string): string {
  return String(configMap.data?.[key] ?? Buffer.from(configMap.binaryData?.[key] ?? '', 'base64'));
}

/** Reads files as this library writes them: one setting a line, and no comment after a value. */
function sectionsOf(text: string): { name: string; options: Map<string, string> }[] {
  const sections: ReturnType<typeof sectionsOf> = [];
  for (const line of text.split('\n').map((raw) => raw.trim()).filter((content) => /^[^#]/.test(content))) {
    if (line.startsWith('[')) {
      sections.push({ name: line.slice(1, -1), options: new Map() });
    } else {
      const [, key, value = 'ON'] = /^([^=]*)(?:=(.*))?$/s.exec(line)!;
      const options = sections.at(-1)?.options;
      options?.set(key, options.has(key) ? `${options.get(key)}, ${value}` : value);
    }
  }
  return sections;
}

export function readConfigFiles(configMap: KubeObject): ConfigFiles | undefined {
  const ini = sectionsOf(readConfigMapText(configMap, 'config.ini'));
  const sections = (name: string): Options[] => ini.filter((section) => section.name === name).map(({ options }) => options);
  const stamp = sections('system')[0]?.get('Name');
  if (stamp === undefined) return undefined;
  const [, dataStamp, sqlStamp, diskStamp] = stamp.split('-');
  const myCnf = readConfigMapText(configMap, 'my.cnf');
  return {
    stamp,
    dataStamp,
    sqlStamp,
    diskStamp,
    myCnfStamp: /# (\w+)\s*$/.exec(myCnf)?.[1] ?? '',
    nodeGroups: sections('ndbd').length / Number(sections('ndbd default')[0]?.get('NoOfReplicas')),
    myCnf: sectionsOf(myCnf)[0]?.options ?? new Map(),
    sections,
  };
}
