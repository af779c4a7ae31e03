"""The real Godot, for tests. Each run fails on any warning, error or leak that Godot prints."""

import os
import re
import subprocess

import pytest

from exporters.conformance.runtimes import in_godot
from exporters.godot.launcher import find_godot
from tests.support.renpy_harness.versions import CACHE

FETCHED = os.path.join(CACHE, "cuechart", "godot-forky", "godot.sh")
if os.path.exists(FETCHED):
    os.environ.setdefault("GODOT", FETCHED)
needs_godot = pytest.mark.skipif(
    not find_godot(), reason="Godot 4 is absent; scripts/debian_godot.py fetches it"
)
GODOT = pytest.param("godot", marks=needs_godot)
STRICT = ("--debug", "--ignore-error-breaks")
"""Godot gives a script's warnings only to a debugger."""
PRESET = """[preset.0]
name="Linux"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
"""


def strictly_in_godot(plans):
    return in_godot(plans, strict=True)


def complaints(output):
    return re.findall(r"^(?:SCRIPT ERROR|ERROR|WARNING): (.*)", output, re.MULTILINE)


def run_godot(project, *arguments):
    """All that it prints."""
    command = [find_godot(), "--headless", "--path", str(project), *arguments]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, encoding="utf-8", timeout=120, **options).stdout


def export_pack(project, pack):
    """As Godot's Export PCK/ZIP does, which needs no export template."""
    (project / "export_presets.cfg").write_text(PRESET)
    output = run_godot(project, "--export-pack", "Linux", str(pack))
    assert pack.exists(), output


def list_classes(project):
    """Makes the add-on's named classes known, as importing the project would in several seconds."""
    entries = [
        f'{{"class": &"{found[1]}", "base": &"RefCounted", "language": &"GDScript", "icon": "", '
        f'"path": "res://{path.relative_to(project).as_posix()}", "is_abstract": false, "is_tool": false}}'
        for path in project.glob("addons/cuechart/*.gd")
        if (found := re.search(r"^class_name (\w+)", path.read_text("utf-8"), re.MULTILINE))
    ]
    (project / ".godot").mkdir(exist_ok=True)
    (project / ".godot/global_script_class_cache.cfg").write_text(f"list=[{', '.join(entries)}]\n")
