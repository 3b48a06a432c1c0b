import { Props } from '../support/synth';
import { Cluster } from './cluster';
import { asList, run } from './kubectl';

/** Runs the program as it is compiled into lib/. */
export function cli(db: Cluster, args: string[], input?: string) {
  return run(process.execPath, [`${__dirname}/../../lib/cli/main.js`, ...args, '-n', db.namespace.name], input);
}

export async function wholePlan(db: Cluster, props: Props) {
  return JSON.parse(await cli(db, ['plan', '-', '--json'], asList(db.manifests(props)))).clusters[0];
}

/** The pods that `plan` expects to restart in the live cluster. */
export async function plan(db: Cluster, props: Props): Promise<string[]> {
  return (await wholePlan(db, props)).restarts;
}

export const wait = (db: Cluster) => cli(db, ['wait', db.name, '--timeout', '8m']);
