"""Tuning in the window, with real mouse and key events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QInputDialog, QPushButton

from editor.tuning.cell_delegate import track_of
from editor.widgets.script_field import ScriptField
from editor.widgets.slider_scale import scale_of
from exporters.conformance.chart_notation import build
from model.chart import Variable
from model.simulation.playthrough import Send, SetVariable
from model.storage.chart_file import save_chart
from tests.editor.simulator.tester import Tester

LEFT = Qt.MouseButton.LeftButton
LOWEST, DEFAULT, VETERAN = 0, 2, 3


def guard(states="Calm Chase"):
    return build(
        states,
        "Calm -> Chase: look [sight > 200]",
        "Chase -> Calm: after 90",
        variables=[
            {"id": "s", "name": "sight", "default": 150, "minimum": 0, "maximum": 400, "setting": True},
            {"id": "b", "name": "brave", "type": "bool", "setting": True},
        ],
        variants=[{"id": "v", "name": "veteran", "values": {"s": 300}}],
    )


class Tuner(Tester):
    def open(self, chart):
        self.simulate(chart)
        self.window.commands["Tune Settings"].trigger()
        self.wait()

    @property
    def tuning(self):
        return self.window.panel("Tuning")

    def cell(self, row, column):
        return self.tuning.table.visualRect(self.tuning.model.index(row, column))

    def select(self, row, column):
        QTest.mouseClick(
            self.tuning.table.viewport(), LEFT, pos=self.cell(row, column).topLeft() + QPoint(9, 9)
        )

    def slide(self, row, column, *fractions, release=True):
        track, viewport = track_of(self.cell(row, column)), self.tuning.table.viewport()
        points = [QPoint(track.left() + round(x * track.width()), track.center().y()) for x in fractions]
        QTest.mousePress(viewport, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(viewport, point)
        if release:
            QTest.mouseRelease(viewport, LEFT, pos=points[-1])

    def simulate_variant(self, name):
        box = self.tuning.picker.box
        box.setCurrentText(name)
        box.activated.emit(box.currentIndex())
        self.wait()


@pytest.fixture
def tuner(window, qtbot, tmp_path):
    return Tuner(window, qtbot, tmp_path)


def test_typing_sets_a_value_and_delete_inherits_the_default_again(tuner):
    tuner.open(guard())
    tuner.select(0, VETERAN)
    tuner.type("250")
    assert tuner.chart.variants["v"].values == {"s": 250}
    tuner.type("401")
    assert tuner.window.statusBar().currentMessage() == "The highest value of sight is 400."
    tuner.press("Del")
    assert tuner.tuning.model.cell(0, VETERAN)[:2] == ("150", "faint")
    tuner.press("Return", "Return")
    assert tuner.chart.variants["v"].values == {}
    tuner.select(1, VETERAN)
    tuner.press("Return", "Down")
    assert tuner.chart.variants["v"].values == {"b": True}
    tuner.select(0, LOWEST)
    tuner.type("20")
    assert tuner.chart.variables["s"].minimum == 20


def test_a_drag_is_one_undo_step_and_escape_abandons_it(tuner):
    tuner.open(guard())
    before, steps = tuner.chart, tuner.document.undo_stack.count()
    tuner.slide(0, DEFAULT, 0.1, 0.5, release=False)
    assert tuner.chart.variables["s"].default != 150
    tuner.press("Esc")
    assert tuner.chart == before and tuner.document.undo_stack.count() == steps
    QTest.mouseRelease(tuner.tuning.table.viewport(), LEFT)
    tuner.slide(0, VETERAN, 0.1, 0.5, 1.5)
    assert tuner.chart.variants["v"].values == {"s": 400}
    tuner.press("Ctrl+Z")
    assert tuner.chart == before


def test_a_slider_changes_the_playing_run_and_keeps_its_past(tuner):
    tuner.open(guard())
    tuner.simulate_variant("veteran")
    simulator, look = tuner.simulator, Send("", name="look")
    simulator.act(lambda session: session.apply(look))
    simulator.play()
    tuner.slide(0, VETERAN, 0.5, 0.2, -1)
    assert simulator.playing and not simulator.busy and simulator.session.run_state.variables["sight"] == 0
    simulator.pause()
    tuner.qtbot.waitUntil(lambda: simulator.session.timeline.playable.chart.variants["v"].values == {"s": 0})
    timeline = simulator.session.timeline
    assert timeline.inputs[0] == look and SetVariable("s", 0) in timeline.inputs
    assert timeline.current.after.configuration.leaves[0].name == "Chase"
    tuner.press("Ctrl+Z")
    assert simulator.session.run_state.variables["sight"] == 300
    tuner.slide(0, VETERAN, 0.5, -1)
    tuner.window.commands["Restart"].trigger()
    tuner.wait()
    timeline = simulator.session.timeline
    assert (timeline.variant, timeline.start.settings, timeline.current.after.variables["sight"]) == (
        "v",
        (),
        0,
    )


def test_variants_are_added_duplicated_renamed_and_deleted(tuner, monkeypatch):
    names = iter(["veteran", "dog", "elite", "captain"])
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (next(names), True))
    tuner.open(guard())
    buttons = {x.accessibleName() or x.text(): x for x in tuner.tuning.findChildren(QAbstractButton)}
    buttons["New Variant"].click()
    tuner.select(0, VETERAN)
    buttons["Duplicate Variant"].click()
    buttons["Rename Variant…"].click()
    tuner.select(0, VETERAN)
    buttons["Delete Variant"].click()
    assert {each.name: each.values for each in tuner.chart.variants.values()} == {
        "dog": {},
        "captain": {"s": 300},
    }
    assert tuner.tuning.model.headings[VETERAN:] == ("dog", "captain")


def test_a_linked_charts_setting_has_a_row_whose_default_is_not_edited_here(tuner):
    inner = build(
        "Swing", key="attack", variables=[{"id": "p", "name": "sight", "default": 2, "setting": True}]
    )
    save_chart(inner, tuner.folder / "attack.chart.json")
    tuner.open(guard({"Calm": {}, "Chase": {"id": "c", "link": "attack.chart.json"}}))
    tuner.qtbot.waitUntil(lambda: len(tuner.tuning.model.rows) == 3)
    assert tuner.tuning.model.setting_at(2).name == "attack_sight"
    for column in (DEFAULT, VETERAN):
        tuner.select(2, column)
        tuner.type("7")
    assert tuner.chart.variants["v"].values == {"s": 300, "c/p": 7}
    assert tuner.tuning.model.cell(2, DEFAULT).text == "2"


def arrow_field(tuner, label, slot):
    tuner.simulate(build("A B", f"A -> B: {label}"))
    tuner.document.select(tuner.chart.transitions)
    inspector = tuner.window.show_panel("Inspector")
    tuner.wait()
    return inspector, next(x for x in inspector.form.findChildren(ScriptField) if x.slot == slot)


def test_an_undeclared_name_becomes_a_setting_with_one_click(tuner):
    inspector, _ = arrow_field(tuner, "go [reach > 2.5]", "guard")
    [button] = [
        x for x in inspector.findChildren(QPushButton) if x.accessibleName() == "Declare setting reach"
    ]
    QTest.mouseClick(button, LEFT)
    assert [(x.name, x.type, x.setting) for x in tuner.chart.variables.values()] == [("reach", "float", True)]


@pytest.mark.parametrize(
    ("label", "slot", "number"), [("go [chance(0.25)]", "guard", 0.25), ("after 6000", "trigger", 6000)]
)
def test_a_number_in_a_script_becomes_a_setting(tuner, label, slot, number):
    _, field = arrow_field(tuner, label, slot)
    expected = field.text().replace(str(number), "luck")
    cursor = field.textCursor()
    cursor.setPosition(9)
    point = field.cursorRect(cursor).center()
    QApplication.sendEvent(field.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    action = QApplication.activePopupWidget().actions()[-1]
    assert action.text() == f"Make {number} a Setting…"
    QApplication.activePopupWidget().close()
    action.trigger()
    tuner.type("luck")
    tuner.wait()
    assert [getattr(each, slot) for each in tuner.chart.transitions.values()] == [expected]
    assert [(x.name, x.default, x.setting) for x in tuner.chart.variables.values()] == [
        ("luck", number, True)
    ]


NUMBERS = st.integers(-(2**53), 2**53)


@given(st.none() | NUMBERS, st.none() | NUMBERS, NUMBERS, st.floats(-1, 2), st.sampled_from(["int", "float"]))
def test_a_slider_gives_only_values_of_the_settings_type_and_range(low, high, default, fraction, kind):
    setting = Variable(id="s", name="s", type=kind, minimum=low, maximum=high)
    if scale := scale_of(setting, [default]):
        value = scale.value_at(fraction)
        assert type(value).__name__ == kind and abs(value) <= 2**53
        assert (low is None or value >= low) and (high is None or value <= high)
