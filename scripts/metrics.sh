# shellcheck shell=sh
# Runs the exporter that the arguments name, and starts it again when its password changes. Its image has BusyBox, not bash.
set -u

# Every byte is escaped, so that none means anything in a URL.
escaped_password() {
  od -An -v -tx1 "$NDB_PASSWORD_FILE" | tr -d '\n' | tr ' ' %
}

# Sleeps, and ends the container if the exporter has ended.
watch_exporter() { # SECONDS
  sleep "$1" &
  wait $!
  kill -0 "$exporter" 2>/dev/null || exit 1
}

exporter=
trap 'kill $exporter; exit 0' TERM INT

while :; do
  password=$(escaped_password)
  SQLEXPORTER_TARGET_DSN="mysql://$NDB_USER:$password@$NDB_ADDRESS/ndbinfo?tls=preferred&timeout=3s" "$@" &
  exporter=$!
  while [ "$(escaped_password)" = "$password" ]; do watch_exporter 2; done
  echo "[cdk8s-ndb] the password has changed: restarting the exporter in $NDB_SWITCH_SECONDS s"
  watch_exporter "$NDB_SWITCH_SECONDS"
  kill "$exporter"
  wait "$exporter"
done
