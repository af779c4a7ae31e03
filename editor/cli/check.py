"""`cuechart check`."""

import argparse
import json
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from editor.cli.charts import add_paths, chart_progress, charts_named, for_each_chart
from editor.cli.terminal import print_error, print_line, progress
from model.chart import Chart
from model.checks.chart_reports import check_charts
from model.checks.finding import Finding
from model.checks.project_checks import duplicate_key_findings
from model.checks.wording import severity_summary
from model.errors import InputError
from model.project.context import ChartContext
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import project_root
from model.storage.cache.batch import Batch, open_batch
from model.storage.chart_file import find_charts, load_chart
from model.storage.library import SAVED
from model.wording import counted

if TYPE_CHECKING:
    from model.explorer.exploration import Exploration
    from model.simulation.playable import PlayableChart

_NOT_STARTED = "The search was not started, because the chart cannot run."
_INCOMPLETE = {"cut off": "search-cut-off", "sampled": "search-sampled", "blocked": "search-blocked"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "--deep", action="store_true", help="also play every path, to find soft-locks and faults"
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings as well as on errors")
    parser.add_argument("--json", action="store_true", help="print the findings as one JSON list")
    parser.add_argument(
        "--against",
        type=Path,
        metavar="OLD",
        help="the released chart or folder: tell what happens to its saves",
    )
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=30,
        metavar="N",
        help="the most that --deep spends on a chart (30)",
    )


def _seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be above 0")
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    found: list[tuple[str, Finding]] = []
    checked: list[Path] = []
    incomplete: list[Path] = []
    failing = ("error", "warning") if arguments.strict else ("error",)
    released: list[Chart] = []
    duplicates_in = cache(_duplicate_keys)

    def handle(path: Path) -> bool:
        """For the options that need more than a chart's static findings."""
        from model.checks.chart_checks import check_chart

        chart = load_chart(path)
        context = load_context(chart, path)
        findings, more, summary = check_chart(chart, context), list[Finding](), ""
        runs = not any(each.severity == "error" for each in findings)
        if arguments.deep and runs:
            result = _explored(chart, context, arguments.seconds)
            more, summary = list(result.findings), result.summary
            if code := _INCOMPLETE.get(result.completeness):
                incomplete.append(path)
                more += [Finding(code, "", summary, "info")] if arguments.json else []
        elif arguments.deep:
            summary = _NOT_STARTED
        if runs and (old := _old_version(released, arguments.against, chart)):
            more += _effects_on_saves(old, resolve(chart, context))
        findings = check_chart(chart, context, more) if more else findings
        passes = report(path, findings, cache(partial(_playable, chart, context)))
        if summary:
            print_line(f"{path}: {summary}", sys.stderr if arguments.json else sys.stdout)
        return passes

    def report(
        path: Path, findings: list[Finding], playable: "Callable[[], PlayableChart] | None" = None
    ) -> bool:
        root = project_root(path)
        if root and (duplicate := duplicates_in(root).get(path.resolve())):
            findings = [duplicate, *findings]
        checked.append(path)
        found.extend((str(path), each) for each in findings)
        if not arguments.json:
            _print(path, findings, playable)
        return not any(each.severity in failing for each in findings)

    def check_statically(batch: Batch) -> int:
        status, paths = charts_named(arguments.paths, refused)
        with chart_progress() as show:
            for path, findings in zip(paths, check_charts(batch, paths, show), strict=True):
                if isinstance(findings, InputError):
                    refused(findings)
                status |= isinstance(findings, InputError) or not report(path, findings)
        return status

    def refused(refusal: InputError) -> None:
        print_error(refusal)
        reason = str(InputError(refusal.cause, place=refusal.place))
        found.append((str(refusal.file or ""), Finding("refused", "", reason, "error")))

    def remember(path: Path) -> bool:
        chart = load_chart(path)
        released.append(resolve(chart, load_context(chart, path)))
        return True

    status = for_each_chart([arguments.against] if arguments.against else [], remember, refused)
    with open_batch(SAVED) as batch:
        is_static = not (arguments.deep or arguments.against)
        status |= check_statically(batch) if is_static else for_each_chart(arguments.paths, handle, refused)
    if arguments.json:
        print(json.dumps([_as_data(file, each) for file, each in found], indent=2))
    elif checked:
        verdict = severity_summary((each for _, each in found), bool(incomplete))
        caveat = f" The search of {counted(len(incomplete), 'chart')} was incomplete." if incomplete else ""
        print_line(f"Checked {counted(len(checked), 'chart')}: {verdict}.{caveat}")
    return status


def _duplicate_keys(root: Path) -> dict[Path, Finding]:
    """By real path, for the whole project, whichever of its charts were named."""
    findings = duplicate_key_findings(root, find_charts(root), SAVED)
    return {path.resolve(): finding for path, finding in findings.items()}


def _old_version(released: list[Chart], old: Path | None, new: Chart) -> Chart | None:
    """The one with the same key in a folder, or else the one file that was named."""
    return next((each for each in released if each.key == new.key or not (old and old.is_dir())), None)


def _effects_on_saves(old: Chart, new: Chart) -> list[Finding]:
    from model.checks.saves.effects import effects_on_saves

    return [
        Finding(each.code, each.element, each.message, each.severity) for each in effects_on_saves(old, new)
    ]


def _explored(chart: Chart, context: ChartContext, seconds: float) -> "Exploration":
    from model.explorer.exploration import explore
    from model.explorer.search import Budget

    def carry_on(situations: int) -> bool:
        show(f"{counted(situations, 'situation')}…")
        return True

    with progress() as show:
        return explore(resolve(chart, context), Budget(seconds=seconds), carry_on, context)


def _playable(chart: Chart, context: ChartContext) -> "PlayableChart":
    from model.simulation.playable import compile_playable

    return compile_playable(chart, context)


def _print(path: Path, findings: list[Finding], playable: "Callable[[], PlayableChart] | None") -> None:
    for each in findings:
        print_line(f"{path}: {each.severity} {each.code}: {_one_line(each.message)}")
        if each.playthrough and playable:
            from model.explorer.playthrough_text import playthrough_text

            print_line(f"    To see it: {_one_line(playthrough_text(playable(), each.playthrough))}")


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _as_data(file: str, finding: Finding) -> dict[str, str]:
    names = ("code", "severity", "element", "message")
    line = {"line": finding.line} if finding.line else {}
    return {"file": file} | {name: getattr(finding, name) for name in names} | line
