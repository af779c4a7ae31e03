"""Whatever is done while a chart runs, the panels agree with a fresh replay and nothing raises."""

import random
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from editor.files.files import Files
from editor.simulator.commands import FORCED_ROLLS
from model.edits.states import delete
from model.simulation.runner import replay
from tests.support.charts import SAMPLES

COMMANDS = (
    *FORCED_ROLLS, "Restart", "Restart with Another Seed", "Start in Selected State", "Tick",
    "Run to Next Timer",
    "Refresh Choices and Guards", "Step Back", "Step Forward", "Previous Microstep", "Next Microstep",
    "Forward to Breakpoint", "Toggle Breakpoint", "Why Not?", "Show Timeline", "Show Scenarios",
    "Save as Scenario", "Follow the Action", "Undo", "Undo",
)  # fmt: skip


@pytest.mark.parametrize("file", ["town_guard.chart.json", "village/gate_guard.chart.json"])
def test_random_use(tester, file):
    shutil.copytree(SAMPLES, tester.folder / "samples")
    tester.window.part(Files).open(tester.folder / "samples" / file)
    tester.show("Simulator")
    dice = random.Random(0)
    for _ in range(60):
        chart, roll = tester.chart, dice.random()
        element = dice.choice([*chart.states, *chart.transitions, *chart.variables, *chart.events])
        tester.document.select([element])
        if roll < 0.4:
            buttons = [each for each in tester.panel.findChildren(QPushButton) if each.isVisible()]
            QTest.mouseClick(dice.choice(buttons), Qt.MouseButton.LeftButton)
        elif roll < 0.5:
            tester.window.element_clicked.emit(element)
        elif roll < 0.55 and len(chart.states) > 3:
            tester.document.edit("Delete", delete(chart, [element]).without(element))
        else:
            tester.window.commands[dice.choice(COMMANDS)].trigger()
        if dice.random() < 0.3:
            tester.wait()
            timeline = tester.simulator.session.timeline
            *_, last = replay(timeline.playable, timeline.playthrough(timeline.position))
            assert last.after[:-2] == timeline.runner.run_state[:-2]
