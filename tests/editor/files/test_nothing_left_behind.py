import json
import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QPushButton

from editor.files.files import Files
from editor.files.recent import remembered_paths
from editor.files.recovery import Recovery
from editor.widgets.notices import Notices
from model.geometry.provisional import unplaced
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.simulation.playable import compile_playable
from model.storage.chart_file import chart_bytes, save_chart
from model.versions.drafts import drafts_in, read_draft
from tests.editor.canvas.canvas_driver import CanvasDriver
from tests.support.charts import build
from tests.support.designer import click, draw, notices, open_new
from tests.support.exports import python_machine

DOOR = build({"Closed": {"enter": ": Shut."}, "Open": {}}, "Closed -> Open: push")


def drafted(window, home):
    assert window.part(Recovery).flush()
    folders = [draft for session in home.glob("recovery/*") for draft in drafts_in(session)]
    return "".join(chart_bytes(read_draft(each).chart).decode() for each in folders)


@pytest.mark.parametrize(("panel", "shown"), [("Transitions", "push"), ("Script", "Shut.")])
def test_a_draft_has_the_cell_that_is_still_being_typed(window, qtbot, tmp_path, private_home, panel, shown):
    door = open_new(window, tmp_path, chart=DOOR)
    views = [each for each in window.show_panel(panel).findChildren(QAbstractItemView) if each.isVisible()]
    cells = ((view, view.model().index(0, column)) for view in views for column in range(6))
    view, index = next(each for each in cells if each[1].data() == shown)
    view.setFocus()
    view.setCurrentIndex(index)
    qtbot.keyClick(view, Qt.Key.Key_F2)
    assert not drafted(window, private_home)
    qtbot.keyClicks(view.indexWidget(index), "rattle")
    assert "rattle" in drafted(window, private_home) and not door.modified
    qtbot.keyClick(view.indexWidget(index), Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not drafted(window, private_home))


@pytest.mark.parametrize("table", ["states", "transitions"])
def test_a_draft_has_what_is_still_being_typed_on_the_canvas(window, private_home, table):
    (canvas := CanvasDriver(window)).open(DOOR)
    canvas.document.select(list(getattr(DOOR, table))[:1])
    canvas.press("F2")
    canvas.type("rattle", then="End")
    assert "rattle" in drafted(window, private_home) and not canvas.document.modified
    canvas.press("Esc")
    assert not drafted(window, private_home)


def test_a_save_clears_up_after_one_that_was_killed(window, tmp_path):
    door = open_new(window, tmp_path)
    killed, under_way, other = (
        tmp_path / f".{x}.tmp" for x in ("cuechart-" + "a" * 12, "cuechart-" + "b" * 12, "c")
    )
    for each in (killed, under_way, other):
        each.write_text("half")
    for each, time in ((killed, 0), (under_way, 2**32), (other, 0)):
        os.utime(each, (time, time))
    draw(door, "Mine")
    assert window.part(Files).save() and set(tmp_path.iterdir()) == {door.path, under_way, other}


def test_save_as_and_a_change_of_key_bring_translations_and_scenarios(window, tmp_path):
    open_new(window, tmp_path)
    (tmp_path / "door.fr.po").write_text("")
    (tmp_path / "door.is_pushed.scenario.txt").write_text("cuechart scenario 1\nstart\n")
    (other := tmp_path / "other").mkdir()
    assert window.part(Files).save_as(other / "gate.chart.json")
    assert set(os.listdir(other)) == {"gate.chart.json", "gate.fr.po", "gate.is_pushed.scenario.txt"}
    click(window, "Keep door")
    assert (other / "door.fr.po").exists()


def test_a_scenario_that_starts_from_a_snapshot_still_passes_under_another_key():
    text = f"cuechart scenario 1\nstart from {json.dumps(python_machine(DOOR).snapshot())}\nin Closed"
    assert run_scenario(parse_scenario(text.encode()), compile_playable(DOOR.but(key="gate"))).failure is None


def test_the_offer_to_take_one_side_of_a_merge_ends_before_it_could_cost_later_work(window, qtbot, tmp_path):
    def offered():
        return [x.text() for x in window.part(Notices).findChildren(QPushButton) if not x.isHidden()]

    door = open_new(window, tmp_path)
    save_chart(door.chart.but(note="Theirs"), door.path)
    draw(door, "Mine")
    assert not window.part(Files).save()
    qtbot.waitUntil(lambda: "merged with yours" in notices(window) and not unplaced(door.chart))
    assert offered() == ["Keep Only Mine", "Take Only Theirs"]
    draw(door, "Later")
    assert not offered() and "merged with yours" in notices(window)


def test_the_open_tabs_are_remembered_without_a_proper_exit(window, tmp_path):
    door, gate = open_new(window, tmp_path), open_new(window, tmp_path, "gate")
    assert remembered_paths("window/open") == [door.path, gate.path]
    window.part(Files).close(door)
    assert remembered_paths("window/open") == [gate.path]
