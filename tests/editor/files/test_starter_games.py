"""The welcome page's path from an engine to a game that runs."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from editor.app import start
from editor.files.files import Files
from editor.files.game_runner import RUN_GAME, GameRunner
from editor.files.page_server import PageServer
from editor.files.starter_games import GAMES, first_chart, make_game
from exporters.csharp.compiler import compile_program
from exporters.project import export_project
from tests.support.charts import SAMPLES
from tests.support.designer import click, draw, notices
from tests.support.dotnet import needs_dotnet, printed

GAME = {each.target: each for each in GAMES}
TO_WIN = ["Visit Mabel's shop", "Show me the lantern", "Buy it for 20 gold", "Goodbye", "Go to the gate",
          "I live here"]  # fmt: skip


@pytest.fixture
def choose(window, tmp_path, monkeypatch):
    def choose(engine, parent=tmp_path):
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(parent))
        start(window, [])
        click(window, engine)
        QApplication.processEvents()

    yield choose
    window.part(GameRunner).stop()


def program(folder, code):
    """Stands in for an engine."""
    (path := folder / "engine").write_text(f"#!{sys.executable}\nimport pathlib, sys\n{code}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.target)
def test_each_game_is_a_project_whose_exports_are_current(game, tmp_path):
    root = make_game(game, tmp_path)
    assert export_project(root).written == [] and first_chart(game, root).exists()
    own = [
        each.name
        for each in (SAMPLES / game.sample).glob("[a-zA-Z]*.*")
        if each.suffix not in (".txt", ".uid")
    ]
    assert own == [name for name in own if (root / name).exists()]


def test_a_second_game_leaves_the_first_alone_and_none_goes_inside_a_project(window, choose, tmp_path):
    first = make_game(GAME["lua"], tmp_path)
    (first / "main.lua").write_text("mine")
    assert make_game(GAME["lua"], tmp_path) != first and (first / "main.lua").read_text() == "mine"
    choose("LÖVE", first)
    assert "Choose a folder outside it" in notices(window) and not (first / "love_game").exists()


def test_a_missing_engine_is_located_and_then_plays_the_latest_edits(
    window, choose, tmp_path, monkeypatch, qtbot
):
    monkeypatch.setenv("PATH", "")
    choose("LÖVE")
    assert window.workspace.chart.key == "horn_girl"
    click(window, "Run the Game")
    assert "LÖVE was not found" in notices(window)
    code = "sys.exit(str('Napping' in pathlib.Path(sys.argv[1], 'characters', 'horn_girl.lua').read_text()))"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(program(tmp_path, code)), ""))
    click(window, "Locate LÖVE…")
    qtbot.waitUntil(lambda: "The game stopped: False." in notices(window))
    draw(window.workspace.document, "Napping")
    window.commands[RUN_GAME].trigger()
    qtbot.waitUntil(lambda: "The game stopped: True." in notices(window))


def test_a_game_that_was_made_elsewhere_is_never_run(window, tmp_path):
    window.part(Files).open(make_game(GAME["lua"], tmp_path))
    assert not window.commands[RUN_GAME].isEnabled()


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_web_game_opens_in_a_browser_and_can_be_won(window, choose, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()) or True)
    choose("The web")
    click(window, "Run the Game")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(*opened)
        for text in TO_WIN:
            page.get_by_role("button", name=text).click()
        expect(page.locator("#lines")).to_contain_text("The end.")
        expect(page.locator("#status")).to_have_text("5 gold. You carry: pelt, lantern.")


def test_the_web_game_is_served_only_under_its_own_address(tmp_path):
    (folder := tmp_path / "game").mkdir()
    (folder / "main.js").write_text("1")
    (tmp_path / "outside.txt").write_text("private")
    server, fetch = PageServer(folder), build_opener(ProxyHandler({})).open
    try:
        with fetch(server.url + "main.js") as response:
            assert response.headers["Content-Type"] == "text/javascript"
        for url in (server.url.rsplit("/", 2)[0] + "/main.js", server.url + "../outside.txt"):
            with pytest.raises(HTTPError, match="404"):
                fetch(url)
    finally:
        server.close()


UNITY_PLAYER = """
public static class Player
{
    public static void Main(string[] clicks)
    {
        if (clicks.Length == 0)
        {
            Program.Main();
            return;
        }
        var screen = new MillRoadScreen();
        var hidden = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance;
        void Call(string name) => typeof(MillRoadScreen).GetMethod(name, hidden).Invoke(screen, null);
        Call("Start");
        foreach (string click in clicks)
        {
            UnityEngine.GUILayout.Clicked = click;
            Call("OnGUI");
            Call("Update");
        }
        Call("OnGUI");
    }
}
namespace UnityEngine
{
    public static class GUILayout
    {
        public static string Clicked;
        public static void Label(string text) => System.Console.WriteLine(text);
        public static bool Button(string text) => text == Clicked;
    }
}
"""


@needs_dotnet
def test_the_csharp_game_can_be_won_in_a_terminal_and_beside_a_stand_in_for_unity(tmp_path):
    root = make_game(GAME["csharp"], tmp_path)
    (root / "Player.cs").write_text(UNITY_PLAYER)
    screen = root / "MillRoadScreen.cs"
    screen.write_text("#define UNITY_5_3_OR_NEWER\n" + screen.read_text())
    sources = [*root.rglob("*.cs"), Path(__file__).parents[2] / "exporters/csharp/UnityEngine.cs"]
    command = compile_program(sources, tmp_path / "game.dll", "-main:Player", "-nullable:disable")
    assert printed(command, *TO_WIN)[-1].endswith("The end.")
    typed = "1\n1\n1\nnonsense\n3\n2\n2\n"
    said = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=60).stdout
    assert said.endswith("The end.\n") and "5 gold. You carry: pelt, lantern." in said
