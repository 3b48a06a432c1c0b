import { Cluster } from './cluster';
import { until } from './kubectl';

const ACCOUNTS = 200;
const OPENING = 1000;
const PASSWORD = 'for-this-test-only';

/** Of everything that a backup has to carry, one. */
const SCHEMA = `
CREATE DATABASE bank; CREATE DATABASE \`em'pty\` CHARACTER SET latin1; CREATE DATABASE a_report; USE bank;
CREATE TABLE accounts (id INT PRIMARY KEY, owner VARCHAR(40), balance BIGINT, UNIQUE KEY (owner));
CREATE TABLE transfers (id INT AUTO_INCREMENT PRIMARY KEY, payer INT, payee INT, amount INT, memo VARCHAR(20),
  FOREIGN KEY (payer) REFERENCES accounts (id), FOREIGN KEY (payee) REFERENCES accounts (id));
CREATE TABLE documents (id INT PRIMARY KEY, title VARCHAR(40), body MEDIUMBLOB, KEY (title));
CREATE TABLE running (until DATETIME);
INSERT INTO accounts WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${ACCOUNTS}) SELECT i, CONCAT('å', i), ${OPENING} FROM n;
INSERT INTO documents SELECT id, LEFT(SHA2(id, 256), 20), REPEAT(RANDOM_BYTES(1000), id % 40) FROM accounts;
CREATE VIEW total AS SELECT SUM(balance) AS money FROM accounts;
CREATE VIEW a_report.summary AS SELECT money FROM bank.total;
CREATE TABLE gone (id INT PRIMARY KEY); CREATE VIEW broken AS SELECT * FROM gone; DROP TABLE gone;
CREATE TRIGGER stamp BEFORE INSERT ON transfers FOR EACH ROW SET NEW.memo = 'stamped';
CREATE EVENT yearly ON SCHEDULE EVERY 1 YEAR STARTS NOW() + INTERVAL 1 YEAR DO DELETE FROM running;
DELIMITER //
CREATE PROCEDURE work() BEGIN
  WHILE EXISTS (SELECT * FROM running WHERE until > NOW()) DO
    SET @payer = 1 + FLOOR(RAND() * ${ACCOUNTS}), @payee = 1 + FLOOR(RAND() * ${ACCOUNTS}), @amount = 1 + FLOOR(RAND() * 50);
    START TRANSACTION;
    UPDATE accounts SET balance = balance - @amount WHERE id = @payer;
    INSERT INTO transfers (payer, payee, amount) VALUES (@payer, @payee, @amount);
    UPDATE accounts SET balance = balance + @amount WHERE id = @payee;
    COMMIT;
    DO SLEEP(0.005);
  END WHILE;
END//
DELIMITER ;
CREATE ROLE reader; GRANT SELECT ON bank.total TO reader;
CREATE USER clerk IDENTIFIED BY '${PASSWORD}' DEFAULT ROLE reader;
CREATE DEFINER = clerk FUNCTION money() RETURNS BIGINT READS SQL DATA SQL SECURITY INVOKER RETURN (SELECT * FROM total);
CREATE ROLE caller; GRANT EXECUTE ON FUNCTION money TO caller; CREATE USER auditor IDENTIFIED BY '${PASSWORD}' DEFAULT ROLE caller, reader;`;

/** A database whose tables must agree with each other: each balance is the sum of the account's transfers. */
export class Bank {
  constructor(private readonly db: Cluster) {}

  async create() {
    await this.db.sql(SCHEMA, 0);
    return this;
  }

  /** Makes transfers, one after the other, while `body` runs. They stop by themselves after five minutes. */
  async during<T>(body: () => Promise<T>) {
    const start = await this.count();
    await this.db.sql('INSERT INTO bank.running VALUES (NOW() + INTERVAL 5 MINUTE)');
    const work = this.db.sql('CALL bank.work()', 0);
    work.catch(() => {});
    const before = await until('transfers', () => this.count().then((count) => (count > start + 20 ? count : 0)), 30, 200);
    const result = await body();
    await this.db.sql('DELETE FROM bank.running');
    await work;
    return { result, before, transfers: await this.transfers() };
  }

  async transfers() {
    return (await this.db.sql('SELECT * FROM bank.transfers ORDER BY id')).split('\n');
  }

  /** What transfers do not change: a checksum, and definitions as one SQL node has them. */
  async constants(node = 0) {
    const text = await this.db.sql(`CHECKSUM TABLE bank.documents; SELECT COUNT(*), BIT_XOR(CRC32(CONCAT(id, title, body))) FROM bank.documents;
      SHOW CREATE TABLE bank.accounts; SHOW CREATE TABLE bank.transfers; SHOW CREATE TABLE bank.documents; SHOW CREATE DATABASE \`em'pty\`;
      SHOW CREATE VIEW a_report.summary; SHOW CREATE PROCEDURE bank.work; SHOW CREATE FUNCTION bank.money;
      SELECT trigger_name, action_statement FROM information_schema.triggers WHERE trigger_schema = 'bank'`, node);
    return text.replace(/ AUTO_INCREMENT=\d+/, '');
  }

  async expectBalanced(node = 0) {
    expect(await this.db.sql(`SELECT money FROM a_report.summary; SELECT COUNT(*) FROM bank.accounts a WHERE balance != ${OPENING}
      + (SELECT IFNULL(SUM(amount), 0) FROM bank.transfers WHERE payee = a.id)
      - (SELECT IFNULL(SUM(amount), 0) FROM bank.transfers WHERE payer = a.id)`, node)).toBe(`${ACCOUNTS * OPENING}\n0`);
  }

  async expectUsersGetIn(node: number) {
    for (const [user, query] of [['clerk', 'SELECT * FROM bank.total'], ['auditor', 'SELECT bank.money()']]) {
      const login = { host: '127.0.0.1', user, password: PASSWORD };
      expect(await this.db.namespace.sql(`${this.db.name}-mysqld-${node}`, login, query)).toBe(`${ACCOUNTS * OPENING}`);
    }
  }

  events(node: number) {
    return this.db.sql('SELECT event_name FROM information_schema.events', node);
  }

  private async count() {
    return Number(await this.db.sql('SELECT COUNT(*) FROM bank.transfers'));
  }
}
