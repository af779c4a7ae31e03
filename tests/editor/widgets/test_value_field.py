from hypothesis import example, given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from editor.widgets.value_field import ValueField
from model.engine.core.values import show

VALUES = st.one_of(
    st.tuples(st.just("float"), st.floats(-(2**53), 2**53)),
    st.tuples(st.just("int"), st.integers(-(2**53), 2**53)),
    st.tuples(st.just("text"), st.text("abc 12", max_size=60)),
)


def test_a_value_is_shown_from_its_start_and_showing_it_changes_nothing(window):
    elsewhere = QLineEdit(window)
    elsewhere.show()

    @given(VALUES)
    @example(("float", 0.592222570697678123))
    @example(("float", 1.2345678901234e-7))
    def check(case):
        (kind, value), edits = case, []
        field = ValueField("Value", kind, edits.append)
        field.setParent(window)
        field.setFixedWidth(100)
        field.show()
        field.show_value(value)
        head, ellipsis, tail = field.box.shown_text().partition("…")
        assert show(value).startswith(head) and (ellipsis or head == show(value))
        assert kind == "text" or not ellipsis or tail == "".join(show(value).partition("e")[1:])
        field.box.setFocus(Qt.FocusReason.TabFocusReason)
        field.grab()
        assert field.box.cursorPositionAt(QPoint(0, 5)) == 0
        for key in (Qt.Key.Key_End, Qt.Key.Key_1, Qt.Key.Key_Backspace, Qt.Key.Key_Return):
            QTest.keyClick(field.box, key)
        field.grab()
        assert field.box.cursorPositionAt(QPoint(0, 5)) == 0
        elsewhere.setFocus()
        assert (edits, field.value) == ([], value)
        field.setParent(None)

    check()
