"""The real .NET, for tests."""

import os
import subprocess

import pytest

from exporters.csharp.api_names import ApiNames
from exporters.csharp.compiler import compile_program, find_dotnet
from exporters.targets import Job
from exporters.writing import write_export
from tests.support.exports import export_of
from tests.support.renpy_harness.versions import CACHE

FETCHED = os.path.join(CACHE, "cuechart", "dotnet", "lib", "dotnet", "dotnet")
if os.path.exists(FETCHED):
    os.environ.setdefault("DOTNET", FETCHED)
needs_dotnet = pytest.mark.skipif(
    not find_dotnet(), reason="the .NET SDK is absent; scripts/conda_dotnet.py fetches it"
)
CSHARP = pytest.param("csharp", marks=needs_dotnet)


def export_all(folder, *charts):
    """Also lists them, as `Exports.Charts`."""
    for chart in charts:
        write_export(export_of(chart, "csharp"), folder)
    classes = (ApiNames(Job(each, None, folder, standalone=True).program).character for each in charts)
    listed = ", ".join(f"{each}.Chart" for each in classes)
    source = f"static class Exports {{ public static Cuechart.Chart[] Charts = {{ {listed} }}; }}"
    (folder / "Exports.cs").write_text(source, "utf-8")


def compiled(folder, *options):
    """The command that runs all the C# in the folder as one program."""
    return compile_program(sorted(folder.glob("*.cs")), folder / "game.dll", *options)


def printed(command, *arguments):
    done = subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split("\n")[:-1]
