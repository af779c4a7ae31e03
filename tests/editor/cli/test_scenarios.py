import shutil
from xml.etree import ElementTree

import pytest

from editor.cli import main
from tests.support.charts import SAMPLES, build
from tests.support.designer import write


@pytest.fixture
def folder(tmp_path):
    for each in [*SAMPLES.glob("date_detector.*"), *SAMPLES.glob("horn_girl.*")]:
        shutil.copy(each, tmp_path)
    return tmp_path


def shorten_a_timer(folder):
    chart = folder / "date_detector.chart.json"
    chart.write_text(chart.read_text("utf-8").replace("after 7", "after 6", 1), "utf-8")


def test_a_changed_timer_exits_1_until_it_is_accepted(folder, capsys):
    assert main(["test", str(folder)]) == 0
    assert capsys.readouterr().out.endswith("4 passed, 0 failed\n")
    shorten_a_timer(folder)
    assert main(["test", str(folder)]) == 1
    assert "expected to stay in dateFirst, but is in notSeen" in capsys.readouterr().out
    assert [main(["test", str(folder), *more]) for more in (["--accept"], [])] == [0, 0]


def test_junit_tells_failures_from_files_that_cannot_be_read_and_one_does_not_stop_the_others(folder):
    shorten_a_timer(folder)
    (folder / "horn_girl.cut.scenario.txt").write_text("cuechart scenario 1\n<\x01>")
    (folder / "nobody.lost.scenario.txt").write_text("cuechart scenario 1\n")
    (folder / "empty.chart.json").touch()
    report = folder / "out" / "report.xml"
    assert main(["test", str(folder), "--junit", str(report)]) == 1
    root = ElementTree.parse(report).getroot()
    assert root.attrib == {"tests": "7", "failures": "1", "errors": "3"}
    assert [each.get("name") for each in root.iterfind(".//testcase[failure]")] == ["forgets week by week"]


def test_one_scenario_can_be_run_alone(folder, capsys):
    assert main(["test", str(folder / "horn_girl.amulet_before_asking.scenario.txt"), "--coverage"]) == 0
    out = capsys.readouterr().out
    assert "reached 2 of 7 arrows" in out and "never heard: Girl: Oh! Hello." in out and "1 passed" in out


def test_the_explorer_covers_a_chart_that_has_no_scenarios(tmp_path, capsys):
    path = write(tmp_path, "door")
    assert main(["test", str(path)]) == 0 and "no scenarios" in capsys.readouterr().out
    assert main(["test", str(path), "--cover"]) == 0 and "reached 1 of 1 arrow" in capsys.readouterr().out
    assert "send push\n    in Open" in (tmp_path / "door.explored.scenario.txt").read_text()


def test_a_chart_that_cannot_run_fails_its_scenarios(tmp_path, capsys):
    write(tmp_path, "door", build("A B", "A -> B: go [nonsense]"))
    (tmp_path / "door.x.scenario.txt").write_text("cuechart scenario 1\n")
    assert main(["test", str(tmp_path)]) == 1
    assert "door.chart.json: cannot run" in capsys.readouterr().err
