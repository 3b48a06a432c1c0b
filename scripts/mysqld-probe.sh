#!/bin/bash
# Succeeds while the SQL node is set up and can reach NDB, and otherwise prints why not.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/sql.sh"
[[ -e /run/ndb/ready ]] || . "${0%/*}/probe.sh"
ndb_is_usable || { echo 'mysqld cannot reach the data nodes'; exit 1; }
[[ ${1-} != readiness ]] || : >/run/ndb/probed
