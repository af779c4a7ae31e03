"""The editor's socket, met by peers that are not well-behaved games."""

import json
import socket
import stat
import sys

import pytest
from PySide6.QtWidgets import QPushButton

from editor.files.files import Files
from editor.live.controller import LiveLink
from editor.shell.panel_ids import PanelId
from model.live.link_file import link_file
from model.project.project_file import ExportTarget, Project, save_project
from model.storage.chart_file import save_chart
from tests.support.live_games import sentry

HELLO = json.dumps({"type": "hello", "link": 1, "nonce": "0" * 32}).encode() + b"\n"
WRONG_PROOF = json.dumps({"type": "proof", "proof": "0" * 64, "game": "x", "engine": "x"}).encode() + b"\n"


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (b"{nonsense\n", "it sent a message that is not JSON"),
        (b"{" * 2000, "it sent a message longer than the limit of 1 KiB"),
        (b'{"type": "resumed"}\n', "it did not begin by proving the secret"),
        (HELLO + WRONG_PROOF, "it does not know the secret"),
        (b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", "it is not a game with the live link"),
    ],
)
def test_a_stranger_is_turned_away_with_a_reason_and_learns_nothing(window, qtbot, sent, reason):
    panel = window.show_panel(PanelId.GAME)
    address = window.part(LiveLink).server.address
    with socket.create_connection(("127.0.0.1", address.port)) as stranger:
        stranger.sendall(sent)
        qtbot.waitUntil(lambda: reason in panel.status.text())
        heard = stranger.recv(4096).decode()
    assert address.secret not in heard and not window.part(LiveLink).server.games


def test_a_game_that_sends_a_damaged_message_is_dropped_and_comes_back(attached):
    game, editor = attached
    reasons = []
    editor.link.changed.connect(lambda: reasons.append(editor.link.problem))
    game.link.OPEN_LINKS[0].platform.send({"type": "cast", "characters": [{"id": -1}]})
    editor.until(lambda: any("it sent a cast message with a wrong characters" in each for each in reasons))
    editor.until(lambda: len(editor.rows()) == 3)


def test_nothing_listens_until_the_link_is_wanted_and_then_the_secret_is_private(window, qtbot, tmp_path):
    save_project(Project(exports=(ExportTarget(to="python", folder="out"),)), tmp_path)
    save_chart(sentry(), tmp_path / "npc.chart.json")
    window.part(Files).open(tmp_path)
    qtbot.waitUntil(lambda: window.workspace.document.path is not None)
    assert not link_file().exists()
    instructions = window.show_panel(PanelId.GAME).instructions
    assert json.loads(link_file().read_text())["port"] == window.part(LiveLink).server.address.port
    assert sys.platform == "win32" or stat.S_IMODE(link_file().stat().st_mode) == 0o600

    def offered():
        return [each.text() for each in instructions.findChildren(QPushButton) if each.isVisible()]

    qtbot.waitUntil(lambda: offered() == ["Add the Link"])
    instructions.add.click()
    qtbot.waitUntil(lambda: offered() == ["Remove the Link"])
    assert {"npc.py", "_cuechart_link.py"} <= {each.name for each in (tmp_path / "out").iterdir()}
    instructions.remove.click()
    assert not (tmp_path / "out" / "_cuechart_link.py").exists()
