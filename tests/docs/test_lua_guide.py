"""docs/lua.md: its examples run as one program, and print what follows each `-->`."""

import re
import subprocess

import pytest

from exporters.lua.runtime import facade_methods
from tests.support.charts import SAMPLES, sample
from tests.support.exports import exported

GUIDE = (SAMPLES.parent / "docs" / "lua.md").read_text("utf-8")
PROGRAM = "\n".join(re.findall(r"```lua\n(.*?)```", GUIDE, re.DOTALL))


@pytest.mark.parametrize("lua", ["lua5.1", "lua5.4", "luajit"])
def test_the_examples_print_what_they_say(lua, tmp_path):
    for key in re.findall(r'require\("(\w+)"\)', PROGRAM):
        (tmp_path / f"{key}.lua").write_bytes(exported(sample(key), "lua"))
    printed = subprocess.check_output([lua, "-"], input=PROGRAM, cwd=tmp_path, encoding="utf-8")
    assert printed.splitlines() == re.findall(r"--> (.*)", PROGRAM) != []


def test_the_reference_names_every_method():
    methods = facade_methods()
    assert methods - set(re.findall(r"`(?:Class\.|npc:)(\w+)\(", GUIDE)) == set()
