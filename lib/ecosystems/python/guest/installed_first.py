"""Loaded by every interpreter: the project's modules are looked for outside the checkout first."""
import os
import sys
from importlib.machinery import PathFinder

# The driver puts the real values in.
OWN, TREE = [], ""


class Installed:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in OWN:
            outside = [entry for entry in sys.path
                       if "-packages" in entry or not (os.path.abspath(entry) + "/").startswith(TREE + "/")]
            return PathFinder.find_spec(name, outside)

sys.meta_path.insert(0, Installed)
