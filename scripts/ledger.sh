# shellcheck shell=bash disable=SC2034
# The agent writes the declared accounts and node scripts to two NDB tables, and each SQL node applies them to itself.
# NDB's own shared accounts would not do: they cannot hold a second password.

# What an account of ours carries in mysql.user.
ACCOUNT_MARK="user_attributes->>'\$.metadata.\"cdk8s-ndb\"'"

# Each account with its two password hashes. The second is the previous password while that lasts.
ACCOUNTS="(SELECT user, grants, hash, IF(UNIX_TIMESTAMP() < changed_at + lifetime, old_hash, trimmed_hash) second
  FROM cdk8s_ndb.accounts WHERE hash IS NOT NULL)"

# Changes whenever a SQL node has something new to apply. Prints `none` for a cluster that has never declared anything.
ledger_stamp() {
  sql <<<"SET group_concat_max_len = 16777216;
    SELECT IF(COUNT(*) < 2, 'SELECT ''none''', $(quote "SELECT SHA2(COALESCE(GROUP_CONCAT(part ORDER BY part), ''), 256) FROM (
      SELECT SHA2(CONCAT_WS(' ', user, grants, hash, second), 256) part FROM $ACCOUNTS a
      UNION ALL SELECT SHA2(CONCAT(name, checksum), 256) FROM cdk8s_ndb.node_scripts) parts")) INTO @query
    FROM information_schema.tables WHERE table_schema = 'cdk8s_ndb' AND table_name IN ('accounts', 'node_scripts');
    PREPARE query FROM @query; EXECUTE query"
}

# Runs what a file of queries prints.
create_databases() { # FILE
  local missing
  missing=$(sql --raw <"$1") && { [[ -z $missing ]] || sql <<<"$missing"; }
}
