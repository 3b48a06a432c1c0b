# shellcheck shell=bash source-path=SCRIPTDIR disable=SC2030,SC2031
# Keeps the ledger true to the manifests and the Secrets, in the background, so that no stuck rollout delays a new password.
. "${0%/*}/ledger.sh"
DECLARED=$RUN/declared # holds `outcome`: the ledger's stamp, or what is in the way
DECLARING=

failed_to() { echo "$1 failed: $(without_statement_text "$(<"$RUN/sql-error")")" && return 1; }

# The mounted files follow the ConfigMap, also when it is meant for the next pod.
copy_own_files() {
  local file
  for file in databases.sql ledger.sql; do
    grep -qsx -- "-- $NDB_SQL_STAMP" "$RUN/$file" || grep -qsx -- "-- $NDB_SQL_STAMP" <(tee "$RUN/$file" <"/etc/ndb-sql/$file") ||
      { echo "the ConfigMap $NDB_CLUSTER-sql does not hold this pod's SQL yet"; return 1; }
  done
}

# hash_into VARIABLE PASSWORD: only the server can make a hash, and only for an account.
hash_into() {
  echo "ALTER USER ndb_hash@localhost IDENTIFIED WITH caching_sha2_password BY $(quote "$2");
    SELECT HEX(authentication_string) INTO @$1 FROM mysql.user WHERE user = 'ndb_hash';"
}

# A hash differs each time, so a fingerprint, as slow to guess from as the hash, tells whether the password is new.
password_statements() { # USER SALT
  local digest
  digest=$(sha256sum <<<"$2$EXACT")
  hash_into hash "$EXACT"
  if [[ $EXACT == "$TRIMMED" ]]; then echo 'SET @trimmed = NULL;'; else hash_into trimmed "$TRIMMED"; fi
  echo "WITH RECURSIVE r (n, h) AS (SELECT 0, '${digest%% *}' UNION ALL SELECT n + 1, SHA2(h, 256) FROM r WHERE n < 5000)
    SELECT h INTO @fingerprint FROM r WHERE n = 5000;
    UPDATE cdk8s_ndb.accounts SET changed_at = IF(hash IS NULL, 0, UNIX_TIMESTAMP()), old_hash = hash, hash = @hash,
      trimmed_hash = @trimmed, fingerprint = @fingerprint WHERE user = '$1' AND fingerprint != @fingerprint;"
}

# An account whose Secret is missing keeps the password that it has, if any.
write_passwords() {
  local accounts user salt secret missing='' statements=''
  accounts=$(sql <<<'SELECT user, salt, secret FROM cdk8s_ndb.accounts') || failed_to 'reading the accounts' || return 1
  [[ -n $accounts ]] || return 0
  while read -r user salt secret; do
    if read_password "/etc/ndb-users/$user"; then statements+=$(password_statements "$user" "$salt"); else missing="$secret, for $user,"; fi
  done <<<"$accounts"
  sql >/dev/null <<<"SET sql_log_bin = 0, cte_max_recursion_depth = 5001; DO GET_LOCK('cdk8s_ndb.hash', 60);
    CREATE USER IF NOT EXISTS ndb_hash@localhost IDENTIFIED BY RANDOM PASSWORD ACCOUNT LOCK;
    $statements DROP USER ndb_hash@localhost" || failed_to 'setting the passwords' || return 1
  [[ -z $missing ]] || { echo "the Secret and key $missing is missing or empty"; return 1; }
}

# Prints the ledger's stamp, or what is in the way.
write_ledger() {
  local stamp
  copy_own_files || return 1
  stamp=$(ledger_stamp) || failed_to "reaching $NDB_CLUSTER-mysqld-$SQL_NODE" || return 1
  create_databases "$RUN/databases.sql" || failed_to 'creating the databases' || return 1
  [[ $stamp != none || -n ${NDB_NEEDS_LEDGER-} ]] || { echo none && return; }
  sql <"$RUN/ledger.sql" || failed_to 'declaring the accounts and node scripts' || return 1
  write_passwords && { ledger_stamp || failed_to 'reading the ledger'; }
}

mounted_passwords() { readlink /etc/ndb-users/..data; }

declare_for_ever() {
  local outcome='' passwords='' next_look=0 pause=.25
  RUN=$DECLARED SQL_NODE=0
  while :; do
    if [[ $outcome == *' '* || $passwords != "$(mounted_passwords)" ]] ||
      { ((SECONDS >= next_look)) && next_look=$((SECONDS + 15)) && [[ $(ledger_stamp || echo down) != "$outcome" ]]; }; then
      passwords=$(mounted_passwords)
      outcome=$(write_ledger)
      echo "$outcome" >"$RUN/outcome.new" && mv "$RUN/outcome.new" "$RUN/outcome"
      [[ $outcome != reaching* ]] || SQL_NODE=$((1 - SQL_NODE))
    fi
    [[ $outcome == *' '* ]] && ((SECONDS < 60)) || pause=2
    nap $pause
  done
}

keep_declaring() {
  [[ -z $DECLARING ]] || return 0
  mkdir -p "$DECLARED" && echo 'the accounts are being declared' >"$DECLARED/outcome"
  declare_for_ever &
  DECLARING=$!
}

# Goes by the view last read.
declarations_are_applied() {
  local outcome ordinal failure
  outcome=$(<"$DECLARED/outcome")
  [[ $outcome != *' '* ]] || { explain "$outcome"; return 1; }
  for ordinal in $(connected_sql_nodes); do
    ask_mysqld "$ordinal" && [[ ${PEER[declared]-} == "$outcome" ]] && continue
    failure=$(sql <<<"SELECT CONCAT(': node script ', name, ' failed: ', error) FROM cdk8s_ndb.node_scripts WHERE error != '' LIMIT 1")
    explain "$NDB_CLUSTER-mysqld-$ordinal has not applied the accounts and node scripts yet$failure"
    return 1
  done
}
