#!/bin/bash
# Runs a SQL node: sets it up, keeps it in step with its Secrets, and drains it before it stops.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/daemon.sh"
. "${0%/*}/sql.sh"
. "${0%/*}/mysqld-accounts.sh"
. "${0%/*}/mysqld-init-scripts.sh"
. "${0%/*}/mysqld-declarations.sh"
. "${0%/*}/mysqld-restore.sh"
. "${0%/*}/mysqld-stop.sh"
. "${0%/*}/mysqld-tls.sh"
. "${0%/*}/mysqld-triggers.sh"

OFFERED=/etc/ndb/my.cnf
OPTIONS=$RUN/my.cnf
DATA=$VOLUME/mysql
FIRST_ID=$((NDB_FIRST_SQL_ID + ORDINAL * NDB_POOL_SIZE))
LAST_ID=$((FIRST_ID + NDB_POOL_SIZE - 1))
SERVER=(mysqld --defaults-file="$OPTIONS" --socket="$SOCKET" --pid-file="$RUN/mysqld.pid")
((UID != 0)) || SERVER+=(--user=root)

is_own_my_cnf() { grep -qsx "# $NDB_MY_CNF_STAMP" "$1"; }

# A pod waits for its own files, but not for ever: it may be the only SQL node, or the other may be holding on for it.
patience_is_over() { [[ -e $RUN/ran-before ]] || ((SECONDS > 30)); }

my_cnf_is_ready() {
  is_own_my_cnf "$OPTIONS" && return
  cat "$OFFERED" >"$OPTIONS"
  is_own_my_cnf "$OPTIONS" || { [[ -d $DATA ]] && patience_is_over; } && return
  explain "the ConfigMap $NDB_CLUSTER-config does not hold this pod's my.cnf yet"
  return 1
}

# The data directory gets its name last, so a kill at any point leaves nothing half made.
initialize() {
  local fresh=$DATA.new
  explain 'mysqld is initializing its data directory'
  rm -rf "$fresh"
  first_statements >"$RUN/first.sql"
  launch "${SERVER[@]}" --datadir="$fresh" --initialize-insecure --init-file="$RUN/first.sql" \
    --default-storage-engine=InnoDB --default-time-zone=SYSTEM \
    --innodb-flush-method=nosync --innodb-doublewrite=OFF --performance-schema=OFF
  wait "$DAEMON" || { nap .1 && give_up; }
  mv "$RUN/login.cnf" "$fresh/${LOGIN##*/}" && rm "$RUN/first.sql" && sync -f "$fresh" && mv "$fresh" "$DATA" && sync "$VOLUME" || exit 1
}

give_up() {
  ! ((LEAVING)) || exit 0
  echo "mysqld ended: $(daemon_errors)" | tee /dev/termination-log
  exit 1
}

config_is_ready() {
  find_suitable_config mysqld || { [[ -n $SOURCE ]] && { [[ -n $REFUSED ]] || patience_is_over; }; } ||
    { explain "no management node offers this pod's config yet"; return 1; }
  ((LAST_ID <= STAMP[last_sql_id])) && return
  explain "the cluster has no slot for SQL node $ORDINAL. Raise mysqlNode.maxNodeCount."
  return 1
}

# mysqld can hang indefinitely if the cluster comes up while it installs ndbinfo, so it starts only after a data node.
data_node_is_started() {
  read_view "$SOURCE" && any_node_is started && return
  explain 'mysqld needs running data nodes to start'
  return 1
}

start_mysqld() {
  : >"$RUN/ran-before"
  use_chosen_certificate
  prepare_sql_certificate
  publish stamp "$SOURCE_STAMP"
  explain 'mysqld is starting'
  # --ndb-wait-connected outlasts the lockout of a node id. It is short, since it also waits for data nodes that are loading data.
  launch "${SERVER[@]}" --datadir="$DATA" --port="$NDB_MYSQLD_PORT" --ndbcluster --ndb-connectstring="$(connect_string)" \
    --ndb-cluster-connection-pool="$NDB_POOL_SIZE" --ndb-cluster-connection-pool-nodeids="$(seq -s, "$FIRST_ID" "$LAST_ID")" \
    --ndb-wait-connected=10 --ndb-wait-setup=5 "${TLS_FLAGS[@]}" "${SQL_TLS_FLAGS[@]}"
}

publish_config() {
  publish stamp "$(sql <<<"SHOW GLOBAL STATUS LIKE 'Ndb_system_name'" | cut -f2)"
  if is_own_my_cnf "$OPTIONS"; then publish current "$NDB_MY_CNF_STAMP"; else publish current ''; fi
}

# Whether a restart would bring this node closer to its manifest and its node certificate.
is_outdated() {
  ! is_own_my_cnf "$OPTIONS" && is_own_my_cnf "$OFFERED" && return
  certificate_is_outdated || config_is_outdated mysqld
}

# A pod that is deleted before its readiness probe has passed never enters the Service, so no other may count on it until then.
# The deadline is for a probe that a user has replaced.
enter_service() {
  local deadline=$((SECONDS + 20))
  rm -f "$RUN/probed"
  set_ready
  until [[ -e $RUN/probed ]] || ((SECONDS >= deadline)); do
    ! ((LEAVING)) && daemon_runs && nap .05 || return 1
  done
  publish state serving
}

set_up() {
  if ! [[ -S $SOCKET ]] || ! ndb_is_usable; then
    [[ ! -S $SOCKET ]] || explain 'mysqld is up, and cannot reach the data nodes yet'
    return 1
  fi
  publish_config
  sync_sql_certificate && sync_accounts && restore_is_done && run_init_scripts && keep_triggers && apply_declarations && enter_service
}

# Returns once the node should stop.
supervise() {
  local since=$SECONDS
  while daemon_runs; do
    if [[ ${SELF[state]} != serving ]]; then
      ! ((LEAVING)) || return 0
      set_up && continue
      if ((SECONDS - since < 30)); then nap .1; else rest 2 && ! is_outdated || return 0; fi
    elif ((LEAVING)) || is_outdated; then
      may_leave && drain && return 0
    elif ndb_is_usable; then
      publish leave no
      sync_sql_certificate
      sync_accounts
      keep_triggers
      apply_declarations
      rest 3
    elif rest 1 && ! ndb_is_usable; then
      set_unready 'mysqld has lost the data nodes'
      publish state starting
      since=$SECONDS
    fi
  done
  nap .1
  give_up
}

start_beacon $((NDB_MGMD_PORT + 2))
until ((LEAVING)); do
  publish leave no
  copy_inline_scripts && my_cnf_is_ready || { nap .5; continue; }
  [[ -d $DATA ]] || initialize
  certificate_is_ready && config_is_ready && data_node_is_started || { nap .2; continue; }
  rm -f "$SOCKET" "$SOCKET.lock"
  start_mysqld
  supervise
  publish state stopping
  # Until it has its socket, mysqld has no clients and hears no signal.
  if [[ -S $SOCKET ]]; then end_daemon TERM; else end_daemon KILL; fi
  publish state waiting
done
log stopped
