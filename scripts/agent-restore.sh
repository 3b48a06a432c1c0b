# shellcheck shell=bash
# The agent leaves the database alone until the first SQL node has seen the restore end.
RESTORE_PENDING=${NDB_RESTORE-}

restore_is_done() {
  [[ -z $RESTORE_PENDING ]] || { ask_mysqld 0 && [[ ${PEER[open]-} == yes ]] && RESTORE_PENDING=''; }
}

await_restore() { restore_is_done || { explain "$NDB_CLUSTER-mysqld-0 has not seen the restore end yet"; return 1; }; }
