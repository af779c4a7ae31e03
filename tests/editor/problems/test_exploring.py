"""Verdicts, findings that come while a search runs or after an edit, and the mark that they depend on."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from editor.problems.explorer import Explorer
from editor.problems.quick_look import QuickLook
from tests.editor.problems.test_panel import TOLL, rows, simulated_inputs
from tests.support.charts import FINAL, build
from tests.support.designer import click


@pytest.fixture
def panel(window):
    return window.show_panel("Problems")


def test_verdicts_give_a_reason_or_a_playthrough(window, panel, qtbot):
    window.workspace.add(build("A B C", "A -> B: go", "B -> C: on [n > 0]", variables=[{"name": "n"}]))
    click(panel, "Explore Every Path")
    qtbot.waitUntil(panel.verdicts.isVisible)
    click(panel, "Verdicts")
    verdicts = window.panel("Verdicts")
    qtbot.waitUntil(lambda: verdicts.rows.topLevelItemCount() == 2)

    def select(words):
        verdicts.filter.setText(words)
        [item] = verdicts.rows.findItems(words, Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        verdicts.rows.setCurrentItem(item)

    select("The arrow on")
    assert verdicts.status.text().endswith("n is 0 there.") and not verdicts.button.isEnabled()
    select("The state B")
    click(verdicts, "Show in Simulator")
    assert simulated_inputs(window, qtbot) == ["go"]


def test_a_finding_is_listed_while_the_search_goes_on(window, panel, qtbot):
    endless = "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1"
    transitions = *endless, "A -> : insult / angry = true", "A -> End: ask [not angry]"
    variables = [{"name": "n"}, {"name": "angry", "type": "bool"}]
    window.workspace.add(build({"A": {}, "End": FINAL}, *transitions, variables=variables))
    click(panel, "Explore Every Path")
    qtbot.waitUntil(lambda: any("After the arrow insult" in each for each in rows(panel)))
    assert window.part(Explorer).busy
    window.part(Explorer).abandon()


def test_ticking_that_only_scripts_change_gold_shows_the_lock_unasked(window, panel, qtbot):
    [gold] = TOLL.variables.values()
    document = window.workspace.add(TOLL.put(gold.but(game=True)))
    window.part(QuickLook).debouncer.delay_ms = 0
    inspector = window.show_panel("Inspector")
    document.select([gold.id])

    def boxes():
        return [
            x
            for x in inspector.findChildren(QCheckBox)
            if x.text() == "Only scripts change it" and x.isVisible()
        ]

    qtbot.waitUntil(lambda: bool(boxes()))
    boxes()[0].click()
    window.commands["Explore as I Edit"].trigger()
    qtbot.waitUntil(lambda: any(each.startswith("After the arrow drink") for each in rows(panel)))
    window.commands["Undo"].trigger()
    qtbot.waitUntil(lambda: rows(panel) == [])
