# shellcheck shell=bash disable=SC2034
# How a pod learns about the rest of the cluster: from the other pods' beacons, and from NDB.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/tls.sh"
declare -A PEER STAMP
declare -a NODE GROUP

mgmd_host() { echo "$NDB_CLUSTER-mgmd-$1${NDB_POD_DNS:+.$NDB_CLUSTER-mgmd-headless}"; }
mysqld_host() { echo "$NDB_CLUSTER-mysqld-$1${NDB_POD_DNS:+.$NDB_CLUSTER-mysqld-headless}"; }
ndbmtd_host() { # NODE_ID
  echo "$NDB_CLUSTER-ndbmtd-$((($1 - 1) / NDB_REDUNDANCY))-$((($1 - 1) % NDB_REDUNDANCY))${NDB_POD_DNS:+.$NDB_CLUSTER-ndbmtd-headless}"
}

# Every management node, with the one in SOURCE first.
connect_string() {
  local ordinal host hosts=${SOURCE:+,$SOURCE:$NDB_MGMD_PORT}
  for ((ordinal = 0; ordinal < NDB_MGMD_COUNT; ordinal++)); do
    host=$(mgmd_host "$ordinal")
    [[ $host == "${SOURCE-}" ]] || hosts+=,$host:$NDB_MGMD_PORT
  done
  echo "${hosts#,}"
}

# ask HOST PORT: reads a pod's beacon into PEER. A beacon takes one caller at a time, hence the retries.
ask() {
  local pair answer
  PEER=([state]=unknown [leave]=no [stamp]='' [disk]='' [born]='' [refused]='' [current]=''
    [certificate]='' [sql_certificate]='' [needs]='' [trusts]='')
  # shellcheck disable=SC2016
  answer=$(timeout 1 bash -c 'for _ in 1 2 3; do read -r a <"/dev/tcp/$0/$1" && echo "$a" && exit; sleep .02; done; exit 1' \
    "$1" "$2" 2>/dev/null) || return 1
  for pair in $answer; do PEER[${pair%%=*}]=${pair#*=}; done
}

ask_mgmd() { ask "$(mgmd_host "$1")" $((NDB_MGMD_PORT + 1)); }
ask_ndbmtd() { ask "$(ndbmtd_host "$1")" $((NDB_NDBMTD_PORT + 1)); }
ask_mysqld() { ask "$(mysqld_host "$1")" $((NDB_MGMD_PORT + 2)); }

# Splits the stamp that a config.ini carries as its system name.
read_stamp() {
  IFS=- read -r 'STAMP[mgmd]' 'STAMP[ndbmtd]' 'STAMP[mysqld]' 'STAMP[disk]' 'STAMP[data_nodes]' 'STAMP[last_sql_id]' <<<"$1"
}

# each_beacon COMMAND: runs it with each node's host name, and the beacon in PEER. Fails if a management or data node is silent.
each_beacon() {
  local -A PEER STAMP
  local n silent=0 data_nodes
  read_stamp "$NDB_STAMP"
  data_nodes=${STAMP[data_nodes]:-$NDB_REDUNDANCY}
  for ((n = 0; n < NDB_MGMD_COUNT; n++)); do
    if ask_mgmd "$n"; then "$1" "$(mgmd_host "$n")"; else silent=1; fi
    read_stamp "${PEER[stamp]}"
    ((${STAMP[data_nodes]:-0} <= data_nodes)) || data_nodes=${STAMP[data_nodes]}
  done
  for ((n = 1; n <= data_nodes; n++)); do
    if ask_ndbmtd "$n"; then "$1" "$(ndbmtd_host "$n")"; else silent=1; fi
  done
  # No pod knows how many SQL nodes there are, so two silent ones in a row end the list.
  local last=-1
  for ((n = 0; n <= last + 2; n++)); do ! ask_mysqld "$n" || { last=$n && "$1" "$(mysqld_host "$n")"; }; done
  return $silent
}

# mgm HOST COMMAND [SECONDS]
mgm() {
  prepare_certificates
  timeout "${3:-2}" ndb_mgm --no-defaults "${TLS_PATH[@]}" --connect-retries=1 --connect-retry-delay=0 -c "$1:$NDB_MGMD_PORT" -e "$2" 2>&1
}

# The stamp of the config that a running data node was started with.
stamp_of_data_node() { # MGMD_HOST NODE_ID
  prepare_certificates
  timeout 2 ndb_config --no-defaults "${TLS_PATH[@]}" -c "$1:$NDB_MGMD_PORT" --config-from-node="$2" --system -q Name 2>/dev/null
}

# Reads one management node's view into NODE (id to state) and GROUP (data node id to node group).
read_view() {
  local shown line kind id
  NODE=() GROUP=()
  shown=$(mgm "$1" show) || return 1
  while read -r line; do
    [[ $line != \[* ]] || kind=$line
    [[ $line =~ ^id=([0-9]+) ]] || continue
    id=${BASH_REMATCH[1]}
    case $kind$line in
      *'not connected'*) NODE[id]=down ;;
      *MGM*) NODE[id]=mgmd ;;
      *API*) NODE[id]=client ;;
      *'shutting down'*) NODE[id]=stopping ;;
      *starting* | *'not started'*) NODE[id]=starting ;;
      *) NODE[id]=started ;;
    esac
    [[ ! $line =~ Nodegroup:\ ([0-9]{1,2})[,\)] ]] || GROUP[id]=${BASH_REMATCH[1]}
  done <<<"$shown"
}

any_node_is() { [[ " ${NODE[*]} " == *" $1 "* ]]; }

nodes_that_are() {
  local id
  for id in "${!NODE[@]}"; do [[ ${NODE[id]} != "$1" ]] || echo "$id"; done
}

# The ordinals of the SQL nodes in the view. STAMP must hold the stamp of the same config.
connected_sql_nodes() {
  local id
  for ((id = NDB_FIRST_SQL_ID; id <= STAMP[last_sql_id]; id += NDB_POOL_SIZE)); do
    [[ ${NODE[id]-} != client ]] || echo $(((id - NDB_FIRST_SQL_ID) / NDB_POOL_SIZE))
  done
}

# Picks a management node to start from, into SOURCE, with its stamp in SOURCE_STAMP and STAMP. Succeeds if that is
# this pod's own config. Otherwise SOURCE is any that answers, and REFUSED tells if one turned a config down.
find_own_config() { # ROLE
  local ordinal
  SOURCE='' REFUSED=''
  for ((ordinal = NDB_MGMD_COUNT - 1; ordinal >= 0; ordinal--)); do
    ask_mgmd "$ordinal" || continue
    [[ ${PEER[state]} == serving ]] || continue
    [[ ${NDB_TLS-} != required || -n ${PEER[certificate]} ]] || continue
    SOURCE=$(mgmd_host "$ordinal") REFUSED+=${PEER[refused]} SOURCE_STAMP=${PEER[stamp]}
    read_stamp "$SOURCE_STAMP"
    [[ ${STAMP[$1]} != "$NDB_STAMP" ]] || return 0
  done
  return 1
}

dns_works() { timeout 3 getent hosts kubernetes.default >/dev/null; }

# True once the manifests have been deleted, as opposed to the pods alone.
services_are_gone() {
  timeout 3 getent hosts "$NDB_CLUSTER-mgmd" >/dev/null
  (($? == 2)) && dns_works
}
