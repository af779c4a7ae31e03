"""Scenario files: `CHART.TITLE.scenario.txt`, beside `CHART.chart.json`."""

import os
import re
from itertools import count
from pathlib import Path

from model.scenarios.file_parser import lines_of, parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.scenario import Scenario
from model.storage.chart_file import SUFFIX as CHART_SUFFIX
from model.storage.chart_file import stem_of
from model.storage.files import read_bytes, write_atomically

SUFFIX = ".scenario.txt"


def scenario_files(chart: Path) -> list[Path]:
    try:
        names = os.listdir(chart.parent)
    except OSError:
        return []
    start = os.path.normcase(f"{stem_of(chart)}.")
    named = (each for each in names if os.path.normcase(each).startswith(start))
    found = (chart.with_name(each) for each in named if each[len(start) :].endswith(SUFFIX))
    return sorted(each for each in found if len(stem_of(chart_of(each))) <= len(stem_of(chart)))


def chart_of(scenario: Path) -> Path:
    """Finds a scenario's chart. Names and titles may contain dots, so the longest existing name wins."""
    parts = scenario.name.removesuffix(SUFFIX).split(".")
    charts = [
        scenario.with_name(".".join(parts[:end]) + CHART_SUFFIX)
        for end in range(max(1, len(parts) - 1), 0, -1)
    ]
    return next(filter(Path.exists, charts), charts[-1])


def title_of(scenario: Path, chart: Path) -> str:
    return scenario.name.removesuffix(SUFFIX)[len(stem_of(chart)) + 1 :].replace("_", " ")


def unused_scenario_path(chart: Path, title: str) -> Path:
    """A path for a new scenario that is valid on every system and is not taken."""
    name = re.sub(r"[^\w-]+", "_", title).strip("_")[:60] or "playthrough"
    names = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(
        path for each in names if not (path := chart.with_name(f"{stem_of(chart)}.{each}{SUFFIX}")).exists()
    )


def copy_scenarios(old_chart: Path, chart: Path) -> None:
    """Copies the scenarios of a renamed or moved chart, without overwriting any."""
    for file in scenario_files(old_chart):
        copy = chart.with_name(stem_of(chart) + file.name[len(stem_of(old_chart)) :])
        if not copy.exists():
            write_atomically(copy, read_bytes(file))


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_bytes(path), path)


def save_scenario(scenario: Scenario, path: Path) -> None:
    """Writes a scenario. Raises `InputError` if it would be too large to read back."""
    data = scenario_bytes(scenario)
    lines_of(data, path)
    write_atomically(path, data)
