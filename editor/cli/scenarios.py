"""`cuechart test`."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from editor.cli.charts import for_each_chart
from editor.cli.terminal import print_error, print_line
from model.chart import Chart
from model.errors import InputError
from model.project.loader import load_context
from model.scenarios.coverage import coverage_of, covering_scenarios
from model.scenarios.execution import ScenarioFailure
from model.scenarios.files import (
    SUFFIX,
    chart_of,
    load_scenario,
    save_scenario,
    scenario_files,
    unused_scenario_path,
)
from model.scenarios.generation import accept_current_behaviour
from model.scenarios.junit import junit_bytes
from model.scenarios.suite import ScenarioCase, run_suite
from model.simulation.playable import PlayableChart, compile_playable
from model.simulation.wording import transition_text
from model.storage.chart_file import find_charts, load_chart, stem_of
from model.storage.files import write_atomically
from model.storage.folders import files_under, make_folder


@dataclass
class _Suite:
    chart: Chart
    path: Path
    playable: PlayableChart
    cases: list[ScenarioCase]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="a chart, a scenario or a folder")
    parser.add_argument(
        "--on",
        metavar="RUNTIME",
        action="append",
        default=[],
        help="also run them against an export: python, renpy, lua, lua5.1, lua5.4, luajit, "
        "godot, csharp, js, or a command that runs the JSON export; may be repeated",
    )
    parser.add_argument(
        "--conformance",
        nargs="*",
        metavar="GROUP",
        help="run the conformance cases, or these groups of them, on each runtime given with --on",
    )
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    parser.add_argument(
        "--coverage", action="store_true", help="list the arrows and lines that are not reached"
    )
    parser.add_argument("--cover", action="store_true", help="have the explorer write scenarios for those")
    parser.add_argument(
        "--accept", action="store_true", help="make failing scenarios expect what happens now"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.conformance is not None and not arguments.on:
        arguments.wrong_call("--conformance needs a runtime; give one with --on")
    if arguments.conformance is None and not arguments.paths:
        arguments.wrong_call("name a chart, a scenario or a folder to test")
    suites: list[_Suite] = []
    results: dict[str, list[ScenarioCase]] = {}
    wholes = [each for each in arguments.paths if not each.name.endswith(SUFFIX)]
    singles = [each for each in arguments.paths if each.name.endswith(SUFFIX)]

    def refused(refusal: InputError) -> None:
        print_error(refusal)
        file = Path(refusal.file or "cuechart")
        results.setdefault(str(file), []).append(
            ScenarioCase(file, file.name, None, ScenarioFailure(refusal.cause))
        )

    def handle(path: Path, files: list[Path] | None = None) -> bool:
        chart = load_chart(path)
        # A chart with no scenarios has nothing to fail. It may be a part that only runs when linked.
        if files or scenario_files(path) or arguments.cover or arguments.coverage:
            suites.append(suite := _run_suite(chart, path, files, arguments))
            results.setdefault(str(path), []).extend(suite.cases)
        return True

    for_each_chart(wholes, handle, refused)
    for file in singles:
        for_each_chart([chart_of(file)], partial(handle, files=[file]), refused)
    for stray in _strays(wholes):
        refused(InputError("has no chart beside it; rename it to start with its chart's name", stray))
    for runtime in dict.fromkeys(arguments.on):
        try:
            results |= _run_on(runtime, suites)
            if arguments.conformance is not None:
                results |= _run_conformance(runtime, arguments.conformance)
        except InputError as refusal:
            refused(refusal)
    if arguments.junit:
        make_folder(arguments.junit.parent)
        write_atomically(arguments.junit, junit_bytes(results))
    cases = [each for listed in results.values() for each in listed]
    failed = sum(each.failure is not None for each in cases)
    print_line(f"{len(cases) - failed} passed, {failed} failed" if cases else "There are no scenarios here.")
    return int(failed > 0)


def _strays(paths: list[Path]) -> Iterator[Path]:
    for folder in filter(Path.is_dir, paths):
        owned = {each for chart in find_charts(folder) for each in scenario_files(chart)}
        yield from (each for each in files_under(folder, SUFFIX) if each not in owned)


def _run_suite(chart: Chart, path: Path, files: list[Path] | None, arguments: argparse.Namespace) -> _Suite:
    runnable = compile_playable(chart, load_context(chart, path))
    cases = run_suite(runnable, path, files)
    if arguments.accept:
        for case in cases:
            # One that could only be cut short is left to fail: that is for the designer to decide.
            if case.failure and case.result and case.result.is_playable:
                save_scenario(accept_current_behaviour(load_scenario(case.file), runnable), case.file)
                print_line(f"accepted {case.file}")
        cases = run_suite(runnable, path, files)
    if arguments.cover and not files:
        for scenario in covering_scenarios(runnable, coverage_of(runnable, cases)):
            save_scenario(scenario, file := unused_scenario_path(path, "explored"))
            print_line(f"wrote {file}")
        cases = run_suite(runnable, path)
    _report(cases, "")
    if arguments.coverage or arguments.cover:
        _report_coverage(runnable, path, cases)
    return _Suite(chart, path, runnable, cases)


def _report(cases: list[ScenarioCase], where: str) -> None:
    for case in cases:
        print_line(f"FAIL {case.file}{where}: {case.failure}" if case.failure else f"pass {case.file}{where}")


def _report_coverage(runnable: PlayableChart, path: Path, cases: list[ScenarioCase]) -> None:
    coverage, phrases = coverage_of(runnable, cases), runnable.program.phrases
    print_line(f"{stem_of(path)}: reached {coverage}")
    for key in (key for key, taken in coverage.transitions.items() if not taken):
        print_line(f"  never taken: {transition_text(runnable, key)}")
    for key in (key for key, heard in coverage.lines.items() if not heard):
        print_line(f"  never heard: {phrases[key].attributed}")


def _run_on(runtime: str, suites: list[_Suite]) -> dict[str, list[ScenarioCase]]:
    """A scenario that passes on the simulator passes on an export that does exactly the same."""
    from exporters.conformance.comparison import ComparedPlaythrough, divergences
    from exporters.conformance.plans import holds_commands
    from exporters.conformance.runtimes import runtime_for

    passing = [
        (suite, case, case.result)
        for suite in suites
        for case in suite.cases
        if case.result and not case.failure
    ]
    for entry in [each for each in passing if holds_commands(each[2].playthrough)]:
        print_line(f"skipped {entry[1].file} on {runtime}: hold lines run only in the simulator")
        passing.remove(entry)
    compared = [
        ComparedPlaythrough(suite.chart, suite.path, suite.playable, result.playthrough)
        for suite, _, result in passing
    ]
    results: dict[str, list[ScenarioCase]] = {}
    for (suite, case, result), found in zip(
        passing, divergences(compared, runtime_for(runtime)), strict=True
    ):
        failure = found and ScenarioFailure(
            f"the export {found.description}", found.step, result.lines[found.step]
        )
        results.setdefault(f"{suite.path} on {runtime}", []).append(replace(case, failure=failure))
    for cases in results.values():
        _report(cases, f" on {runtime}")
    return results


def _run_conformance(runtime: str, groups: list[str]) -> dict[str, list[ScenarioCase]]:
    """Only our own runtimes are held to the wording of messages."""
    from exporters.conformance.runtimes import RUNTIMES, runtime_for
    from exporters.conformance.suite import check_runtime, load_cases

    results: dict[str, list[ScenarioCase]] = {}
    with load_cases(groups) as cases:
        mismatches = check_runtime(cases, runtime_for(runtime), messages=runtime in RUNTIMES)
    for case, mismatch in zip(cases, mismatches, strict=True):
        if mismatch:
            print_line(f"FAIL {case.file}: {case.name}, on {runtime}: {mismatch}")
        outcome = ScenarioCase(case.file, case.name, None, ScenarioFailure(mismatch) if mismatch else None)
        results.setdefault(f"conformance: {case.group} on {runtime}", []).append(outcome)
    return results
