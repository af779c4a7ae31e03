"""What Enter, Tab and Backspace do, and moving lines up and down."""

from PySide6.QtGui import QTextCursor

from editor.assist.indentation import line_break, shifted
from editor.writing.scene_editor.text_area import ScriptTextArea


def break_line(area: ScriptTextArea) -> None:
    """On an empty indented line, Enter comes out a level instead."""
    before, after = area.around_cursor()
    if before.isspace() and not after.strip() and not area.textCursor().hasSelection():
        shift_lines(area, -1)
    else:
        area.insertPlainText(line_break(before, after))
    area.ensureCursorVisible()


def shift_lines(area: ScriptTextArea, levels: int) -> None:
    numbers, (_, after) = area.selected_lines(), area.around_cursor()
    lines = area.lines[numbers.start : numbers.stop]
    is_selected = area.textCursor().hasSelection()
    moved = [x.but(text=shifted(x.text, levels)) if x.text.strip() or not is_selected else x for x in lines]
    area.replace_lines(numbers.start, len(lines), moved)
    if is_selected:
        _select(area, numbers.start, numbers[-1])
    else:
        text = moved[0].text
        area.go_to(numbers.start, len(text) - min(len(after), len(text.lstrip())))


def move_lines(area: ScriptTextArea, step: int) -> None:
    """Swaps the selected lines with the one above or below."""
    numbers, (before, _) = area.selected_lines(), area.around_cursor()
    if numbers.start + step < 0 or numbers.stop + step > len(area.lines):
        return
    lines, is_selected = area.lines[numbers.start : numbers.stop], area.textCursor().hasSelection()
    if step < 0:
        area.replace_lines(numbers.start - 1, len(lines) + 1, [*lines, area.lines[numbers.start - 1]])
    else:
        area.replace_lines(numbers.start, len(lines) + 1, [area.lines[numbers.stop], *lines])
    if is_selected:
        _select(area, numbers.start + step, numbers[-1] + step)
    else:
        area.go_to(numbers.start + step, len(before))


def _select(area: ScriptTextArea, first: int, last: int) -> None:
    cursor, end = QTextCursor(area.block(first)), area.block(last)
    cursor.setPosition(end.position() + end.length() - 1, QTextCursor.MoveMode.KeepAnchor)
    area.setTextCursor(cursor)
