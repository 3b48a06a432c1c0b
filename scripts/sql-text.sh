# shellcheck shell=bash disable=SC2034
# Text on its way into SQL.

# Writes text as an SQL string.
quote() {
  local text=${1//\\/\\\\}
  text=${text//\'/\'\'}
  printf "'%s'" "${text//$'\r'/\\r}"
}

# Writes text as an SQL name.
identifier() { echo "\`${1//\`/\`\`}\`"; }

# Writes the SQL expression that does the same to a column's value.
backquoted() { echo "CONCAT('\`', REPLACE($1, '\`', '\`\`'), '\`')"; }

# Names leave SQL in hex, as they may hold any separator.
# shellcheck disable=SC2001
from_hex() { printf %b "$(sed 's/../\\x&/g' <<<"$1")"; }

# Reads a Secret's file into EXACT and TRIMMED. One made with `echo` ends in a newline, which some clients send and others drop.
read_password() {
  EXACT=
  [[ ! -e $1 ]] || IFS= read -rd '' EXACT <"$1"
  TRIMMED=${EXACT%"${EXACT##*[!$'\r\n']}"}
  [[ -n $TRIMMED ]]
}

# MySQL quotes the statement around a syntax error, and that may hold a password.
without_statement_text() { grep -m1 '^ERROR' <<<"$1" | sed "s/ near '.*//" | cut -c1-500; }
