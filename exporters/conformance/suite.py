"""The conformance suite: reads the cases in `cases/`, and checks a runtime against their traces."""

import json
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from pydantic import BaseModel

from exporters.conformance.chart_notation import build
from exporters.conformance.protocol import (
    ChartSource,
    DriverPlan,
    HostDescription,
    PlanStep,
    Runtime,
    StepObservation,
)
from exporters.conformance.traces import format_row, parse_step, without_messages
from model.errors import InputError
from model.project.project_file import PROJECT_FILE, Project, project_bytes
from model.storage.chart_file import chart_bytes, load_chart

CASES = Path(__file__).with_name("cases")
FIRST_VERSION = "first"
_SAMPLES = Path(__file__).parents[2] / "samples"


class _WrittenCase(BaseModel, extra="forbid"):
    name: str
    chart: dict[str, Any]
    versions: dict[str, dict[str, Any]] = {}
    host: HostDescription | None = None
    seed: int = 0
    project: bool = False
    """Whether the versions are the charts of one project, and so can read each other."""
    trace: str


class TraceRow(NamedTuple):
    text: str
    expected: str
    end: int
    """How many of the plan's steps have been played when the row has been."""
    part: str
    """The field of the result that is shown, or empty for all of it."""


@dataclass
class ConformanceCase:
    group: str
    name: str
    plan: DriverPlan
    rows: list[TraceRow] = field(default_factory=list)

    @property
    def file(self) -> Path:
        return CASES / f"{self.group}.toml"


def case_groups() -> list[str]:
    return sorted(each.stem for each in CASES.glob("*.toml"))


@contextmanager
def load_cases(groups: Sequence[str] = ()) -> Iterator[list[ConformanceCase]]:
    """Those of the groups, or all. The files that their charts need beside them last until the end."""
    for group in groups:
        if group not in case_groups():
            raise InputError(f"is no group of conformance cases; they are {', '.join(case_groups())}", group)
    with TemporaryDirectory(prefix="cuechart-") as folder:
        cases: list[ConformanceCase] = []
        for group in dict.fromkeys(groups or case_groups()):
            for data in tomllib.loads((CASES / f"{group}.toml").read_text("utf-8"))["case"]:
                cases.append(_case(group, _WrittenCase(**data), Path(folder, str(len(cases)))))
        yield cases


def _case(group: str, written: _WrittenCase, folder: Path) -> ConformanceCase:
    versions = {FIRST_VERSION: {}, **written.versions}
    charts = [_source(written.chart | changes, folder / name) for name, changes in versions.items()]
    if written.project:
        charts = _in_a_project(dict(zip(versions, charts, strict=True)), folder)
    case = ConformanceCase(group, written.name, DriverPlan(charts, [], written.host))
    version = 0
    for line in written.trace.strip().splitlines():
        text, arrow, expected = line.strip().partition(" => ")
        step, part = parse_step(text), ""
        if step[0] in ("start", "restore") and step[1:] and step[1] in versions:
            version = list(versions).index(step.pop(1))
        if step[0] == "start":
            step[1:1] = [version, written.seed]
        elif step[0] == "restore":
            step = ["restore", version, _save_to_restore(case.plan, step)]
        elif step[0] == "world_restore":
            changes = step[3] if step[2:3] == ["with"] else None
            step[1] = _named_save(case.plan, step[1], changes)
            pairs = (each.partition("=") for each in step[2 if changes is None else 4 :])
            step[2:] = [{name: list(versions).index(given or name) for name, _, given in pairs}]
        elif step[0] in ("snapshot", "recording") and step[1:]:
            part = step.pop(1)
        case.plan.steps.append(step)
        if arrow:
            case.plan.steps.append(["look"])
            case.rows.append(TraceRow(text, expected, len(case.plan.steps), part))
    return case


def _save_to_restore(plan: DriverPlan, step: PlanStep) -> str:
    """For `restore`, `restore from SAVE`, and `restore from FILE.json`, perhaps `with CHANGES`."""
    if len(step) == 1:
        plan.steps.append(["save", "latest"])
        return "latest"
    return _named_save(plan, step[2], step[4] if step[3:] else None)


def _named_save(plan: DriverPlan, name: str, changes: dict[str, Any] | None) -> str:
    """A stored file is added to the plan's saves, with the changes."""
    if not name.endswith(".json"):
        return name
    snapshot = json.loads((CASES / "snapshots" / name).read_bytes())
    if changes:
        snapshot = {key: value for key, value in (snapshot | changes).items() if value is not None}
    name = f"stored {len(plan.saves)}"
    plan.saves[name] = snapshot
    return name


def _source(written: dict[str, Any], folder: Path) -> ChartSource:
    fields = deepcopy(written)
    if "sample" in fields:
        return ChartSource(load_chart(_SAMPLES / f"{fields['sample']}.chart.json"))
    beside = fields.pop("files", {})
    chart = build(fields.pop("states"), *fields.pop("transitions", []), **fields)
    if not beside:
        return ChartSource(chart)
    folder.mkdir(parents=True)
    for name, text in beside.items():
        (folder / name).write_text(text, "utf-8")
    return ChartSource(chart, folder / f"{chart.key}.chart.json")


def _in_a_project(versions: dict[str, ChartSource], root: Path) -> list[ChartSource]:
    root.mkdir(parents=True)
    (root / PROJECT_FILE).write_bytes(project_bytes(Project()))
    sources = [ChartSource(each.chart, root / f"{name}.chart.json") for name, each in versions.items()]
    for name, source in versions.items():
        (root / f"{name}.chart.json").write_bytes(chart_bytes(source.chart))
    return sources


def rows_seen(case: ConformanceCase, run: Sequence[StepObservation]) -> Iterator[str]:
    start = 0
    for row in case.rows:
        result = run[row.end - 2].result
        if row.part and isinstance(result, dict):
            result = result.get(row.part)
        elif case.plan.steps[row.end - 2][0] in ("send", "choose", "next", "done", "fail") and result is True:
            result = None
        yield format_row(run[start : row.end], result)
        start = row.end


def first_mismatch(case: ConformanceCase, run: Sequence[StepObservation], messages: bool = True) -> str:
    """Empty if the case passes. Messages are compared only if asked, and if the case gives them."""
    for number, (row, seen) in enumerate(zip(case.rows, rows_seen(case, run), strict=True), 1):
        is_worded_alike = messages and not run[row.end - 2].ill_typed
        expected = row.expected if is_worded_alike else without_messages(row.expected)
        if expected not in (seen, without_messages(seen)):
            return f"row {number}, `{row.text}`, shows `{seen}` instead of `{expected}`"
    return ""


def check_runtime(cases: Sequence[ConformanceCase], runtime: Runtime, messages: bool = True) -> list[str]:
    """For each case, its first mismatch. The runtime is started once."""
    runs = runtime([case.plan for case in cases])
    return [first_mismatch(case, run, messages) for case, run in zip(cases, runs, strict=True)]
