import { ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import { k8s } from 'cdk8s-plus-27';
import { NdbCluster } from '../../src';
import { addObject, scalar } from '../../src/nodes/manifest';
import { addClusterWithAllFeatures } from '../support/all-features';

test('an object is what the k8s types would write', () => {
  const props = (cpu: k8s.Quantity, port: k8s.IntOrString): k8s.KubePodProps => ({
    metadata: { name: 'pod', namespace: undefined, labels: { value: 'a', hostIp: 'b' } },
    spec: {
      containers: [{ name: 'main', image: undefined, resources: { limits: { cpu } }, readinessProbe: { tcpSocket: { port } } }],
      volumes: [{ name: 'empty', emptyDir: {} }],
    },
  });
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
  expect(addObject(chart, 'pod', k8s.KubePod, props(scalar(1), scalar('sql'))).toJson())
    .toStrictEqual(k8s.KubePod.manifest(props(k8s.Quantity.fromNumber(1), k8s.IntOrString.fromString('sql'))));
});

test('a patch of one cluster leaves another, which shares its scripts, as it was', () => {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
  const [a, b] = ['a', 'b'].map((id) => new NdbCluster(chart, id).mysqlNodes.node.findChild('scripts') as ApiObject);
  const before = b.toJson();
  a.addJsonPatch(JsonPatch.remove('/data/mysqld.sh'));
  expect(a.toJson().data['mysqld.sh']).toBeUndefined();
  expect(b.toJson()).toEqual(before);
});

test('no object has a key in the spelling of the k8s types, such as clusterIp', () => {
  const chart = new Chart(Testing.app({ outdir: 'unused' }), 'test');
  addClusterWithAllFeatures(chart, 'db', 2);
  expect(JSON.stringify(chart.toJson()).match(/"\w+(Ip|IPs|Ipc|Pid|Fqdn|Api|Id)":/g)).toBeNull();
});
