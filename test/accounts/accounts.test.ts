import { Size } from 'cdk8s';
import { Secret } from 'cdk8s-plus-27';
import { envOf, mistakesIn, ofKind } from '../support/manifests';
import { Compose, find, myCnfOf, synth } from '../support/synth';

const app = (compose: Compose, props = {}) => synth(props, {}, compose);
const sqlOf = (objects: any[]) => find(objects, 'ConfigMap', 'db-sql').data;
const agentOf = (objects: any[]) => find(objects, 'Deployment', 'db-agent').spec.template.spec;

test('users, grants, databases, node scripts and disk data change the agent and no database pod', () => {
  const before = synth();
  const after = app((db) => db.addDatabase('shop').grantRead(db.addUser('app')), {
    mysqlNode: { nodeScripts: { view: 'SELECT 1' } }, dataNode: { diskData: {} },
  });
  expect(ofKind(after, 'StatefulSet')).toEqual(ofKind(before, 'StatefulSet'));
  expect(envOf(agentOf(after)).NDB_SQL_STAMP).not.toBe(envOf(agentOf(before)).NDB_SQL_STAMP);
});

test('the order of the calls does not change the manifests', () => {
  const build = (names: string[]) => app((db) => {
    const users = names.map((name) => db.addUser(name));
    names.map((name) => db.addDatabase(name)).forEach((database) => users.forEach((user) => database.grantReadWrite(user)));
  });
  expect(build(['a', 'b', 'c'])).toEqual(build(['c', 'a', 'b']));
});

test('a generated password brings the pod that makes it, and a supplied one brings no RBAC', () => {
  const supplied = (chart: any) => ({ mysqlNode: { rootPasswordSecret: Secret.fromSecretName(chart, 'root', 'root') } });
  const own = app((db) => db.addUser('app', { passwordSecret: Secret.fromSecretName(db, 's', 's'), passwordKey: 'pw' }), supplied);
  expect(ofKind(own, 'Role')).toEqual([]);
  expect(agentOf(own).volumes.at(-1).projected.sources).toMatchObject([{ secret: { name: 's', items: [{ key: 'pw', path: 'app' }] } }]);
  const generated = app((db) => expect(db.addUser('Web_App').passwordSecret.name).toBe('db-user-web-app'), supplied);
  expect(find(generated, 'Role', 'db-secrets').rules[0].resourceNames).toEqual(['db-user-web-app']);
});

test('a grant on my_shop does not reach myXshop', () => {
  expect(sqlOf(app((db) => db.addDatabase('my_shop').grantRead(db.addUser('app'))))['ledger.sql']).toContain('ON `my\\\\\\\\_shop`.*');
});

test.each<[Compose, RegExp]>([
  [(db) => db.addUser('root'), /name: 'root' is one of the cluster's own/],
  [(db) => db.addUser("o'hara"), /name: "o'hara" is not valid/],
  [(db) => db.addUser(undefined as any), /name: '' is not valid/],
  [(db) => [db.addUser('a'), db.addUser('a')], /added twice/],
  [(db) => [db.addUser('a_b'), db.addUser('A-b')], /would share the Secret db-user-a-b/],
  [(db) => db.addUser('a', { passwordKey: 'x', oldPasswordLifetime: 5 as any }), /passwordKey: [^]*oldPasswordLifetime: 5/],
  [(db) => db.addUser('a', { globalPrivileges: ['ALL'] }), /'ALL' cannot be granted on the server/],
  [(db) => db.addDatabase('MySQL'), /own database/],
  [(db) => db.addDatabase('a{{b'), /name: 'a{{b' is not valid/],
  [(db) => db.addDatabase('a', { collation: 'x; DROP' }), /collation/],
  [(db) => db.addDatabase('a').grant(db.addUser('a'), { privileges: ['SELCT'] }), /Did you mean SELECT/],
  [(db) => db.addDatabase('a').grant(db.addUser('a'), { privileges: ['EXECUTE'], tables: ['t'] }), /cannot be granted on a table/],
  [(db) => db.addDatabase('a').grant(db.addUser('a'), { privileges: ['SELECT'], tables: [] }), /tables: none is named/],
  [(db) => db.addDatabase('a').grantRead(db.existingUser('a', db.rootPasswordSecret)), /not from this cluster's addUser/],
  [(db) => db.addDatabase('a').grant(db.addUser('a'), { privileges: ['ALL'], tables: [...Array(999).keys()].map(String) }), /bytes/],
])('mistake %# is refused', (compose, message) => {
  expect(() => app(compose)).toThrow(message);
});

test('local tables are ruled out unless the user asks for them', () => {
  const isGuarded = (mysqlNode: object) => /^disabled.storage.engines.*InnoDB/m.test(myCnfOf(synth({ mysqlNode })));
  expect([{}, { allowLocalTables: true }, { myCnf: 'default-storage-engine=InnoDB' }].map(isGuarded)).toEqual([true, false, false]);
});

test('disk data must fit the volume', () => {
  expect(mistakesIn({ dataNode: { diskData: { size: Size.gibibytes(19) } } })).toEqual([expect.stringMatching(/^dataNode.storage.size/)]);
  expect(mistakesIn({ dataNode: { diskData: { size: 5 } } })).toEqual([expect.stringMatching(/^dataNode.diskData.size: 5 is not/)]);
});

test('a grant counts when it comes after the manifests were first read', () => {
  const build = (peek: boolean) => app((db) => {
    const [shop, user] = [db.addDatabase('shop'), db.addUser('app')];
    if (peek) expect(db.images).toHaveLength(1);
    shop.grantRead(user);
  });
  expect(build(true)).toEqual(build(false));
});
