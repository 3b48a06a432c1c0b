#!/bin/bash
# Succeeds while the pod's supervisor says that it is ready, and otherwise prints why not.
[[ -e /run/ndb/ready ]] && exit 0
cat /run/ndb/reason 2>/dev/null || echo 'the pod is starting'
exit 1
