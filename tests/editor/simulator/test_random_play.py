import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from tests.support.charts import FINAL, build, id_of, sample
from tests.support.tasks import scene


def gamble():
    talk = scene(": Well?", '"Safe":', "    : <b>Good</b>.", "    n = 2", '"Risky":', "    n = 1 // n")
    return build({"Talk": talk, "End": FINAL}, "Talk -> End: done", variables=[{"name": "n"}])


class Designer:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    def open(self, chart, plays=40):
        self.document = self.window.workspace.add(chart)
        self.panel = self.window.show_panel(PanelId.RANDOM_PLAY)
        self.page = self.panel.page
        self.panel.plays.setValue(plays)
        self.wait()

    def play(self):
        self.window.commands["Play It a Thousand Times"].trigger()
        self.wait()

    def wait(self):
        simulator = self.window.part(Simulator)
        self.qtbot.waitUntil(lambda: not (self.panel.controller.busy or simulator.busy))

    def view(self, title):
        [item] = self.panel.contents.findItems(title, Qt.MatchFlag.MatchExactly)
        self.panel.contents.setCurrentItem(item)

    def click_row(self, view, row):
        view.scrollTo(index := view.model().index(row, 0))
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        self.wait()

    def tint(self, key):
        return [(x.kind, x.figure) for x in self.document.marks_of(key) if x.kind in ("used", "unused")]

    @property
    def session(self):
        return self.window.part(Simulator).session


@pytest.fixture
def designer(window, qtbot):
    return Designer(window, qtbot)


def test_a_play_behind_a_line_a_fault_or_a_column_opens_in_the_simulator(designer):
    designer.open(gamble())
    designer.play()
    page = designer.page
    assert "went wrong. See Faults." in designer.panel.notice.text()
    designer.view("Lines")
    assert [each.label for each in page.bar_list.bars] == ["<b>Good</b>.", "Well?"]
    designer.click_row(page.bar_list, 0)
    designer.click_row(page.plays, 1)
    assert [each.text for each in designer.session.timeline.current.cues] == ["<b>Good</b>."]
    assert designer.session.message.text == f"This is random play {page.selected.plays[1]} of seed 0."

    designer.view("Faults")
    designer.click_row(page.bar_list, 0)
    designer.click_row(page.plays, 0)
    assert designer.session.timeline.current.fault.expression == "1 // n"

    designer.view("n")
    QTest.mouseDClick(
        page.histogram, Qt.MouseButton.LeftButton, pos=page.histogram.column_rect(2).center().toPoint()
    )
    designer.wait()
    assert designer.session.run_state.configuration.finished
    QTest.keyClick(page.histogram, Qt.Key.Key_Left)
    assert page.selected.label == "0"


def test_an_edit_outdates_the_results_and_undo_brings_them_back(designer, qtbot):
    designer.open(gamble())
    designer.play()
    document, panel = designer.document, designer.panel
    talk = document.chart.states[id_of(document.chart, "Talk")]
    first_line = talk.scene[0].id
    designer.click_row(designer.page.bar_list, 0)
    document.edit("Note", document.chart.put(talk.but(note="Only a note")))
    qtbot.waitUntil(lambda: designer.tint(first_line) == [("used", "100%")])
    for edited in (
        document.chart.put(talk.but(scene=talk.scene[:4])),
        document.chart.but(ticks_per_second=5),
    ):
        document.edit("Edit", edited)
        assert panel.notice.text().startswith("Out of date")
        assert (designer.tint(first_line), designer.page.plays.model().rowCount()) == ([], 0)
        document.undo_stack.undo()
        assert not panel.notice.text().startswith("Out of date")
        assert designer.page.plays.model().rowCount()
        qtbot.waitUntil(lambda: bool(designer.tint(first_line)))
    panel.seed.setValue(5)
    assert "other options" in panel.notice.text()
    designer.window.docks[PanelId.RANDOM_PLAY].close()
    assert designer.tint(first_line) == []


@pytest.mark.parametrize("how", ["button", "edit"])
def test_a_long_batch_shows_results_as_it_goes_and_can_be_stopped(designer, qtbot, how):
    designer.open(sample("mira"), plays=20_000)
    panel = designer.panel
    panel.start.click()
    qtbot.waitUntil(lambda: panel.contents.topLevelItemCount() > 1)
    assert (panel.start.text(), panel.progress.isVisible()) == ("Stop", True)
    if how == "button":
        panel.start.click()
    else:
        designer.document.edit("Edit", designer.document.chart.but(tick="hour"))
    assert (panel.start.text(), panel.status.text()[:8]) == ("Play", "Stopped:")


def test_each_chart_has_its_own_options_and_results(designer):
    designer.open(gamble(), plays=7)
    designer.play()
    first = designer.document
    designer.open(sample("town_guard"), plays=9)
    assert designer.panel.contents.topLevelItemCount() == 1
    designer.window.workspace.switch_to(first)
    assert (designer.panel.plays.value(), designer.panel.status.text()) == (7, "7 plays")


def test_what_the_game_gives_is_typed_in_a_table_that_refuses_mistakes(designer):
    designer.open(sample("town_guard"), plays=10)
    setup = designer.panel.setup
    assert "after 100 moves" in setup.explanation.text()
    cells = {setup.table.item(x, 0).text(): setup.table.item(x, 1) for x in range(setup.table.rowCount())}
    cells["hit.damage"].setText("a lot")
    assert ('"a lot" is not a whole number' in setup.refusal.text(), cells["hit.damage"].text()) == (
        True,
        "1..10",
    )
    cells["hit.damage"].setText("100")
    cells["greet"].setText("0")
    designer.play()
    assert [(x.label, x.size) for x in designer.page.bar_list.bars[:1]] == [("Fallen", 10)]


def test_a_chart_with_an_error_says_so(designer):
    designer.open(build("A", "A -> : go [1 +]"))
    designer.play()
    assert designer.panel.notice.text().startswith("The chart cannot be played: ")
