import { ServiceType } from 'cdk8s-plus-27';
import { NdbAddressing } from '../../src';
import { namesOf, ofKind, sectionsOf, selectedBy } from '../support/manifests';
import { configIniOf, find, podOf, synth } from '../support/synth';

test('clients reach ready SQL pods only, on 3306', () => {
  const objects = synth();
  const { spec } = find(objects, 'Service', 'db-mysqld');
  expect(spec).toMatchObject({ type: 'ClusterIP', ports: [{ port: 3306 }] });
  expect(spec.publishNotReadyAddresses).toBeUndefined();
  expect(selectedBy(objects, { matchLabels: spec.selector })).toEqual(['db-mysqld']);
});

test('each StatefulSet is governed by a headless Service that lists its pods before they are ready', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  for (const { metadata, spec: { serviceName } } of ofKind(objects, 'StatefulSet')) {
    const { spec } = find(objects, 'Service', serviceName);
    expect(spec).toMatchObject({ clusterIP: 'None', publishNotReadyAddresses: true });
    expect(selectedBy(objects, { matchLabels: spec.selector })).toContain(metadata.name);
  }
});

test('each host in config.ini is a Service for the pod of that name', () => {
  const objects = synth({ dataNode: { nodeCount: 4 } });
  const hosts = ['ndb_mgmd', 'ndbd'].flatMap((name) => sectionsOf(configIniOf(objects), name)).map((node) => node.HostName);
  expect(hosts).toHaveLength(6);
  for (const host of hosts) {
    expect(find(objects, 'Service', host).spec)
      .toMatchObject({ publishNotReadyAddresses: true, selector: { 'statefulset.kubernetes.io/pod-name': host } });
  }
});

test('with pod DNS no pod has a Service of its own', () => {
  expect(namesOf(ofKind(synth({ addressing: NdbAddressing.POD_DNS }), 'Service')).filter((name) => /\d$/.test(name))).toEqual([]);
});

test('only the client Service is exposed, and only with the SQL port', () => {
  const [annotations, loadBalancerSourceRanges] = [{ 'example.com/internal': 'true' }, ['10.0.0.0/8', 'fd00::/8']];
  const service = { type: ServiceType.LOAD_BALANCER, nodePort: 30306, annotations, loadBalancerSourceRanges };
  const objects = synth({ mysqlNode: { service } });
  expect(ofKind(objects, 'Service').filter(({ spec }) => spec.type === 'LoadBalancer')).toMatchObject([
    { metadata: { name: 'db-mysqld', annotations }, spec: { loadBalancerSourceRanges, ports: [{ port: 3306, nodePort: 30306 }] } },
  ]);
});

test('custom ports agree between Services, containers and config.ini', () => {
  const objects = synth({ managementNode: { port: 2000 }, dataNode: { port: 3000 }, mysqlNode: { port: 4000 } });
  for (const [name, main] of [['db-mgmd', 2000], ['db-ndbmtd-0', 3000], ['db-mysqld', 4000]] as const) {
    const { ports } = find(objects, 'Service', `${name}-0`).spec;
    expect(ports[0].port).toBe(main);
    expect(podOf(objects, name).containers[0].ports).toEqual(ports.map((it: any) => ({ name: it.targetPort, containerPort: it.port })));
  }
  expect(configIniOf(objects).match(/Port.*/g)).toEqual(['PortNumber=2000', 'PortNumber=2000', 'Port=3000', 'Port=3000']);
});
