# shellcheck shell=bash disable=SC2034
# What the cluster remembers of backups and restores, in a database of its own, which no restore brings back. Its rows:
#   identity  ends the names of this cluster's backups, which are the only ones that it deletes
#   restore   `loading RUN`, `done RUN` or `skipped`
#   objects   `RUN.VERSION`, with the restored views, routines and triggers for each SQL node to load
STATE=cdk8s_ndb_backup.state

create_state() {
  sql <<<"CREATE DATABASE IF NOT EXISTS ${STATE%.*};
    CREATE TABLE IF NOT EXISTS $STATE (name VARBINARY(32) PRIMARY KEY, value VARBINARY(255), content LONGBLOB) ENGINE=NDB"
}

state_of() { sql <<<"SELECT value FROM $STATE WHERE name = '$1'"; }

random_token() { od -An -N4 -tx1 /dev/urandom | tr -d ' '; }

# Sets PHASE and RESTORE_RUN. With no restore on record, PHASE is `empty` or `occupied`. Tables are counted before the
# record is read, because a restore writes its record before its first table.
read_restore_state() {
  local counts all others own record=
  counts=$(sql <<<"SELECT COUNT(*), IFNULL(SUM(fq_name NOT REGEXP '^(sys|mysql|${STATE%.*})/'), 0)
      + (SELECT COUNT(*) FROM information_schema.tables WHERE table_schema NOT IN ($SYSTEM_DATABASES) AND engine != 'ndbcluster')
    FROM ndbinfo.dict_obj_info WHERE type = 2;
    SELECT COUNT(*) FROM ndbinfo.dict_obj_info WHERE fq_name = '${STATE/.//def/}'") || return 1
  read -r all others own <<<"${counts//$'\n'/ }"
  ((all > 0)) || return 1 # ndbinfo is empty, and gives no error, while the data nodes are away
  ((own == 0)) || record=$(state_of restore) || return 1
  read -r PHASE RESTORE_RUN <<<"$record"
  [[ -n $PHASE ]] || if ((others > 0)); then PHASE=occupied; else PHASE=empty; fi
}

# Left alone, mysqld looks for what ndb_restore has made once a minute.
sync_dictionary() {
  sql <<<'SET GLOBAL ndb_metadata_sync = 1' || return 1
  while [[ $(sql <<<'SELECT @@ndb_metadata_sync') == 1 ]]; do ! ((LEAVING)) && nap .2 || return 1; done
}

# Whether clients may come in, by the state last read. Half a restore keeps them out even once the prop has gone.
cluster_is_open() { [[ $PHASE != loading && ($PHASE != empty || -z ${NDB_RESTORE-}) ]]; }
