"""Internal events, and how the window words what it knows."""

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from editor.problems.checker import BackgroundChecker
from editor.problems.event_origins import EventOrigins
from editor.problems.explorer import Explorer
from model.chart import Variant
from tests.editor.simulator.tester import Tester
from tests.support.charts import build
from tests.support.designer import open_new, write
from tests.support.projects import check_project

RING = build(
    {"Hub": {}, "End": {"kind": "final"}},
    'Hub -> : "Give" once /\nif trust > 0:\n    raise quest_done',
    "Hub -> : flatter [trust < 1] / trust += 1",
    "Hub -> End: quest_done",
    variables=[{"name": "trust"}],
)


@pytest.fixture
def explored(window, qtbot, tmp_path):
    def explore(chart):
        open_new(window, tmp_path, "npc", chart)
        window.commands["Explore Every Path"].trigger()
        qtbot.waitUntil(lambda: not window.part(Explorer).busy and window.part(BackgroundChecker).up_to_date)
        return window.panel("Problems")

    return explore


def ticked(window):
    return [each.name for each in window.workspace.chart.events.values() if each.from_game]


def test_a_sampled_search_gives_no_verdict(explored):
    hit = [{"name": "hit", "fields": [{"name": "damage"}]}]
    panel = explored(build("A B", "A -> B: hit [event.damage * 7 == 7]", "B -> A: go", events=hit))
    assert panel.count.text() == "None found so far"


@pytest.mark.parametrize("change", [{"ticks_per_second": 30}, {"variants": {"v": Variant(id="v", name="v")}}])
def test_a_change_of_clock_or_variant_outdates_a_search(explored, window, qtbot, change):
    explored(build("A B", "A -> B: go", "B -> A: go"))
    verdicts, checker = window.show_panel("Verdicts"), window.part(BackgroundChecker)

    def words():
        return [each.text() for each in verdicts.findChildren(QLabel)]

    before = words()
    window.workspace.document.edit("Edit", window.workspace.chart.but(**change))
    qtbot.waitUntil(lambda: checker.up_to_date)
    assert words() != before


def test_a_complete_search_says_no_problems(explored):
    assert explored(build("A B", "A -> B: go", "B -> A: go")).count.text() == "No problems"


def test_a_lock_behind_an_internal_event_offers_the_tick(window, explored):
    panel = explored(RING)
    panel.rows.setCurrentRow(0)
    next(x for x in panel.findChildren(QPushButton) if x.text() == "The Game Sends quest_done Too").click()
    assert ticked(window) == ["quest_done"]


def test_an_arrows_inspector_ticks_an_undeclared_event(window, qtbot, tmp_path):
    open_new(window, tmp_path, "npc", RING)
    inspector = window.show_panel("Inspector")
    window.workspace.document.select([list(window.workspace.chart.transitions)[-1]])
    qtbot.waitUntil(lambda: inspector.findChild(EventOrigins) is not None)
    box = inspector.findChild(EventOrigins).boxes[0]
    box.click()
    assert (box.text(), box.isChecked(), ticked(window)) == (
        "The game sends quest_done too",
        True,
        ["quest_done"],
    )
    window.commands["Undo"].trigger()
    qtbot.waitUntil(lambda: not box.isChecked())
    assert ticked(window) == []


def test_the_simulator_gives_an_internal_event_a_button_only_once_it_is_ticked(window, qtbot, tmp_path):
    tester = Tester(window, qtbot, tmp_path)
    tester.simulate(RING)
    events = tester.panel.events
    assert [each.text() for each in events.buttons.values()] == ["flatter"]
    events.internal.menu().aboutToShow.emit()
    events.internal.menu().actions()[0].trigger()
    qtbot.waitUntil(lambda: len(events.buttons) == 2)
    assert (ticked(window), events.internal.isVisible()) == (["quest_done"], False)


def test_coverage_is_not_claimed_for_a_chart_that_cannot_run(window, qtbot, tmp_path):
    tester = Tester(window, qtbot, tmp_path)
    tester.simulate(build("A"))
    coverage = window.show_panel("Scenarios").coverage
    qtbot.waitUntil(lambda: coverage.summary.text().startswith("Reached"))
    window.workspace.document.edit("Break", window.workspace.chart.but(initial=()))
    qtbot.waitUntil(lambda: not coverage.summary.text())
    assert coverage.missed._placeholder == "Coverage is not known while the chart cannot run."
    assert window.panel("Scenarios").rows._placeholder == "Saved scenarios are listed once the chart can run."


def test_the_projects_list_follows_who_hears_a_broadcast(tmp_path):
    (tmp_path / "cuechart.project.json").write_text('{"format": 1}')
    guard = write(tmp_path, "guard", build("A", "A -> A: see / broadcast alarm"))
    assert [each.code for each in check_project(tmp_path, [guard])[guard]] == ["unheard-broadcast"]
    dog = write(tmp_path, "dog", build("A", "A -> A: alarm", key="dog"))
    assert check_project(tmp_path, [guard, dog]) == {guard: [], dog: []}
