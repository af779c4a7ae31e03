"""Follows docs/tutorial.md with mouse and keys, and poses for its pictures."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.files.feature import show_welcome
from editor.files.welcome import Welcome
from editor.layout.runner import LayoutRunner
from editor.problems.checker import BackgroundChecker
from editor.problems.explorer import Explorer
from model.chart import script_text
from model.geometry.scene_outline import jump_transitions
from tests.docs.pages import blocks, prose
from tests.docs.pictures import take_picture
from tests.editor.canvas.canvas_driver import CanvasDriver, Modifier
from tests.editor.simulator.tester import Tester
from tests.editor.test_main_job import back_to_window, export, through_file_dialog
from tests.support import designer as desk
from tests.support.renpy_harness.game import Game, needs_renpy

PAGE = "docs/tutorial.md"
SAID = ["Ferryman: Who's there?", "Ferryman: Who's there?", "Ferryman: You again! Hop in."]


class Reader(Tester):
    """Types only what the page says to."""

    def type(self, text, then="Return"):
        assert f"`{text}`" in prose(PAGE)
        super().type(text, then)
        self.wait()

    def retype_label(self, trigger, text):
        self.double_click(self.arrow_place(trigger))
        self.press("Ctrl+A")
        self.type(text)

    def wait(self):
        super().wait()
        arranger, explorer, checker = map(self.window.part, (LayoutRunner, Explorer, BackgroundChecker))
        self.qtbot.waitUntil(lambda: checker.up_to_date and not (arranger.busy or explorer.busy))
        self.settle()

    @property
    def problems(self):
        return [each.message for each in self.window.panel("Problems").rows.findings]

    def picture(self, name):
        self.press("Ctrl+1")
        self.hover(self.view.to_canvas(self.view.rect().topLeft()))
        take_picture(f"tutorial-{name}", self.window)


def draw_two_states(reader):
    show_welcome(reader.window)
    desk.click(reader.window.findChild(Welcome), "New Chart")
    reader.wait()
    reader.double_click((120, 120))
    reader.type("Asleep")
    reader.press("Tab")
    reader.type("Asking")
    reader.type("knock / knocks = 1", then="Alt+Return")
    reader.press("Return")
    assert [each.name for each in reader.chart.variables.values()] == ["knocks"]


def give_him_words_and_a_choice(reader):
    reader.press("L")
    reader.type(SAID[0], then="Tab")
    reader.press("Tab")
    reader.type("Rowing")
    reader.type('"Take me across" [knocks >= 2]')
    reader.press("L")
    reader.type(SAID[2], then="Tab")
    [problem] = reader.problems
    assert problem.startswith("Rowing has no way out")
    reader.picture("draw")


def nest_them_and_add_a_timer(reader):
    reader.press("Ctrl+1")
    reader.click("Asking")
    reader.click("Rowing", modifiers=Modifier.ShiftModifier)
    reader.press("Ctrl+G")
    reader.type("Awake")
    reader.drag(reader.plus("Awake", (0, 1)), "Asleep")
    reader.type("after 3")
    reader.command("Lay Out Chart")
    assert reader.paths == ["Asleep", "Awake", "Awake/Asking", "Awake/Rowing"]
    assert "Awake -> Asleep: after 3" in reader.arrows and not reader.problems
    reader.picture("nest")


def play_him(reader):
    reader.command("Simulate")
    reader.push("knock")
    assert SAID[0] in reader.story
    for _ in range(3):
        desk.click(reader.panel, "+1 tick")
        reader.wait()
    assert reader.marked("active") == ["Asleep"]
    reader.push("knock")
    assert reader.marked("active") == ["Asking"] and not reader.choices


def find_the_bug(reader):
    desk.click(reader.window.panel("Problems"), "Explore Every Path")
    reader.wait()
    assert any('"Take me across" from Asking is never taken' in each for each in reader.problems)
    assert any(each.startswith("Rowing can never be reached") for each in reader.problems)
    reader.click(reader.arrow_place('"Take me across"'))
    reader.wait()
    assert "knocks is 1" in reader.message
    reader.picture("why-not")
    reader.command("Show Timeline")
    timeline = reader.window.panel("Timeline")
    cells = [timeline.steps.index(row, 1) for row in range(timeline.steps.rowCount())]

    def details_at(cell):
        place = timeline.table.visualRect(cell).center()
        QTest.mouseClick(timeline.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        reader.wait()
        return desk.rows_of(timeline.details)

    first, second = [each for each in cells if each.data() == "knock"]
    assert "knocks: 0 → 1" in details_at(first)
    reader.picture("timeline")
    assert not any("knocks:" in each for each in details_at(second))


def fix_it_while_he_runs(reader):
    reader.retype_label("knock", "knock / knocks += 1")
    assert reader.choices == ["Take me across"]
    reader.push("Take me across")
    assert reader.marked("active") == ["Rowing"]


def keep_the_run_as_a_test(reader):
    through_file_dialog(reader, "Ctrl+S", reader.folder / "ferryman")
    back_to_window(reader, reader.qtbot)
    reader.command("Save as Scenario")
    summary = reader.window.panel("Scenarios").summary
    assert summary.text() == "1 of 1 pass" and list(reader.folder.glob("ferryman.*.scenario.txt"))
    reader.picture("scenario")
    reader.retype_label("after 3", "after 5")
    assert summary.text() == "1 of 1 fail"
    reader.press("Ctrl+Z")
    reader.wait()
    assert summary.text() == "1 of 1 pass"


@pytest.fixture
def reader(window, qapp, qtbot, tmp_path):
    """At the start of the section on games."""
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    reader = Reader(window, qtbot, tmp_path)
    draw_two_states(reader)
    give_him_words_and_a_choice(reader)
    nest_them_and_add_a_timer(reader)
    play_him(reader)
    find_the_bug(reader)
    fix_it_while_he_runs(reader)
    keep_the_run_as_a_test(reader)
    return reader


def test_the_ferryman_rows_in_python(reader, tmp_path):
    export(reader, "python", tmp_path)
    [code] = blocks(PAGE, "python")
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, encoding="utf-8")
    assert printed.splitlines() == SAID


def test_the_ferryman_talks_in_a_scene(reader):
    reader.click("Rowing")
    reader.command("Turn into Scene")
    reader.press("Return")
    [script] = blocks(PAGE, "scene")
    was_indented = False
    for number, line in enumerate(script.splitlines()):
        reader.press(*["Return"][:number], *["Backspace"] * was_indented)
        CanvasDriver.type(reader, line.strip(), then="")
        was_indented = line.startswith(" ")
    take_picture("tutorial-scene", reader.window)
    reader.press("Esc")
    reader.wait()
    assert script_text(reader.state("Rowing").scene) == script.rstrip()
    assert [each.targets for each in jump_transitions(reader.chart).values()] == [(reader.id("Asleep"),)]
    reader.push("How deep is it?")
    assert "Ferryman: Deep enough. Sit down." in reader.story
    scenarios = reader.window.panel("Scenarios")
    assert scenarios.summary.text() == "1 of 1 fail"
    desk.click_row(scenarios.rows, "playthrough")
    reader.wait()
    reader.push("Accept", panel="Scenarios")
    assert scenarios.summary.text() == "1 of 1 pass"


@needs_renpy
def test_the_ferryman_rows_in_renpy(reader, tmp_path):
    game = Game(tmp_path / "novel", *blocks(PAGE, "renpy"))
    export(reader, "renpy", game.folder)
    transcript = game.play("run", ("choose", "Take me across"), "run").transcript
    waiting = "You wait until he snores, and try again."
    assert transcript == [SAID[0], waiting, SAID[1], ["Take me across"], SAID[2]]
