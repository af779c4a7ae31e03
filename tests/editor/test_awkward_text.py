"""Qt reads a text that looks like HTML as HTML, and & in a button or menu as a shortcut key."""

from html import unescape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QMenu, QTabBar, QTextEdit, QWidget

from tests.support.awkward import awkward_chart
from tests.support.designer import open_new

TEXT = "<b>x</b> R&D"
TAG, KEY = "<b>x", "R&D"


def cells(model, parent):
    for row in range(min(model.rowCount(parent), 40)):
        indexes = [model.index(row, column, parent) for column in range(8)]
        yield from (each for each in indexes if each.isValid())
        if model.inherits("QAbstractItemModel") and not model.inherits("QAbstractTableModel"):
            yield from [] if model.inherits("QAbstractListModel") else cells(model, indexes[0])


def texts(window):
    """Each with what must not be in it unescaped."""
    for widget in window.findChildren(QWidget):
        yield widget, widget.toolTip(), TAG
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            yield widget, widget.text(), TAG
        elif isinstance(widget, QAbstractButton):
            yield widget, widget.text(), KEY
        elif isinstance(widget, QTextEdit):
            yield widget, widget.toPlainText(), "x R&D"
        elif isinstance(widget, QTabBar):
            for tab in range(widget.count()):
                yield from ((widget, widget.tabText(tab), KEY), (widget, widget.tabToolTip(tab), TAG))
        elif isinstance(widget, QAbstractItemView) and widget.model() and not widget.inherits("QHeaderView"):
            for index in cells(widget.model(), widget.rootIndex()):
                yield widget, index.data(Qt.ItemDataRole.ToolTipRole) or "", TAG
    for action in window.findChildren(QAction):
        yield action, action.text(), KEY


def test_a_designers_text_stays_text_in_every_panel_tooltip_and_menu(window, qtbot, tmp_path):
    document = open_new(window, tmp_path, "R&D", awkward_chart(TEXT))
    seen = set()

    def look():
        qtbot.wait(1)
        seen.update((type(owner).__name__, text, banned) for owner, text, banned in texts(window))

    for element in document.chart.elements():
        document.select([element.id])
        window.context_menu_opening.emit(QMenu(window), element.id)
        look()
    for command in ("Simulate", "Play on the Stage"):
        window.commands[command].trigger()
    qtbot.waitUntil(lambda: any(mark.kind == "warning" for mark in document.marks_of("c")))
    for element in ("a", "pick"):
        document.select([element])
        for panel in window.docks:
            window.show_panel(panel)
            look()
    for menu in window.menus.by_name.values():
        menu.aboutToShow.emit()
    look()
    assert sum(TEXT in unescape(text.replace("&&", "&")) for _, text, _ in seen) > 10
    assert [each for each in seen if each[2] in each[1]] == []
