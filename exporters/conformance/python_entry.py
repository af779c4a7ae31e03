"""Starts the driver on Python exports. It follows the driver in one script, for Python 2.7 or 3."""

from __future__ import annotations

import json
import os
from typing import Any

from exporters.conformance.driver import play_plans


def load_class(path: str) -> Any:
    module: dict[str, Any] = {"__name__": "export"}
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), module)
    kind = module[module["__all__"][0]]
    kind.World = module[module["__all__"][-1]]
    return kind


def main(folder: str, load: Any = load_class) -> None:
    with open(os.path.join(folder, "request.json"), "rb") as request:
        plans = json.loads(request.read().decode("utf-8"))["plans"]
    names = {name for plan in plans for name in plan["charts"]}
    classes = {name: load(os.path.join(folder, name)) for name in names}
    with open(os.path.join(folder, "reply.json"), "wb") as reply:
        reply.write(json.dumps(play_plans(classes.get, plans)).encode("ascii"))
