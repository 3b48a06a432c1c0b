"""Prints the manifests of a cluster whose props are the JSON object in the first argument, given as nested dicts."""
import json
import sys

from cdk8s import Testing
from cdk8s_ndb import NdbCluster

chart = Testing.chart()
NdbCluster(chart, "db", name="db", **json.loads(sys.argv[1]))
print(json.dumps(chart.to_json()))
