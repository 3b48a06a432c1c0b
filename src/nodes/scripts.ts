import { readFileSync } from 'fs';
import { join } from 'path';
import { Construct } from 'constructs';
import { Component } from '../labels';
import { memoize } from '../memoize';
import { PACKAGE_ROOT } from '../own-package';
import { Blueprint } from './blueprint';
import { FixedFiles, addFixedConfigMap, fixedFilesOf } from './config-maps';
import { KEEP } from './objects';

export const SCRIPTS_PATH = '/opt/ndb';

export function probeScriptOf(component: Component): string {
  return component === 'mysqld' ? 'mysqld-probe.sh' : 'probe.sh';
}

export const readScript = memoize((name: string) => readFileSync(join(PACKAGE_ROOT, 'scripts', name), 'utf8'));

/** The scripts with these names, which a space sets apart, and every script that they source. */
const bundleOf = memoize((names: string): FixedFiles => {
  const files: Record<string, string> = {};
  const add = (name: string): void => {
    if (name in files) return;
    files[name] = readScript(name);
    for (const [, sourced] of files[name].matchAll(/\. "\$\{0%\/\*\}\/([\w.-]+)"/g)) add(sourced);
  };
  names.split(' ').forEach(add);
  return fixedFilesOf(files);
});

/** Adds a ConfigMap of scripts that lasts as long as the component's pods may, and returns its name. */
export function addScriptFiles(scope: Construct, id: string, cluster: Blueprint, component: Component, names: string[]): string {
  const annotations = component === 'ndbmtd' && cluster.topology.groups.length > 1 ? KEEP : {};
  return addFixedConfigMap(scope, id, cluster, bundleOf(names.join(' ')), { component, annotations });
}

/** Adds the ConfigMap of a component's main script and probe, and returns its name. */
export function addScripts(scope: Construct, cluster: Blueprint, component: Component): string {
  return addScriptFiles(scope, 'scripts', cluster, component, [`${component}.sh`, probeScriptOf(component)]);
}
