"""The manual lists the limits, and Cuechart writes nothing that is past them."""

import re
from pathlib import Path

import pytest

from exporters.targets import TARGETS, Job
from model import limits
from model.dialogue.sheet import read_sheet, write_sheet
from model.dialogue.translation.languages import update_language
from model.errors import InputError
from model.scenarios.files import save_scenario
from model.scenarios.scenario import Scenario, Statement
from model.storage.chart_file import save_chart
from tests.support.charts import sample

GUARD = sample("town_guard")


def test_the_manual_gives_each_limit_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "chart-file.md").read_text("utf-8")
    cells = re.findall(r"\| ([^|]*) \|$", page.partition("## Limits")[2], re.MULTILINE)
    listed = set(re.findall(r"2\^53|\d+ MiB|\d+(?:,\d{3})*", re.sub(r"\(.*?\)", "", " ".join(cells))))
    figures = {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    figures |= {"FILE_BYTES": f"{limits.FILE_BYTES >> 20} MiB", "NUMBER": "2^53"}
    figures["STORY_BYTES"] = f"{limits.STORY_BYTES >> 20} MiB"
    assert listed == set(figures.values())


@pytest.mark.parametrize(
    ("limit", "name", "write"),
    [
        ("FILE_BYTES", "a.chart.json", lambda path: save_chart(GUARD, path)),
        ("CHART_PARTS", "a.chart.json", lambda path: save_chart(GUARD, path)),
        ("SCENARIO_LINES", "a.txt", lambda path: save_scenario(Scenario((Statement("tick"),) * 9), path)),
        ("TABLE_ROWS", "a.csv", lambda path: write_sheet(GUARD, path)),
        ("TRANSLATION_LINES", "town_guard.fr.po", lambda path: update_language(GUARD, path, "fr")),
        ("TABLE_CELLS", "a.xlsx", lambda path: write_sheet(GUARD, path)),
        ("WORKBOOK_ELEMENTS", "a.xlsx", lambda path: write_sheet(GUARD, path)),
        ("TABLE_ROWS", "a.chart.json", lambda path: TARGETS["csv"].export(Job(GUARD, path, Path()))),
        ("SCXML_ELEMENTS", "a.chart.json", lambda path: TARGETS["scxml"].export(Job(GUARD, path, Path()))),
    ],
)
def test_what_could_not_be_read_again_is_not_written(tmp_path, monkeypatch, limit, name, write):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match="limit") as caught:
        write(tmp_path / name)
    assert (caught.value.file, list(tmp_path.iterdir())) == (tmp_path / name, [])


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_sheet_with_just_as_many_rows_as_the_limit_comes_back(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "TABLE_ROWS", write_sheet(GUARD, tmp_path / name))
    assert write_sheet(GUARD, tmp_path / name) == len(read_sheet(tmp_path / name).rows)
