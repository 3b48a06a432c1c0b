# shellcheck shell=bash source-path=SCRIPTDIR disable=SC2034
# What NDB does not share between SQL nodes, written as SQL. It works with the `sql` of either sql.sh or remote-sql.sh.
. "${0%/*}/ledger.sh"
SYSTEM_DATABASES="'mysql', 'sys', 'information_schema', 'performance_schema', 'ndbinfo', 'cdk8s_ndb', 'cdk8s_ndb_backup'"
# The rows of mysql.user that were made with SQL, as opposed to MySQL's, the cluster's and those from addUser.
HAND_MADE_ACCOUNTS="user NOT IN ('root', 'ndb_local', 'ndb_agent', 'ndb_hash') AND user NOT LIKE 'mysql.%' AND $ACCOUNT_MARK IS NULL"
DUMP=(mysqldump --no-data --skip-lock-tables --skip-comments --set-gtid-purged=OFF --no-tablespaces)

# each_database COMMAND...: runs it for each of the user's databases, with the name as its last argument.
each_database() {
  local names name databases
  names=$(sql --raw <<<"SELECT schema_name FROM information_schema.schemata WHERE schema_name NOT IN ($SYSTEM_DATABASES)") || return 1
  mapfile -t databases < <(printf %s "$names")
  for name in "${databases[@]}"; do "$@" "$name" || return 1; done
}

# views_of DATABASE CONDITION: sets VIEWS.
views_of() {
  local names
  names=$(sql --raw <<<"USE $(identifier "$1");
    SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'VIEW' AND $2") &&
    mapfile -t VIEWS < <(printf %s "$names")
}

# dump_beside_tables as_local|as_agent DATABASE OPTION... Unless told to, mysqldump looks at each view, and fails on a broken one.
dump_beside_tables() {
  views_of "$2" TRUE && echo "USE $(identifier "$2");" &&
    "$1" "${DUMP[@]}" --no-create-info "${@:3}" "${VIEWS[@]/#/--ignore-table="$2".}" -- "$2"
}

# dump_local_objects_of as_local|as_agent DATABASE. A view that has lost its table cannot be made again, and is left out.
dump_local_objects_of() {
  dump_beside_tables "$1" "$2" --routines --triggers --add-drop-trigger && views_of "$2" "table_comment = 'VIEW'" || return 1
  ((${#VIEWS[@]} == 0)) || "$1" "${DUMP[@]}" --skip-triggers -- "$2" "${VIEWS[@]}"
}

# mysqld 9.6 crashes when another node shares a grant on a routine with it. So accounts that have one, also through a role, stay local.
UNSHARED="(user, host) IN (WITH RECURSIVE r (user, host) AS (SELECT user, host FROM mysql.procs_priv UNION
  SELECT to_user, to_host FROM mysql.role_edges JOIN r ON from_user = r.user AND from_host = r.host) SELECT * FROM r)"

# One statement, so that no account reaches the other nodes before its roles.
share_accounts() {
  local statement
  statement=$(sql --raw <<<"SET group_concat_max_len = 1 << 24;
    SELECT IFNULL(CONCAT('GRANT NDB_STORED_USER ON *.* TO ', GROUP_CONCAT(QUOTE(user), '@', QUOTE(host))), '')
    FROM mysql.user WHERE $HAND_MADE_ACCOUNTS AND NOT $UNSHARED") && sql <<<"$statement"
}

# dump_accounts CONDITION: all are made before the first grant, and those with default roles last.
dump_accounts() {
  local what statements shown
  for what in 'CREATE USER' 'GRANTS FOR'; do
    statements=$(sql --raw <<<"SELECT CONCAT('SHOW $what ', QUOTE(user), '@', QUOTE(host), ';') FROM mysql.user u
      WHERE $HAND_MADE_ACCOUNTS AND $1 ORDER BY EXISTS (SELECT * FROM mysql.default_roles d WHERE d.user = u.user AND d.host = u.host)") &&
      shown=$(sql --raw <<<"SET print_identified_with_as_hex = ON; $statements") || return 1
    [[ -z $shown ]] || sed 's/^CREATE USER /&IF NOT EXISTS /; s/$/;/' <<<"$shown"
  done
}

# For each SQL node to load after the routines.
dump_unshared_accounts() { dump_accounts "$UNSHARED"; }
