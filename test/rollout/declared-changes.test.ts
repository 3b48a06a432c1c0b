import { join } from 'path';
import { Size, Yaml } from 'cdk8s';
import fc from 'fast-check';
import { NdbBackupStore, NdbCluster } from '../../src';
import { planAsText } from '../../src/cli/plan-output';
import { clustersIn } from '../../src/rollout/cluster-objects';
import { readDeclaredState } from '../../src/rollout/declared-state';
import { planUpdate } from '../../src/rollout/plan';
import { RECORD } from '../stability/clusters';
import { Compose, Props, synth } from '../support/synth';

type App = [props: Props, compose?: Compose];

const createPlan = (...apps: App[]) => {
  const [old, next] = apps.map(([props, compose]) => clustersIn(synth(props, {}, compose))[0]);
  return planUpdate(old, next);
};
const withGrant = (...privileges: string[]): App => [{}, (db) => db.addDatabase('my_shop').grant(db.addUser('web'), { privileges })];
const withDatabase = (characterSet?: string): App => [{}, (db) => db.addDatabase('my_shop', { characterSet })];
const withScript = (prop: string, text: string): App => [{ mysqlNode: { nodeCount: 2, [prop]: text ? { 'a.sql': text } : {} } }];
const withDiskData = (gibibytes: number): App => [{ dataNode: { diskData: { size: Size.gibibytes(gibibytes) } } }];
const store = NdbBackupStore.rclone({ remote: ':gcs,env_auth:backups' });

test.each<[string[], App, App, RegExp?]>([
  [['database my_shop added', 'user web added', 'user web gains DELETE, SELECT on `my_shop`.*'], [{}], withGrant('SELECT', 'DELETE')],
  [['user web loses DELETE on `my_shop`.*'], withGrant('SELECT', 'DELETE'), withGrant('SELECT'), /web loses privileges/],
  [['user web removed'], withGrant('SELECT'), withDatabase(), /web is dropped/],
  [['database my_shop removed'], withDatabase(), [{}], /is not dropped/],
  [['database my_shop changed'], withDatabase(), withDatabase('latin1'), /ALTER DATABASE/],
  [['node script a.sql added'], withScript('nodeScripts', ''), withScript('nodeScripts', 'DO 1')],
  [['node script a.sql changed'], withScript('nodeScripts', 'DO 1'), withScript('nodeScripts', 'DO 2')],
  [['init script a.sql added'], withScript('initScripts', ''), withScript('initScripts', 'DO 1')],
  [['init script a.sql changed'], withScript('initScripts', 'DO 1'), withScript('initScripts', 'DO "{{"'), /does not run again/],
  [['dataNode.diskData.size'], withDiskData(2), withDiskData(1), /cannot shrink/],
])('the plan says %j, and no hash', (subjects, old, next, warning = undefined) => {
  const plan = createPlan(old, next);
  expect(plan.changes.map(({ subject }) => subject)).toEqual(subjects);
  expect(plan.warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
  expect(planAsText(plan)).toMatch(warning ? /^db: allowed, with warnings/ : /^db: safe, no downtime/);
});

test.each<[RegExp, Props, Props]>([
  [/One SQL node remains/, { mysqlNode: { nodeCount: 2 } }, {}],
  [/DataMemory falls from 2Gi to 16Mi/, { dataNode: { config: { DataMemory: '2G' } } }, { dataNode: { config: { DataMemory: '16M' } } }],
  [/DataMemory falls from 2Gi to 98Mi/, { dataNode: { config: { DataMemory: '2G' } } }, {}],
  [/MaxNoOfTables is lowered/, {}, { dataNode: { config: { MaxNoOfTables: 100 } } }],
  [/Nothing will be restored/, {}, { restore: { store } }],
  [/Nothing will be restored/, { restore: { store } }, { restore: { store, backupName: 'older' } }],
  [/stops the backups/, { backup: { store } }, {}],
  [/deletes all but the newest 2/, { backup: { store } }, { backup: { store, keep: 2 } }],
  [/change their port: 3306 -> 3307/, {}, { mysqlNode: { port: 3307 } }],
  [/opens the management and data ports/, {}, { networkPolicy: { enabled: false } }],
  [/no policy admits/, {}, { networkPolicy: { closeSqlPort: true } }],
])('a harmful change is not called safe: %s', (warning, old, next) => {
  const plan = createPlan([old], [next]);
  expect(plan.warnings).toEqual([expect.stringMatching(warning)]);
  expect(planAsText(plan)).toMatch(/^db: allowed, with .*warnings/);
});

test('names and scripts with any punctuation are read back as they were declared', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'a_%\'"`;{ é'), minLength: 1, maxLength: 8 }).filter((it) => !/\{\{| $/.test(it));
  await fc.assert(fc.property(name, name, (database, table) => {
    const grant = (db: NdbCluster) => db.addDatabase(database).grant(db.addUser('web'), { privileges: ['SELECT'], tables: [table] });
    const script = "DO 1;\n  VALUES ('intruder', 'a/b', 1, '[]', HEX";
    const state = readDeclaredState(clustersIn(synth({ mysqlNode: { nodeScripts: { a: script } } }, {}, grant))[0]);
    const target = [database, table].map((it) => `\`${it.replaceAll('`', '``')}\``).join('.');
    expect([...state.databases.keys()]).toEqual([database]);
    expect([...state.users].map(([user, { privileges }]) => [user, ...privileges])).toEqual([['web', `SELECT ON ${target}`]]);
  }), { seed: 1, numRuns: 40 });
});

test("the last release's manifests are read too", () => {
  const state = readDeclaredState(clustersIn(Yaml.load(join(RECORD, 'all-features.yaml')))[0]);
  expect([state.users, state.databases, state.nodeScripts].map((map) => [...map.keys()]))
    .toEqual([['app', 'ndb_metrics'], ['shop'], ['views.sql']]);
});
