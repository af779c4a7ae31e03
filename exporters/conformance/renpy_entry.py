"""Starts the driver inside Ren'Py. It follows the driver in one script, for Python 2.7 or 3."""

from __future__ import annotations

import re
import sys
import warnings
from typing import Any

from exporters.conformance.driver import play_plans


class AliasedClass:
    """A chart that was exported under an alias, and takes the snapshots that name its real key."""

    def __init__(self, kind: Any, alias: str, keys: dict[str, str]) -> None:
        self.kind = kind
        self.World = kind.World
        self.alias = alias
        self.names = [keys[alias]] + [each for each in keys if keys[each] == keys[alias]]

    def __call__(self, host: Any, seed: int, **tuning: Any) -> Any:
        return self.kind(host, seed, **tuning)

    def restore(self, data: Any, host: Any) -> Any:
        if hasattr(data, "items") and data.get("chart") in self.names:
            data = dict(data, chart=self.alias)
        return self.kind.restore(data, host)


def log_as_warning(template: str, *args: Any) -> None:
    text = re.sub(r"^.*?:\d+: ", "", template % args)
    warnings.warn(text if isinstance(text, str) else text.encode("utf-8"), RuntimeWarning, stacklevel=1)


def drive(exports: dict[str, Any], request: dict[str, Any]) -> Any:
    api: Any = sys.modules["renpy.exports"]
    write_log = api.write_log
    api.write_log = log_as_warning
    try:
        return play_plans(
            lambda name: AliasedClass(exports[name].Npc, name, request["keys"]), request["plans"]
        )
    finally:
        api.write_log = write_log
