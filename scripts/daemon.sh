# shellcheck shell=bash disable=SC2034 source-path=SCRIPTDIR
# What the three roles share: one supervised daemon, a beacon, and the rule for who may leave.
ORDINAL=${NDB_POD_NAME##*-}
VOLUME=/var/lib/ndb
DAEMON=
declare -A SELF=([state]=waiting [leave]=no [certificate]=${NDB_TLS:+changing})
. "${0%/*}/tls-checks.sh"
. "${0%/*}/tls-renewal.sh"

cd /tmp || exit # NDB writes its earliest errors to the working directory

# publish KEY VALUE: changes what the beacon tells the other pods.
publish() {
  local key line=
  [[ ${SELF[$1]-} != "$2" || ! -e $RUN/beacon ]] || return 0
  SELF[$1]=$2
  for key in "${!SELF[@]}"; do line+="$key=${SELF[$key]} "; done
  echo "$line" >"$RUN/beacon.new" && mv "$RUN/beacon.new" "$RUN/beacon"
}

# Answers each connection with one line of state. It reads nothing from the caller.
start_beacon() { # PORT
  local family=inet4
  [[ $NDB_POD_IP != *:* ]] || family=inet6
  rm -f "$RUN/beacon"
  publish state waiting
  while :; do
    awk -v socket="/$family/tcp/$1/0/0" -v file="$RUN/beacon" 'BEGIN {
      while (1) { printf "" |& socket; getline line <file; close(file); print line |& socket; close(socket) } }'
    sleep .1
  done &
}

# Starts the daemon with its output in the container's log, and keeps its last errors for a later message.
launch() {
  : >"$RUN/errors"
  "$@" <"${DAEMON_INPUT:-/dev/null}" > >(awk -v file="$RUN/errors" \
    '{ print; fflush() } /ERROR|crash, error/ { a = b; b = c; c = $0; print a "\n" b "\n" c >file; close(file) }') 2>&1 &
  DAEMON=$!
  publish state starting
}

# NDB exits unless it can bind to its own host name, and a DNS cache may still hold the previous pod's address.
own_name_is_current() { # HOST
  [[ -z ${NDB_POD_DNS-} || $(timeout 3 getent ahosts "$1") == "$NDB_POD_IP "* ]] && return
  explain "DNS does not give this pod's address for $1 yet"
  return 1
}

# A stamp that requires TLS has a mark. Until every pod has a certificate, an interim config is served, with neither.
requires_tls() { [[ $1 == *tls* ]]; }
is_own_or_interim() { [[ $1 == "$NDB_STAMP" || $1 == "${NDB_STAMP//tls/}" ]]; }
find_suitable_config() { find_own_config "$1" || { [[ -n $SOURCE ]] && is_own_or_interim "${STAMP[$1]}"; }; }

# Whether a management node offers a config that is closer to this pod's own than the one that its daemon runs.
config_is_outdated() { # ROLE
  local running
  running=$(read_stamp "${SELF[stamp]}" && echo "${STAMP[$1]}")
  [[ $running != "$NDB_STAMP" ]] || return 1
  if is_own_or_interim "$running"; then find_own_config "$1"; else find_suitable_config "$1"; fi
}

daemon_runs() { [[ -n $DAEMON ]] && kill -0 "$DAEMON" 2>/dev/null; }

# If a signal interrupts `wait` just as a child ends, bash forgets that it has ended, and the next `wait` never returns.
end_daemon() { # SIGNAL
  disown "$DAEMON" # or bash would report the kill
  ! daemon_runs || kill "-$1" "$DAEMON"
  while daemon_runs; do nap .02; done
} 2>/dev/null

daemon_errors() { sed -E '/^$/d; s/^.*(ERROR\]| -- ) *//' "$RUN/errors" | uniq | tr '\n' ' ' | head -c 700; }

# Whether the pod last asked will still serve after this one has gone. Callers publish `leave asked` before they
# ask, and `leave held` while they wait, so of two that leave at once the lower goes and the higher holds on.
peer_stays() { # PEER_ORDINAL
  [[ ${PEER[state]} == serving ]] || return 1
  [[ ${PEER[leave]} == no ]] || { [[ ${PEER[leave]} == held ]] && (($1 > ORDINAL)); }
}

hold() {
  publish leave held
  explain "$*"
  nap ".$((RANDOM % 3 + 2))"
}

leaving_for() { ((LEAVING && SECONDS - LEFT_AT >= $1)); }

# Whether only SECONDS of the grace period remain.
time_is_up() { leaving_for $((NDB_GRACE_SECONDS - $1)); }
