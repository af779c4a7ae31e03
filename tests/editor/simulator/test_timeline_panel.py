from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.model.simulation.test_frames import SENTRY


def listed(timeline):
    return [[timeline.steps.cell(row, x)[0] for x in range(4)] for row in range(timeline.steps.rowCount())]


def test_a_designer_skips_through_frames_plots_a_value_and_rewinds_on_a_bar(tester):
    tester.simulate(SENTRY)
    timeline = tester.show("Timeline")
    tester.push("Next Change of State", "Next Change of State", panel="Timeline")
    assert listed(timeline)[1] == ["1–9", "9 ticks later", "Calm, Stand", "alarm: 0 → 0.3"]
    assert len(listed(timeline)) == 5 and "9 ticks later\nalarm: 0 → 0.3" in tester.story

    tester.push("Plot a value over time", panel="Timeline")
    QTest.keyClicks(QApplication.focusWidget(), "ala\r")
    tracks = timeline.tracks
    assert [each.title for each in tracks.lanes] == ["alarm", "Mind", "Legs"]
    x, y = tracks.x_of_step(5), tracks.lanes[2].top + 5
    assert (tracks.describe(x + 1, 5), tracks.describe(x, y)) == ("alarm is 0.167", "Stand, for 10 ticks")
    QTest.mouseClick(tracks, Qt.MouseButton.LeftButton, pos=QPoint(round(x), y))
    tester.wait()
    assert (tester.status, timeline.table.currentIndex().row()) == ("Step 5 of 32", 1)

    QTest.keyClicks(timeline.words, "alert")
    assert [row[0] for row in listed(timeline)] == ["32"]
