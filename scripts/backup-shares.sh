# shellcheck shell=bash disable=SC2034
# Has NDB write a backup on the data nodes' volumes, and reaches each node's share through backup-share.sh.
RESERVE=$((256 << 20))

# A pod's Service has only NDB's ports, whereas its own name takes any.
share_of() { # NODE_ID
  local pod
  pod=$(ndbmtd_host "$1")
  echo "ndbshare,host=${pod%%.*}.$NDB_CLUSTER-ndbmtd-headless:"
}

log_in_to_shares() {
  local prefix=RCLONE_CONFIG_NDBSHARE password
  password=$({ echo backup-share && cat /etc/ndb-agent/password; } | sha256sum | cut -c1-64 | exec_rclone obscure -)
  export "${prefix}_"{TYPE=sftp,USER=backup,PORT="$NDB_SHARE_PORT",PASS="$password"}
  export "${prefix}_"{SHELL_TYPE=unix,MD5SUM_COMMAND=md5sum,SHA1SUM_COMMAND=none}
}

# Sets SOURCE to a management node that answers, and reads its view.
find_serving_mgmd() {
  local ordinal
  for ((ordinal = 0; ordinal < NDB_MGMD_COUNT; ordinal++)); do
    ask_mgmd "$ordinal" && [[ ${PEER[state]} == serving ]] && SOURCE=$(mgmd_host "$ordinal") && read_view "$SOURCE" &&
      read_stamp "${PEER[stamp]}" && return
  done
  failed 'no management node answers'
}

# Sets NODES to the data nodes that a backup would now be spread over.
find_steady_nodes() {
  find_serving_mgmd || return 1
  NODES=$(nodes_that_are started | paste -sd' ')
  [[ -n $NODES ]] && ! any_node_is starting && ! any_node_is stopping || failed 'data nodes are starting or stopping'
}

# Ours have the time as their id. One that a person took with a shorter id stays.
clear_share() { rclone delete --rmdirs --include='/BACKUP-??????????/**' --retries=1 "$(share_of "$1")"; }

clear_shares() {
  local id
  for id in $NODES; do clear_share "$id" || failed "the container backup-share of data node $id does not answer: $(rclone_error)" || return 1; done
}

has_room() { # NODE_ID BYTES
  local free
  free=$(rclone about --json "$(share_of "$1")" | sed -nE 's/.*"free": *([0-9]+).*/\1/p')
  [[ -n $free ]] || failed "the free space of data node $1 is unknown: $(rclone_error)" || return 1
  ((free >= $2)) || failed "the volume of data node $1 has $((free >> 20)) MiB free, and a backup needs $(($2 >> 20)) MiB"
}

# A node backs up only the rows that it is first replica for, so room for all that it holds leaves some for the log.
volumes_have_room() {
  local id needed
  for id in $NODES; do
    needed=$(sql <<<"SELECT $RESERVE + IFNULL(SUM(used), 0) + (SELECT IFNULL(SUM((total_extents - free_extents) * extent_size), 0)
      FROM ndbinfo.files WHERE type = 'Data file') FROM ndbinfo.memoryusage WHERE node_id = $id AND memory_type = 'Data memory'") ||
      failed "the size of the data is unknown: $(<"$RUN/sql-error")" || return 1
    has_room "$id" "$needed" || return 1
  done
}

# The log of a backup grows with the writes made meanwhile, and a data node dies on a full volume.
watch_volumes() { # PID
  local id look=$SECONDS
  while kill -0 "$1" 2>/dev/null; do
    ! ((LEAVING)) && nap .1 || return 1
    ((SECONDS > look)) || continue
    for id in $NODES; do has_room "$id" "$RESERVE" || return 1; done
    look=$((SECONDS + 1))
  done
}

# A backup of half a restore, or of the empty cluster before it, would pass for the latest.
cluster_is_ready() {
  read_restore_state || failed "$NDB_CLUSTER-mysqld-0 does not answer: $(<"$RUN/sql-error")" || return 1
  cluster_is_open || failed 'the restore is not complete' || return 1
  find_steady_nodes
}

# Sets STOP_GCP. The word ENCRYPT in the command would silently give a plain backup, hence the options.
write_shares() {
  local client=(ndb_mgm --no-defaults "${TLS_FLAGS[@]}" --connect-retries=1 -c "$SOURCE:$NDB_MGMD_PORT") before=$NODES pid
  [[ -z ${NDB_ENCRYPTED-} ]] || client+=(--encrypt-backup --backup-password-from-stdin)
  "${client[@]}" -e "START BACKUP $ID SNAPSHOTEND WAIT COMPLETED" >"$RUN/answer" 2>&1 < <([[ -z ${NDB_ENCRYPTED-} ]] || backup_password) &
  pid=$!
  watch_volumes $pid && { wait $pid && [[ $(<"$RUN/answer") =~ StopGCP:\ ([0-9]+) ]] || failed "NDB's backup failed: $(tail -n4 "$RUN/answer")"; } ||
    { mgm "$SOURCE" "ABORT BACKUP $ID" 10 >/dev/null; return 1; }
  STOP_GCP=${BASH_REMATCH[1]}
  find_steady_nodes && [[ $NODES == "$before" ]] || { NODES=$before && failed 'a data node came or went during the backup'; }
}

# Adds the share's files to MD5SUMS, as the data node reads them.
upload_share() { # NODE_ID
  local share kind
  share=$(share_of "$1")BACKUP-$ID
  rclone md5sum "$share" >"$RUN/sums" && rclone copy "$share" "$STORE$NAME/node-$1/" ||
    failed "copying the share of data node $1 failed: $(rclone_error)" || return 1
  for kind in ctl log Data; do
    grep -qE "^[0-9a-f]{32}  .*\.$1\.$kind$" "$RUN/sums" || failed "data node $1 has no $kind file of this backup" || return 1
  done
  sed "s|  |  node-$1/|" "$RUN/sums" >>"$RUN/MD5SUMS"
}
