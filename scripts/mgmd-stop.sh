# shellcheck shell=bash
# When a management node may stop: never while the arbitrator is needed.
CLIENTS_SEEN_AT=0

data_nodes_are_leaving() {
  local id
  for id in $(nodes_that_are started); do
    ask_ndbmtd "$id" && [[ ${PEER[leave]} == no ]] || return 0
  done
  return 1
}

# Whether the whole cluster is being deleted or suspended, so that holding on would serve nobody.
cluster_is_closing() {
  ((LEAVING)) || return 1
  if ((SECONDS - CLIENTS_SEEN_AT >= 15)) && leaving_for 15; then
    data_nodes_are_leaving
  else
    ! ask_ndbmtd "$(nodes_that_are started | head -n1)" && services_are_gone
  fi
}

note_data_node() { [[ $1 != "$NDB_CLUSTER-ndbmtd-"* ]] || DATA_NODE=$1; }

# With an expired certificate this node answers no command, and still arbitrates.
may_leave_unseen() {
  local DATA_NODE=''
  [[ ${SELF[state]} == serving ]] || return 0
  certificate_has_lapsed || return 1
  each_beacon note_data_node
  [[ -z $DATA_NODE ]] || { hold 'the data nodes have yet to stop'; return 1; }
}

a_data_node_moves() { any_node_is stopping || any_node_is starting; }
hold_for_data_node() { hold 'a data node is starting or stopping, and may need the arbitrator'; }

may_leave_by_view() {
  read_view localhost || { CLIENTS_SEEN_AT=$SECONDS && may_leave_unseen; return; }
  ! any_node_is client || CLIENTS_SEEN_AT=$SECONDS
  remember_members
  any_node_is started || any_node_is stopping || return 0
  if a_data_node_moves; then
    hold_for_data_node
  elif ((NDB_MGMD_COUNT > 1)) && ask_mgmd "$OTHER" && peer_stays "$OTHER"; then
    return 0
  elif cluster_is_closing; then
    log 'the cluster is closing: stopping all data nodes'
    mgm localhost 'ALL STOP -f' 60
  elif ((NDB_MGMD_COUNT == 1)); then
    ! ((LEAVING)) || leaving_for 2 && return 0
    nap .3
  elif leaving_for 45 && ! data_nodes_are_leaving; then
    return 0
  else
    hold 'the other management node cannot take over yet'
  fi
  return 1
}

# A node is down in the view before its partners have asked the arbitrator about it, and so is one that has only just joined them.
# A node that is down and not leaving stays for 2 s at least: see abandon_start.
losses_are_settled() {
  local id members losses=0
  any_node_is started || return 0
  members=$(last_member)
  for id in $(nodes_that_are down); do
    ((id <= members)) || continue
    losses=1
    ! ask_ndbmtd "$id" || [[ ${PEER[state]} == waiting || ${PEER[leave]} == no ]] || return 1
  done
  ((!losses)) || { nap 1 && read_view localhost && ! a_data_node_moves; }
}

# One attempt. If a data node goes away in the instant that its arbitrator does, the survivors shut down.
may_leave() {
  publish leave asked
  may_leave_by_view || return 1
  losses_are_settled || { hold_for_data_node; return 1; }
}
