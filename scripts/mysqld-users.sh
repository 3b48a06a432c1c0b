# shellcheck shell=bash disable=SC2016
# Makes this node's accounts what the ledger says. Each query prints the statements that are still to be run.
GRANTEE="CONCAT(QUOTE(user), '@''%''')"

# The password that clients are using is one of the two at every step.
password_changes() {
  sql --raw <<<"SELECT CONCAT('CREATE USER IF NOT EXISTS ', grantee, plugin, hash, ' ATTRIBUTE ''{\"cdk8s-ndb\": \"\"}'';',
      IF(second IS NULL, '', CONCAT('ALTER USER ', grantee, plugin, second, ' RETAIN CURRENT PASSWORD;')),
      'ALTER USER ', grantee, plugin, hash, IF(second IS NULL, CONCAT('; ALTER USER ', grantee, ' DISCARD OLD PASSWORD'), ' RETAIN CURRENT PASSWORD'),
      '; ALTER USER ', grantee, ' PASSWORD EXPIRE NEVER ATTRIBUTE ', QUOTE(JSON_OBJECT('cdk8s-ndb', mark)), ';')
    FROM (SELECT *, $GRANTEE grantee, SHA2(CONCAT_WS(' ', hash, second), 256) mark,
      ' IDENTIFIED WITH caching_sha2_password AS 0x' plugin FROM $ACCOUNTS a) a
    WHERE NOT EXISTS (SELECT 1 FROM mysql.user u WHERE u.user = a.user AND host = '%' AND $ACCOUNT_MARK = CAST(mark AS BINARY))"
}

# A session keeps the rights that it has on its database, so it is ended when any is taken away.
privilege_changes() {
  # With partial_revokes, _ and % are not wildcards, and an escaping backslash (character 92) would be part of the database name.
  sql --raw <<<"SET @escape = IF(@@partial_revokes, CHAR(92 USING utf8mb4), '');
    WITH accounts AS (SELECT user, CAST($GRANTEE AS BINARY) grantee FROM $ACCOUNTS a),
    wanted AS (SELECT DISTINCT CAST($GRANTEE AS BINARY) grantee, REPLACE(CAST(statement AS BINARY), @escape, '') statement,
        REPLACE(CAST(IF(@@lower_case_table_names, LOWER(what), what) AS BINARY), @escape, '') what
      FROM cdk8s_ndb.accounts, JSON_TABLE(grants, '\$[*]' COLUMNS (what TEXT PATH '\$[0]', statement TEXT PATH '\$[1]')) g
      WHERE hash IS NOT NULL AND user IN (SELECT user FROM mysql.user WHERE host = '%')),
    listed (grantee, privilege, db, tbl) AS (
      SELECT grantee, privilege_type, NULL, NULL FROM information_schema.user_privileges WHERE privilege_type != 'USAGE'
      UNION SELECT grantee, privilege_type, table_schema, NULL FROM information_schema.schema_privileges
      UNION SELECT grantee, privilege_type, table_schema, table_name FROM information_schema.table_privileges),
    held AS (SELECT CAST(grantee AS BINARY) grantee, CAST(CONCAT(IF(@@lower_case_table_names, LOWER(privilege), privilege),
      IF(@@lower_case_table_names, ' on ', ' ON '), $(identifier_or_star db), '.', $(identifier_or_star tbl)) AS BINARY) what FROM listed),
    extra AS (SELECT * FROM accounts JOIN held USING (grantee) WHERE (grantee, what) NOT IN (SELECT grantee, what FROM wanted)),
    removed AS (SELECT CAST(user AS BINARY) user FROM mysql.user WHERE $ACCOUNT_MARK IS NOT NULL
      AND user NOT IN (SELECT user FROM cdk8s_ndb.accounts))
    SELECT statement FROM (
      SELECT 1 step, CAST(statement AS BINARY) statement FROM wanted WHERE (grantee, what) NOT IN (SELECT grantee, what FROM held)
      UNION ALL SELECT 2, CONCAT('REVOKE ', what, ' FROM ', grantee, ';') FROM extra
      UNION ALL SELECT 2, CONCAT('DROP USER IF EXISTS ', $GRANTEE, ';') FROM removed
      UNION ALL SELECT 3, CONCAT('-- end the sessions of ', user) FROM (SELECT user FROM extra UNION SELECT user FROM removed) u
    ) s ORDER BY step"
}

identifier_or_star() { echo "COALESCE($(backquoted "$1"), '*')"; }

end_sessions() { # STATEMENTS
  local users
  users=$(sed -n "s/^-- end the sessions of \(.*\)/'\1'/p" <<<"$1" | paste -sd,)
  [[ -z $users ]] || sql <<<"SELECT CONCAT('KILL ', id, ';') FROM information_schema.processlist WHERE user IN ($users)" | sql --force
  return 0
}

apply_accounts() {
  local step statements failure
  for step in password_changes privilege_changes; do
    statements=$($step) || { explain 'the declared accounts cannot be read'; return 1; }
    [[ -n $statements ]] || continue
    failure=$(sql 2>&1 <<<"$statements") || { explain "applying the accounts failed: $(without_statement_text "$failure")"; return 1; }
    end_sessions "$statements"
  done
}
