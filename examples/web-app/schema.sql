CREATE TABLE IF NOT EXISTS guestbook.entries (
  id BIGINT UNSIGNED PRIMARY KEY AUTO_INCREMENT,
  message VARCHAR(200) CHARACTER SET utf8mb4 NOT NULL,
  -- Each SQL node hands out ids from a block of its own, so ids do not tell the order.
  written DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  INDEX (written)
);
