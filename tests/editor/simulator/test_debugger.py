from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.core.home import settings
from editor.files.files import Files
from editor.widgets.rows import DETAIL
from tests.support import designer


def row(table, number):
    model = table.model()
    return [model.index(number, place).data() for place in range(model.columnCount())]


def test_the_timeline_steps_scrubs_and_branches(tester):
    tester.simulate("town_guard")
    timeline = tester.show("Timeline")
    tester.push("greet", "I live here", "noise")
    assert row(timeline.table, 1) == ["1", "greet", "Challenge, Calm", "Guard: Halt! What's your business?"]
    tester.push("Step Back", "Step Back", "Step Forward", panel="Timeline")
    assert (tester.status, tester.marked("active")) == ("Step 2 of 3", ["At gate", "Calm"])
    QTest.keyClick(timeline.slider, Qt.Key.Key_Home)
    assert tester.story == "Start → At gate, Calm"
    place = timeline.table.visualRect(timeline.steps.index(1, 1)).center()
    QTest.mouseClick(timeline.table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    tester.wait()
    tester.push("I'm a trader")
    assert (timeline.steps.rowCount(), tester.marked("active")) == (3, ["Toll", "Calm"])
    (menu := timeline.branches.menu()).popup(timeline.pos())
    [branch] = menu.actions()
    assert branch.text() == "3 steps, parts after step 1"
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(branch).center())
    tester.wait()
    assert tester.marked("active") == ["At gate", "Wary"]


def test_dragging_the_slider_shows_each_step_and_then_its_choices(tester, qtbot):
    tester.simulate("town_guard")
    slider = tester.show("Timeline").slider
    tester.push("greet", "I live here")
    middle, end = slider.rect().center(), QPoint(slider.width() - 5, slider.height() // 2)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=end)
    QTest.mouseMove(slider, middle)
    assert tester.marked("active") == ["Challenge", "Calm"] and "Move along" not in tester.story
    qtbot.waitUntil(lambda: tester.choices == ["I'm a trader", "I live here"])
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=middle)


def test_one_event_is_stepped_through_a_microstep_at_a_time(tester):
    tester.simulate("town_guard")
    timeline = tester.show("Timeline")
    tester.push("greet", "I live here")
    assert designer.rows_of(timeline.details)[:3] == ['"I live here"', "Leaves Challenge", "Enters Suspect?"]
    seen = []
    for _ in range(3):
        tester.press("Shift+F8")
        seen.append((tester.marked("active")[0], "Move along." in tester.story))
    assert seen == [("Suspect?", False), ("Waved on", True), ("At gate", True)]
    tester.press("Shift+F7")
    assert tester.status == "Microstep 2 of 3"
    designer.click_row(timeline.details, "Enters Suspect?")
    assert (tester.status, tester.selected) == ("Microstep 1 of 3", ["Suspect?"])


def test_why_not_follows_the_selection(tester):
    tester.simulate("town_guard")
    tester.push("Tick once")
    tester.choose(tester.arrow_place("after 4"), "Why Not?")
    tester.wait()
    why = tester.window.panel("Debugger").why.text
    assert why.toPlainText().endswith("The timer has 3 turns left.")
    tester.select("enemy gone")
    assert "Combat is not active." in why.toPlainText()


def test_a_watch_follows_the_timeline_and_can_be_removed(tester):
    tester.simulate("town_guard")
    watches = tester.show("Debugger").watches
    watches.field.setFocus()
    tester.type("gold - toll")
    tester.push("greet", "I'm a trader", "Pay")
    assert watches.rows.topLevelItem(0).data(0, DETAIL) == "15"
    tester.press("F7")
    assert watches.rows.topLevelItem(0).data(0, DETAIL) == "20"
    designer.click_row(watches.rows, "gold")
    tester.press("Delete")
    assert designer.rows_of(watches.rows) == []


def test_breakpoints_on_a_state_an_arrow_and_a_variable_with_a_condition(tester):
    tester.simulate("town_guard")
    tester.choose("On wall", "Toggle Breakpoint")
    tester.select("after 2")
    tester.press("F9")
    assert tester.marked("breakpoint") == ["On wall", "after 2"]
    tester.enter("How many ticks", "50")
    assert (tester.status, tester.message) == ("Turn 4", "Breakpoint: entered On wall.")
    tester.push("Let this many ticks pass")
    assert (tester.status, tester.message) == ("Turn 12", "Breakpoint: took Resting → At gate: after 2.")
    tester.push("Step Back", "Step Back", "Step Back")
    tester.press("Ctrl+F8")
    tester.wait()
    assert tester.status == "Turn 12"
    breakpoints = tester.show("Debugger").breakpoints
    tester.push("Add a breakpoint", panel="Debugger")
    tester.type("health")
    QApplication.processEvents()
    breakpoints.field.setFocus()
    tester.type("health < 7", then="")
    tester.enter("hit: damage", "2")
    tester.push("hit")
    assert tester.message == ""
    tester.push("hit")
    assert tester.message == "Breakpoint: health: 8 → 6."


def reopen(tester, name):
    tester.window.workspace.remove(tester.document)
    tester.window.part(Files).open(tester.folder / f"{name}.chart.json")
    tester.wait()
    return tester.simulator.session


def test_breakpoints_and_watches_come_back_with_their_chart_and_its_copy(tester):
    tester.simulate("town_guard")
    before = (tester.folder / "town_guard.chart.json").read_bytes()
    tester.choose("On wall", "Toggle Breakpoint")
    debugger = tester.show("Debugger")
    debugger.breakpoints.field.setFocus()
    tester.type("gold > 3", then="")
    debugger.watches.field.setFocus()
    tester.type('min(gold, toll), "a;b"')
    tester.window.part(Files).save_as(tester.folder / "twin.chart.json")
    for name in ("town_guard", "twin"):
        session = reopen(tester, name)
        assert (tester.marked("breakpoint"), [*session.breakpoints.values()]) == (["On wall"], ["gold > 3"])
        assert designer.rows_of(debugger.watches.rows) == ['min(gold, toll), "a;b"']
    assert (tester.folder / "town_guard.chart.json").read_bytes() == before
    tester.push("Remove from watches", "Remove from breakpoints", panel="Debugger")
    session = reopen(tester, "twin")
    assert (session.watches, session.breakpoints) == ([], {})
    for key in settings().allKeys():
        if key.startswith("debugger/"):
            settings().setValue(key, '{"watches": 3')
    assert reopen(tester, "town_guard").watches == []
