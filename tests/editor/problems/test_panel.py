import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from editor.problems.branch_values import BranchValues
from editor.problems.checker import BackgroundChecker
from editor.problems.explorer import Explorer
from editor.simulator.simulator import Simulator
from model.chart import Box
from model.storage.chart_file import load_chart
from tests.support.charts import build, id_of, sample
from tests.support.designer import click, draw, open_new
from tests.support.scenes import scene_chart

TOLL = build(
    {"Town": {}, "Beyond": {"kind": "final"}},
    "Town -> Beyond: pay [gold >= 5]",
    "Town -> Town: drink [gold >= 2] / gold -= 2",
    variables=[{"name": "gold", "default": 5}],
)


@pytest.fixture
def panel(window):
    return window.show_panel("Problems")


@pytest.fixture
def settle(window, qtbot):
    def wait():
        qtbot.waitUntil(lambda: not window.part(Explorer).busy and window.part(BackgroundChecker).up_to_date)

    return wait


def rows(panel):
    return [panel.rows.item(row).text() for row in range(panel.rows.count())]


def choose(qtbot, panel, words):
    [row] = [row for row, text in enumerate(rows(panel)) if words in text]
    panel.rows.scrollToItem(item := panel.rows.item(row))
    qtbot.mouseClick(
        panel.rows.viewport(), Qt.MouseButton.LeftButton, pos=panel.rows.visualItemRect(item).center()
    )


def simulated_inputs(window, qtbot):
    simulator = window.part(Simulator)
    qtbot.waitUntil(lambda: not simulator.busy and simulator.session is not None)
    assert window.panel("Simulator").isVisible()
    return [getattr(each, "name", each) for each in simulator.session.timeline.playthrough().inputs]


def test_an_empty_new_chart_is_not_scolded(panel, settle, window):
    window.part(BackgroundChecker).request()
    settle()
    assert rows(panel) == []


def test_a_problem_is_listed_and_badged_and_a_click_selects_its_element(window, panel, qtbot, settle):
    document = window.workspace.add(chart := build("A B", "A -> A: go"))
    settle()
    assert panel.count.text() == "1 warning"
    assert [each.kind for each in document.marks_of(id_of(chart, "B"))] == ["warning"]
    choose(qtbot, panel, "B can never be reached")
    assert document.selection == (id_of(chart, "B"),)


def test_a_finding_in_a_scene_opens_its_line(window, panel, qtbot, settle):
    window.workspace.add(chart := scene_chart("Ann: Hi.\n-> end\nAnn: Lost."))
    places, talk = [], chart.states[id_of(chart, "Talk")]
    window.workspace.writing.open_requested.connect(places.append)
    settle()
    choose(qtbot, panel, "nothing can reach")
    assert (places[-1].element, places[-1].line) == (talk.id, talk.scene[2].id)
    window.workspace.add(scene_chart("Ann: Hi.\n\nn = lost"))
    settle()
    choose(qtbot, panel, "lost")
    assert places[-1].number == 2


def test_next_problem_goes_round_the_findings(window, panel, settle):
    document = window.workspace.add(chart := build("A B C", "A -> A: go"))
    settle()
    for name in "BCB":
        window.commands["Next Problem"].trigger()
        assert document.selection == (id_of(chart, name),)


def test_a_fix_is_one_click_and_one_undo(window, panel, qtbot, settle):
    document = window.workspace.add(build("A B", "A -> B: go"))
    settle()
    choose(qtbot, panel, "no way out")
    click(panel, "Make It an Ending")
    settle()
    assert rows(panel) == []
    window.commands["Undo"].trigger()
    settle()
    assert (len(rows(panel)), document.modified) == (1, False)


def test_a_finding_marked_as_intended_is_saved_and_can_warn_again(window, panel, qtbot, settle, tmp_path):
    document = open_new(window, tmp_path)
    settle()
    choose(qtbot, panel, "no way out")
    click(panel, "Mark as Intended")
    window.commands["Save"].trigger()
    settle()
    key = id_of(document.chart, "Open")
    assert load_chart(document.path).states[key].intended == ("dead-end",)
    assert (rows(panel)[0][:9], document.marks_of(key)) == ("Intended:", [])
    click(panel, "Warn Again")
    settle()
    assert panel.count.text() == "1 warning"


def test_a_soft_lock_opens_in_the_simulator_and_outlives_a_drag_but_not_an_edit(window, panel, qtbot, settle):
    document = window.workspace.add(TOLL)
    click(panel, "Explore Every Path")
    settle()
    assert "complete" in panel.status.text()
    choose(qtbot, panel, "stuck in Town")
    click(panel, "Show in Simulator")
    assert simulated_inputs(window, qtbot) == ["drink"]
    document.edit(
        "Move", document.chart.place({key: box.but(x=box.x + 9) for key, box in document.chart.boxes.items()})
    )
    settle()
    assert rows(panel)[0].startswith("After the arrow drink")
    document.edit("Delete", document.chart.without(list(TOLL.transitions)[1]))
    settle()
    assert rows(panel)[-1].startswith("Before your last edits")


def test_a_search_shows_its_progress_and_can_be_cancelled(window, panel, qtbot, settle):
    window.workspace.add(
        build("A", "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1", variables=[{"name": "n"}])
    )
    click(panel, "Explore Every Path")
    qtbot.waitUntil(lambda: window.part(Explorer).situations > 0)
    assert panel.progress.isVisible()
    click(panel, "Cancel")
    settle()
    assert "stopped by you" in panel.status.text()


def test_a_chart_that_cannot_run_says_why_it_is_not_explored(window, panel, settle):
    window.workspace.add(build("A", "A -> A: go [gold > 1]"))
    click(panel, "Explore Every Path")
    settle()
    assert "cannot run" in panel.status.text()


def test_what_came_of_a_search_outlasts_moving_a_state_but_not_an_edit(window, panel, settle):
    document = window.workspace.add(build("A", "A -> A: go [gold > 1]"))
    click(panel, "Explore Every Path")
    settle()
    document.edit(
        "Move", document.chart.but(boxes={id_of(document.chart, "A"): Box(x=80, y=80, width=120, height=60)})
    )
    assert "cannot run" in panel.status.text()
    draw(document, "B")
    assert panel.status.text() == ""


def test_a_line_in_the_context_menu_leads_to_a_playthrough_that_says_it(window, qtbot, settle):
    document = window.workspace.add(chart := sample("horn_girl"))
    document.select([key := id_of(chart, "Explained")])
    window.context_menu_opening.emit(menu := QMenu(window), key)
    assert window.commands["How Do I Get Here?"] in menu.actions()
    [lines] = [each for each in menu.findChildren(QMenu) if each.title() == "How Do I Hear"]
    lines.actions()[0].trigger()
    settle()
    assert simulated_inputs(window, qtbot) == ["query", "query"]


@pytest.mark.parametrize(("count", "notes"), [(30, []), (33, ["…and 3 more"])])
def test_the_menu_of_lines_counts_those_that_it_leaves_out(window, count, notes):
    script = "\n".join(f"Ann: Line {n}." for n in range(count))
    document = window.workspace.add(chart := build({"Talk": {"enter": script}}))
    document.select([key := id_of(chart, "Talk")])
    window.context_menu_opening.emit(menu := QMenu(window), key)
    [lines] = [each for each in menu.findChildren(QMenu) if each.title() == "How Do I Hear"]
    assert sum(each.isEnabled() for each in lines.actions()) == 30
    assert [each.text() for each in lines.actions() if not each.isEnabled()] == notes


def test_the_inspector_shows_which_values_take_each_branch(window):
    document = window.workspace.add(chart := sample("monster"))
    inspector = window.show_panel("Inspector")
    document.select([id_of(chart, "How far?")])
    words = inspector.findChild(BranchValues).words
    assert words.isVisible()
    assert "<b>at least 3 and below 4</b><br>→ Waiting / hold_range()" in words.text()


def test_a_row_of_the_script_panel_leads_to_a_playthrough_that_says_it(window, qtbot, settle):
    window.workspace.add(sample("horn_girl"))
    table = window.show_panel("Script").table
    table.setCurrentIndex(table.model().index(0, 0))
    table.actions()[0].trigger()
    settle()
    assert simulated_inputs(window, qtbot) == ["query"]
