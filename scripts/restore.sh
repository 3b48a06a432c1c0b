#!/bin/bash
# Fills a new cluster from a backup, once. Ready means that nothing is left to restore. With the argument `list`, it lists the backups.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/remote-sql.sh"
. "${0%/*}/local-objects.sh"
. "${0%/*}/backup-state.sh"
. "${0%/*}/backup-store.sh"
. "${0%/*}/restore-fetch.sh"
. "${0%/*}/restore-load.sh"

[[ ${1-} != list ]] || { list_backups; exit; }
PAUSE=5

a_sql_node_serves() {
  local ordinal
  for ((ordinal = 0; ordinal < NDB_SQL_NODES; ordinal++)); do
    ask_mysqld "$ordinal" && [[ ${PEER[state]} == serving ]] && return
  done
  return 1
}

# The record keeps it so, even if every table is dropped one day.
skip() {
  log 'nothing is restored: this cluster is not new. To restore, make another, or delete this one with its volumes.'
  create_state && sql <<<"INSERT IGNORE INTO $STATE VALUES ('restore', 'skipped', NULL)" || sql_failed 'recording the decision'
}

restore() {
  [[ $PHASE != occupied ]] && { [[ $PHASE == loading ]] || ! a_sql_node_serves; } || { skip; return; }
  rm -f "$RUN/ready"
  prepare_certificates || failed 'the certificates cannot be used' || return 1
  fetch_backup && { read_restore_state || sql_failed 'reading the state of the cluster'; } || return 1
  [[ $PHASE != empty && $PHASE != loading ]] || load_backup
}

until ((LEAVING)); do
  if ! read_restore_state; then
    [[ -e $RUN/ready ]] && rest 30 || { explain "$NDB_CLUSTER-mysqld-0 cannot reach the data nodes yet" && nap 1; }
  elif [[ $PHASE == 'done' || $PHASE == skipped ]]; then
    set_ready
    rm -rf "$WORK" "$RUN"/*.sql
    rest 30
  elif ! restore && ! ((LEAVING)); then
    explain "$FAILURE"
    rest $PAUSE
    PAUSE=$((PAUSE < 60 ? PAUSE * 2 : PAUSE))
  fi
done
