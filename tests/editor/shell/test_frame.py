from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from editor.core.icons import icon
from editor.core.theme import DARK, LIGHT, theme
from editor.shell import toolbar
from editor.shell.appearance import AppearanceSetting
from editor.shell.palette import all_commands
from editor.widgets.kinds import KINDS, kind_icon
from editor.widgets.refresh import RefreshWhileVisible
from model.edits.transitions import reorder
from tests.support.charts import build, sample


def test_no_two_commands_share_a_shortcut(window):
    for title in window.docks:
        window.panel(title)
    keys = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    keys += [
        x.key() for x in window.findChildren(QShortcut) if x.context() == Qt.ShortcutContext.WindowShortcut
    ]
    assert [key for key, count in Counter(each.toString() for each in keys).items() if count > 1] == []


def test_no_two_commands_share_a_title(window):
    listed = {action for _, action in all_commands(window) if action.parent() is window}
    assert [each.text() for each in listed - set(window.commands.values())] == []


def test_the_toolbar_names_commands_that_exist_and_have_icons(window):
    for title in (title for group in (*toolbar.LEFT, *toolbar.RIGHT) for title in group):
        assert not window.commands[title].icon().isNull(), title


def test_every_icon_is_in_the_font(window):
    icons = [action.icon() for _, action in all_commands(window) if not action.icon().isNull()]
    assert not any(each.pixmap(16).isNull() for each in [*icons, *map(kind_icon, KINDS)])


def test_every_panel_fits_a_small_screen_and_names_its_controls(window):
    window.workspace.add(sample("town_guard"))
    kinds = (
        QAbstractButton,
        QAbstractItemView,
        QAbstractSlider,
        QAbstractSpinBox,
        QComboBox,
        QLineEdit,
        QPlainTextEdit,
    )
    nameless = []
    for title in window.docks:
        panel = window.show_panel(title)
        QApplication.processEvents()
        for each in panel.findChildren(QWidget):
            own = not isinstance(each, QScrollBar | QHeaderView) and not isinstance(each.parent(), kinds)
            words = each.accessibleName() or (isinstance(each, QAbstractButton) and each.text())
            if isinstance(each, kinds) and own and each.isVisible() and not words:
                nameless.append(f"{title}: {type(each).__name__}")
    assert not nameless, ", ".join(nameless)
    assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 700


def test_the_look_follows_the_system_until_one_is_chosen(window, monkeypatch):
    def ink():
        image = icon("mdi6.square").pixmap(16).toImage()
        return image.pixelColor(image.rect().center()).name()

    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert (theme().colours, ink(), QApplication.palette().window().color().name()) == (
        DARK,
        DARK.text,
        DARK.panel,
    )
    window.commands["Light"].trigger()
    assert (theme().colours, ink(), AppearanceSetting(window).appearance) == (LIGHT, LIGHT.text, "light")


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_has_enough_contrast_to_read(colours):
    def light(token):
        parts = QColor(getattr(colours, token)).getRgbF()[:3]
        linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
        return 0.05 + sum(x * weight for x, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    inks = ("text", "muted", "accent", "active", "event", "timer", "choice", "error", "warning")
    for pair in [
        ("on_accent", "accent"),
        *((ink, ground) for ink in inks for ground in ("panel", "card", "field")),
    ]:
        assert max(map(light, pair)) / min(map(light, pair)) >= 4.5, pair


def test_commands_of_one_group_stand_together(window):
    window.add_submenu("Help", "Trial")
    for title, group in (("z", "quit"), ("a", "one"), ("b", "two"), ("c", "one")):
        window.add_command("Trial", title, print, group=group)
    assert [each.text() for each in window.menus.by_name["Trial"].actions()] == [
        "",
        "a",
        "c",
        "",
        "b",
        "",
        "z",
    ]


def test_a_panel_is_built_when_first_shown_and_rests_behind_another_tab(window, qtbot):
    calls = []

    def build_panel():
        RefreshWhileVisible(
            label := QLabel(), lambda: calls.append("refresh"), window.workspace.chart_changed
        )
        calls.append("build")
        return label

    window.add_panel("Trial", "Trial", build_panel, "left", shown=False)
    QApplication.processEvents()
    assert calls == []
    panel = window.show_panel("Trial")
    window.show_panel("Outline")
    qtbot.waitUntil(lambda: not panel.isVisible())
    window.workspace.add(build("A"))
    assert calls == ["build", "refresh"]
    window.show_panel("Trial")
    assert calls == ["build", "refresh", "refresh"]


def test_panels_are_put_away_and_come_back_as_they_were(window, qtbot):
    declarations = window.show_panel("Declarations")
    QApplication.processEvents()
    qtbot.keySequence(window, "Ctrl+\\")
    assert all(dock.isHidden() for dock in window.docks.values())
    qtbot.keySequence(window, "Ctrl+\\")
    qtbot.waitUntil(lambda: declarations.isVisible() and not window.panel("Outline").isVisible())
    window.commands["Reset Panels"].trigger()
    qtbot.waitUntil(lambda: window.panel("Outline").isVisible() and not declarations.isVisible())


def test_undo_says_what_it_will_undo_and_a_change_of_order_alone_is_an_edit(window):
    document = window.workspace.add(chart := build("A", "A -> A: x", "A -> A: y"))
    undo = window.commands["Undo"]
    assert not undo.isEnabled()
    document.edit("Reorder", reorder(chart, list(chart.transitions)[1], 0))
    assert (undo.isEnabled(), undo.text()) == (True, "Undo Reorder")


def test_undo_never_brings_back_an_old_key_and_a_locked_chart_does_not_change(window, qtbot):
    document = window.workspace.add(build("A"))
    document.edit("Note", document.chart.but(note="x"))
    document.rekey("saved_as")
    document.undo_stack.undo()
    assert (document.chart.key, document.chart.note) == ("saved_as", "")
    document.locked = "This is an old version."
    with qtbot.waitSignal(document.edit_refused):
        document.edit("Note", document.chart.but(note="y"))
    assert document.chart.note == ""


def test_help_lists_the_real_shortcuts(window):
    window.commands["Keyboard Shortcuts"].trigger()
    assert "Command Palette\nCtrl+K" in window.panel("Help").toPlainText()


def test_the_bottom_grows_for_a_table_and_shrinks_when_it_is_closed(window, qtbot):
    problems = window.docks["Problems"]
    qtbot.waitUntil(lambda: problems.height() < 90)
    low = problems.height()
    table = window.show_panel("Transitions")
    qtbot.waitUntil(lambda: table.height() > low + 50)
    window.docks["Transitions"].close()
    qtbot.waitUntil(lambda: problems.height() == low)


def test_a_panel_fills_its_dock_and_widens_it_when_it_needs_more_room(window, qtbot):
    panel, dock = window.show_panel("Declarations"), window.docks["Declarations"]
    panel.setMinimumWidth(wanted := dock.width() + 60)
    qtbot.waitUntil(lambda: panel.width() == dock.width() >= wanted)
