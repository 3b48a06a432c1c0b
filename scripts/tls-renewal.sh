# shellcheck shell=bash disable=SC2034
# Which certificate a daemon runs with. NDB reads it only at its start, and a node that the others do not trust cannot
# rejoin. So a new CA takes three restarts: to trust it, to present its certificate, and to drop the old one.
# The bundle `chosen` is the next step, and `running` the last. Each begins with two lines of CA ids: those that
# its certificate came with, which the other nodes need to trust, and those that it trusts itself.
AUTHORITIES=$VOLUME/tls-authorities # CA certificates by id, so that a new pod can trust what its forerunner did
declare -A OFFER=() BUNDLE=()
SECRET_SEEN='' SECRET_FAULT='' SECRET_IS_CHOSEN=0 LOOK_AGAIN_AT=0

# Sets of ids are lists with commas.
includes() { # SET SUBSET
  local id
  for id in ${2//,/ }; do [[ ,$1, == *",$id,"* ]] || return 1; done
}

# known SET [SET]: prints, in order, the CAs on the volume that are in each set.
known() {
  local file ids=''
  for file in "$AUTHORITIES"/*; do ! includes "$1" "${file##*/}" || ! includes "${2-$1}" "${file##*/}" || ids+=,${file##*/}; done
  echo "${ids#,}"
}

# Reads a stored bundle into BUNDLE.
read_bundle() {
  BUNDLE=([needs]='' [trusts]='' [leaf]='')
  [[ -e $TLS/$1/bundle ]] || return 1
  { read -r 'BUNDLE[needs]' && read -r 'BUNDLE[trusts]' && BUNDLE[leaf]=$(sed '/END CERTIFICATE/q'); } <"$TLS/$1/bundle"
}

bundle_of() { # NEEDS TRUSTS KEY_AND_CERTIFICATE
  local id
  printf '%s\n' "$@"
  for id in ${2//,/ }; do cat "$AUTHORITIES/$id"; done
}

# Reads the text of the Secret into OFFER.
read_offer() {
  local chain authority id ids=''
  mapfile -t chain < <(certificates <<<"$1")
  mkdir -p "$AUTHORITIES"
  for authority in "${chain[@]:1}"; do
    id=$(sha256sum <<<"$authority") && id=${id:0:12} && ids+=,$id
    [[ -e $AUTHORITIES/$id ]] || as_pem "$authority" | save "$AUTHORITIES/$id"
  done
  OFFER=([needs]=$(known "$ids") [leaf]=$(sed '/END CERTIFICATE/q' <<<"$1"))
}

note_trust() { # HOST
  [[ -n ${PEER[trusts]} ]] || return 0
  NEEDED+=,${PEER[needs]}
  [[ ${PEER[certificate]} != lapsed ]] || LAPSED=1
  includes "${PEER[trusts]}" "${OFFER[needs]}" || DOUBTERS+=("$1")
}

# A list of CAs can change while the certificate stays acceptable, which only a handshake shows.
a_doubter_accepts() {
  local ordinal host
  for ((ordinal = 0; ordinal < NDB_MGMD_COUNT; ordinal++)); do
    host=$(mgmd_host "$ordinal")
    [[ " ${DOUBTERS[*]} " != *" $host "* ]] || ! handshake candidate "$host:$NDB_MGMD_PORT" >/dev/null || return 0
  done
  return 1
}

# A new pod has only the Secret's certificate to start with.
choose_first() {
  store_bundle candidate "$(bundle_of "${OFFER[needs]}" "$(known "${OFFER[needs]},$NEEDED")" "${OFFER[leaf]}")"
  ((!LAPSED)) || { VERDICT=lapsed; return 1; }
  ((${#DOUBTERS[@]} == 0)) || a_doubter_accepts || { VERDICT=authority; return 1; }
}

# What a silent node trusts and needs is unknown, so nothing is done that it might not follow.
choose_next() { # ALL_ANSWERED
  local needs=${BUNDLE[needs]} leaf=${BUNDLE[leaf]} kept=${BUNDLE[trusts]}
  if ((${#DOUBTERS[@]} == 0)) && { (($1)) || includes "$needs" "${OFFER[needs]}"; }; then needs=${OFFER[needs]} leaf=${OFFER[leaf]}; fi
  ((!$1)) || kept=$(known "$kept" "$NEEDED")
  store_bundle candidate "$(bundle_of "$needs" "$(known "$needs,${OFFER[needs]},$kept")" "$leaf")"
  same_bundles candidate chosen || trial candidate chosen >/dev/null || { VERDICT=authority; return 1; }
}

# Whether a daemon would see no difference.
same_bundles() {
  local one other
  [[ -e $TLS/$1/bundle && -e $TLS/$2/bundle ]] || return 1
  one=$(<"$TLS/$1/bundle") other=$(<"$TLS/$2/bundle")
  [[ ${one#*$'\n'} == "${other#*$'\n'}" ]]
}

copy_bundle() { store_bundle "$2" "$(<"$TLS/$1/bundle")"; }

# Moves `chosen` a step towards the Secret, if the other nodes are ready for that.
choose_bundle() {
  local NEEDED='' LAPSED=0 DOUBTERS=() answered=1
  each_beacon note_trust || answered=0
  # A SQL node that misses one call would pass for none at all.
  ! read_bundle chosen || [[ ${BUNDLE[trusts]} == "${OFFER[needs]}" ]] || each_beacon note_trust || answered=0
  if read_bundle chosen; then choose_next "$answered"; else choose_first; fi || return 1
  copy_bundle candidate chosen
  ! same_bundles chosen running || copy_bundle chosen running
  read_bundle chosen
  [[ ${BUNDLE[leaf]} != "${OFFER[leaf]}" || ${BUNDLE[trusts]} != "${OFFER[needs]}" ]] || SECRET_IS_CHOSEN=1
}

# Between the choice and the restart, the others must count on neither bundle alone.
publish_trust() {
  local needs trusts
  read_bundle chosen || return 0
  needs=${BUNDLE[needs]} trusts=${BUNDLE[trusts]}
  ! read_bundle running || needs=$(known "$needs,${BUNDLE[needs]}") trusts=$(known "$trusts" "${BUNDLE[trusts]}")
  publish needs "$needs"
  publish trusts "$trusts"
}

# An expired CA matters only if it is the one that signed.
certificate_has_lapsed() {
  local id
  read_bundle running || return 1
  is_in_date "${BUNDLE[leaf]}" || return 0
  for id in ${BUNDLE[needs]//,/ }; do is_in_date "$(<"$AUTHORITIES/$id")" || trial running running >/dev/null || return 0; done
  return 1
}

# Leaves in VERDICT the word for how this pod stands with its Secret.
judge_secret() {
  VERDICT=changing
  ! certificate_has_lapsed || { VERDICT=lapsed; return; }
  if [[ -n $SECRET_FAULT ]]; then
    SECRET_FAULT=$(fault_of "$SECRET_SEEN")
    [[ -z $SECRET_FAULT ]] || { VERDICT=$SECRET_FAULT; return; }
    read_offer "$SECRET_SEEN"
  fi
  ((SECRET_IS_CHOSEN)) || choose_bundle || return 0
  publish_trust
  ! { ((SECRET_IS_CHOSEN)) && same_bundles chosen running; } || VERDICT=current
}

follow_secret() {
  local secret VERDICT objection
  secret=$(whole_secret "$NODE_SECRET")
  [[ $secret == "$SECRET_SEEN" && -n $secret ]] || SECRET_SEEN=$secret SECRET_FAULT=unknown SECRET_IS_CHOSEN=0 LOOK_AGAIN_AT=0
  ((SECONDS >= LOOK_AGAIN_AT)) || return 0
  judge_secret
  if [[ $VERDICT == changing ]]; then LOOK_AGAIN_AT=$((SECONDS + 3)); else LOOK_AGAIN_AT=$((SECONDS + 15)); fi
  [[ $VERDICT == "${SELF[certificate]}" ]] || ! objection=$(objection_to_certificate "$VERDICT") || log "refused: $objection"
  publish certificate "$VERDICT"
}

certificate_is_outdated() {
  [[ -n ${NDB_TLS-} ]] || return 1
  follow_secret
  [[ ${SELF[certificate]} != lapsed ]] && ! same_bundles chosen running
}

note_requirement() { [[ ${PEER[state]} == waiting ]] || ! requires_tls "${PEER[stamp]}" || REQUIRED_BY=$1; }

# A cluster that shows no sign of TLS is spared the round of beacons.
may_start_without_certificate() {
  local REQUIRED_BY=''
  [[ -d $AUTHORITIES ]] || requires_tls "${SOURCE_STAMP-}" || return 0
  each_beacon note_requirement
  [[ -n $REQUIRED_BY ]] || { rm -rf "$AUTHORITIES"; return; }
  explain_for_good 'refused: the running nodes require TLS, and this pod has no certificate.' \
    'Apply the previous manifests again, then tls.requireBetweenNodes: false, and only then remove the certificate.'
  rest 2
  return 1
}

certificate_is_ready() {
  [[ -n ${NDB_TLS-} ]] || { may_start_without_certificate; return; }
  ! certificate_has_lapsed || { rm -r "$TLS"/{chosen,running} && SECRET_SEEN=''; }
  follow_secret
  [[ ! -e $TLS/chosen/bundle ]] || return 0
  explain_for_good "refused: $(objection_to_certificate "${SELF[certificate]}")"
  rest 2
  return 1
}

# For the moment before a daemon starts.
use_chosen_certificate() {
  local file
  [[ -n ${NDB_TLS-} ]] && read_bundle chosen || return 0
  copy_bundle chosen running
  for file in "$AUTHORITIES"/*; do includes "${BUNDLE[trusts]},${OFFER[needs]-}" "${file##*/}" || rm "$file"; done
  log "starting with the node certificate, trusting the CAs ${BUNDLE[trusts]}"
  publish_trust
  LOOK_AGAIN_AT=0
}
