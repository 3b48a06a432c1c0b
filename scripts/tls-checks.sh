# shellcheck shell=bash
# Tells whether a certificate would work, before any daemon is restarted for it. The image need not have openssl.

# Prints each certificate on standard input as one line of base64.
certificates() { awk '/END CERTIFICATE/ { print text } { gsub(/[ \t\r]/, ""); text = text $0 } /BEGINCERTIFICATE/ { text = "" }'; }

as_pem() { echo '-----BEGIN CERTIFICATE-----' && fold -w64 <<<"$1" && echo '-----END CERTIFICATE-----'; }

first_der() { certificates <<<"$1" | head -n1 | base64 -d 2>/dev/null; }

# The first two times in a certificate are its start and its end, with two digits for a year before 2050.
is_in_date() { # PEM
  local now times
  TZ=UTC printf -v now '%(%Y%m%d%H%M%S)T' -1
  mapfile -t times < <(first_der "$1" | grep -aoE $'\x17\r[0-9]{12}Z|\x18\x0f[0-9]{14}Z' |
    sed -E $'s/^\x17\r([0-4])/20\\1/; s/^\x17\r/19/; s/[^0-9]//g')
  ((${#times[@]} >= 2)) && ((10#${times[0]} <= now && now < 10#${times[1]}))
}

# Looks for the identifier of the extension, 2.5.29.17.
names_hosts() { first_der "$1" | grep -qaF $'\x06\x03\x55\x1d\x11'; }

# handshake BUNDLE HOST:PORT: succeeds if a management node accepts a stored bundle, and prints the names that it knows.
handshake() {
  timeout 10 ndb_mgm --no-defaults --connect-retries=1 --ndb-mgm-tls=strict --ndb-tls-search-path="$TLS/$1" -c "$2" -e 'TLS INFO' 2>&1 |
    sed -n 's/^ *Certificate name: *//p' | grep .
}

# trial SERVER_BUNDLE CLIENT_BUNDLE: a handshake with a management node that is started for it, on loopback.
trial() {
  local folder=$TLS/trial port=$((20000 + RANDOM % 10000)) server status=1 until=$((SECONDS + 20))
  mkdir -p "$folder" && : >"$folder/log"
  printf '%s\n' '[ndb_mgmd]' NodeId=1 HostName=127.0.0.1 "PortNumber=$port" "DataDir=$folder" RequireTls=1 \
    '[ndbd]' HostName=127.0.0.1 NoOfReplicas=1 '[api]' >"$folder/config.ini"
  ndb_mgmd --no-defaults --nodaemon --config-cache=0 --config-file="$folder/config.ini" --ndb-nodeid=1 --bind-address=127.0.0.1 \
    --ndb-tls-search-path="$TLS/$1" </dev/null >>"$folder/log" 2>&1 &
  server=$!
  while ((SECONDS < until)) && kill -0 "$server"; do
    grep -q 'Management Server .* started' "$folder/log" || { nap .05; continue; }
    handshake "$2" "127.0.0.1:$port" && status=0
    break
  done
  kill -KILL "$server"
  wait "$server"
  if ((status)) && grep -q 'already in use' "$folder/log"; then trial "$@"; else return $status; fi
} 2>/dev/null

# Prints the word for what is wrong with a node's key and certificates, if anything is.
fault_of() { # PEM
  local names
  is_in_date "$1" || { echo dates; return; }
  ! names_hosts "$1" || { echo hosts; return; }
  store_bundle candidate "$1"
  names=$(trial candidate candidate) || { echo handshake; return; }
  [[ ${names%%$'\n'*} =~ ^NDB\ (Data\ |Management\ )?Node($|\ ) ]] || echo name
}
