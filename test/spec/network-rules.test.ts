import { mistakesIn } from '../support/manifests';

const onHost = { pod: { hostNetwork: true } };

test.each([
  [{ dataNode: { port: 1187 } }, /^dataNode.port: 1187 .*managementNode.port takes/],
  [{ dataNode: { port: 1185 } }, /^dataNode.port: 1185 needs port 1186/],
  [{ mysqlNode: { port: 1188 } }, /^mysqlNode.port: 1188 .*managementNode.port takes/],
  [{ mysqlNode: { port: 11861 } }, /^mysqlNode.port: 11861 .*dataNode.port takes/],
  [{ mysqlNode: { port: 443 } }, /^mysqlNode.port: 443 .*from 1024/],
  [{ managementNode: { port: 65534 } }, /^managementNode.port: 65534 .*to 65533/],
])('the ports of %j are refused', (props, message) => {
  expect(mistakesIn(props)).toEqual([expect.stringMatching(message)]);
});

test('pods on the host network that the policy would shut out are refused', () => {
  expect(mistakesIn({ mysqlNode: onHost })).toEqual([expect.stringMatching(/^mysqlNode.pod.hostNetwork: .*ipBlock/)]);
});

test.each([
  { mysqlNode: onHost, networkPolicy: { allowFrom: [{ ipBlock: { cidr: '10.0.0.0/24' } }] } },
  { mysqlNode: onHost, networkPolicy: { enabled: false } },
  { managementNode: onHost, dataNode: onHost },
])('%j shuts no pod out', (props) => {
  expect(mistakesIn(props)).toEqual([]);
});
