"""The Simulator panel in a window of 1366 by 768."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.widgets.value_field import ValueField
from tests.support.charts import build

PATROL = build(
    {"Walk": {"kind": "scene", "scene": "await walk()\nwait 1 second\npost += 1"}},
    "Walk -> Walk: done",
    variables=[{"name": name} for name in ("post", *(f"v{n}" for n in range(7)))],
    queries=[{"name": f"q{n}"} for n in range(7)],
    commands=[{"name": "walk", "task": True}],
)


def places(tester):
    """Of the controls that can be seen."""
    controls = [*tester.panel.values.findChildren(ValueField), tester.panel.time, tester.panel.tasks]
    return {x: x.mapTo(tester.window, QPoint()) for x in controls if not x.visibleRegion().isEmpty()}


def test_a_short_transcript_leaves_the_values_its_room_and_nothing_moves_as_tasks_come_and_go(tester):
    tester.simulate(PATROL)
    first = places(tester)
    assert len(first) == 15 + 2
    for _ in range(4):
        tester.push("Done: walk")
        assert places(tester).items() <= first.items()
        tester.command("Run to Next Timer")
        assert places(tester).items() <= first.items()
    assert len(places(tester)) >= 12 + 2


def test_talk_takes_room_from_the_values_and_the_divider_overrules_it(tester):
    tester.simulate("mira")
    splitter, handle = tester.panel.splitter, tester.panel.splitter.handle(1)
    roomy = splitter.sizes()[0]
    tester.push("talk")
    fitted = splitter.sizes()[0]
    assert fitted < roomy - 100
    splitter.moveSplitter(90, 1)
    tester.press("F7", "F8")
    assert splitter.sizes()[0] == 90
    middle = handle.mapTo(tester.window, handle.rect().center())
    QTest.mouseDClick(tester.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    assert splitter.sizes()[0] > 90
