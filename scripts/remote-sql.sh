# shellcheck shell=bash source-path=SCRIPTDIR
# SQL for the pods that have no mysqld of their own.
. "${0%/*}/sql-text.sh"
. "${0%/*}/remote-login.sh"

# Runs standard input, and leaves any error in a file. It ends with the pod, so that a long statement does not hold up the next change.
sql() {
  write_login
  as_agent mysql --connect-timeout=3 --batch --raw --skip-column-names --binary-mode \
    --init-command="SET sql_mode='', autocommit=1" 2>"$RUN/sql-error" <&0 &
  wait $!
}
