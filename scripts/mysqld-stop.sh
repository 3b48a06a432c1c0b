# shellcheck shell=bash disable=SC2153
# When a SQL node may stop, and how its clients are let go.
HELD=0
SUCCESSOR= # the ordinal of the SQL node that takes over, if any

# One attempt. A Service with no ready pod sends its clients to a terminating one, so holding on keeps them served.
may_leave() {
  local ordinal neighbour=$((ORDINAL ? ORDINAL - 1 : 1)) coming=$((ORDINAL > 0 || HELD))
  SUCCESSOR=
  publish leave asked
  if ask_mysqld "$neighbour"; then
    peer_stays "$neighbour" && SUCCESSOR=$neighbour && return
    coming=1
  fi
  find_own_config mysqld
  [[ -z $SOURCE ]] || read_view "$SOURCE"
  for ordinal in $(connected_sql_nodes); do
    ((ordinal != ORDINAL)) && ask_mysqld "$ordinal" && peer_stays "$ordinal" && SUCCESSOR=$ordinal && return
  done
  if ((!coming)) || leaving_for 45 || ! ndb_is_usable || { ((LEAVING)) && services_are_gone; }; then return 0; fi
  HELD=1
  hold 'no other SQL node can take over yet'
  return 1
}

client_count() {
  sql 2>/dev/null <<<"SELECT COUNT(*) FROM information_schema.processlist WHERE host NOT IN ('', 'localhost')" || echo 0
}

# A Service goes on using a pod that restarts in place, and any terminating pod while it has no other.
service_drops_me() {
  ((LEAVING)) || return 1
  [[ -z $SUCCESSOR ]] || ! ask_mysqld "$SUCCESSOR" || [[ ${PEER[leave]} == no ]]
}

drain() {
  local until
  ((!HELD)) || nap 2 # for the kubelet to report the node that takes over
  nap 2              # for every kube-proxy to hear that this pod is going
  HELD=0 until=$((SECONDS + NDB_DRAIN_SECONDS))
  while ((SECONDS < until && $(client_count) > 0)) && service_drops_me; do nap .1; done
  if ! service_drops_me; then
    set_unready 'mysqld is stopping'
    nap 9 # for two probes to fail
    while ((SECONDS < until + 9 && $(client_count) > 0)); do nap .1; done
  fi
  log "drained, with $(client_count) connections left"
}
