# shellcheck shell=bash
# Fetches a backup and proves it whole and readable, before the cluster is touched.
WORK=/tmp/restore/backup

# An older backup never stands in for a damaged one unasked.
choose_backup() {
  local state missing wanted=${NDB_BACKUP_NAME-}
  read_store || return 1
  if [[ -n $wanted ]]; then
    read -r NAME state _ missing < <(awk -v name="$wanted" '$1 "" == name' "$RUN/backups")
  else
    read -r NAME state _ missing < <(grep -E "^${DATED}[^ ]* (complete|damaged) " "$RUN/backups" | tail -n1)
  fi
  case $state in
    complete) ;;
    damaged) failed "refused: the backup $NAME lacks its file $missing. Name another in restore.backupName." ;;
    unfinished) failed "refused: the backup $NAME was never finished. Name another in restore.backupName." ;;
    *) failed "refused: the store $STORE holds no ${wanted:+backup named }${wanted:-complete backup}" ;;
  esac
}

download() { rclone sync --ignore-checksum "$@" "$STORE$NAME/" "$WORK" || failed "fetching $NAME failed: $(rclone_error)"; }

is_encrypted() { [[ $(ndbxfrm --no-defaults --info "$1" 2>/dev/null) == *encryption=yes* ]]; }

# Sets ID, PARTS (the old cluster's node ids) and DECRYPT from the control files.
find_parts() {
  local file
  PARTS=() DECRYPT=()
  while read -r _ file; do
    [[ $file =~ node-([0-9]+)/(.*/)?BACKUP-([0-9]+)\.([0-9]+)\.ctl$ && ${BASH_REMATCH[1]} == "${BASH_REMATCH[4]}" ]] || continue
    ID=${BASH_REMATCH[3]} PARTS[BASH_REMATCH[1]]=${BASH_REMATCH[1]}
    ! is_encrypted "$WORK/${file#\*}" || DECRYPT=(--decrypt --backup-password-from-stdin)
  done <"$RUN/index/$NAME/MD5SUMS"
  ((${#PARTS[@]} > 0)) || failed "refused: the MD5SUMS of $NAME lists no file such as node-1/BACKUP-1.1.ctl" || return 1
  FIRST_PART=$(printf '%s\n' "${PARTS[@]}" | head -n1)
}

# exec_ndb_restore PART OPTION...
exec_ndb_restore() {
  exec ndb_restore --no-defaults --backupid="$ID" --nodeid="$1" --backup-path="$WORK/node-$1" "${DECRYPT[@]}" "${@:2}" \
    < <(((${#DECRYPT[@]} == 0)) || backup_password) >"$RUN/part-$1.log" 2>&1
}

restore_error() { { grep -m3 -iE 'error|failed' "$RUN/part-$1.log" || tail -n2 "$RUN/part-$1.log"; } | cut -c1-300; }

backup_is_readable() {
  ((${#DECRYPT[@]} == 0)) || [[ -s $BACKUP_PASSWORD ]] ||
    failed "refused: the backup $NAME is encrypted, and the store has no encryptionSecret with a password" || return 1
  stoppable exec_ndb_restore "$FIRST_PART" --print-meta && return
  ((${#DECRYPT[@]} == 0)) || failed "refused: the password in the store's encryptionSecret does not open the backup $NAME" || return 1
  failed "refused: ndb_restore cannot read the backup $NAME: $(restore_error "$FIRST_PART")"
}

# What does not match is fetched again at the next try.
files_are_intact() {
  local broken
  (cd "$WORK" && stoppable md5sum --quiet --strict --check MD5SUMS) >"$RUN/answer" 2>&1 && return
  broken=$(sed -n 's/: FAILED.*//p' "$RUN/answer" | head -n1)
  [[ -z $broken || /$broken/ == */../* ]] || rm -f "$WORK/$broken"
  failed "refused: the file ${broken:-MD5SUMS} of the backup $NAME is damaged. Name another in restore.backupName."
}

# Leaves each of the SQL files in $RUN, decrypted, or empty if the backup has none.
unpack_sql() {
  local file
  for file in {databases,objects,events,accounts}.sql; do
    rm -f "$RUN/$file"
    if [[ ! -e $WORK/$file ]]; then : >"$RUN/$file"; elif ! is_encrypted "$WORK/$file"; then cp "$WORK/$file" "$RUN/$file"; else
      backup_password | ndbxfrm --no-defaults --decrypt-password-from-stdin "$WORK/$file" "$RUN/$file" >/dev/null 2>&1
    fi || failed "refused: $file of the backup $NAME cannot be read" || return 1
  done
}

fetch_backup() {
  choose_backup && download --include='*.ctl' && find_parts && backup_is_readable || return 1
  [[ $REASON == refused:* ]] || explain "fetching $NAME"
  download && files_are_intact && unpack_sql
}
