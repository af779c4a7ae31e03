"""The names of a Ren'Py game's images and sounds."""

import pytest

from model.project.project_file import add_export_target
from model.project.renpy_assets import list_assets, project_assets

SCRIPT = b"""\xef\xbb\xbfimage bg inn = "art/Inn.PNG"
image mira shy = Transform("mira smile", alpha=0.5)
layeredimage odile:
    attribute cross
define audio.theme = "music/main theme.ogg"
# image unused = "x.png" \xff
"""
FILES = [
    "images/cast/Mira Smile.png", "images/mira  hat sad@2.webp", "images/mira shy.png", "images/notes.txt",
    "art/Inn.PNG", "audio/fx/Bell.ogg", "music/main theme.ogg", "gui/frame.png",
]  # fmt: skip


@pytest.fixture
def game(tmp_path):
    game = tmp_path / "novel" / "game"
    for name in FILES:
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).touch()
    (game / "script.rpy").write_bytes(SCRIPT)
    return game


def test_names_come_from_files_and_scripts_as_in_renpy(game):
    assets = list_assets(game)
    assert assets.images == {
        "mira smile": game / FILES[0],
        "mira hat sad": game / FILES[1],
        "mira shy": None,
        "bg inn": game / "art/Inn.PNG",
        "odile": None,
    }
    assert assets.audio == {"bell": game / "audio/fx/Bell.ogg", "theme": game / "music/main theme.ogg"}


def test_an_image_is_found_by_its_attributes_in_any_order_or_by_its_file(game):
    assets = list_assets(game)
    assert assets.image_file(["Mira", "sad hat"]) == game / FILES[1]
    assert assets.image_file(["gui/frame.png"]) == game / "gui/frame.png"
    assert assets.find_image(["odile", "cross"]) == "odile"
    assert [assets.find_image(each) for each in (["mira"], ["mira", "smile", "hat"], [])] == [None] * 3
    assert [assets.has_audio(each) for each in ("Bell", "fx/bell.ogg", "gong")] == [True, True, False]


@pytest.mark.parametrize("target", ["novel", "novel/game", "novel/game/cast"])
def test_a_chart_has_the_assets_of_the_game_that_its_project_exports_to(game, tmp_path, target):
    chart = tmp_path / "mira.chart.json"
    assert project_assets(chart) is None
    add_export_target(tmp_path, "renpy", tmp_path / target)
    assert project_assets(chart) == list_assets(game)
