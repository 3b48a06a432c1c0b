-- One of each thing that a move has to carry.
CREATE DATABASE `no tables` CHARACTER SET latin1;
CREATE DATABASE shop;
USE shop;
CREATE TABLE items (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(40) UNIQUE, price DECIMAL(8, 2), facts JSON, picture BLOB,
  flags BIT(5), added TIMESTAMP(6) DEFAULT CURRENT_TIMESTAMP(6)) ENGINE=NDB;
CREATE TABLE sales (id INT PRIMARY KEY, item INT, FOREIGN KEY (item) REFERENCES items (id)) ENGINE=NDB;
CREATE TABLE audit (item INT) ENGINE=NDB;
CREATE TABLE forgotten (id INT PRIMARY KEY);
INSERT INTO forgotten VALUES (1);

CREATE FUNCTION gross(net DECIMAL(8, 2)) RETURNS DECIMAL(8, 2) DETERMINISTIC RETURN net * 1.2;
CREATE VIEW prices AS SELECT name, gross(price) AS price FROM items;
CREATE TRIGGER audited AFTER INSERT ON items FOR EACH ROW INSERT INTO audit VALUES (NEW.id);
CREATE EVENT tidy ON SCHEDULE EVERY 1 DAY STARTS CURRENT_TIMESTAMP + INTERVAL 1 DAY DO DELETE FROM audit;
DELIMITER //
CREATE PROCEDURE add_item(item VARCHAR(40)) BEGIN
  INSERT INTO items (name, price) VALUES (item, 1);
  SELECT COUNT(*) FROM audit WHERE audit.item = LAST_INSERT_ID();
END//
DELIMITER ;

INSERT INTO items (name, price, facts, picture, flags) VALUES ('thé 🍵', 10, '{"a": [1, 2.5]}', RANDOM_BYTES(1000), 5), ('it''s \\', NULL, NULL, NULL, NULL);
-- More rows than one transaction may hold, in what mysqldump writes as one statement.
SET cte_max_recursion_depth = 100000, ndb_use_transactions = 0;
INSERT INTO sales WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) SELECT i, 1 + i % 2 FROM n;

CREATE ROLE reader;
GRANT SELECT ON shop.* TO reader;
CREATE USER app IDENTIFIED BY 'kept as it was' DEFAULT ROLE reader;
GRANT EXECUTE ON shop.* TO app;
GRANT ALTER ROUTINE ON PROCEDURE shop.add_item TO app;
