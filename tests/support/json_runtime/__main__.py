"""A second implementation: a tree-walking interpreter of the JSON export, written from docs/json.md.

    cuechart test samples --on "python tests/support/json_runtime"

It reads nothing but the JSON document, and shares only the driver with Cuechart. It is plain and slow,
and has no listeners or recordings. Its faults name no place.
"""

import json
import runpy
import sys
from pathlib import Path

from character import JsonCharacter
from document import JsonDocument
from snapshots import Loader
from world import JsonWorld

DRIVER = runpy.run_path(Path(__file__).parents[3] / "exporters" / "conformance" / "driver.py")


class JsonClass:
    World = JsonWorld

    def __init__(self, path):
        self.document = JsonDocument(json.loads(path.read_bytes()))

    def __call__(self, host, seed, **tuning):
        return JsonCharacter(self.document, host, seed).start(**tuning)

    def restore(self, snapshot, host):
        return Loader(JsonCharacter(self.document, host, 0), snapshot).load()


folder = Path(sys.argv[1])
plans = json.loads((folder / "request.json").read_bytes())["plans"]
classes = {name: JsonClass(folder / name) for plan in plans for name in plan["charts"]}
(folder / "reply.json").write_text(json.dumps(DRIVER["play_plans"](classes.get, plans)), "utf-8")
