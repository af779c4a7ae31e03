"""Exports the charts of some plans, and has a driver play all the plans in one process of its runtime."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.conformance.protocol import (
    PROTOCOL,
    ChartSource,
    DriverPlan,
    Runtime,
    StepObservation,
    read_reply,
)
from exporters.godot.launcher import headless_command, make_project
from exporters.python.plain_source import plain_source
from exporters.python.runtime import FUTURE
from exporters.renpy.in_engine_runner import drive_in_renpy
from exporters.targets import TARGETS, Job
from model.errors import InputError

Runs = list[list[StepObservation]]
_LUAS = ("lua5.4", "luajit", "lua5.1", "lua")
_IMPORTS = "import json, os, re, sys, warnings\nfrom functools import partial"


def driver_source(entry: str) -> str:
    """The Python driver, then the module of this package that starts it. Valid in Python 2.7 and 3."""
    modules = [files(__package__).joinpath(f"{name}.py").read_text("utf-8") for name in ("driver", entry)]
    return "\n".join([FUTURE, _IMPORTS, *map(plain_source, modules)])


def _sources(plans: Sequence[DriverPlan]) -> list[ChartSource]:
    return list(dict.fromkeys(source for plan in plans for source in plan.charts))


def run_driver(command: Sequence[str], target: str, plans: Sequence[DriverPlan]) -> Runs:
    """Starts the command once, with the folder that holds the request as its last argument."""
    with TemporaryDirectory(prefix="cuechart-") as name:
        folder = Path(name)
        _write_request(folder, target, plans)
        return _drive(command, folder, plans)


def _drive(command: Sequence[str], folder: Path, plans: Sequence[DriverPlan]) -> Runs:
    try:
        done = subprocess.run(
            [*command, folder], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    except OSError as error:
        raise InputError(f"cannot be started ({error.strerror})", command[0]) from error
    reply = folder / "reply.json"
    if done.returncode or not reply.is_file():
        cause = f"stopped with status {done.returncode}" if done.returncode else "wrote no reply.json"
        output = done.stdout.decode(errors="replace").strip()[-1500:]
        raise InputError(f"{cause}: {output}" if output else cause, command[0])
    return read_reply(reply.read_bytes(), plans, command[0])


def _write_request(folder: Path, target: str, plans: Sequence[DriverPlan]) -> None:
    """Versions of a chart share a file name, so each has a folder, or a prefix if it imports its runtime."""
    locations: dict[ChartSource, str] = {}
    for number, source in enumerate(_sources(plans)):
        export = TARGETS[target].export(Job(source.chart, source.path, Path(), standalone=True))
        name = export.own_files[0]
        beside = [each for each in export.shared if "/" not in each and not (folder / each).exists()]
        for each in beside:
            (folder / each).write_bytes(export.files[each])
        locations[source] = f"{number}.{name}" if target == "js" else f"{number}/{name}"
        (folder / locations[source]).parent.mkdir(exist_ok=True)
        (folder / locations[source]).write_bytes(export.files[name])
    _write_plans(folder, plans, locations.__getitem__)


def _write_plans(folder: Path, plans: Sequence[DriverPlan], locate: Callable[[ChartSource], object]) -> None:
    request = {"protocol": PROTOCOL, "plans": [plan.as_data(locate) for plan in plans]}
    (folder / "request.json").write_bytes(json.dumps(request, ensure_ascii=False).encode())


def in_python(plans: Sequence[DriverPlan], interpreter: Sequence[str] = (sys.executable, "-I", "-S")) -> Runs:
    """In a process that cannot import Cuechart, or any other package."""
    with TemporaryDirectory(prefix="cuechart-") as folder:
        script = Path(folder, "driver.py")
        script.write_text(f"{driver_source('python_entry')}\nmain(sys.argv[1])\n", "utf-8")
        return run_driver([*interpreter, str(script)], "python", plans)


def in_lua(interpreters: Sequence[str], plans: Sequence[DriverPlan]) -> Runs:
    interpreter = next(filter(shutil.which, interpreters), None)
    if interpreter is None:
        raise InputError("cannot be started; install Lua", interpreters[0])
    return run_driver([interpreter, str(Path(__file__).with_name("driver.lua"))], "lua", plans)


def in_godot(plans: Sequence[DriverPlan], strict: bool = False) -> Runs:
    """Godot carries on after an error in a script, so its log is read. With `strict`, a warning fails too."""
    with TemporaryDirectory(prefix="cuechart-") as name:
        make_project(project := Path(name))
        (project / "driver.gd").write_bytes(files(__package__).joinpath("driver.gd").read_bytes())
        log = project / "godot.log"
        # Godot gives a script's warnings only to a debugger.
        options = ["--debug", "--ignore-error-breaks"] * strict
        command = headless_command(project, "driver.gd", "--log-file", str(log), *options)
        runs = run_driver(command, "godot", plans)
        kinds = "SCRIPT ERROR|ERROR|WARNING" if strict else "SCRIPT ERROR"
        if found := re.search(rf"^({kinds}): .*\n.*", log.read_text("utf-8", "replace"), re.MULTILINE):
            raise InputError(found[0], command[0])
        return runs


def in_node(plans: Sequence[DriverPlan]) -> Runs:
    if not shutil.which("node"):
        raise InputError("cannot be started; install Node.js", "node")
    return run_driver(["node", str(Path(__file__).with_name("driver.mjs"))], "js", plans)


def in_dotnet(plans: Sequence[DriverPlan]) -> Runs:
    """One program holds all the charts, and a plan names each by its number."""
    from exporters.conformance.csharp_program import build_driver

    with TemporaryDirectory(prefix="cuechart-") as name:
        numbers = {source: number for number, source in enumerate(_sources(plans))}
        _write_plans(folder := Path(name), plans, numbers.__getitem__)
        return _drive(build_driver(list(numbers), folder), folder, plans)


def in_renpy(plans: Sequence[DriverPlan]) -> Runs:
    """One game holds all the charts, so those that share a key are exported under aliases."""
    sources = _sources(plans)
    uses = Counter(source.chart.key.lower() for source in sources)
    aliases: dict[ChartSource, str] = {}
    for number, source in enumerate(sources):
        key = source.chart.key
        aliases[source] = key if uses[key.lower()] == 1 else f"{key}_alias{number}x"
    keys = {alias: source.chart.key for source, alias in aliases.items()}
    charts = [(source.chart.but(key=alias), source.path) for source, alias in aliases.items()]
    request = {"keys": keys, "plans": [plan.as_data(aliases.__getitem__) for plan in plans]}
    reply = json.dumps(drive_in_renpy(charts, driver_source("renpy_entry"), request))
    for alias, key in keys.items():
        reply = reply.replace(alias, key)
    return read_reply(reply, plans, "Ren'Py")


RUNTIMES: dict[str, Runtime] = {
    "python": in_python,
    "renpy": in_renpy,
    "godot": in_godot,
    "csharp": in_dotnet,
    "js": in_node,
    **{name: partial(in_lua, [name]) for name in _LUAS},
    "lua": partial(in_lua, _LUAS),
}


def runtime_for(given: str) -> Runtime:
    """One of `RUNTIMES` by its name, or else a command that runs the JSON export. No shell is involved."""
    if given in RUNTIMES:
        return RUNTIMES[given]
    try:
        # On Windows a backslash is part of a path.
        command = shlex.split(given.replace("\\", "\\\\") if os.name == "nt" else given)
    except ValueError as error:
        raise InputError(f"is not a whole command ({error})", f"--on {given}") from error
    if not command or not shutil.which(command[0]):
        cause = f"is neither a program that can be started nor one of {', '.join(sorted(RUNTIMES))}"
        raise InputError(cause, f"--on {given}")
    return partial(run_driver, command, "json")
