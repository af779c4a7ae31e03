from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from editor.simulator.usage_tint import CountText, usage_marks
from model.simulation.playable import compile_playable
from tests.support.charts import build
from tests.support.playing import find
from tests.support.scenes import scene_chart


def test_the_tint_deepens_with_use_and_what_was_never_used_is_set_apart():
    chart = build({"A": {}, "B": {}}, "A -> B: often", "B -> A: seldom", "A -> A: never")
    often, seldom, never = (find(chart, each) for each in ("often", "seldom", "never"))
    marks = usage_marks(chart, compile_playable(chart), {often: 25_000, seldom: 3, "deleted": 10**9})
    assert {key: (x.kind, x.strength, x.figure, x.text) for key, x in marks.items()} == {
        often: ("used", 1, "25k", "Used 25,000 times"),
        seldom: ("used", 0.125, "3", "Used 3 times"),
        never: ("unused", 0, "", "Not used"),
    }


def test_a_scenes_margin_is_tinted_and_tells_the_count_in_the_callers_words(tester):
    tester.simulate(scene_chart(["Ann: One.", "Ann: Two."]))
    line = tester.chart.states[find(tester.chart, "Talk")].scene[0].id
    tester.window.workspace.writing.open_line(line)
    tester.wait()
    [margin] = [x for x in QApplication.allWidgets() if x.accessibleName() == "Margin" and x.isVisible()]
    before = margin.grab().toImage()
    share = lambda count: CountText(f"{count}%", f"Heard in {count}% of runs")  # noqa: E731
    tester.document.set_marks(
        "use", usage_marks(tester.chart, compile_playable(tester.chart), {line: 40}, share)
    )
    assert "used" in margin.marks_at(0) and margin.marks_at(1) == ["unused"]
    assert margin.grab().toImage() != before
    QApplication.sendEvent(margin, QHelpEvent(QEvent.Type.ToolTip, QPoint(8, 14), QPoint()))
    assert "Heard in 40% of runs" in QToolTip.text()
