#!/bin/sh
# Runs beside a data node, in rclone's image, and lets the backup pod fetch and delete the node's share of a backup.
# It must never end by itself, since that would make the pod unready.
FOLDER=/var/lib/ndb/BACKUP
SERVER=
trap 'exit 0' TERM INT

# backup-shares.sh derives the same. The Secret may arrive after the pod, and may change.
password() { [ -s /etc/ndb-agent/password ] && { echo backup-share && cat /etc/ndb-agent/password; } | sha256sum | cut -c1-64; }

# A backup pod that was killed leaves its files behind. By now its Job has passed its deadline.
remove_leftovers() {
  for backup in "$FOLDER"/BACKUP-??????????; do
    [ -d "$backup" ] && [ $(($(date +%s) - $(stat -c %Y "$backup"))) -gt "$NDB_LEFTOVER_SECONDS" ] && rm -rf "$backup"
  done
}

while :; do
  wanted=$(password)
  if [ "$wanted" != "${RCLONE_PASS-}" ] || ! kill -0 "$SERVER" 2>/dev/null; then
    [ -z "$SERVER" ] || { kill "$SERVER" 2>/dev/null; wait "$SERVER"; }
    export RCLONE_PASS="$wanted"
    SERVER=
    if [ -n "$wanted" ] && mkdir -p "$FOLDER"; then
      # With no cache time at all, rclone spins.
      rclone serve sftp "$FOLDER" --addr=":$NDB_SHARE_PORT" --user=backup --authorized-keys= --config=/dev/null \
        --cache-dir=/tmp/rclone --dir-cache-time=100ms --poll-interval=0 --buffer-size=0 --log-level=ERROR &
      SERVER=$!
    fi
  fi
  remove_leftovers
  sleep 5 &
  wait $!
done
