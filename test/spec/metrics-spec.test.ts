import { Duration } from 'cdk8s';
import { mistakesIn } from '../support/manifests';

test.each([
  [true, 'metrics: true is not an object.'],
  [{ podMoniter: true }, 'metrics.podMoniter: there is no such prop. Did you mean podMonitor?'],
  [{ dashboard: 'yes' }, "metrics.dashboard: 'yes' is not valid. Use true or false."],
  [{ image: 'two words' }, "metrics.image: 'two words' is not valid."],
  [{ passwordSecret: 'name' }, "metrics.passwordSecret: 'name' is not valid. Give a construct"],
  [{ podMonitor: true, scrapeInterval: 30 }, 'metrics.scrapeInterval: 30 is not valid. Use a Duration'],
  [{ alertLabels: { team: 'shop' } }, "metrics.alertLabels: { team: 'shop' } has no effect. Set metrics.alerts to true"],
  [{ alerts: true, alertLabels: { 'my-team': 'shop' } }, "metrics.alertLabels: 'my-team' is not valid."],
  [{ alerts: true, alertLabels: { team: 'a\n{{ b }}' } }, 'Helm would take for a template'],
  [{ alerts: true, alertLabels: { ndb_cluster: 'other' } }, 'metrics.alertLabels.ndb_cluster: this label names the cluster.'],
  [{ alerts: true, disabledAlerts: ['NdbDown'] }, "metrics.disabledAlerts[0]: 'NdbDown' is not valid. Use one of: NdbClusterDown,"],
  [{ labels: { 'cdk8s-ndb/role': 'x' } }, 'metrics.labels.cdk8s-ndb/role: the cluster finds its objects by this label.'],
  [{ pod: { resources: { limits: { memory: '16Mi' } } } }, 'metrics.pod.resources.limits.memory: 16Mi is less than'],
])('metrics: %j is refused', (metrics, message) => {
  expect(mistakesIn({ metrics })).toEqual([expect.stringContaining(message)]);
});

test('details may stay while their switch is explicitly off', () => {
  const metrics = { podMonitor: false, scrapeInterval: Duration.seconds(5), alerts: false, alertLabels: { a: 'b' } };
  expect(mistakesIn({ metrics })).toEqual([]);
});
