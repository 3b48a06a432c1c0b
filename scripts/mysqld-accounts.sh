# shellcheck shell=bash
# The accounts that each SQL node keeps for itself: its own, root and the agent's.
SYNCED=

# What mysqld runs while it initializes. Root comes later, and then with its password.
first_statements() {
  local password
  password=$(head -c 24 /dev/urandom | base64)
  (umask 077 && printf '[client]\nuser=ndb_local\npassword="%s"\n' "$password" >"$RUN/login.cnf")
  echo "CREATE USER ndb_local@localhost IDENTIFIED BY '$password' PASSWORD EXPIRE NEVER;"
  echo 'GRANT ALL ON *.* TO ndb_local@localhost WITH GRANT OPTION;'
  echo 'DROP USER root@localhost;'
  [[ -z ${NDB_TIME_ZONES-} ]] || { echo 'USE mysql;' && mysql_tzinfo_to_sql /usr/share/zoneinfo 2>/dev/null; }
}

account_statements() { # ACCOUNT PASSWORD_FILE
  read_password "$2" || return 1
  echo "CREATE USER IF NOT EXISTS $1 IDENTIFIED BY $(quote "$TRIMMED");"
  echo "ALTER USER $1 IDENTIFIED BY $(quote "$TRIMMED") PASSWORD EXPIRE NEVER; ALTER USER $1 DISCARD OLD PASSWORD;"
  [[ $EXACT == "$TRIMMED" ]] || echo "ALTER USER $1 IDENTIFIED BY $(quote "$EXACT") RETAIN CURRENT PASSWORD;"
  # GRANT ALL would include NDB_STORED_USER, and let other nodes and restored backups overwrite the account.
  echo "SET @account = $(quote "$1");"
  echo "SELECT CONCAT('GRANT ', GROUP_CONCAT(priv), ' ON *.* TO ', @account, ' WITH GRANT OPTION') INTO @statement FROM (
    SELECT privilege_type priv FROM information_schema.user_privileges WHERE grantee = '''ndb_local''@''localhost'''
    AND privilege_type != 'NDB_STORED_USER') p; PREPARE g FROM @statement; EXECUTE g;"
}

wanted_accounts() {
  local host
  echo 'SET group_concat_max_len = 65536;'
  for host in localhost "$NDB_ROOT_HOST"; do account_statements "root@$(quote "$host")" /etc/ndb-root/password || return 1; done
  account_statements "ndb_agent@'%'" /etc/ndb-agent/password
}

drop_previous_root() {
  local previous
  previous=$(cat "$DATA/.root-host" 2>/dev/null)
  [[ $previous != "$NDB_ROOT_HOST" ]] || return 0
  [[ -z $previous || $previous == localhost ]] || sql <<<"DROP USER IF EXISTS root@$(quote "$previous")" || return 1
  save "$DATA/.root-host" <<<"$NDB_ROOT_HOST"
}

# Makes the accounts match the mounted Secrets, which the kubelet keeps current.
sync_accounts() {
  local wanted failure
  wanted=$(wanted_accounts) || { explain 'a password Secret is empty'; return 1; }
  [[ $wanted != "$SYNCED" ]] || return 0
  # The text of an error could quote a password.
  failure=$(sql 2>&1 <<<"$wanted") || { explain "setting the passwords failed with ${failure%%:*}"; return 1; }
  drop_previous_root && SYNCED=$wanted && log 'root has the password in its Secret'
}
