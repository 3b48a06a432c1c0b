# shellcheck shell=bash
# When a data node may start, from which config, and on what disk.
DISK=$VOLUME/disk-state # `data FORMAT` once the node has run, `copying` while it refills from a live partner
PASSWORD=/etc/ndb-encryption/password
DISK_FORMAT=
WIPE=

read_disk() {
  local state=empty
  [[ ! -e $DISK ]] || read -r state DISK_FORMAT <"$DISK"
  publish disk "$state"
}

record_disk() { save "$DISK" <<<"$*" && read_disk; }

# NDB wants exactly one newline after it, whether or not the Secret ends with one.
disk_password() { printf '%s\n' "$(<"$PASSWORD")"; }
password_changed() { [[ -e $PASSWORD && $(<"$PASSWORD") != "${STARTED_WITH_PASSWORD-}" ]]; }

password_fits_disk() {
  local keys=$VOLUME/ndb_${ID}_fs/D1/NDBCNTR/S0.sysfile
  [[ -e $PASSWORD && -e $keys ]] || return 0
  disk_password | ndb_secretsfile_reader --no-defaults --filesystem-password-from-stdin "$keys" >/dev/null 2>&1
}

# A new pod waits for its own config, but not for ever: its partner may be holding on for it.
config_is_ready() {
  find_suitable_config ndbmtd && return
  [[ -n $SOURCE ]] || { explain 'no management node answers'; return 1; }
  if [[ -n $REFUSED || -e $RUN/ran-own-config ]] || ((SECONDS > 45)); then
    [[ ${SELF[disk]} != empty ]] || partner_is_started && return
  fi
  explain "no management node offers this pod's config yet"
  return 1
}

partner_is_started() {
  local id
  read_view "$SOURCE" || return 1
  for id in "${PARTNERS[@]}"; do [[ ${NODE[id]-} != started ]] || return 0; done
  return 1
}

# An added node gets no id from data nodes with an older config, and hangs on SQL nodes with one.
everyone_knows_me() {
  local id count=${STAMP[data_nodes]} ordinal
  for id in $(nodes_that_are started); do
    ask_ndbmtd "$id" && knows_me || { explain "data node $id does not know this node yet"; return 1; }
  done
  any_node_is started || return 0
  for ordinal in $(connected_sql_nodes); do
    ask_mysqld "$ordinal" && knows_me || { explain "SQL node $ordinal does not know the $count data nodes yet"; return 1; }
  done
}

knows_me() { (read_stamp "${PEER[stamp]}" && ((${STAMP[data_nodes]:-0} >= ID))); }

# NDB would start from a partner's disk without asking whether the lost disk was the newer one.
empty_disk_is_safe() {
  local id
  [[ ! -e $VOLUME/accept-partner ]] || return 0
  for id in "${PARTNERS[@]}"; do
    ask_ndbmtd "$id" || { explain "this volume is empty, and data node $id has not said what its own holds"; return 1; }
    [[ ${PEER[disk]} != empty ]] || continue
    [[ ${PEER[state]} != serving ]] || { explain "data node $id has yet to be seen as started"; return 1; }
    explain_for_good "this volume is empty and the cluster is down. The volume of data node $id may lack the latest writes." \
      "Bring back the lost volume, or accept the other with: kubectl exec $NDB_POD_NAME -- touch $VOLUME/accept-partner"
    return 1
  done
}

# Decides whether the disk is kept or wiped, or says why neither is safe.
disk_is_usable() {
  WIPE=
  if [[ ${SELF[disk]} == data && $DISK_FORMAT == "${STAMP[disk]}" ]] && password_fits_disk; then return 0; fi
  [[ ${SELF[disk]} != empty ]] || everyone_knows_me || return 1
  if partner_is_started; then
    WIPE=1
    log 'refilling this volume from a partner'
    record_disk copying
  elif [[ ${SELF[disk]} == data ]]; then
    explain 'this volume was written with other redo log settings or another encryption password, and no partner is' \
      'running to refill it from. Put back the previous settings and Secret.'
    return 1
  elif [[ ${SELF[disk]} == empty ]]; then
    empty_disk_is_safe
  else
    WIPE=1
  fi
}

may_start() {
  own_name_is_current "$(ndbmtd_host "$ID")" && certificate_is_ready && config_is_ready && read_view "$SOURCE" || return 1
  # A starting node dies when any other node goes away.
  ! any_node_is stopping || { explain 'another data node is stopping'; return 1; }
  [[ ${NODE[ID]-} == down ]] || { explain "the cluster has yet to notice that node $ID stopped"; return 1; }
  disk_is_usable
}

start_ndbmtd() {
  local flags=(--foreground --ndb-nodeid="$ID" --connect-retries=3 --connect-retry-delay=1 -c "$SOURCE:$NDB_MGMD_PORT")
  # Asking for the id would fail: the management node sees this pod's address, and expects its Service's.
  flags+=(--allocated-nodeid="$ID" "${TLS_FLAGS[@]}")
  use_chosen_certificate
  [[ ! -e $VOLUME/accept-partner ]] || rm "$VOLUME/accept-partner"
  [[ ! -e $VOLUME/start-alone ]] || { flags+=(--nowait-nodes="$(<"$VOLUME/start-alone")") && rm "$VOLUME/start-alone"; }
  [[ -z $WIPE ]] || flags+=(--initial)
  ((FAILURES)) || explain 'ndbmtd is starting'
  if [[ -e $PASSWORD ]]; then
    STARTED_WITH_PASSWORD=$(<"$PASSWORD")
    DAEMON_INPUT=<(disk_password) launch ndbmtd --no-defaults "${flags[@]}" --filesystem-password-from-stdin
  else
    launch ndbmtd --no-defaults "${flags[@]}"
  fi
}
