# shellcheck shell=bash
# When and how a data node stops without stopping the cluster or losing a write.
MGMD_SEEN_AT=0

# Management nodes stay while they see a node starting. The pause covers one that had looked just before.
abandon_start() {
  publish leave asked
  if leaving_for 3 || ! any_node_is started; then end_daemon KILL; else nap .2; fi
}

a_partner_stays() {
  local id stays=1
  for id in "${PARTNERS[@]}"; do
    [[ ${NODE[id]-} == started ]] || continue
    # With no beacon to ask, NDB's own check of a STOP has the last word. The lower node gets a head start,
    # because a StatefulSet that is made anew creates no pod while the old pod 0 is still there.
    ask_ndbmtd "$id" || { ((id > ID)) || leaving_for 10 || return 1; PEER['state']=serving; }
    [[ ${PEER[state]} != stopping ]] || return 1
    ! peer_stays $((id - NDB_FIRST_ID)) || stays=0
  done
  return $stays
}

# The process ends well before the command returns, so the command runs beside the wait for it.
send_stop() {
  local command
  log "sending $1"
  publish state stopping
  mgm "$SOURCE" "$1" "$NDB_GRACE_SECONDS" &
  command=$!
  while daemon_runs && kill -0 "$command" 2>/dev/null && ! time_is_up 2; do nap .05; done
  daemon_runs || return 0
  publish state serving
  nap .5
}

nobody_is_left_to_serve() {
  local id ordinal
  dns_works || return 1
  for id in "${PARTNERS[@]}"; do ! ask_ndbmtd "$id" || [[ ${PEER[leave]} != no ]] || return 1; done
  for ordinal in 0 1; do ! ask_mysqld "$ordinal" || return 1; done
}

# There is no clean stop without a management node. With no writer left, the next checkpoint makes one needless.
stop_without_mgmd() {
  if leaving_for 20 && ((SECONDS - MGMD_SEEN_AT >= 20)) && nobody_is_left_to_serve; then
    log 'no management or SQL node is left: stopping after the next global checkpoint'
    nap "$NDB_CHECKPOINT_SECONDS"
    end_daemon TERM
  else
    hold 'no management node answers, and a data node needs one to stop safely'
  fi
}

# One attempt.
try_to_stop() {
  publish leave asked
  if time_is_up 2; then end_daemon TERM; return; fi
  find_view || { stop_without_mgmd; return; }
  MGMD_SEEN_AT=$SECONDS
  if [[ ${NODE[ID]} == stopping ]]; then
    nap .1
  elif [[ -z ${GROUP[ID]-} ]] || a_partner_stays; then
    if time_is_up 30; then send_stop "$ID STOP -f"; elif any_node_is starting; then
      hold 'another data node is starting'
    else send_stop "$ID STOP"; fi
  elif ((NDB_REDUNDANCY == 1)) || time_is_up 30; then
    send_stop 'ALL STOP -f'
  else
    hold 'this is the last replica of its node group, and serves until a partner is back'
  fi
}
