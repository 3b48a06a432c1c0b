# shellcheck shell=bash disable=SC2034
# What every pod needs: logging, the reason why it is not ready, and the signal to leave.
set -u
export LC_ALL=C
RUN=/run/ndb # lives as long as the pod, across container restarts
LEAVING=0    # whether Kubernetes has asked this pod to stop
LEFT_AT=0
REASON=

start_leaving() { ((LEAVING)) || LEAVING=1 LEFT_AT=$SECONDS; }

trap start_leaving TERM INT
rm -f "$RUN"/{ready,reason,leaving}

log() { printf '%(%FT%T%z)T [cdk8s-ndb] %s\n' -1 "$*"; }

# Never `read -t`: on bash 5.1 it can hang indefinitely if a child exits during the timeout. The preStop hook's file replaces
# a signal that arrived before the trap was set, or that bash 5.2 dropped because it was parsing a command substitution.
nap() {
  sleep "$1"
  [[ ! -e $RUN/leaving ]] || start_leaving
}

# Sleeps for whole seconds, or until the pod is asked to stop.
rest() {
  local steps
  for ((steps = $1 * 5; steps > 0 && !LEAVING; steps--)); do nap .2; done
}

# Says once what the pod waits for. The probes repeat it, which puts it in `kubectl describe`.
explain() {
  [[ $* != "$REASON" ]] || return 0
  REASON=$*
  log "waiting: $REASON"
  echo "$REASON" >"$RUN/reason"
}

# For a wait that only a person can end. Kubernetes drops all but a pod's first 25 events, whereas a
# container's last words stay, so the container ends once for each such reason. No daemon may be running.
explain_for_good() {
  explain "$*"
  ! grep -qsxF -- "$*" "$RUN/told" || return 0
  echo "$*" | tee -a "$RUN/told" >/dev/termination-log
  exit 1
}

set_ready() {
  [[ ! -e $RUN/ready ]] || return 0
  REASON=
  : >"$RUN/ready"
  log ready
}

set_unready() {
  [[ ! -e $RUN/ready ]] || rm "$RUN/ready"
  explain "$*"
}

# Replaces a file with standard input, so that a power cut leaves either version whole.
save() { cat >"$1.new" && sync "$1.new" && mv "$1.new" "$1" && sync "${1%/*}"; }
