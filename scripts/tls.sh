# shellcheck shell=bash disable=SC2034
# Gives NDB's programs the node certificate, in the files that they look for.
TLS=/run/ndb-tls # in memory
NODE_SECRET=/etc/ndb-node-tls
TLS_PATH=()  # with these flags a program uses TLS if the management node can
TLS_FLAGS=() # with these it insists, if the manifests do

# Beside a daemon, programs use the certificate that it runs with, which the cluster is known to accept.
[[ -z ${NDB_TLS-} ]] || TLS_PATH=(--ndb-tls-search-path="$TLS/running:$TLS/offered") TLS_FLAGS=("${TLS_PATH[@]}")
[[ ${NDB_TLS-} != required ]] || TLS_FLAGS+=(--ndb-mgm-tls=strict)

# pem_in SECRET_FOLDER KEY...
pem_in() {
  local key
  for key in "${@:2}"; do [[ ! -s $1/$key ]] || printf '%s\n' "$(<"$1/$key")"; done
}

whole_secret() { pem_in "$1" tls.key tls.crt ca.crt; }

# store_bundle NAME TEXT: key and certificates share one file, so that no reader sees half a renewal.
store_bundle() {
  local folder=$TLS/$1 link fresh=$TLS/$1/new-$BASHPID
  [[ ! -e $folder/bundle || $(<"$folder/bundle") != "$2" ]] || return 0
  [[ -d $folder ]] || mkdir -p "$folder"
  for link in "$folder"/ndb-{api,data-node,mgm-server}-{cert,private-key}; do [[ -L $link ]] || ln -sf bundle "$link"; done
  (umask 077 && printf '%s\n' "$2" >"$fresh") && mv "$fresh" "$folder/bundle"
}

prepare_certificates() { [[ -z ${NDB_TLS-} || -e $TLS/running/bundle ]] || store_bundle offered "$(whole_secret "$NODE_SECRET")"; }

# Spells out the word with which a beacon turns a certificate down. Fails for any other word.
objection_to_certificate() { # WORD
  local node='the node certificate in the Secret' sql='the SQL certificate in the Secret'
  case $1 in
    dates) echo "$node has expired, is not valid yet, or is not in PEM format." ;;
    hosts) echo "$node has subject alternative names, and NDB would then accept it from those hosts only." ;;
    name) echo "$node does not have the common name 'NDB Node'." ;;
    handshake) echo "$node fails a handshake. It needs its key, its CA in ca.crt, and both client and server usage." ;;
    authority) echo "$node is from a CA that the running nodes do not trust. Put the previous Secret back, and see docs/encryption.md." ;;
    lapsed) echo 'the node certificate in use has expired, or its CA has. With a valid one in the Secret, suspend the cluster and then resume it.' ;;
    sql-dates) echo "$sql has expired, is not valid yet, or is not in PEM format." ;;
    sql-load) echo "$sql does not load. Check that tls.key is its key, and has no passphrase." ;;
    *) return 1 ;;
  esac
}
