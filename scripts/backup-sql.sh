# shellcheck shell=bash
# Saves what NDB's backup leaves out, as the first SQL node has it.

dump_database() {
  local shown
  shown=$(sql <<<"SHOW CREATE DATABASE IF NOT EXISTS $(identifier "$1")") && echo "${shown#"$1"$'\t'};"
}

dump_events_of() { dump_beside_tables as_agent "$1" --skip-triggers --events; }

# An event runs on whichever node it was made on, so those of all nodes count.
dump_events() {
  local ordinal
  for ordinal in $(connected_sql_nodes | sort -rn); do SQL_NODE=$ordinal each_database dump_events_of || return 1; done
}

warn_of_local_tables() {
  local tables
  tables=$(sql <<<"SELECT GROUP_CONCAT(table_schema, '.', table_name SEPARATOR ', ') FROM information_schema.tables
    WHERE table_schema NOT IN ($SYSTEM_DATABASES) AND (engine != 'ndbcluster' OR table_type = 'VIEW' AND table_comment != 'VIEW')
    HAVING COUNT(*) > 0") || return 1
  [[ -z $tables ]] || log "warning: tables that are not NDB's and broken views are left out: $tables"
}

encrypt() {
  backup_password | ndbxfrm --no-defaults --encrypt-password-from-stdin "$1" "$1.new" >"$RUN/answer" 2>&1 && mv "$1.new" "$1" ||
    failed "encrypting $1 failed: $(<"$RUN/answer")"
}

dump_sql() { # FOLDER
  local file
  {
    each_database dump_database >"$1/databases.sql" && each_database dump_local_objects_of as_agent >"$1/objects.sql" &&
      dump_events >"$1/events.sql" && dump_accounts TRUE >"$1/accounts.sql" &&
      warn_of_local_tables
  } 2>"$RUN/dump-error" || failed "saving views, routines and accounts failed: $(cat "$RUN"/{dump,sql}-error)" || return 1
  [[ -n ${NDB_ENCRYPTED-} ]] || return 0
  [[ $(backup_password) =~ ^[[:print:]]{1,256}$ && $(backup_password) != *[\!\"\'\$%\\^]* ]] ||
    failed "the encryptionSecret needs a password of 1 to 256 printable ASCII characters. NDB refuses these: ! \" ' \$ % \\ ^" || return 1
  for file in "$1"/*.sql; do encrypt "$file" || return 1; done
}
