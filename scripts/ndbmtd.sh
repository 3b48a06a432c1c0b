#!/bin/bash
# Runs a data node, and starts it again in place whenever it ends.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"
. "${0%/*}/cluster.sh"
. "${0%/*}/daemon.sh"
. "${0%/*}/ndbmtd-start.sh"
. "${0%/*}/ndbmtd-stop.sh"

ID=$((NDB_FIRST_ID + ORDINAL))
PARTNERS=()
for ((id = NDB_FIRST_ID; id < NDB_FIRST_ID + NDB_REDUNDANCY; id++)); do ((id == ID)) || PARTNERS+=("$id"); done
FAILURES=0

# Reads the view of a management node that is in touch with this node, and makes it the SOURCE.
find_view() {
  local ordinal
  read_view "$SOURCE" && [[ ${NODE[ID]-down} != down ]] && return
  for ((ordinal = 0; ordinal < NDB_MGMD_COUNT; ordinal++)); do
    read_view "$(mgmd_host "$ordinal")" && [[ ${NODE[ID]-down} != down ]] && SOURCE=$(mgmd_host "$ordinal") && return
  done
  return 1
}

notice_start() {
  local stamp
  find_view && [[ ${NODE[ID]} == started ]] && stamp=$(stamp_of_data_node "$SOURCE" "$ID") || return 1
  read_stamp "$stamp"
  record_disk data "${STAMP[disk]}"
  FAILURES=0
  rm -f "$RUN/told"
  publish stamp "$stamp"
  publish state serving
  ! is_own_or_interim "${STAMP[ndbmtd]}" || : >"$RUN/ran-own-config"
  if [[ -e $RUN/ran-own-config ]]; then set_ready; else
    explain "serving with another config, because no management node offers this pod's. See $NDB_CLUSTER-agent for the cause."
  fi
}

# Whether a restart would bring this node closer to what its manifest and Secrets say.
is_outdated() {
  password_changed && ((NDB_REDUNDANCY > 1)) && return
  certificate_is_outdated || config_is_outdated ndbmtd
}

supervise() {
  local started=$SECONDS
  while daemon_runs; do
    if [[ ${SELF[state]} == starting ]]; then
      notice_start && continue
      if ((LEAVING)); then abandon_start; elif ((SECONDS - started < 30)); then nap .2; else
        explain_slow_start
        nap 1
      fi
    elif ((LEAVING)) || is_outdated; then
      try_to_stop
    else
      publish leave no
      rest 2
    fi
  done
}

# Only after a full stop, when no node is started, does a node wait for the others.
explain_slow_start() {
  local down phase
  down=$(down_data_nodes)
  if [[ -n $down && ${NODE[ID]-down} != down ]] && ! any_node_is started; then
    explain "ndbmtd is still starting. After a full stop it needs every other data node. Down: $down"
  else
    phase=$(mgm "$SOURCE" "$ID STATUS" | sed -nE 's/.*Last completed phase ([0-9]+).*/\1/p')
    explain "ndbmtd is still starting${phase:+, and has completed start phase $phase}"
  fi
}

down_data_nodes() { nodes_that_are down | awk -v last="${STAMP[data_nodes]}" '$1 <= last { printf "node %d ", $1 }'; }

# Moves NDB's report of a crash to the container's log, and prints its gist.
crash_report() {
  local report=$VOLUME/ndb_${ID}_error.log
  daemon_errors | sed 's/error: 827/& (DataMemory is too small for the data)./'
  [[ -e $report ]] || return 0
  tr -d '\0' <"$report" | tee >(grep '[^ ]' >&2) | sed -nE 's/^(Message|Error data): //p' | tail -n2 | tr '\n' ' '
  rm "$report"
}

notice_exit() {
  local was=${SELF[state]} report
  publish state waiting
  nap .1 # for the last of its output
  report=$(crash_report)
  set_unready "ndbmtd ended. $report"
  # The cluster has started without this node, and has gone its own way since.
  [[ $report != *'started'*'with --initial'* ]] || record_disk data superseded
  [[ $was == starting ]] || return 0
  ((++FAILURES != 3)) || [[ -e $RUN/told ]] || explain_for_good "NDB does not start: $report"
  # A node that fails after it has joined aborts the transactions in flight, so one that keeps failing tries seldom.
  if [[ -e $RUN/told ]]; then rest 60; else rest "$FAILURES"; fi
}

read_disk
start_beacon $((NDB_NDBMTD_PORT + 1))
until ((LEAVING)); do
  publish leave no
  if may_start; then
    start_ndbmtd
    supervise
    ((LEAVING)) || notice_exit
  else
    nap .2
  fi
done
log stopped
