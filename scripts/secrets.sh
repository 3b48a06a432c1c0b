#!/bin/bash
# Makes the Secrets that the user did not supply. One that exists is never touched.
# shellcheck source-path=SCRIPTDIR
. "${0%/*}/common.sh"

ACCOUNT=/var/run/secrets/kubernetes.io/serviceaccount
SERVER=$KUBERNETES_SERVICE_HOST
[[ $SERVER != *:* ]] || SERVER="[$SERVER]"

# request SECRET_AND_QUERY CURL_ARGUMENT...: prints the HTTP status. The token stays out of the argument list.
request() {
  curl --silent --max-time 10 --noproxy '*' --output /dev/null --write-out '%{http_code}' --cacert "$ACCOUNT/ca.crt" \
    --header @<(echo "Authorization: Bearer $(<"$ACCOUNT/token")") "${@:2}" \
    "https://$SERVER:$KUBERNETES_SERVICE_PORT/api/v1/namespaces/$(<"$ACCOUNT/namespace")/secrets/$1"
}

# RBAC can limit an apply to one name, which it cannot do for a POST. Under a field manager of its
# own, this apply conflicts with a password that appeared meanwhile, instead of replacing it.
create() {
  local password
  password=$(head -c 96 /dev/urandom | base64 -w0 | tr -dc A-Za-z0-9 | head -c 32)
  request "$1?fieldManager=cdk8s-ndb-$RANDOM$RANDOM" --request PATCH --header 'Content-Type: application/apply-patch+yaml' \
    --data-binary @- <<YAML
apiVersion: v1
kind: Secret
metadata:
  name: "$1"
  labels:
    cdk8s-ndb/generated-for: "$NDB_CLUSTER"
data:
  password: $(printf %s "$password" | base64 -w0)
YAML
}

all_exist() {
  local name status
  for name in $NDB_SECRETS; do
    status=$(request "$name")
    [[ $status != 404 ]] || { status=$(create "$name") && log "making the Secret $name: HTTP $status"; }
    [[ $status == 20[01] ]] || { explain "the API server answers $status for the Secret $name"; return 1; }
  done
}

until ((LEAVING)); do
  if all_exist; then set_ready && rest 20; else nap 1; fi
done
