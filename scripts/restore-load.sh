# shellcheck shell=bash
# Loads a fetched backup. Each run starts from nothing, so it does not matter where the one before was cut short.
read -ra SLOTS <<<"$NDB_SLOTS"
TURN=0
# The old cluster's token, and what its manifests declared: its passwords must not live on here as previous ones.
LEFT_OUT=(--exclude-databases="${STATE%.*}" '--exclude-tables=cdk8s_ndb.accounts,cdk8s_ndb.node_scripts')

sql_failed() { failed "$1 failed: $(head -c 300 "$RUN/sql-error")"; }

# Makes this the only run that can finish, unless one has finished already.
claim() {
  OWN_RUN=$(random_token)
  create_state && sql <<<"INSERT IGNORE INTO $STATE VALUES ('restore', 'loading $OWN_RUN', NULL);
    UPDATE $STATE SET value = 'loading $OWN_RUN' WHERE name = 'restore' AND value LIKE 'loading %'" || sql_failed 'recording the restore' || return 1
  is_own_run loading
}

is_own_run() { [[ $(state_of restore) == "$1 $OWN_RUN" ]] || failed 'another pod has taken over the restore'; }

# Runs the statements that a query gives.
run_generated() {
  local statements
  statements=$(sql <<<"$1") && sql <<<"SET foreign_key_checks = 0; $statements"
}

# No client has been in since the first run began, so all that is here is that run's. Dropping a database also drops the
# tables that mysqld does not know yet.
wipe() {
  explain 'removing what an earlier try has loaded'
  run_generated "SELECT CONCAT('CREATE DATABASE IF NOT EXISTS ', $(backquoted name), '; DROP DATABASE ', $(backquoted name), ';') FROM (
      SELECT CONVERT(database_name USING utf8mb4) COLLATE utf8mb4_bin name FROM ndbinfo.dictionary_tables UNION
      SELECT CONVERT(schema_name USING utf8mb4) COLLATE utf8mb4_bin FROM information_schema.schemata) d
      WHERE name = 'cdk8s_ndb' OR name NOT IN ($SYSTEM_DATABASES);
    SELECT CONCAT('DROP USER ', QUOTE(user), '@', QUOTE(host), ';') FROM mysql.user WHERE $HAND_MADE_ACCOUNTS" &&
    wipe_disk_objects || sql_failed 'removing the earlier try'
}

# Those that the data nodes make from their config stay.
wipe_disk_objects() {
  [[ -z ${NDB_INITIAL_DISK_OBJECTS-} ]] && has_disk_objects || return 0
  sync_dictionary && run_generated "
    SELECT CONCAT('ALTER TABLESPACE ', $(backquoted parent_name), ' DROP DATAFILE ', QUOTE(name), ';') FROM ndbinfo.files WHERE type = 'Data file';
    SELECT CONCAT('DROP TABLESPACE ', $(backquoted fq_name), ';') FROM ndbinfo.dict_obj_info WHERE type = 20;
    SELECT CONCAT('DROP LOGFILE GROUP ', $(backquoted fq_name), ' ENGINE=NDB;') FROM ndbinfo.dict_obj_info WHERE type = 21"
}

has_disk_objects() { [[ $(sql <<<'SELECT COUNT(*) FROM ndbinfo.dict_obj_info WHERE type = 21') != 0 ]]; }

# NDB shuts a node id out for some seconds after its use, so the ids take turns.
start_part() { # PART OPTION...
  exec_ndb_restore "$1" "${TLS_FLAGS[@]}" -c "$(connect_string)" --ndb-nodeid="${SLOTS[TURN % ${#SLOTS[@]}]}" --connect-retries=30 \
    --connect-retry-delay=1 "${LEFT_OUT[@]}" "${@:2}" &
  ((++TURN))
}

await_part() { wait "$1" || failed "ndb_restore failed on the share of data node $2: $(restore_error "$2")"; }

with_first_part() { ! ((LEAVING)) && start_part "$FIRST_PART" "$@" && await_part $! "$FIRST_PART"; }

# A cluster that is overloaded gives errors, so a second run loads one part at a time.
load_rows() {
  local parts=("${PARTS[@]}") width=${#SLOTS[@]} pids=() index status=0
  [[ $PHASE != loading ]] || width=1
  for ((index = 0; index < ${#parts[@]} + width; index++)); do
    [[ index -lt width || -z ${pids[index - width]-} ]] || await_part "${pids[index - width]}" "${parts[index - width]}" || status=1
    ((index >= ${#parts[@]} || status != 0)) || { start_part "${parts[index]}" --restore-data && pids[index]=$!; }
  done
  return $status
}

load_tables() {
  local disk=()
  sql <"$RUN/databases.sql" || sql_failed 'making the databases' || return 1
  ! has_disk_objects || disk=(--no-restore-disk-objects)
  explain "making the tables of $NAME"
  with_first_part --restore-meta --disable-indexes "${disk[@]}" || return 1
  explain "loading the rows of $NAME"
  load_rows || return 1
  explain "building the indexes of $NAME"
  with_first_part --rebuild-indexes --restore-epoch
}

sql_nodes_have_objects() { # VERSION
  local ordinal
  ask_mgmd 0 && read_stamp "${PEER[stamp]}" && read_view "$(mgmd_host 0)" || return 1
  for ordinal in 0 $(connected_sql_nodes); do ask_mysqld "$ordinal" && [[ ${PEER[loaded]-} == "$OWN_RUN.$1" ]] || return 1; done
}

hand_out_objects() { # VERSION
  is_own_run loading || return 1
  { echo -n "REPLACE INTO $STATE VALUES ('objects', '$OWN_RUN.$1', FROM_BASE64('" && base64 -w0 "$RUN/objects.sql" && echo "'))"; } | sql ||
    sql_failed 'storing the views and routines' || return 1
  explain 'the SQL nodes are taking in the tables, views and routines'
  until sql_nodes_have_objects "$1"; do
    ! ((LEAVING)) && nap .3 && [[ $(state_of objects || echo "$OWN_RUN.$1") == "$OWN_RUN.$1" ]] || failed 'another pod has taken over the restore' ||
      return 1
  done
}

# A grant may name a table that has gone. The text of an error could quote a password's hash.
run_leniently() {
  as_agent mysql --force <"$RUN/$1" >/dev/null 2>"$RUN/answer"
  sed -nE "s/^(ERROR [0-9]+ [^:]*):.*/warning: in $1, \1/p" "$RUN/answer" | while read -r line; do log "$line"; done
  ! grep -qE '^ERROR (2[0-9]{3}|1045|1053|1296|1297) ' "$RUN/answer" || failed "the SQL node went away during $1"
}

# Grants on views and routines need those to be there first. share_accounts alone decides what is shared.
load_accounts() {
  local unshared
  sed -i -E '/^GRANT NDB_STORED_USER ON /d; /^GRANT /s/, ?NDB_STORED_USER\b|NDB_STORED_USER, ?//' "$RUN/accounts.sql"
  run_leniently accounts.sql || return 1
  share_accounts && unshared=$(dump_unshared_accounts) || sql_failed 'sharing the accounts' || return 1
  [[ -z $unshared ]] || { printf '\n%s\n' "$unshared" >>"$RUN/objects.sql" && hand_out_objects 2; }
}

# The init scripts' copies of views and routines are older than the backup's.
retire_init_script_objects() {
  [[ ! -e $WORK/objects.sql ]] || run_generated "SELECT 'UPDATE cdk8s_ndb.init_scripts SET local_objects = \"\"'
    FROM information_schema.tables WHERE table_schema = 'cdk8s_ndb' AND table_name = 'init_scripts'"
}

load_backup() {
  claim && { [[ $PHASE != loading ]] || wipe; } && load_tables && hand_out_objects 1 && is_own_run loading || return 1
  load_accounts && run_leniently events.sql || return 1
  retire_init_script_objects &&
    sql <<<"UPDATE $STATE SET value = 'done $OWN_RUN', content = '$NAME' WHERE name = 'restore' AND value = 'loading $OWN_RUN'" ||
    sql_failed 'finishing the restore' || return 1
  is_own_run 'done' && log "restored $NAME"
}
