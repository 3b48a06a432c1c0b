# shellcheck shell=bash source-path=SCRIPTDIR
# Keeps a SQL node from its clients until the restore is complete, and gives it the restored views, routines and triggers.
. "${0%/*}/local-objects.sh"
. "${0%/*}/backup-state.sh"
SYNCS=0

# mysqld never takes in a table that an NDB API program made, so it gets three tries.
find_restored_tables() {
  local missing
  sync_dictionary || return 1
  missing=$(sql <<<"SELECT CONCAT(database_name, '.', table_name) FROM ndbinfo.dictionary_tables
    WHERE database_name NOT IN ('mysql', 'sys') AND table_name NOT REGEXP '^(#sql|NDB[$]BLOB_)'
    AND (BINARY database_name, BINARY table_name) NOT IN (SELECT BINARY table_schema, BINARY table_name FROM information_schema.tables)
    LIMIT 1") || return 1
  [[ -z $missing ]] || { ((++SYNCS >= 3)) && log "warning: mysqld has not taken in the table $missing, and its log says why"; }
}

load_restored_objects() {
  local file=$RUN/restored-objects.sql version loaded
  version=$(state_of objects) && [[ $version == "$RESTORE_RUN".* ]] || return 1
  loaded=$(cat "$DATA/.restored" 2>/dev/null)
  if [[ $loaded != "$version" ]]; then
    [[ $loaded == "$RESTORE_RUN".* ]] || find_restored_tables || return 1
    sql --raw <<<"SELECT content FROM $STATE WHERE name = 'objects'" >"$file" || return 1
    # Twice, as a view may use one of a later database. What fails then names a table that NDB does not hold.
    as_local mysql --force --init-command='SET sql_log_bin=0' <"$file" 2>/dev/null
    as_local mysql --force --init-command='SET sql_log_bin=0' <"$file"
    ndb_is_usable && save "$DATA/.restored" <<<"$version" || return 1
  fi
  publish loaded "$version"
}

restore_is_done() {
  local loaded=yes
  read_restore_state || { explain 'mysqld cannot tell yet whether a restore is under way'; return 1; }
  [[ -z $RESTORE_RUN ]] || load_restored_objects || loaded=
  if cluster_is_open; then
    [[ -n $loaded ]] && publish open yes
    return
  elif [[ -z ${NDB_RESTORE-} ]]; then
    explain 'refused: the cluster holds part of a backup. Put the restore prop back, or delete the cluster and its volumes.'
  else
    explain "the restore is not complete. $NDB_CLUSTER-restore says how far it is."
  fi
  publish open no
  nap .5
  return 1
}
