# shellcheck shell=bash
# Reaching a SQL node from another pod, as ndb_agent.

write_login() {
  local password
  password=$(</etc/ndb-agent/password) && password=${password%$'\r'} && password=${password//\\/\\\\}
  (umask 077 && printf '[client]\nuser=ndb_agent\npassword="%s"\n' "${password//$'\n'/\\n}" >"$RUN/login.cnf")
}

# as_agent PROGRAM ARGUMENT...: runs a MySQL client against the first SQL node, or the one whose ordinal is in SQL_NODE.
as_agent() {
  "$1" --defaults-file="$RUN/login.cnf" --protocol=tcp --host="$(mysqld_host "${SQL_NODE:-0}")" --port="$NDB_MYSQLD_PORT" \
    --get-server-public-key --default-character-set=utf8mb4 "${@:2}"
}
