# shellcheck shell=bash source-path=SCRIPTDIR
# Init scripts run once in the life of the cluster, on whichever SQL node takes the lock first. NDB shares
# tables but not views, routines or triggers, so that node leaves a copy of those for the others.
. "${0%/*}/local-objects.sh"
LEDGER=cdk8s_ndb.init_scripts

# The ConfigMap of the inline scripts may be pruned while this pod runs: see src/nodes/copied-files.ts.
copy_inline_scripts() {
  local copy=/etc/ndb-init/_inline
  [[ -d $copy && ! -e $copy/.copied ]] || return 0
  cp "/opt/ndb-sources$copy"/..data/* "$copy" 2>/dev/null && sync "$copy"/* && : >"$copy/.copied" && return
  explain 'the ConfigMap of mysqlNode.initScripts has not arrived yet'
  return 1
}

create_ledger() {
  [[ $(sql 2>/dev/null <<<"SELECT COUNT(*) FROM $LEDGER WHERE name = ''") == 1 ]] || sql <<<"
    CREATE DATABASE IF NOT EXISTS cdk8s_ndb;
    CREATE TABLE IF NOT EXISTS $LEDGER (
      name VARBINARY(600) PRIMARY KEY, checksum CHAR(64), error TEXT, local_objects LONGBLOB) ENGINE=NDB;
    INSERT IGNORE INTO $LEDGER (name) VALUES ('')"
}

# Runs a command while a session holds the row lock. NDB frees the lock if this pod dies.
with_lock() {
  local answer='' status=1 input
  coproc LOCK { sql --unbuffered 2>/dev/null; }
  input=${LOCK[1]}
  echo "BEGIN; SELECT 'locked' FROM $LEDGER WHERE name = '' FOR UPDATE;" >&"$input"
  read -r answer <&"${LOCK[0]}"
  if [[ $answer == locked ]]; then "$@" && status=0; else explain 'another SQL node is running the init scripts'; fi
  exec {input}>&-
  wait "${LOCK_PID:-0}" 2>/dev/null
  return $status
}

# A script that failed may have done half its work, so it runs again only once its text has changed.
run_init_script() { # NAME FILE
  local key checksum record error objects
  key=$(quote "$1") checksum=$(sha256sum <"$2") && checksum=${checksum%% *}
  record=$(sql <<<"SELECT IF(error IS NULL, 'done', CONCAT(checksum, ' ', error)) FROM $LEDGER WHERE name = $key") || return 1
  case $record in
    done) load_local_objects "$key" && return ;;
    "$checksum "*) explain "init script $1 failed: ${record#* }" ;;
    *)
      log "running init script $1"
      if error=$(as_local mysql --init-command='SET sql_log_bin=DEFAULT' <"$2" 2>&1 >/dev/null); then
        share_accounts && objects=$(each_database dump_local_objects_of as_local && dump_unshared_accounts) || return 1
        sql <<<"REPLACE INTO $LEDGER VALUES ($key, '$checksum', NULL, $(quote "$objects"))" && mark_loaded "$key" && return
      else
        sql <<<"REPLACE INTO $LEDGER VALUES ($key, '$checksum', $(quote "$(without_statement_text "$error")"), NULL)"
      fi
      ;;
  esac
  return 1
}

mark_loaded() { echo "$1" >>"$DATA/.init-scripts"; }

# The copy is of the day that the script ran, and may name tables that have since been dropped.
load_local_objects() { # QUOTED_NAME
  ! grep -qsxF -- "$1" "$DATA/.init-scripts" || return 0
  sql --raw <<<"SELECT local_objects FROM $LEDGER WHERE name = $1" >"$RUN/local-objects.sql" || return 1
  as_local mysql --force <"$RUN/local-objects.sql"
  ndb_is_usable && mark_loaded "$1"
}

# Each folder is one ConfigMap. Folders and keys both come in alphabetical order.
each_init_script() {
  local folder file
  for folder in ${NDB_INIT_SCRIPT_FOLDERS-}; do
    for file in "/etc/ndb-init/$folder"/*; do
      [[ ! -f $file ]] || "$1" "$folder/${file##*/}" "$file" || return 1
    done
  done
}

is_loaded() { grep -qsxF -- "$(quote "$1")" "$DATA/.init-scripts"; }

# The agent does the same, and may not have got to it.
prepare_databases() {
  local failure
  failure=$(create_databases /etc/ndb-sql/databases.sql 2>&1) || { explain "creating the databases failed: $failure"; return 1; }
}

run_init_scripts() {
  each_init_script is_loaded || { create_ledger && prepare_databases && with_lock each_init_script run_init_script; }
}
