"""A project's export, whose charts share one runtime file."""

import pytest

from exporters.project import export_project
from exporters.renpy.launcher import launch
from exporters.renpy.python_blocks import runtime_version
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

SCRIPT = """
    define config.developer = True
    default chart_left = 1
    label start:
        "Before."
        $ npc_cat.go(), npc_cat.send("bark")
        call npc_cat_play
        return
"""


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "out", SCRIPT)
    (tmp_path / PROJECT_FILE).write_text('{"format": 1, "exports": [{"to": "renpy", "folder": "out"}]}')
    cat = build("A", "A -> : go / : {left} left.", key="cat", variables=[{"name": "left", "game": True}])
    save_chart(cat, tmp_path / "cat.chart.json")
    save_chart(build("A", "A -> : bark", key="dog"), tmp_path / "dog.chart.json")
    assert not export_project(tmp_path).errors
    return game


def test_only_the_runtime_file_holds_the_engine(game):
    holders = [each.name for each in game.folder.glob("game/*.rpy") if b"class Fault" in each.read_bytes()]
    assert holders == ["_cuechart_runtime.rpy"]


@on_every_renpy
def test_charts_share_classes_and_events_and_no_store_is_tracked_for_rollback(game):
    seen = game.play(
        "next",
        ("value", "cuechart_cat.Fault is cuechart_dog.Fault"),
        ("value", "renpy.get_screen('notify') is None"),
        ("value", "[name for name in renpy.python.store_dicts if 'cuechart' in name]"),
    )
    assert seen.transcript[:2] == ["Before.", "1 left."]
    assert seen.values == [True, True, []]


@on_every_renpy
def test_a_runtime_of_another_version_is_reported(game):
    runtime = game.folder / "game" / "_cuechart_runtime.rpy"
    runtime.write_bytes(runtime.read_bytes().replace(runtime_version().encode(), b"older"))
    expected = f"cat.rpy needs version {runtime_version()} of _cuechart_runtime.rpy, which is version older."
    assert expected in launch(game.folder, "lint", timeout=120).stdout
