// One app for two versions of the library. Prints its manifests as JSON. Arguments: PACKAGE_DIRECTORY [BACKUP_TO_RESTORE]
import { createRequire } from 'module';
import { join } from 'path';

const [packageDirectory, backupName] = process.argv.slice(2);
const load = createRequire(join(packageDirectory, 'package.json'));
const { Chart, Cron, Testing } = load('cdk8s');
const { NdbBackupStore, NdbCluster, NdbProfile } = load(packageDirectory);

const store = NdbBackupStore.rclone({ remote: '/backups', rcloneImage: process.env.NDB_TEST_RCLONE_IMAGE });
const pod = {
  volumes: [{ name: 'backups', persistentVolumeClaim: { claimName: 'backups' } }],
  volumeMounts: [{ name: 'backups', mountPath: '/backups' }],
};
const chart = new Chart(Testing.app({ outdir: 'unused' }), 'shop');
const db = new NdbCluster(chart, 'db', {
  name: backupName ? 'copy' : 'db',
  image: process.env.NDB_TEST_IMAGE,
  profile: NdbProfile.DEVELOPMENT,
  mysqlNode: {
    nodeCount: 2,
    config: { max_connections: 200 },
    initScripts: {
      '1-schema.sql': `CREATE TABLE web_shop.items (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(40), price INT);
        CREATE VIEW web_shop.cheap_items AS SELECT name FROM web_shop.items WHERE price < 10;
        CREATE FUNCTION web_shop.add_tax (price INT) RETURNS INT DETERMINISTIC RETURN price * 2;
        CREATE TRIGGER web_shop.trim_name BEFORE INSERT ON web_shop.items FOR EACH ROW SET NEW.name = TRIM(NEW.name);`,
      // A second run would duplicate the rows.
      '2-rows.sql': "INSERT INTO web_shop.items (name, price) VALUES (' té ', 3), ('kettle', 30);",
    },
    nodeScripts: { 'views.sql': 'CREATE OR REPLACE VIEW web_shop.item_count AS SELECT COUNT(*) FROM web_shop.items;' },
  },
  ...backupName ? { restore: { store, pod, backupName } } : { backup: { store, pod, schedule: Cron.annually() } },
});
const database = db.addDatabase('web_shop');
database.grantReadWrite(db.addUser('web'));
database.grantRead(db.addUser('report'));
console.log(JSON.stringify(chart.toJson()));
