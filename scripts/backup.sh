#!/bin/bash
# Takes one backup, copies it to the store, and only then deletes old ones. With the argument `list`, it lists them.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/remote-sql.sh"
. "${0%/*}/local-objects.sh"
. "${0%/*}/backup-state.sh"
. "${0%/*}/backup-store.sh"
. "${0%/*}/backup-shares.sh"
. "${0%/*}/backup-sql.sh"

[[ ${1-} != list ]] || { list_backups; exit; }
NODES='' NAME=''

# Outlasts the restart of a node, and the arrival of a changed Secret.
patiently() {
  local deadline=$((SECONDS + 150))
  until "$@"; do
    ! ((LEAVING || SECONDS > deadline)) || return 1
    explain "$FAILURE"
    rest 2
  done
}

# The session lives as long as this pod, and no more than 40 s longer if its host dies.
take_lock() {
  : >"$RUN/lock"
  write_login
  { echo "SET wait_timeout = 40; SELECT GET_LOCK('cdk8s-ndb backup', 0);" && while sleep 10; do echo 'DO 1;' || break; done; } 2>/dev/null |
    as_agent mysql --connect-timeout=3 --batch --skip-column-names --unbuffered --skip-reconnect >"$RUN/lock" 2>&1 &
  while [[ ! -s $RUN/lock ]] && kill -0 $! 2>/dev/null; do nap .05; done
  [[ $(<"$RUN/lock") == 1 ]] || failed "another backup is running, or $NDB_CLUSTER-mysqld-0 has gone"
}

choose_name() {
  IDENTITY=$(create_state && sql <<<"INSERT IGNORE INTO $STATE VALUES ('identity', '$(random_token)', NULL)" && state_of identity)
  [[ -n $IDENTITY ]] || failed "$STATE cannot be written: $(<"$RUN/sql-error")" || return 1
  ID=$(date +%s)
  NAME=$(date -ud "@$ID" +%Y%m%dT%H%M%SZ)-$IDENTITY
}

# It goes first, so that a store that cannot be written costs the data nodes nothing.
upload_sql() {
  mkdir -p /tmp/backup && dump_sql /tmp/backup || return 1
  rclone copy /tmp/backup "$STORE$NAME/" || failed "the store $STORE cannot be written: $(rclone_error)"
}

upload_shares() {
  local id
  : >"$RUN/MD5SUMS"
  for id in $NODES; do log "copying the share of data node $id" && upload_share "$id" || return 1; done
}

# The backup holds every epoch of its last global checkpoint, and none after.
seal() {
  local encrypted=${NDB_ENCRYPTED:+yes}
  printf '%s\n' "cluster=$NDB_CLUSTER" "time=$(date -u +%FT%TZ -d "@$TAKEN_AT")" "epoch=$((STOP_GCP << 32 | 0xffffffff))" \
    "nodes=${NODES// /,}" "encrypted=${encrypted:-no}" >/tmp/backup/backup.txt
  (cd /tmp/backup && md5sum -- *) >>"$RUN/MD5SUMS" && rclone copy /tmp/backup "$STORE$NAME/" && SEALED=1 &&
    rclone copyto "$RUN/MD5SUMS" "$STORE$NAME/MD5SUMS" || failed "the store $STORE cannot be written: $(rclone_error)" || return 1
  read_store && { grep -q "^$NAME complete " "$RUN/backups" || failed "the store does not list every file of $NAME"; }
}

back_up() {
  prepare_certificates || failed 'the certificates cannot be used' || return 1
  patiently cluster_is_ready && take_lock && choose_name && upload_sql && log_in_to_shares || return 1
  patiently clear_shares && volumes_have_room && patiently find_steady_nodes || return 1
  log "data nodes $NODES are writing $NAME"
  WRITTEN=1
  write_shares && TAKEN_AT=$(date +%s) && upload_shares && seal
}

# Without its MD5SUMS a backup no longer counts, however far the rest gets. Not `purge`, which also deletes a bucket's old versions.
delete_backup() { # NAME STATE
  { [[ $2 == unfinished ]] || rclone deletefile "$STORE$1/MD5SUMS"; } && rclone delete "$STORE$1/" &&
    { rclone rmdirs "$STORE$1/" || true; }
}

# The new backup is complete whatever happens here, and the next run tries again.
prune() {
  local name state
  while read -r name state; do
    log "deleting the $state backup $name"
    delete_backup "$name" "$state" || log "warning: deleting $name failed: $(rclone_error)"
  done < <(expired_backups "$IDENTITY" "$NAME" "$NDB_KEEP" <"$RUN/backups")
}

back_up && log "complete: $NAME" && prune
status=$?
if ((status != 0)); then
  ! ((LEAVING)) || FAILURE='the pod was stopped, by its deadline or from outside'
  echo "$FAILURE" >/dev/termination-log
  log "failed: $FAILURE"
fi
LEAVING=0
[[ -z ${WRITTEN-} ]] || for id in $NODES; do clear_share "$id" || log "warning: data node $id keeps its share for now: $(rclone_error)"; done
[[ -z ${WRITTEN-} || -n ${SEALED-} ]] || delete_backup "$NAME" unfinished
exit $status
