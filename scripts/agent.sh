#!/bin/bash
# Brings the running cluster to what the manifests say. Ready means that a change is wholly done.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/remote-sql.sh"
. "${0%/*}/agent-growth.sh"
. "${0%/*}/agent-restore.sh"
. "${0%/*}/agent-declarations.sh"
. "${0%/*}/agent-tls.sh"

read_stamp "$NDB_STAMP"
DATA_NODES=${STAMP[data_nodes]} DATA_STAMP=${STAMP[ndbmtd]} SQL_STAMP=${STAMP[mysqld]}
SOURCE=$(mgmd_host 0)

management_nodes_are_current() {
  local ordinal
  for ((ordinal = NDB_MGMD_COUNT - 1; ordinal >= 0; ordinal--)); do
    ask_mgmd "$ordinal"
    if [[ -n ${PEER[refused]} ]]; then
      explain "refused: $NDB_CLUSTER-mgmd-$ordinal has turned down the new config, and says why in its own description"
    elif [[ ${PEER[state]} == serving && ${PEER[stamp]} == "$NDB_STAMP" && ${PEER[leave]} == no ]]; then
      continue
    elif [[ ${PEER[redundancy]:-$NDB_REDUNDANCY} != "$NDB_REDUNDANCY" ]]; then
      explain "refused: the cluster runs at redundancy level ${PEER[redundancy]}, which cannot change. Apply the previous manifests again."
    else
      explain "$NDB_CLUSTER-mgmd-$ordinal does not serve the current config yet"
    fi
    return 1
  done
}

is_current() { [[ ${PEER[state]} == serving && ${PEER[leave]} == no && ${PEER[stamp]} == *"-$1-"* ]]; }

data_nodes_are_current() {
  local id
  for ((id = 1; id <= DATA_NODES; id++)); do
    ask_ndbmtd "$id" && is_current "$DATA_STAMP" || { explain "$(ndbmtd_host "$id") does not run the current config yet"; return 1; }
  done
}

sql_node_is_current() {
  ask_mysqld "$1" && is_current "$SQL_STAMP" && [[ ${PEER[current]} == "$NDB_MY_CNF_STAMP" ]] && return
  explain "$NDB_CLUSTER-mysqld-$1 does not run the current config yet"
  return 1
}

sql_nodes_are_current() {
  local ordinal
  # The first is the last to roll.
  sql_node_is_current 0 && read_view "$SOURCE" || return 1
  for ordinal in $(connected_sql_nodes); do sql_node_is_current "$ordinal" || return 1; done
}

converge() {
  ! restore_is_done || keep_declaring
  certificates_are_current && management_nodes_are_current && data_nodes_are_current && await_restore && keep_declaring &&
    sql_nodes_are_current && create_node_groups && spread_tables && declarations_are_applied
}

# A Service refuses clients for a moment after its first pod is ready. One that a user has patched may never admit this pod.
await_services() {
  local service deadline=$((SECONDS + 6))
  write_login
  for service in "$NDB_CLUSTER"-mysqld{,-admin}; do
    until ((LEAVING || SECONDS >= deadline)) || as_agent mysql --host="$service" --connect-timeout=1 -e 'DO 0' 2>/dev/null; do nap .1; done
  done
}

until ((LEAVING)) || converge; do
  if ((SECONDS < 120)); then nap .25; else rest 2; fi
done
await_services
((LEAVING)) || set_ready
until ((LEAVING)); do
  rest 10
  ! certificates_are_current || set_ready
done
