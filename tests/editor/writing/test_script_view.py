import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from editor.writing.line_table import NOTE, SPEAKER, TEXT
from editor.writing.sheets import review_file
from model.dialogue.lines import lines_of
from model.dialogue.sheet import write_sheet
from tests.support.charts import build, id_of
from tests.support.designer import click, in_next_dialog
from tests.support.editing import reword

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(window):
    states = {"Ask": {"enter": "Ida: Some tea?\nBo: <b>No</b>"}, "Done": {"enter": "Ida: Goodbye"}}
    window.workspace.add(build(states, 'Ask -> Done: "Leave"', speakers=[{"name": "Ida"}, {"name": "Bo"}]))
    return window.show_panel("Script")


def shown(grid, column):
    return [grid.model().index(row, column).data() for row in range(grid.model().rowCount())]


def click_cell(qtbot, grid, row, column):
    grid.scrollTo(index := grid.model().index(row, column))
    qtbot.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())


def type_in(qtbot, view, row, column, text, last=Qt.Key.Key_Return):
    click_cell(qtbot, view.table, row, column)
    qtbot.keyClick(view.table, Qt.Key.Key_F2)
    editor = view.table.indexWidget(view.table.currentIndex())
    qtbot.keyClicks(editor, text)
    if last:
        qtbot.keyClick(editor, last)
        QApplication.processEvents()


def test_every_line_and_choice_is_listed_with_word_counts(view):
    assert shown(view.table, TEXT) == ["Some tea?", "<b>No</b>", "Leave", "Goodbye"]
    assert [shown(view.speakers, column) for column in range(3)] == [
        ["Everyone", "Ida", "Bo", "(choice)"], ["4", "2", "1", "1"], ["5", "3", "1", "1"],
    ]  # fmt: skip


def test_typing_in_a_cell_rewords_the_line_as_one_undo_step(qtbot, window, view):
    before = lines_of(window.workspace.chart)
    type_in(qtbot, view, 2, TEXT, "Walk away")
    after = lines_of(window.workspace.chart)[2]
    assert (after.id, after.words, shown(view.speakers, 2)[0]) == (before[2].id, "Walk away", "6")
    window.workspace.document.undo_stack.undo()
    assert (lines_of(window.workspace.chart), shown(view.table, TEXT)[2]) == (before, "Leave")


def test_a_new_speaker_joins_the_cast_and_a_note_is_kept(qtbot, window, view):
    type_in(qtbot, view, 0, SPEAKER, "Cy")
    type_in(qtbot, view, 0, NOTE, "Shy")
    line = lines_of(window.workspace.chart)[0]
    assert (line.speaker, line.note) == ("Cy", "Shy")
    assert "Cy" in [each.name for each in window.workspace.chart.speakers.values()]


def test_escape_leaves_the_line_as_it_was(qtbot, window, view):
    type_in(qtbot, view, 0, TEXT, "Oops", Qt.Key.Key_Escape)
    assert not window.workspace.document.modified


def test_what_is_being_typed_goes_into_its_own_chart_when_another_is_opened(qtbot, window, view):
    first = window.workspace.document
    type_in(qtbot, view, 0, TEXT, "Half typed", None)
    window.workspace.add(build("Empty"))
    assert (lines_of(first.chart)[0].words, shown(view.table, TEXT)) == ("Half typed", [])


def test_lines_are_filtered_by_speaker_and_by_search(qtbot, view):
    click_cell(qtbot, view.speakers, 1, 0)
    assert shown(view.table, TEXT) == ["Some tea?", "Goodbye"]
    qtbot.keyClicks(view.search, "TEA")
    assert (shown(view.table, TEXT), view.status.text()) == (["Some tea?"], "1 of 4 lines")


def test_the_table_and_the_canvas_follow_each_other(qtbot, window, view):
    document = window.workspace.document
    click_cell(qtbot, view.table, 1, TEXT)
    assert (document.selection, view.table.currentIndex().row()) == ((id_of(document.chart, "Ask"),), 1)
    document.select([id_of(document.chart, "Done")])
    assert view.table.currentIndex().row() == 3


def test_a_large_chart_is_read_in_the_background(qtbot, window, view):
    window.workspace.add(build({f"S{n}": {"enter": f": Line {n}"} for n in range(620)}))
    qtbot.waitUntil(lambda: view.status.text() == "620 lines")


def test_the_export_button_writes_a_sheet(qtbot, window, view, tmp_path):
    def name_it(dialog):
        dialog.findChild(QLineEdit).setText(str(tmp_path / "mine"))
        dialog.accept()

    in_next_dialog(name_it)
    click(view, "Export sheet")
    qtbot.waitUntil((tmp_path / "mine.xlsx").exists)


@pytest.mark.parametrize(("tick", "last"), [(False, "So long"), (True, "Farewell")])
def test_a_returned_sheet_is_previewed_and_a_conflict_is_taken_only_if_ticked(
    qtbot, window, view, tmp_path, tick, last
):
    document = window.workspace.document
    write_sheet(document.chart, path := tmp_path / "lines.csv")
    path.write_bytes(path.read_bytes().replace(b"Some tea", b"Coffee").replace(b"Goodbye", b"Farewell"))
    document.edit("Reword", reword(document.chart, lines_of(document.chart)[3].id, "So long"))
    dialog = review_file(window, path)
    qtbot.waitUntil(lambda: not dialog.reading)
    assert dialog.headline.text().startswith("1 change, 1 conflict.")
    assert (shown(dialog.grid, 2), shown(dialog.grid, 3)) == (
        ["So long", "Some tea?"],
        ["Farewell", "Coffee?"],
    )
    if tick:
        click_cell(qtbot, dialog.grid, 0, 0)
        qtbot.keyClick(dialog.grid, Qt.Key.Key_Space)
    qtbot.mouseClick(dialog.go, LEFT)
    assert shown(view.table, TEXT) == ["Coffee?", "<b>No</b>", "Leave", last]
    assert document.undo_stack.count() == 2


def test_an_unverified_change_starts_unticked(qtbot, window, view, tmp_path):
    write_sheet(window.workspace.chart, path := tmp_path / "lines.csv")
    path.write_bytes(path.read_bytes().replace(b"Some tea", b"Coffee").replace(b'"v-', b'"'))
    dialog = review_file(window, path)
    qtbot.waitUntil(lambda: not dialog.reading)
    assert dialog.headline.text().startswith("1 unverified change.")
    assert (dialog.taken, dialog.go.isEnabled()) == ([], False)


def test_a_speaker_that_is_a_value_is_not_counted_or_edited_as_narration(qtbot, window):
    window.workspace.add(chart := build({"Ask": {"enter": "{hero}: Some tea?\n: Rain."}}))
    view = window.show_panel("Script")
    assert shown(view.table, SPEAKER) == ["{hero}", "(narration)"]
    assert shown(view.speakers, 0) == ["Everyone", "{hero}", "(narration)"]
    type_in(qtbot, view, 0, SPEAKER, "")
    assert window.workspace.chart is chart
    click_cell(qtbot, view.speakers, 1, 0)
    assert shown(view.table, TEXT) == ["Some tea?"]
