import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit, QWidget

from editor.widgets.controls import Dropdown
from editor.widgets.picker import Picker
from tests.editor.canvas.canvas_driver import placed
from tests.editor.simulator.tester import Tester
from tests.support import designer as desk
from tests.support.charts import build

CHART = placed({"Calm": (80, 80), "Cross": (400, 80)}, "Calm -> Cross: hit", "Cross -> Calm: after 3",
               variables=[{"name": "gold"}])  # fmt: skip


@pytest.fixture
def user(window, qtbot, tmp_path):
    return Tester(window, qtbot, tmp_path)


def window_wide(window):
    return {
        keys.toString(): title
        for title, action in window.commands.items()
        if action.shortcutContext() != Qt.ShortcutContext.WidgetShortcut
        for keys in action.shortcuts()
    }


def record_commands(window):
    """From now on, commands only note that they were given."""
    given = []
    for title, action in window.commands.items():
        action.triggered.disconnect()
        action.triggered.connect(lambda _=False, title=title: given.append(title))
    return given


def test_no_two_actions_share_a_key(user, window):
    user.simulate(CHART)
    for title in window.docks:
        user.show(title)
    keys = [each for action in window.findChildren(QAction) for each in action.shortcuts()]
    keys += [QKeySequence.mnemonic(each.text()) for each in window.menuBar().actions()]
    keys += [each.shortcut() for each in window.findChildren(QAbstractButton)]
    keys += [each.key() for each in window.findChildren(QShortcut)]
    names = [each.toString() for each in keys if not each.isEmpty()]
    assert len(names) > 60 and sorted(names) == sorted(set(names))
    # Windows reports AltGr as Ctrl+Alt, and many layouts type letters with it.
    assert [each for each in names if "Ctrl+" in each and "Alt+" in each] == []


def controls_of_each_kind(user, window):
    """Each is given the focus in its turn."""
    user.simulate(CHART)
    user.select("Calm")
    for title in window.docks:
        panel = user.show(title)
        controls = [x for x in panel.findChildren(QWidget) if x.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for control in {type(x): x for x in controls if x.isVisible() and x.isEnabled()}.values():
            control.setFocus()
            yield QApplication.focusWidget()


def test_every_control_claims_the_canvass_keys_so_the_macos_menu_bar_leaves_them_alone(user, window):
    def is_claimed(widget, keys):
        # As macOS reports the arrow keys.
        held = keys[0].keyboardModifiers() | Qt.KeyboardModifier.KeypadModifier
        event = QKeyEvent(QEvent.Type.ShortcutOverride, keys[0].key(), held)
        event.ignore()
        QApplication.sendEvent(widget, event)
        return event.isAccepted()

    canvas_keys = [keys for action in user.view.actions() for keys in action.shortcuts()]
    claims = [is_claimed(x, keys) for x in controls_of_each_kind(user, window) for keys in canvas_keys]
    assert len(claims) > 200 and all(claims)
    QApplication.focusWidget().clearFocus()
    assert all(is_claimed(window, keys) for keys in canvas_keys)


@pytest.mark.parametrize("opening", [["F2"], ["L"], ["Ctrl+K"], ["Ctrl+Shift+W"], ["Ctrl+F"]])
def test_fields_that_open_on_demand_take_an_input_method_and_altgr(user, opening):
    user.open(CHART)
    user.select("Calm")
    user.press(*opening)
    field = QApplication.focusWidget()
    assert field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    for composed, committed in (("に", ""), ("", "日本")):
        event = QInputMethodEvent(composed, [])
        event.setCommitString(committed)
        QApplication.sendEvent(field, event)
        user.wait()
    # As Windows reports AltGr.
    altgr = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    for key, text in ((Qt.Key.Key_S, "ś"), (Qt.Key.Key_Space, "_"), (Qt.Key.Key_Z, "ż")):
        QTest.sendKeyEvent(QTest.KeyAction.Click, field, key, text, altgr)
    assert (field.text() if isinstance(field, QLineEdit) else field.toPlainText()) == "日本ś_ż"


def test_enter_chooses_from_an_open_list(user, window, qtbot):
    box = Dropdown("Variant", {"a": "Rookie", "b": "Dog"})
    box.setParent(window)
    box.show()
    box.showPopup()
    qtbot.waitUntil(lambda: QApplication.focusWidget() is box.view())
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(box.view(), key)
    assert (box.currentData(), box.view().isVisible()) == ("b", False)


def test_every_kind_of_text_field_takes_an_input_methods_words(user, window):
    kinds = set()
    for field in controls_of_each_kind(user, window):
        is_text = isinstance(field, QPlainTextEdit) or (
            isinstance(field, QLineEdit) and not field.validator()
        )
        if (
            not is_text
            or field.isReadOnly()
            or not field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        ):
            assert not is_text or field.isReadOnly()
            continue
        for composed, committed in (("に", ""), ("にほ", ""), ("", "日本"), ("ご", ""), ("", "語")):
            event = QInputMethodEvent(composed, [])
            event.setCommitString(committed)
            QApplication.sendEvent(field, event)
            user.wait()
        text = field.text() if isinstance(field, QLineEdit) else field.toPlainText()
        assert "日本語" in text and "に" not in text, type(field)
        kinds.add(type(field).__name__)
        user.press("Backspace", "Backspace", "Backspace")
    assert {"LineField", "ScriptField", "QLineEdit"} <= kinds


def test_every_window_wide_shortcut_works_from_every_kind_of_control_in_every_panel(user, window):
    user.simulate(CHART)
    user.select("Calm")
    panels, given = {title: user.show(title) for title in window.docks}, record_commands(window)
    shortcuts = {keys: title for keys, title in window_wide(window).items() if title not in ("Undo", "Redo")}
    missed, kinds = [], set()
    for title, panel in panels.items():
        user.show(title)
        controls = [x for x in panel.findChildren(QWidget) if x.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for kind, control in {type(x): x for x in controls if x.isVisible() and x.isEnabled()}.items():
            kinds.add(kind.__name__)
            for keys, command in shortcuts.items():
                control.setFocus()
                window.commands[command].setEnabled(True)
                given.clear()
                user.press(keys)
                missed += [] if given == [command] else [(title, kind.__name__, keys)]
    assert missed == [] and {"LineField", "ScriptField", "QSpinBox", "QLineEdit"} <= kinds


class _EmacsField(QLineEdit):
    """Claims every key, as a real field on Linux claims Ctrl+E and Ctrl+K. The offscreen ones do not."""

    def event(self, event):
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)


def test_a_field_keeps_only_undo_and_redo_from_the_window(user, window):
    given, field = record_commands(window), _EmacsField(window)
    field.show()
    field.setFocus()
    shortcuts = window_wide(window)
    for keys, title in shortcuts.items():
        window.commands[title].setEnabled(True)
        user.press(keys)
    assert given == [title for title in shortcuts.values() if title not in ("Undo", "Redo")]


@pytest.mark.parametrize("state", ["Calm", "Cross"])
def test_going_to_a_state_from_the_palette_gives_the_keyboard_to_the_canvas(user, state):
    user.open(CHART)
    user.select("Calm")
    user.press("Ctrl+I", "Ctrl+K")
    user.type(state)
    user.press("L")
    assert (user.paths, user.selected, user.field.slot) == (["Calm", "Cross"], [state], "enter")


def test_the_keyboard_leaves_the_inspector_when_something_else_is_selected(user):
    user.open(CHART)
    user.select("Calm")
    user.press("Ctrl+I")
    user.document.reveal(user.id("Cross"))
    assert QApplication.focusWidget() is user.view


def test_a_shortcut_closes_the_palette_and_runs(user, window):
    user.open(CHART)
    user.press("Ctrl+K", "Ctrl+N")
    assert not user.chart.states and all(each.isHidden() for each in window.findChildren(Picker))


@pytest.mark.parametrize(
    "panels", [(), ("Timeline",), ("Play",), ("Debugger", "Timeline"), ("Timeline", "Inspector")]
)
def test_stop_simulating_stops_whichever_panels_show(user, panels):
    user.simulate(CHART)
    user.press("F6")
    for title in panels:
        user.show(title)
    user.press("Shift+F5")
    user.wait()
    assert (user.simulator.wanted, user.marked("active")) == (False, [])


def test_a_half_typed_value_stays_with_its_own_chart(user, window):
    user.simulate(CHART)
    desk.open_new(window, user.folder, "other", build("Idle", variables=[{"name": "gold"}]))
    user.wait()
    [field] = [each for each in user.panel.values.findChildren(QLineEdit) if each.isVisible()]
    desk.retype(field, "77")
    shown = []
    for keys in ("Ctrl+PgUp", "Ctrl+PgDown"):
        user.press(keys)
        user.wait()
        shown += [each.text() for each in user.panel.values.findChildren(QLineEdit) if each.isVisible()]
    assert shown == ["0", "77"]
