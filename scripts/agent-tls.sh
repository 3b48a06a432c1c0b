# shellcheck shell=bash
# Certificates change with no apply, and a node that turns one down serves on. So it is the agent that shows it.

note_certificate() { # HOST
  local objection
  if objection=$(objection_to_certificate "${PEER[certificate]}" || objection_to_certificate "${PEER[sql_certificate]}"); then
    REFUSAL="refused: $objection"
  elif [[ ${PEER[certificate]} == changing ]]; then
    PENDING="$1 does not run the certificate in its Secret yet"
  fi
}

certificates_are_current() {
  local REFUSAL='' PENDING=''
  [[ -n ${NDB_TLS-}${NDB_SQL_CERTIFICATE-} ]] || return 0
  each_beacon note_certificate
  [[ -n $REFUSAL$PENDING ]] || return 0
  set_unready "${REFUSAL:-$PENDING}"
  [[ -z $REFUSAL ]] || explain_for_good "$REFUSAL"
  return 1
}
