# shellcheck shell=bash
# Puts added data nodes to work. All progress is read from NDB, so it resumes wherever it was cut short.
declare -A REORGANIZED=()

# Goes by the view last read.
create_node_groups() {
  local first members answer
  for ((first = 1; first <= DATA_NODES; first += NDB_REDUNDANCY)); do
    [[ ${NODE[first]-} == started ]] || return 1
    [[ -z ${GROUP[first]-} ]] || continue
    members=$(seq -s, "$first" $((first + NDB_REDUNDANCY - 1)))
    explain "creating a node group of data nodes $members"
    answer=$(mgm "$SOURCE" "CREATE NODEGROUP $members" 120) || { explain "creating a node group failed: ${answer//$'\n'/ }"; return 1; }
  done
}

# The tables that some data node holds no part of, quoted for SQL and then in hex.
lopsided_tables() {
  sql <<<"SELECT HEX(CONCAT($(backquoted t.database_name), '.', $(backquoted t.table_name)))
    FROM ndbinfo.dictionary_tables t JOIN ndbinfo.table_replicas r USING (table_id)
    WHERE t.database_name NOT IN ('mysql', 'sys') AND t.table_name NOT REGEXP '^(#sql|NDB[$]BLOB_)'
    GROUP BY t.table_id, t.database_name, t.table_name HAVING COUNT(DISTINCT r.replica_node_id) < $DATA_NODES"
}

# A table with a fixed number of partitions stays as it is, so each table is tried once.
spread_tables() {
  local tables hex table
  ((DATA_NODES > NDB_REDUNDANCY)) || return 0
  tables=$(lopsided_tables) || { explain "listing the tables failed: $(<"$RUN/sql-error")"; return 1; }
  for hex in $tables; do
    [[ -z ${REORGANIZED[$hex]-} ]] || continue
    table=$(from_hex "$hex")
    explain "reorganizing ${table//$'\n'/ }"
    if ! sql >/dev/null <<<"ALTER TABLE $table ALGORITHM=INPLACE, REORGANIZE PARTITION; OPTIMIZE TABLE $table"; then
      grep -qE '^ERROR (1511|1505|1845|1846) ' "$RUN/sql-error" || { explain "reorganizing $table failed: $(<"$RUN/sql-error")"; return 1; }
      log "$table keeps the partitions that it was declared with"
    fi
    REORGANIZED[$hex]=1
  done
}
