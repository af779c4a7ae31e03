"""The built wheel, used from a game's folder with the checkout out of reach."""

import os
import site
import subprocess
import sys
import zipfile
from configparser import ConfigParser

import pytest

from editor.version import VERSION
from tests.support.charts import SAMPLES

BARE = '{"format": 1, "initial": "Fermé", "states": [{"name": "Fermé"}, {"name": "世界"}]}'
WINDOW = """
from PySide6.QtWidgets import QApplication
from editor.files.samples import SAMPLES, open_sample
from editor.features import create_window
application, window = QApplication([]), create_window()
window.show()
open_sample(window, SAMPLES / "horn_girl.chart.json")
print(SAMPLES, window.workspace.document.chart.key, application.windowIcon().pixmap(32).width(), sep="\\n")
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installé")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=SAMPLES.parent, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "jeu 世界"
    folder.mkdir()
    for name in ("model", "editor", "exporters"):
        (folder / f"{name}.py").write_text(f"raise SystemExit('the game has its own {name}.py')", "utf-8")
    for sample in SAMPLES.glob("horn_girl.*"):
        (folder / sample.name).write_text(sample.read_text("utf-8"), "utf-8", newline="\r\n")
    return folder


@pytest.fixture
def python(installed, game):
    """-S hides an editable install. -P leaves the game's folder off the path, as pip's launchers do."""
    path = os.pathsep.join([str(installed), *site.getsitepackages()])
    environment = {**os.environ, "PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"}

    def run(*words):
        command = [sys.executable, "-S", "-P", *words]
        return subprocess.check_output(command, cwd=game, env=environment, encoding="utf-8")

    return run


def test_the_wheel_holds_every_file_of_the_program(installed):
    for package in ("model", "exporters", "editor"):
        files = (each for each in (SAMPLES.parent / package).rglob("*.*") if "__pycache__" not in each.parts)
        assert [each for each in files if not (installed / each.relative_to(SAMPLES.parent)).exists()] == []


def test_the_command_does_the_main_job_in_a_game_with_modules_named_like_ours(installed, game, python):
    entries = ConfigParser()
    entries.read(installed / f"cuechart-{VERSION}.dist-info" / "entry_points.txt", "utf-8")
    module, function = entries["console_scripts"]["cuechart"].split(":")
    (game / "porte.chart.json").write_text(BARE, "utf-8")
    targets = ("renpy", "python", "lua", "json", "scxml", "csv")
    calls = [
        ["check", "horn_girl.chart.json"],
        ["test", "horn_girl.chart.json", "--on", "python"],
        *(["export", "horn_girl.chart.json", "--to", each, "-o", "là"] for each in targets),
        ["export", "porte.chart.json", "--to", "svg", "-o", "là"],
    ]
    said = python(
        "-c", f"from {module} import {function} as main\nprint(*[main(each) for each in {calls!r}])"
    )
    assert said.splitlines()[-1].split() == ["0"] * len(calls), said
    suffixes = {each.suffix for each in (game / "là").iterdir()}
    assert suffixes == {".rpy", ".py", ".pyi", ".lua", ".json", ".scxml", ".csv", ".svg"}
    assert "世界" in (game / "là" / "porte.svg").read_text("utf-8")


def test_the_window_has_its_icon_and_opens_a_sample(installed, python):
    assert python("-c", WINDOW).splitlines() == [str(installed / "samples"), "horn_girl", "32"]
