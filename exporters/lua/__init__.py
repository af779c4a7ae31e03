"""`--to lua`: one module that needs nothing and sets no globals. Only the engine is a port."""

import re
from collections.abc import Iterator
from importlib.resources import files

from exporters.lua.dialect import KEYWORDS, LuaDialect
from exporters.naming import APART, event_methods, keep_apart
from exporters.targets import GENERATED, Export, Job
from model.compiler.listing import Listing
from model.compiler.program import Program

_ENGINE = (
    "values",
    "tables",
    "effects",
    "entry",
    "upkeep",
    "planning",
    "stepping",
    "saving",
    "catching_up",
    "restoring",
    "unknown_events",
    "views",
    "machine",
)
# What `require` finds already loaded in Lua, LuaJIT or LÖVE.
_BUILT_IN = {
    "bit", "bit32", "conf", "coroutine", "debug", "enet", "ffi", "io", "jit", "love", "main", "math", "os",
    "package", "socket", "string", "table", "utf8",
}  # fmt: skip
# Lua limits the constants of one function, so the tables are filled by many small ones.
_PART = 300
_dialect = LuaDialect()


def export(job: Job) -> Export:
    program = job.program
    usage = f'local npc = require("{program.key}").new(host, seed)'
    if program.key in _BUILT_IN:
        apart = f'local npc = require("{APART}.{program.key}").new(host, seed)'
        usage = f"-- {keep_apart('Lua', program.key, '.lua')}\n{apart}"
    engine = "\n".join(files(__name__).joinpath(f"engine/{name}.lua").read_text("utf-8") for name in _ENGINE)
    header = [
        GENERATED,
        f"The character {program.key}. The engine comes first, and the chart is at the end.",
        "",
    ]
    comments = "".join(f"-- {line}".rstrip() + "\n" for line in [*header, *usage.splitlines()])
    text = "\n".join([comments, engine, *_chart(program), *_methods(program, engine), "return Machine\n"])
    return Export({f"{program.key}.lua": text.encode()}, usage, job.unusable_translations)


def _chart(program: Program) -> Iterator[str]:
    listing = Listing(program, _dialect)
    header = ", ".join(map(_dialect.literal, listing.header))
    yield f"-- The chart.\n\nlocal TABLES, SITES, F = Tables.new({header}), {{}}, {{}}"
    yield "local function part(fill) fill() end\nMachine._tables = TABLES\n"
    for title, statements in listing.sections():
        yield from _parts(title, statements)
    sites = [
        f"SITES[{index}] = {_dialect.literal(site)}" for index, site in enumerate(listing.routines.sites)
    ]
    yield from _parts("Where a fault is reported", sites)


def _parts(title: str, statements: list[str]) -> Iterator[str]:
    for start in range(0, len(statements), _PART):
        body = "\n".join(statements[start : start + _PART]).replace("\n", "\n    ")
        yield f"-- {title}\npart(function()\n    {body}\nend)\n"


def _methods(program: Program, engine: str) -> Iterator[str]:
    taken = {*KEYWORDS, *re.findall(r"Machine[.:](\w+)", engine), "vars", "outputs", "fault_of"}
    methods = [
        f"function Machine:{name}(fields)\n    return self:send({_dialect.literal(event)}, fields)\nend"
        for event, name in event_methods(program, taken).items()
    ]
    yield from _parts("A method for each event", methods)
