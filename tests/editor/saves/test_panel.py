from PySide6.QtCore import Qt

from editor.saves import panel as saves_panel
from editor.widgets.picker import Picker
from model.edits.states import delete
from model.storage.chart_file import save_chart
from tests.support.charts import id_of, sample


def test_a_designer_sees_where_saves_of_a_deleted_state_go_and_redirects_them(window, qtbot):
    chart = sample("horn_girl")
    document, deleted = window.workspace.add(chart), id_of(chart, "Promised")
    document.edit("Delete", delete(chart, [deleted]))
    window.commands["Check Against Old Saves"].trigger()
    panel = window.panel("Old Saves")
    qtbot.waitUntil(lambda: bool(panel.effects))
    assert panel.effects[0].message.startswith(
        "Saves made in Promised carry on in Silent, because it was deleted."
    )

    first = panel.rows.visualItemRect(panel.rows.topLevelItem(0)).center()
    qtbot.mouseClick(panel.rows.viewport(), Qt.LeftButton, pos=first)
    qtbot.mouseClick(panel.redirect, Qt.LeftButton)
    field = window.findChild(Picker).field
    qtbot.keyClicks(field, "Plead")
    qtbot.keyClick(field, Qt.Key_Return)

    assert document.chart.redirects == {deleted: id_of(chart, "Pleading")}
    qtbot.waitUntil(
        lambda: panel.effects[0].message == "Saves made in Promised carry on in Pleading, as redirected."
    )


def test_the_chart_can_be_compared_with_an_earlier_file(window, qtbot, tmp_path, monkeypatch):
    chart, shipped = sample("horn_girl"), tmp_path / "shipped.chart.json"
    save_chart(chart, shipped)
    window.workspace.add(delete(chart, [id_of(chart, "Happy")]))
    monkeypatch.setattr(saves_panel, "ask_for_file", lambda *_: shipped)
    panel = window.show_panel("Old Saves")
    qtbot.mouseClick(panel.with_file, Qt.LeftButton)
    qtbot.waitUntil(lambda: bool(panel.effects))
    assert (panel.heading.text(), panel.effects[0].deleted) == (
        "Saves made with shipped.chart.json",
        id_of(chart, "Happy"),
    )
