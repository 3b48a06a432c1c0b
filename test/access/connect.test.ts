import { ApiObject, Chart, Testing } from 'cdk8s';
import { ConfigMap, CronJob, Deployment, EnvValue, Pod, Secret } from 'cdk8s-plus-27';
import { NdbCluster, NdbClusterProps } from '../../src';
import { ofKind, selectedBy } from '../support/manifests';
import { find } from '../support/synth';

function stack(props: NdbClusterProps = {}, namespaces: (string | undefined)[] = ['data', 'data']) {
  const app = Testing.app({ outdir: 'unused' });
  const [ours, theirs] = namespaces.map((namespace, index) => new Chart(app, `chart${index}`, { namespace }));
  const db = new NdbCluster(ours, 'db', { name: 'db', ...props });
  const web = new Deployment(theirs, 'web', { metadata: { name: 'web' }, containers: [{ image: 'web' }] });
  const objects = () => [...ours.toJson(), ...theirs.toJson()];
  const pod = () => find(objects(), 'Deployment', 'web').spec.template.spec;
  const granted = () => ofKind(objects(), 'NetworkPolicy').filter(({ metadata }) => !/^db-(ndb|sql)$/.test(metadata.name));
  return { db, web, theirs, objects, pod, granted, user: db.addUser('app') };
}

const valuesOf = (env: any[]) => Object.fromEntries(env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom.secretKeyRef]));

test('a workload gets its login, also from a later grant and in a later container, ahead of its own variables', () => {
  const { db, web, user, pod } = stack();
  web.containers[0].env.addVariable('URL', EnvValue.fromValue('mysql://$(DB_USER)@$(DB_HOST)'));
  user.connect(web);
  db.addDatabase('$(shop)').grantRead(user);
  web.addInitContainer({ image: 'migrate' });
  const expected = {
    DB_HOST: 'db-mysqld.data.svc',
    DB_PORT: '3306',
    DB_USER: 'app',
    DB_NAME: '$$(shop)',
    DB_PASSWORD: { name: 'db-user-app', key: 'password' },
  };
  expect(valuesOf(pod().initContainers[0].env)).toEqual(expected);
  expect(pod().containers[0].env).toEqual([...user.environment(), expect.objectContaining({ name: 'URL' })]);
});

test('names, the admin endpoint and the containers are the caller\'s choice', () => {
  const { db, web, user, pod } = stack({ mysqlNode: { port: 3307 } });
  ['a', 'b'].forEach((name) => db.addDatabase(name).grantRead(user));
  web.addContainer({ name: 'proxy', image: 'proxy' });
  user.connect(web, { prefix: 'MYSQL_', names: { password: 'MYSQL_PWD' }, admin: true, containers: ['main'] });
  expect(valuesOf(pod().containers[0].env))
    .toEqual({ MYSQL_HOST: 'db-mysqld-admin.data.svc', MYSQL_PORT: '3307', MYSQL_USER: 'app', MYSQL_PWD: expect.anything() });
  expect(pod().containers[1].env).toBeUndefined();
});

test('pods, cron jobs and raw objects get the same variables', () => {
  const { theirs, user, objects } = stack();
  const containers = [{ name: 'main', image: 'x' }];
  user.connect(new Pod(theirs, 'pod', { metadata: { name: 'it' }, containers }));
  user.connect(new CronJob(theirs, 'cron', { metadata: { name: 'it' }, containers, schedule: { expressionString: '@daily' } }));
  const template = { spec: { containers } };
  user.connect(new ApiObject(theirs, 'raw', { apiVersion: 'x/v1', kind: 'Rollout', metadata: { name: 'it' }, spec: { template } }));
  const [pod, cron, raw] = ['Pod', 'CronJob', 'Rollout'].map((kind) => find(objects(), kind, 'it').spec);
  for (const spec of [pod, cron.jobTemplate.spec.template.spec, raw.template.spec]) {
    expect(spec.containers[0].env).toEqual(user.environment());
  }
});

test('an open SQL port gets no policy, which would close it, and closing it restarts no app', () => {
  const [open, closed] = [stack(), stack({ networkPolicy: { closeSqlPort: true } })];
  [open, closed].forEach(({ user, web }) => user.connect(web));
  expect(open.granted()).toEqual([]);
  expect(find(closed.objects(), 'Deployment', 'web')).toEqual(find(open.objects(), 'Deployment', 'web'));
  const [{ spec }] = closed.granted();
  expect(spec.policyTypes).toEqual(['Ingress']);
  expect([spec.podSelector, spec.ingress[0].from[0].podSelector].map((it) => selectedBy(closed.objects(), it)))
    .toEqual([['db-mysqld'], ['web']]);
});

test('another namespace needs a Secret there, and is let in by name', () => {
  const { user, web, theirs, pod, granted } = stack({ networkPolicy: { closeSqlPort: true } }, ['data', 'shop']);
  expect(() => user.connect(web)).toThrow(/passwordSecret: .* copy of data\/db-user-app/);
  user.connect(web, { passwordSecret: Secret.fromSecretName(theirs, 'copy', 'copy'), allowEgress: true });
  expect(valuesOf(pod().containers[0].env).DB_PASSWORD.name).toBe('copy');
  const namespace = (name: string) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
  expect(granted()).toMatchObject([
    { metadata: { namespace: 'data' }, spec: { ingress: [{ from: [namespace('shop')] }] } },
    { metadata: { namespace: 'shop' }, spec: { egress: [{ to: [namespace('data')] }] } },
  ]);
});

test('an NDB API program in another namespace can resolve and reach the nodes', () => {
  const { db, web, pod, granted, objects } = stack({}, ['data', 'shop']);
  db.connectNdbApi(web);
  expect(valuesOf(pod().containers[0].env)).toEqual({ NDB_CONNECTSTRING: 'db-mgmd-0:1186,db-mgmd-1:1186' });
  expect(pod().dnsConfig.searches).toEqual(['data.svc.cluster.local']);
  expect(selectedBy(objects(), granted()[0].spec.podSelector)).toEqual(['db-mgmd', 'db-ndbmtd-0']);
});

test('a cluster made elsewhere gives its apps what one made here does', () => {
  const [here, there] = [stack({ networkPolicy: { closeSqlPort: true } }), stack()];
  const external = NdbCluster.fromAttributes(there.theirs, 'db', { name: 'db', namespace: 'data', closeSqlPort: true });
  for (const [cluster, { web, user }] of [[here.db, here], [external, there]] as const) {
    cluster.existingUser('app', user.passwordSecret).connect(web, { database: 'shop' });
    cluster.connectNdbApi(web);
  }
  expect(there.pod()).toEqual(here.pod());
  expect(there.granted().map(({ spec }) => spec)).toEqual(here.granted().map(({ spec }) => spec));
  expect(there.granted().map(({ metadata }) => metadata.labels)).toEqual([undefined, undefined]);
});

test.each<[(it: ReturnType<typeof stack>) => unknown, RegExp]>([
  [({ user, web }) => [user.connect(web), user.connect(web)], /has the variable DB_HOST already/],
  [({ user, web }) => user.connect(web, { containers: ['mian'] }), /no container named 'mian'/],
  [({ user, web }) => user.connect(web, { prefix: '1', names: { host: 'X', port: 'X' } }), /prefix: '1'[^]*names.port: 'X' is used twice/],
  [({ user, theirs }) => user.connect(new ConfigMap(theirs, 'map')), /a ConfigMap has no pods/],
  [({ user, theirs }) => user.connect(theirs), /chart1 is no workload/],
])('mistake %# is refused', (act, message) => {
  const it = stack();
  expect(() => [act(it), it.objects()]).toThrow(message);
});

test('a namespace on one side only is refused, since the other could be any', () => {
  const { user, web } = stack({}, [undefined, 'shop']);
  expect(() => user.connect(web)).toThrow(/the workload is in the namespace 'shop', and the cluster names none/);
});

test("one app's egress policy does not cut another app off", () => {
  const { user, web, theirs, granted, objects } = stack();
  user.connect(web, { allowEgress: true });
  user.connect(new Deployment(theirs, 'other', { containers: [{ image: 'other' }] }));
  expect(selectedBy(objects(), granted()[0].spec.podSelector)).toEqual(['web']);
});
