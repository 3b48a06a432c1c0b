# shellcheck shell=bash source-path=SCRIPTDIR disable=SC2153
# When one SQL node copies a table to alter it, the others install it anew and lose their triggers on it. They fetch them back.
. "${0%/*}/local-objects.sh"
. "${0%/*}/remote-login.sh"

# A line for each NDB table with triggers, and a last one that counts the DROP TRIGGER statements that this mysqld has run.
trigger_state() {
  sql <<<"SELECT DISTINCT HEX(table_schema), HEX(table_name), UNIX_TIMESTAMP(create_time) FROM information_schema.triggers
    JOIN information_schema.tables ON table_schema = event_object_schema AND table_name = event_object_table
    WHERE engine = 'ndbcluster' ORDER BY 1, 2; SHOW GLOBAL STATUS LIKE 'Com_drop_trigger'"
}

was_made_anew() { # DATABASE TABLE CREATE_TIME
  [[ -n $(sql <<<"SELECT 1 FROM information_schema.tables
    WHERE table_schema = $(quote "$1") AND table_name = $(quote "$2") AND UNIX_TIMESTAMP(create_time) != $3") ]]
}

# Succeeds only if no other node has triggers on the table, as when it was dropped and created.
fetch_triggers() { # DATABASE TABLE
  local ordinal dump
  find_own_config mysqld
  [[ -n $SOURCE ]] && read_view "$SOURCE" && write_login || return 1
  for ordinal in $(connected_sql_nodes); do
    ((ordinal != ORDINAL)) && ask_mysqld "$ordinal" && [[ ${PEER[state]} == serving ]] || continue
    dump=$(SQL_NODE=$ordinal as_agent "${DUMP[@]}" --no-create-info --triggers -- "$1" "$2") || return 1
    [[ $dump == *'50003 TRIGGER '* ]] || continue
    sql --database="$1" <<<"$dump" && log "fetched the triggers on $1.$2 from SQL node $ordinal"
    return 1
  done
}

# The state is kept on the volume, as a table may be altered while this node is away. It moves on once nothing is left to fetch.
keep_triggers() {
  local file=$DATA/.triggers before now database table created settled=1
  now=$(trigger_state) || return 1
  before=$(cat "$file" 2>/dev/null) || before=$'\t0'
  [[ $now != "$before" ]] || return 0
  if ((${now##*$'\t'} <= ${before##*$'\t'})); then
    while read -r database table created; do
      [[ -n $created && $'\n'$now != *$'\n'"$database"$'\t'"$table"$'\t'* ]] || continue
      database=$(from_hex "$database") table=$(from_hex "$table")
      ! was_made_anew "$database" "$table" "$created" || fetch_triggers "$database" "$table" </dev/null || settled=0
    done <<<"$before"
  fi
  ((!settled)) || save "$file" <<<"$now"
}
