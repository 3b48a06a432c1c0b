# shellcheck shell=bash disable=SC2034
# The store, through rclone. Each backup is a folder, and MD5SUMS, which is written last, lists its other files.
# Every directory of the store is written with a final slash. Otherwise rclone asks whether it is a file, and some servers say yes.
STORE=$NDB_STORE
[[ $STORE == *[:/] ]] || STORE+=/
SECRETS=/etc/ndb-store
BACKUP_PASSWORD=/etc/ndb-backup/password
DATED='[0-9]{8}T[0-9]{6}Z'
FAILURE=

# Gives the reason for a failure to the caller, who decides what follows.
failed() { FAILURE=${*//$'\n'/ } && return 1; }

# Runs a long command so that a request to stop does not have to wait for it.
stoppable() {
  ! ((LEAVING)) || return 1
  "$@" <&0 &
  wait $! || { kill $! 2>/dev/null; return 1; }
}

# The Secrets are read for each call, so that a pod that waits sees them mended.
exec_rclone() {
  local config=/dev/null
  if [[ -n ${NDB_STORE_KEYS-} ]]; then
    [[ -s $SECRETS/AWS_ACCESS_KEY_ID && -s $SECRETS/AWS_SECRET_ACCESS_KEY ]] ||
      { echo "the Secret $NDB_STORE_KEYS lacks AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY" >&2; exit 1; }
    RCLONE_CONFIG_STORE_ACCESS_KEY_ID=$(<"$SECRETS/AWS_ACCESS_KEY_ID")
    RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY=$(<"$SECRETS/AWS_SECRET_ACCESS_KEY")
    RCLONE_CONFIG_STORE_SESSION_TOKEN=$(cat "$SECRETS/AWS_SESSION_TOKEN" 2>/dev/null)
    export RCLONE_CONFIG_STORE_{ACCESS_KEY_ID,SECRET_ACCESS_KEY,SESSION_TOKEN}
  elif [[ -e $SECRETS/rclone.conf ]]; then
    config=$RUN/rclone.conf # rclone writes fresh tokens back
    [[ $config -nt $SECRETS/rclone.conf ]] || cat "$SECRETS/rclone.conf" >"$config"
  fi
  export RCLONE_CONTIMEOUT=${RCLONE_CONTIMEOUT:-10s} RCLONE_LOW_LEVEL_RETRIES=${RCLONE_LOW_LEVEL_RETRIES:-4}
  exec /opt/ndb-rclone/rclone --config="$config" --cache-dir=/tmp/rclone "$@"
}

rclone() { stoppable exec_rclone "$@" 2>"$RUN/rclone-error" </dev/null; }
rclone_error() { tail -n1 "$RUN/rclone-error" | sed -E 's/^[0-9/]+ [0-9:]+ [A-Z]+ ?: //' | cut -c1-500; }

# NDB wants exactly one newline after it.
backup_password() { printf '%s\n' "$(tr -d '\r' <"$BACKUP_PASSWORD")"; }

# Writes a line for each backup to $RUN/backups, oldest first: NAME STATE BYTES MISSING_FILE. STATE is `complete`,
# `unfinished` (no MD5SUMS) or `damaged` (a file has gone). Copies each MD5SUMS and backup.txt to $RUN/index/NAME.
read_store() {
  rm -rf "$RUN/index"
  rclone lsf --recursive --files-only --max-depth=4 --format=sp --separator=$'\t' "$STORE" >"$RUN/files" &&
    rclone copy --max-depth=2 --include='/*/MD5SUMS' --include='/*/backup.txt' --retries=1 "$STORE" "$RUN/index" ||
    failed "the store $STORE cannot be read: $(rclone_error)" || return 1
  awk -F'\t' -v folder="$RUN/index" -v dated="^$DATED" '
    { name = $2; if (sub(/\/.*/, "", name) && name ~ /^[-._A-Za-z0-9]+$/) { bytes[name] += $1; present[$2] = 1 } }
    END {
      for (name in bytes) {
        state = "unfinished"; missing = ""
        while ((getline line <(folder "/" name "/MD5SUMS")) > 0) {
          sub(/^[^ ]+ [ *](\.\/)?/, "", line)
          if (!((name "/" line) in present)) missing = line
          state = missing == "" ? "complete" : "damaged"
        }
        close(folder "/" name "/MD5SUMS")
        if (state != "unfinished" || name ~ dated) printf "%s %s %.0f %s\n", name, state, bytes[name], missing
      }
    }' "$RUN/files" | sort >"$RUN/backups"
}

# What `cdk8s-ndb backups` reads from the log.
list_backups() {
  local name state bytes missing
  read_store || { echo "$FAILURE" | tee /dev/termination-log; return 1; }
  while read -r name state bytes missing; do
    echo "backup name=$name state=$state bytes=$bytes missing=$missing $(tr '\r\n' '  ' 2>/dev/null <"$RUN/index/$name/backup.txt")"
  done <"$RUN/backups"
}

# expired_backups IDENTITY NEWEST KEEP: picks from the lines of read_store. Another cluster's backups are never picked, nor any
# after NEWEST. A damaged one does not count, and stays for as long as it would have if whole.
expired_backups() {
  sort -r | awk -v own="^$DATED-$1$" -v newest="$2" -v keep="$3" '
    $1 ~ own && $1 <= newest { if (kept >= keep || $2 == "unfinished") print $1, $2; else if ($2 == "complete") kept++ }'
}
