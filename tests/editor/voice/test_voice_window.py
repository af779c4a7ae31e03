import pytest
from PySide6.QtCore import QPoint, Qt

from editor.files.files import Files
from editor.projects.settings import ProjectSettings
from editor.shell.panel_ids import PanelId
from editor.voice.monitor import VoiceMonitor
from editor.voice.script_dialog import RecordingScriptDialog
from editor.widgets.notices import Notices
from editor.writing.scene_editor.controller import WritingController
from model.dialogue.lines import lines_of, revise
from model.project.project_file import Project, load_project, save_project
from model.storage.chart_file import save_chart
from tests.support.scenes import scene_chart
from tests.support.voice import record


@pytest.fixture
def monitor(window, qtbot, tmp_path):
    """The first of the current chart's two lines is recorded. Another chart is closed."""
    save_project(Project(), tmp_path)
    for key, text in (("pub", "Cy: Three."), ("inn", "Ann: One.\nBob: Two.")):
        save_chart(chart := scene_chart(text).but(key=key), tmp_path / f"{key}.chart.json")
    record(tmp_path / "voice" / f"inn_{lines_of(chart)[0].id}.wav")
    window.part(Files).open(tmp_path / "inn.chart.json")
    found = window.part(VoiceMonitor)
    found.player.backends = ["NULL"]
    qtbot.waitUntil(lambda: bool(found.rows) and not found.pending)
    return found


def statuses(monitor):
    return [row.status for row in monitor.rows.values()]


def test_the_margin_shows_recordings_as_they_arrive_and_a_click_plays_one(window, qtbot, monitor, tmp_path):
    first, second = monitor.rows
    window.workspace.writing.open_line(first)
    margin = window.part(WritingController).view.editor.margin
    assert [margin.badge_at(number).icon for number in (0, 1)] == ["volume-high", "microphone-off"]
    qtbot.mouseClick(margin, Qt.MouseButton.LeftButton, pos=QPoint(28, 16))
    assert monitor.player.playing == monitor.rows[first].file
    qtbot.waitUntil(lambda: monitor.player.playing is None)
    assert not window.part(Notices).texts()
    (tmp_path / "voice" / f"{second}.ogg").write_text("not audio")
    qtbot.waitUntil(lambda: margin.badge_at(1).icon == "volume-high")
    window.workspace.writing.badge_clicked.emit(second)
    qtbot.waitUntil(lambda: "cannot be played" in "".join(window.part(Notices).texts()))


def test_the_panel_filters_and_confirms_a_stale_recording_as_an_undo_step(window, qtbot, monitor):
    document = window.workspace.document
    document.edit("Reword", revise(document.chart, {next(iter(monitor.rows)): {"words": "Uno."}}))
    panel = window.show_panel(PanelId.VOICE)
    panel.whole_project.click()
    qtbot.waitUntil(lambda: panel.status.text() == "0 of 3 recorded, 1 stale, 2 missing")
    panel.shown.show_value("stale")
    assert [row.recorded_as for row in panel.model.rows] == ["One."]
    panel.table.selectRow(0)
    panel.still_right.click()
    qtbot.waitUntil(lambda: statuses(monitor) == ["recorded", "missing"] and not panel.model.rows)
    document.undo_stack.undo()
    qtbot.waitUntil(lambda: statuses(monitor) == ["stale", "missing"])


def test_scripts_are_exported_for_what_needs_recording(window, qtbot, monitor, tmp_path):
    window.commands["Export Recording Scripts…"].trigger()
    dialog = window.findChild(RecordingScriptDialog)
    qtbot.waitUntil(dialog.go.isEnabled)
    dialog.needed.click()
    dialog.go.click()
    written = sorted(each.name for each in (tmp_path / "recording scripts").iterdir())
    assert written == ["Bob lines.xlsx", "Cy lines.xlsx"]


def test_the_project_names_the_folder(window, qtbot, monitor, tmp_path):
    dialog = ProjectSettings(window, tmp_path, load_project(tmp_path))
    dialog.voice.field.setText("../audio")
    dialog._save()
    assert load_project(tmp_path).voice == "../audio"
    qtbot.waitUntil(lambda: not monitor.rows and not window.workspace.writing.badges)
