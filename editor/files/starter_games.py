"""The sample games, one for each engine, and making a project of one."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from editor.files.samples import SAMPLES
from model.errors import InputError
from model.project.project_file import ExportTarget, Project, load_project, project_root, save_project
from model.storage.chart_file import SUFFIX
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import files_under, make_folder

CHARTS = "charts"
_LEFT_BY_PLAYING = {"characters", "addons", "cache", "saves", "tl", "bin", "obj", "__pycache__"}
_SOURCE_SUFFIXES = {
    ".rpy", ".png", ".wav", ".py", ".lua", ".gd", ".tscn", ".godot", ".cs", ".csproj", ".html", ".js",
}  # fmt: skip


@dataclass(frozen=True)
class Launcher:
    """The program that plays a game."""

    title: str
    find: Callable[[], str | None]
    runs: tuple[tuple[str, ...], ...]
    """The arguments of each run, in the game's folder. The last one plays."""


@dataclass(frozen=True)
class StarterGame:
    engine: str
    pitch: str
    sample: str
    target: str
    charts: tuple[str, ...]
    """Paths among the samples, without the suffix. The first is opened."""
    how_to_play: str
    """For someone who starts it without Cuechart."""
    launcher: Launcher | None = None
    export_folder: str = "characters"

    @property
    def is_served(self) -> bool:
        return self.target == "js"

    @property
    def can_run(self) -> bool:
        return self.is_served or self.launcher is not None


def _find_renpy() -> str | None:
    from exporters.renpy.launcher import find_renpy

    return find_renpy()


def _find_godot() -> str | None:
    from exporters.godot.launcher import find_godot

    return find_godot()


def _find_python() -> str | None:
    """The standalone program is no interpreter, and Cuechart's own may lack pygame."""
    if not getattr(sys, "frozen", False) and find_spec("pygame"):
        return sys.executable
    return next(filter(None, map(shutil.which, ("py", "python3", "python"))), None)


GAMES = (
    StarterGame(
        "Ren'Py",
        "A visual novel",
        "renpy_game",
        "renpy",
        ("mira", "horn_girl", "shopkeeper", "town_guard"),
        "Make the folder above it the projects directory of the Ren'Py launcher, and launch it there.",
        Launcher("Ren'Py", _find_renpy, ((".",),)),
        export_folder=".",
    ),
    StarterGame(
        "Godot",
        "Sneak past guards",
        "godot_game",
        "godot",
        ("stealth/guard", "mira"),
        "Import its project.godot in Godot 4, and press F5.",
        Launcher("Godot 4", _find_godot, (("--headless", "--import", "--path", "."), ("--path", "."))),
    ),
    StarterGame(
        "Unity or C#",
        "Talk your way out",
        "csharp_game",
        "csharp",
        ("shopkeeper", "town_guard"),
        "In Unity, with this folder inside Assets, add MillRoadScreen to a game object and press Play. "
        "Without Unity, type dotnet run in this folder.",
    ),
    StarterGame(
        "pygame",
        "A quest, in Python",
        "pygame_game",
        "python",
        ("horn_girl", "shopkeeper", "block_bot", "monster"),
        "In this folder, type pip install pygame-ce, and then python main.py.",
        Launcher("Python", _find_python, (("main.py",),)),
    ),
    StarterGame(
        "LÖVE",
        "A quest, in Lua",
        "love_game",
        "lua",
        ("horn_girl", "shopkeeper", "town_guard"),
        "Drop this folder on LÖVE.",
        Launcher("LÖVE", lambda: shutil.which("love"), ((".",),)),
    ),
    StarterGame(
        "The web",
        "A page, in JavaScript",
        "web_game",
        "js",
        ("shopkeeper", "town_guard"),
        "Put this folder on any web server, and open index.html there.",
    ),
)


def make_game(game: StarterGame, parent: Path) -> Path:
    """A new folder in `parent`, which holds the game, its charts as a project, and their exports."""
    from exporters.project import export_project

    if outer := project_root(parent):
        raise InputError(f"is in the project {outer.name}. Choose a folder outside it.", parent)
    names = (f"{game.sample}_{number}" if number > 1 else game.sample for number in count(1))
    root = next(parent / name for name in names if not (parent / name).exists())
    for name, data in _contents(game).items():
        make_folder((root / name).parent)
        write_atomically(root / name, data)
    projects = (each for chart in game.charts if (each := (SAMPLES / chart).parent) != SAMPLES)
    project = next(map(load_project, projects), Project())
    save_project(project.but(exports=(ExportTarget(to=game.target, folder=game.export_folder),)), root)
    for error in export_project(root).errors.values():
        raise error
    return root


def first_chart(game: StarterGame, root: Path) -> Path:
    return root / CHARTS / f"{Path(game.charts[0]).name}{SUFFIX}"


def _contents(game: StarterGame) -> dict[Path, bytes]:
    source, contents = SAMPLES / game.sample, dict[Path, bytes]()
    for name in (each.relative_to(source) for each in files_under(source, "")):
        is_export = name.suffix == ".rpy" and (name.stem in game.charts or "cuechart" in name.stem)
        if name.suffix in _SOURCE_SUFFIXES and not (is_export or _LEFT_BY_PLAYING.intersection(name.parts)):
            contents[name] = read_bytes(source / name)
    for chart in (SAMPLES / each for each in game.charts):
        contents |= {
            Path(CHARTS, each.name): read_bytes(each) for each in chart.parent.glob(f"{chart.name}.*")
        }
    if game.target == "renpy" and _find_renpy() == "/usr/games/renpy":
        # Debian's own package crashes on any game with screens.
        repair = files("exporters.renpy").joinpath("debian_repair.rpy")
        contents[Path("game", "01_debian_repair.rpy")] = repair.read_bytes()
    return contents
