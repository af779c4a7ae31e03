"""Puts voice in the window."""

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.voice.badges import VoiceBadges
from editor.voice.monitor import VoiceMonitor


def install(window: MainWindow) -> None:
    writing = window.workspace.writing
    badges = VoiceBadges(window.keep(VoiceMonitor(window)), writing)

    def play() -> None:
        if not ((place := writing.cursor()) and badges.play(place.line)):
            window.tell("In the writing view, put the cursor on a line that has a recording.")

    def export_scripts() -> None:
        from editor.voice.script_dialog import RecordingScriptDialog

        if path := window.workspace.document.path:
            RecordingScriptDialog(window, path).open()
        else:
            window.tell("Save the chart first.")

    for title, run, keys, icon in (
        ("Voice Recordings", lambda: window.show_panel(PanelId.VOICE), "", "mdi6.microphone"),
        ("Play Recording", play, "Ctrl+Shift+Space", "mdi6.volume-high"),
        ("Export Recording Scripts…", export_scripts, "", "mdi6.script-text-play-outline"),
    ):
        window.add_command("Dialogue", title, run, keys, icon, "voice")
    build = on_first_show("editor.voice.panel", "VoicePanel", window)
    window.add_panel(PanelId.VOICE, "Voice", build, "bottom", shown=False)
