"""`cuechart explore`."""

import argparse
import json
from pathlib import Path
from typing import Any

from editor.cli.charts import add_paths, for_each_chart
from editor.cli.terminal import print_line, progress
from model.chart.titles import one_line
from model.checks.finding import Finding
from model.checks.suppressions import apply_suppression
from model.explorer.exploration import Exploration, explore
from model.explorer.playthrough_text import playthrough_text
from model.explorer.search import Budget
from model.explorer.verdicts import Verdict
from model.project.linker import resolve
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough
from model.storage.chart_file import load_chart
from model.wording import counted

_LONGEST_LINE = 5000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "--seconds", type=float, default=30, metavar="N", help="the most to spend on a chart (30)"
    )
    parser.add_argument("--all", action="store_true", help="also list what was reached, with a way to each")
    parser.add_argument("--strict", action="store_true", help="fail on an unknown as well as on a warning")
    parser.add_argument(
        "--json", action="store_true", help="print one JSON list, with an object for each chart"
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.seconds > 0:
        arguments.wrong_call("--seconds must be above 0")
    data: list[dict[str, Any]] = []

    def handle(path: Path) -> bool:
        report = _Report(path)
        result = report.explore(arguments.seconds, is_quiet=arguments.json)
        if arguments.json:
            data.append(report.as_data(result, arguments.all))
        else:
            report.print_verdicts(result, arguments.all)
        has_unknown = any(each.outcome == "unknown" for each in result.verdicts.by_id.values())
        return not (report.warnings(result.findings) or (arguments.strict and has_unknown))

    status = for_each_chart(arguments.paths, handle)
    if arguments.json:
        print(json.dumps(data, indent=2))
    return status


class _Report:
    def __init__(self, path: Path) -> None:
        self._path, self._chart = path, load_chart(path)
        self._context = load_context(self._chart, path)
        self._resolved = resolve(self._chart, self._context)
        self._playable = compile_playable(self._chart, self._context)
        self._printed: set[tuple[str, str, str]] = set()

    def explore(self, seconds: float, is_quiet: bool) -> Exploration:
        def carry_on(situations: int) -> bool:
            show(f"{counted(situations, 'situation')}…")
            return True

        with progress() as show:
            on_findings = None if is_quiet else self._print_new
            return explore(
                self._resolved, Budget(seconds=seconds), carry_on, self._context, on_findings=on_findings
            )

    def warnings(self, findings: list[Finding]) -> list[Finding]:
        marked = (apply_suppression(each, self._chart, self._resolved) for each in findings)
        return [each for each in marked if each.severity == "warning"]

    def _way(self, playthrough: Playthrough | None) -> str:
        return one_line(playthrough_text(self._playable, playthrough), _LONGEST_LINE) if playthrough else ""

    def _print_new(self, findings: list[Finding]) -> None:
        """Those with no playthrough are among the verdicts."""
        for each in self.warnings(findings):
            if each.playthrough and (key := (each.code, each.element, each.line)) not in self._printed:
                self._printed.add(key)
                print_line(f"{self._path}: {each.code}: {one_line(each.message, _LONGEST_LINE)}")
                print_line(f"    To see it: {self._way(each.playthrough)}")

    def print_verdicts(self, result: Exploration, with_reached: bool) -> None:
        self._print_new(result.findings)
        for each in result.verdicts.by_id.values():
            if with_reached or each.outcome != "reached":
                print_line(f"{self._path}: {each.outcome}: {each.heading}")
                print_line(f"    {each.reason or self._way(result.verdicts.playthrough(each.id))}")
        print_line(f"{self._path}: {result.summary}")

    def as_data(self, result: Exploration, with_ways: bool) -> dict[str, Any]:
        def verdict(each: Verdict) -> dict[str, str]:
            way = self._way(result.verdicts.playthrough(each.id)) if with_ways else ""
            known = {
                name: getattr(each, name) for name in ("id", "kind", "element", "title", "outcome", "reason")
            }
            return known | ({"playthrough": way} if way else {})

        findings = [
            {
                "code": x.code,
                "element": x.element,
                "line": x.line,
                "message": x.message,
                "playthrough": self._way(x.playthrough),
            }
            for x in self.warnings(result.findings)
        ]
        verdicts = [verdict(each) for each in result.verdicts.by_id.values()]
        return {
            "file": str(self._path),
            "search": result.completeness,
            "findings": findings,
            "verdicts": verdicts,
        }
