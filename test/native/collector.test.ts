import { X509Certificate } from 'node:crypto';
import { Secret } from 'cdk8s-plus-27';
import { LocalMysqld } from '../../tools/local-mysqld';
import { Authority } from '../support/certificates';
import { ofKind } from '../support/manifests';
import { scratch } from '../support/scratch';
import { synth } from '../support/synth';

const { save } = scratch();
const DAY = 86_400;

test("with only sqlSecret, the exporter's account reads the expiry of the SQL certificate", async () => {
  const objects = synth((chart) => ({ metrics: {}, tls: { sqlSecret: Secret.fromSecretName(chart, 'sql', 'sql') } }));
  const [{ queries }] = JSON.parse(ofKind(objects, 'ConfigMap').find(({ data }) => data['exporter.json']).data['exporter.json']).collectors;
  const { query } = queries.find(({ query_name }: any) => query_name === 'certificates');
  const credentials = new Authority().issue({ name: 'db-mysqld', until: 3 * DAY });
  const files = [`--ssl-cert=${save('tls.crt', credentials['tls.crt'])}`, `--ssl-key=${save('tls.key', credentials['tls.key'])}`];

  using mysqld = new LocalMysqld();
  mysqld.initialize();
  const [rows] = await mysqld.withConnection([...files, '--performance-schema=OFF', '--default-time-zone=+00:00'], async (connection) => {
    await connection.query('CREATE USER exporter');
    await connection.changeUser({ user: 'exporter' });
    return connection.query({ sql: query, rowsAsArray: true });
  });
  const expiryDay = Math.floor(Date.parse(new X509Certificate(credentials['tls.crt']).validTo) / 1000 / DAY);
  expect((rows as unknown[][]).map((row) => row.map(String))).toEqual([['SQL', String(expiryDay * DAY)]]);
});
