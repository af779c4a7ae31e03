"""The runtime's modules and a chart's code end up in one namespace, and Lua's globals are the game's."""

import ast
import builtins
import re
import subprocess
from collections import Counter

import pytest

from editor.cli import main
from exporters.conformance.suite import load_cases
from exporters.python.runtime import runtime_names, runtime_source, shared_source
from exporters.renpy.python_blocks import renpy_runtime_source
from tests.support.charts import SAMPLES, build
from tests.support.exports import exported

STANDARD_LUA = {
    "_G", "_VERSION", "debug", "error", "ipairs", "math", "next", "pairs", "pcall", "print", "rawget",
    "require", "setmetatable", "table", "tonumber", "tostring", "type",
}  # fmt: skip


def top_level_names(source):
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign):
            names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            yield from (each.id for each in names if isinstance(each.ctx, ast.Store))


def test_no_two_top_level_names_of_the_python_runtime_clash():
    names = Counter(top_level_names(shared_source()))
    assert set(top_level_names(runtime_source())) == runtime_names() <= names.keys()
    assert [name for name, count in names.items() if count > 1 or hasattr(builtins, name)] == []


def test_no_two_top_level_names_of_the_renpy_runtime_clash():
    names = Counter(top_level_names(renpy_runtime_source()))
    assert [name for name, count in names.items() if count > 1] == []


def test_a_function_of_the_chart_never_replaces_one_of_the_runtime():
    subjects = {name.partition("_")[2] for name in top_level_names(shared_source())} - {""}
    states = {name: {"enter": ": {1 + 1}"} for name in sorted(subjects)}
    source = exported(build(states), "python")
    assert [name for name, count in Counter(top_level_names(source)).items() if count > 1] == []


@pytest.fixture
def lua_files(tmp_path):
    assert main(["export", str(SAMPLES), "--to", "lua", "-o", str(tmp_path)]) == 0
    with load_cases() as cases:
        for number, case in enumerate(cases):
            source = case.plan.charts[0]
            (tmp_path / f"case_{number}.lua").write_bytes(exported(source.chart, "lua", source.path))
    return sorted(tmp_path.iterdir())


def test_the_lua_export_sets_no_global_and_reads_only_luas_own(lua_files):
    assert "_cuechart_runtime.lua" in [each.name for each in lua_files]
    uses = set()
    for path in lua_files:
        listing = subprocess.check_output(["luac5.1", "-p", "-l", path])
        uses.update(re.findall(rb"\t([GS]ET)GLOBAL\s.*; (\w+)", listing))
    assert {action for action, _ in uses} == {b"GET"}
    assert {name.decode() for _, name in uses} - STANDARD_LUA == set()
