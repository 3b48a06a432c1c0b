#!/bin/bash
# Runs a management node: serves a config that is safe, and never takes the arbitrator away when it is needed.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/daemon.sh"
. "${0%/*}/mgmd-stop.sh"

OFFERED=/etc/ndb/config.ini
SERVED=$VOLUME/config.ini
MEMBERS=$VOLUME/members # the highest id of a data node that holds data
OTHER=$((1 - ORDINAL))
OBJECTION=
MAY_ARBITRATE=0
OTHER_BORN=

last_member() { cat "$MEMBERS" 2>/dev/null || echo 0; }
stamp_in() { sed -n 's/^Name=//p' "$1" 2>/dev/null; }

# Prints why the running cluster could not take the config in a file.
object_to() {
  local members disk verdict
  members=$(last_member)
  read_stamp "$(stamp_in "$SERVED")" && disk=${STAMP[disk]}
  read_stamp "$NDB_STAMP"
  if ((STAMP[data_nodes] < members)); then
    echo "$members data nodes hold data, and the manifests have ${STAMP[data_nodes]}. A cluster cannot shrink."
  elif ((NDB_REDUNDANCY == 1 && members > 0)) && [[ $disk != "${STAMP[disk]}" ]]; then
    echo 'this change needs empty data volumes, and at redundancy 1 there is no second copy to refill them from.'
  elif ! verdict=$(ndb_config --no-defaults --config-file="$1" -q NodeId 2>&1); then
    echo "NDB rejects config.ini: ${verdict//$'\n'/ }"
  fi
}

note_bare_node() { [[ -n ${PEER[certificate]} ]] || BARE=1; }

# A requirement of TLS would shut out the pods that have no certificate yet. Once made, only the manifests lift it.
must_defer_tls() {
  local BARE=0
  requires_tls "$NDB_STAMP" && ! requires_tls "$(stamp_in "$SERVED")" || return 1
  each_beacon note_bare_node || [[ ! -e $SERVED ]] || return 0
  ((BARE))
}

# Takes over the ConfigMap's file if it is the one that this pod was made for, and does no harm.
adopt_config() {
  [[ $(stamp_in "$SERVED") != "$NDB_STAMP" ]] || return 0
  cp "$OFFERED" "$RUN/config.ini"
  [[ $(stamp_in "$RUN/config.ini") == "$NDB_STAMP" ]] || return 1
  [[ -n $OBJECTION ]] || OBJECTION=$(object_to "$RUN/config.ini")
  [[ -z $OBJECTION ]] || return 1
  ! must_defer_tls || sed -i '/^RequireTls=/d; /^Name=/s/tls//g' "$RUN/config.ini"
  [[ $(stamp_in "$SERVED") == "$(stamp_in "$RUN/config.ini")" ]] || save "$SERVED" <"$RUN/config.ini"
}

is_outdated() {
  certificate_is_outdated && return
  [[ ${SELF[stamp]} != "$NDB_STAMP" ]] && adopt_config && [[ ${SELF[stamp]} != "$(stamp_in "$SERVED")" ]]
}

start_mgmd() {
  adopt_config || [[ -e $SERVED ]] || save "$SERVED" <"$OFFERED"
  [[ -z $OBJECTION ]] || explain_for_good "refused: $OBJECTION Apply the previous manifests again."
  publish refused "${OBJECTION:+1}"
  publish stamp "$(stamp_in "$SERVED")"
  publish leave no
  publish born "$RANDOM$RANDOM"
  MAY_ARBITRATE=0 OTHER_BORN=
  use_chosen_certificate
  launch ndb_mgmd --no-defaults --nodaemon --config-cache=0 --config-file="$SERVED" --ndb-nodeid=$((NDB_FIRST_ID + ORDINAL)) \
    "${TLS_PATH[@]}"
}

# A node that has only just started reports live data nodes as down, and cannot arbitrate for them.
sees_the_cluster() {
  local id seen
  read_view localhost || return 1
  seen=" $(nodes_that_are down | tr '\n' ' ')"
  ((NDB_MGMD_COUNT > 1)) && ask_mgmd "$OTHER" && OTHER_BORN=${PEER[born]} && read_view "$(mgmd_host "$OTHER")" || return 0
  for id in $(nodes_that_are started); do [[ $seen != *" $id "* ]] || return 1; done
}

remember_members() {
  local id highest=0
  for id in $(nodes_that_are started); do [[ -z ${GROUP[id]-} ]] || highest=$id; done
  ((highest <= $(last_member))) || save "$MEMBERS" <<<"$highest"
}

report() {
  if is_own_or_interim "${SELF[stamp]}"; then
    set_ready
  elif [[ -z $OBJECTION ]]; then
    explain "the ConfigMap $NDB_CLUSTER-config does not hold this pod's config.ini yet"
  fi
}

# Pod 1 is placed away from the data nodes and should arbitrate. Pod 0 stands in for it, and NDB
# leaves the role there until the process ends.
should_hand_back() {
  ((NDB_MGMD_COUNT > 1 && ORDINAL == 0)) || return 1
  ask_mgmd "$OTHER"
  if any_node_is started && [[ ${PEER[state]} != serving || ${OTHER_BORN:-${PEER[born]}} != "${PEER[born]}" ]]; then
    MAY_ARBITRATE=1
  fi
  OTHER_BORN=${PEER[born]}
  ((MAY_ARBITRATE)) && peer_stays "$OTHER"
}

supervise() {
  while daemon_runs; do
    if ((LEAVING)); then
      time_is_up 2 || may_leave && return
    elif [[ ${SELF[state]} != serving ]]; then
      if sees_the_cluster; then publish state serving && report; else nap .1; fi
    elif is_outdated || { read_view localhost && remember_members && should_hand_back; }; then
      may_leave && log 'restarting, to load a config or a certificate, or to hand back the role of arbitrator' && return
    else
      publish leave no
      report
      rest 2
    fi
  done
  set_unready "ndb_mgmd ended: $(daemon_errors)"
  nap 1
}

start_beacon $((NDB_MGMD_PORT + 1))
publish redundancy "$NDB_REDUNDANCY"
explain 'ndb_mgmd is starting, and has yet to reach the running data nodes'
# A new volume tells nothing of whether the cluster requires TLS. Pod 0 is replaced last, and does.
((ORDINAL == 0)) || [[ -e $SERVED ]] || ! ask_mgmd 0 || SOURCE_STAMP=${PEER[stamp]}
until ((LEAVING)); do
  own_name_is_current "$(mgmd_host "$ORDINAL")" && certificate_is_ready || { rest 1; continue; }
  start_mgmd
  supervise
  publish state waiting
  end_daemon KILL # it holds no state, and takes many seconds over a polite exit
done
