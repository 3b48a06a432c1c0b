"""Runs main.py with a plain dict wherever it makes one of the package's structs."""
import runpy
import sys

import cdk8s_ndb

structs = [name for name in cdk8s_ndb.__all__ if getattr(getattr(cdk8s_ndb, name), "__jsii_struct_bases__", None) is not None]
assert "NdbDataNodeProps" in structs


class WithDicts:
    def __getattr__(self, name):
        return dict if name in structs else getattr(cdk8s_ndb, name)


sys.modules["cdk8s_ndb"] = WithDicts()
runpy.run_path("main.py")
