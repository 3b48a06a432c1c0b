# shellcheck shell=bash source-path=SCRIPTDIR
# Applies the ledger to this SQL node: the accounts, and then the node scripts.
. "${0%/*}/ledger.sh"
. "${0%/*}/mysqld-users.sh"
declare -A RAN_IN=() # for each script's checksum and name, the mysqld process that has run it
APPLIED=
RETRY_AT=0
MAY_SERVE=0
TRIGGERS='' TRIGGERS_AFTER_RUN=''

run_node_script() { # NAME CHECKSUM
  local error row="name = '$1' AND checksum = '$2'"
  sql --raw <<<"SELECT body FROM cdk8s_ndb.node_scripts WHERE $row" >"$RUN/node-script.sql" || return 1
  if error=$(as_local mysql <"$RUN/node-script.sql" 2>&1 >/dev/null); then
    log "ran node script $1"
    RAN_IN[$2$1]=$DAEMON
    grep -qsx "$2" "$DATA/.node-scripts" || echo "$2" >>"$DATA/.node-scripts"
    sql <<<"UPDATE cdk8s_ndb.node_scripts SET worked = 1, error = '' WHERE $row"
  else
    error=$(without_statement_text "$error")
    explain "node script $1 failed: $error"
    sql <<<"UPDATE cdk8s_ndb.node_scripts SET error = $(quote "$error") WHERE $row"
    return 1
  fi
}

triggers() { sql <<<"SELECT BIT_XOR(CRC32(CONCAT(trigger_schema, '.', trigger_name))) FROM information_schema.triggers"; }

# A table that is dropped and created again has lost its triggers on every node.
notice_lost_triggers() { ((${#RAN_IN[@]} == 0)) || [[ $(triggers) == "$TRIGGERS" ]] || RAN_IN=() APPLIED=; }

# The next ALTER may have struck already, so another set of triggers counts as right only once two runs have left it.
remember_triggers() {
  local now
  now=$(triggers)
  [[ $now != "${TRIGGERS_AFTER_RUN:-$now}" ]] || TRIGGERS=$now
  TRIGGERS_AFTER_RUN=$now
}

# A node holds back from serving only while it lacks what another has: a script may be waiting for a migration's tables.
run_node_scripts() {
  local scripts name checksum worked status=0
  scripts=$(sql <<<'SELECT name, checksum, worked FROM cdk8s_ndb.node_scripts ORDER BY name') || return 1
  MAY_SERVE=1
  while read -r name checksum worked; do
    [[ -n $name && ${RAN_IN[$checksum$name]-} != "$DAEMON" ]] || continue
    run_node_script "$name" "$checksum" && continue
    status=1
    ((!worked)) || grep -qsx "$checksum" "$DATA/.node-scripts" || MAY_SERVE=0
  done <<<"$scripts"
  remember_triggers
  return $status
}

# Succeeds if the node may serve.
apply_declarations() {
  local stamp
  stamp=$(ledger_stamp 2>/dev/null) || return 1
  notice_lost_triggers
  if [[ $APPLIED != "$DAEMON $stamp" ]] || ((RETRY_AT && SECONDS >= RETRY_AT)); then
    APPLIED="$DAEMON $stamp" RETRY_AT=$((SECONDS + 5)) MAY_SERVE=0
    if [[ $stamp == none ]] || { apply_accounts && run_node_scripts; }; then
      RETRY_AT=0 MAY_SERVE=1
      publish declared "$stamp"
    fi
  fi
  ((MAY_SERVE))
}
