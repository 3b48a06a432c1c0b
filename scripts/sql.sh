# shellcheck shell=bash
# Talking to this pod's mysqld, as an account that exists only here and whose password never leaves the volume.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/sql-text.sh"
SOCKET=/run/ndb/mysql.sock
LOGIN=/var/lib/ndb/mysql/.login.cnf

# as_local PROGRAM ARGUMENT...
as_local() {
  "$1" --defaults-file="$LOGIN" --protocol=socket --host=localhost --socket="$SOCKET" \
    --default-character-set=utf8mb4 "${@:2}"
}

# Runs the statements on standard input, whatever session defaults my.cnf sets.
sql() { as_local mysql --batch --skip-column-names --binary-mode --init-command="SET sql_mode='', autocommit=1, sql_log_bin=0" "$@"; }

# mysqld answers queries, pings included, while the cluster is down.
ndb_is_usable() {
  [[ $(sql --connect-timeout=3 2>/dev/null <<<"SHOW GLOBAL STATUS LIKE 'Ndb_number_of_ready_data_nodes';
    SELECT 'set up' FROM information_schema.processlist
    WHERE user = 'system user' AND state NOT LIKE '%ndbcluster to start%' AND state LIKE '%event%'") == *$'\t'[1-9]*'set up'* ]]
}
