"""Starts each real runtime, and has the driver play plans in it."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

from exporters.conformance.driver import drive
from exporters.conformance.plans import Plan
from exporters.lua.bridge import INTERPRETERS, running_in_lua
from exporters.python.plain_source import plain_source
from exporters.python.runtime import FUTURE
from exporters.renpy.driving import drive_in_renpy
from exporters.targets import TARGETS, Job
from model.chart import Chart
from model.engine.errors import Fault
from model.errors import InputError

Charts = Sequence[tuple[Chart, Path | None]]
"""Their keys differ."""
Runtime = Callable[[Charts, list[Plan]], list[list[dict[str, Any]]]]

_MAIN = """
import json, sys, types
request, exports = json.load(sys.stdin), {}
for key, source in request["exports"].items():
    exec(compile(source, key + ".py", "exec"), module := {"__name__": key})
    exports[key] = types.SimpleNamespace(Npc=module[module["__all__"][0]], Fault=module["Fault"])
json.dump(drive(exports, request["plans"]), sys.stdout)
"""


def _driver() -> str:
    """Valid in Python 2.7 and 3."""
    source = files("exporters.conformance").joinpath("driver.py").read_text("utf-8")
    return f"{FUTURE}\nfrom functools import partial\n{plain_source(source)}"


def _exported(target: str, chart: Chart, path: Path | None) -> bytes:
    return next(iter(TARGETS[target].export(Job(chart, path, Path(), standalone=True)).files.values()))


def in_python(charts: Charts, plans: list[Plan]) -> Any:
    """In a process that cannot import Cuechart, or any other package."""
    sources = {chart.key: _exported("python", chart, path).decode() for chart, path in charts}
    request = json.dumps({"exports": sources, "plans": plans}).encode()
    with TemporaryDirectory(prefix="cuechart-") as folder:
        (script := Path(folder, "driver.py")).write_text(_driver() + _MAIN, "utf-8")
        done = subprocess.run([sys.executable, "-I", "-S", script], input=request, capture_output=True)
    if done.returncode:
        raise InputError(
            f"Python stopped with an error: {done.stderr.decode(errors='replace').strip()[-1500:]}"
        )
    return json.loads(done.stdout)


def in_lua(interpreters: Sequence[str], charts: Charts, plans: list[Plan]) -> Any:
    interpreter, seen = next(filter(shutil.which, interpreters), interpreters[0]), dict[int, Any]()
    for chart, path in charts:
        own = {place: each for place, each in enumerate(plans) if each["key"] == chart.key}
        with running_in_lua(_exported("lua", chart, path), interpreter) as kind:
            exports = {chart.key: SimpleNamespace(Npc=kind, Fault=Fault)}
            seen |= dict(zip(own, drive(exports, list(own.values())), strict=True))
    return [seen[place] for place in range(len(plans))]


def in_renpy(charts: Charts, plans: list[Plan]) -> Any:
    return drive_in_renpy(charts, _driver(), plans)


RUNTIMES: dict[str, Runtime] = {
    "python": in_python,
    "renpy": in_renpy,
    **{name: partial(in_lua, [name]) for name in INTERPRETERS},
    "lua": partial(in_lua, INTERPRETERS),
}
