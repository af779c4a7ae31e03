"""Installs the Random Play panel and its command in the window."""

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    def play() -> None:
        from editor.simulator.random_play.panel import RandomPlayPanel

        window.show_panel(PanelId.RANDOM_PLAY)
        window.part(RandomPlayPanel).play()

    window.add_panel(
        PanelId.RANDOM_PLAY,
        "Random Play",
        on_first_show("editor.simulator.random_play.panel", "RandomPlayPanel", window),
        "bottom",
        shown=False,
    )
    window.add_command("Run", "Play It a Thousand Times", play, icon="mdi6.chart-histogram", group="checks")
