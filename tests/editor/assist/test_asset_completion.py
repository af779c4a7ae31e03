"""Completion from the project's Ren'Py folder."""

import pytest

from editor.assist.asset_completion import complete_direction
from editor.assist.scene_completion import complete_line
from model.project.project_file import add_export_target
from model.script.scope import Names
from tests.support.charts import id_of
from tests.support.scenes import scene_chart


@pytest.fixture
def path(tmp_path):
    for name in ("images/Mira smile.png", "images/mira's room.png", "audio/slow waltz.ogg"):
        (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / name).touch()
    add_export_target(tmp_path, "renpy", tmp_path)
    return tmp_path / "mira.chart.json"


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("  show Mi", ["  show mira smile", '  show "mira\'s" room']),
        ("show mira s", ["show mira smile"]),
        ("show mira smile at l", ["show mira smile at left"]),
        ("Mira (s", ["Mira (shy): ", "Mira (smile): "]),
        ("hide m", ["hide mira", 'hide "mira\'s"']),
        ("music s", ['music "slow waltz"', "music stop"]),
    ],
)
def test_directions_and_expressions_complete_with_the_games_names(path, typed, completed):
    chart = scene_chart("Mira (shy): Hi.", speakers=[{"name": "Mira"}])
    start, offers = complete_line(typed, (), "scene", chart.states[id_of(chart, "Talk")], Names(chart), path)
    assert [typed[:start] + each.text for each in offers] == completed


def test_other_lines_are_left_to_the_usual_completion(path):
    assert [complete_direction(each, path) for each in ("show = 1", "music += n", "show man: Hi")] == [
        None
    ] * 3
