"""Compiles the C# driver together with the exports of some charts."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from exporters.conformance.protocol import ChartSource
from exporters.csharp import chart_source
from exporters.csharp.api_names import ApiNames
from exporters.csharp.compiler import compile_program
from exporters.csharp.runtime import RUNTIME_FOOTER, runtime_source
from exporters.csharp.scripts import ScriptsClass
from exporters.targets import Job


def build_driver(sources: Sequence[ChartSource], folder: Path) -> list[str]:
    """Gives the command that runs it. Each class is numbered, since versions of a chart share a key."""
    texts = {
        "driver.cs": files(__package__).joinpath("driver.cs").read_text("utf-8"),
        "runtime.cs": runtime_source() + RUNTIME_FOOTER,
    }
    charts = []
    for number, source in enumerate(sources):
        program = Job(source.chart, source.path, Path(), standalone=True).program
        names = ApiNames(program, suffix=f"_{number}")
        texts[f"{number}.cs"] = chart_source(
            program, names, ScriptsClass(program, names, joins_project=False)
        )
        charts.append(f"{names.character}.Chart")
    listed = f"public static readonly Cuechart.Chart[] Charts = {{ {', '.join(charts)} }};"
    texts["exports.cs"] = f"internal static class Exports {{ {listed} }}"
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return compile_program([folder / name for name in texts], folder / "driver.dll", "-checked")
