# shellcheck shell=bash disable=SC2034
# The certificate that SQL clients see. mysqld takes a new one while it runs, and keeps its connections.
SQL_SECRET=/etc/ndb-sql-tls
SQL_BUNDLE=$TLS/sql/bundle
SQL_TLS_FLAGS=()
SQL_SECRET_SEEN=none SQL_RETRY_AT=0

[[ -z ${NDB_SQL_CERTIFICATE-} ]] || SQL_TLS_FLAGS=(--ssl-{key,cert,ca}"=$SQL_BUNDLE")
[[ -z ${NDB_SQL_REQUIRES_TLS-} ]] || SQL_TLS_FLAGS+=(--require-secure-transport=ON)

# A restart in place keeps the last one that loaded.
prepare_sql_certificate() {
  SQL_SECRET_SEEN=none
  [[ -z ${NDB_SQL_CERTIFICATE-} || -e $TLS/sql-good/bundle ]] || store_bundle sql "$(whole_secret "$SQL_SECRET")"
}

# Prints the word for how mysqld stands with the text of the Secret, having tried to load it.
try_sql_certificate() {
  is_in_date "$1" || { echo sql-dates; return; }
  store_bundle sql "$1"
  if sql <<<'ALTER INSTANCE RELOAD TLS' 2>/dev/null; then
    copy_bundle sql sql-good && echo current
  else
    [[ ! -e $TLS/sql-good/bundle ]] || copy_bundle sql-good sql
    echo sql-load
  fi
}

follow_sql_secret() {
  local secret verdict
  secret=$(whole_secret "$SQL_SECRET")
  [[ $secret != "$SQL_SECRET_SEEN" ]] || { [[ ${SELF[sql_certificate]} != current ]] && ((SECONDS >= SQL_RETRY_AT)); } || return 0
  verdict=$(try_sql_certificate "$secret")
  if [[ $verdict == current ]]; then
    log 'mysqld has the certificate in its Secret'
  elif [[ $verdict != "${SELF[sql_certificate]-}" ]]; then
    log "refused: $(objection_to_certificate "$verdict")"
  fi
  SQL_SECRET_SEEN=$secret SQL_RETRY_AT=$((SECONDS + 30))
  publish sql_certificate "$verdict"
}

# Fails only if this pod has never had a certificate that works.
sync_sql_certificate() {
  [[ -n ${NDB_SQL_CERTIFICATE-} ]] || return 0
  follow_sql_secret
  [[ ! -e $TLS/sql-good/bundle ]] || return 0
  explain "refused: $(objection_to_certificate "${SELF[sql_certificate]}")"
  return 1
}
