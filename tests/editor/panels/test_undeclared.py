from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from editor.widgets.rows import DETAIL
from tests.support import designer as desk
from tests.support.charts import build


def test_an_event_that_the_file_does_not_declare_is_renamed_in_one_step(designer, qtbot):
    def details():
        return [each.data(0, DETAIL) for each in panel.findItems("knock", Qt.MatchFlag.MatchRecursive)]

    def type_name(dialog):
        QTest.keyClicks(field := dialog.findChild(QLineEdit), "rap")
        QTest.keyClick(field, Qt.Key.Key_Return)

    designer.open(build("Shut Open", "Shut -> Open: knock", "Open -> Shut: knock"))
    first, panel = designer.chart, designer.window.show_panel("Declarations")
    qtbot.waitUntil(lambda: details() == ["not declared"])
    desk.click_item(panel, panel.findItems("knock", Qt.MatchFlag.MatchRecursive)[0])
    desk.in_next_dialog(type_name)
    QTest.keyClick(panel, Qt.Key.Key_F2)
    assert [each.trigger for each in designer.chart.transitions.values()] == ["rap", "rap"] and not details()
    designer.document.undo_stack.undo()
    assert designer.chart == first
    qtbot.waitUntil(lambda: details() == ["not declared"])
