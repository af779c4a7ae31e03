"""Images and sounds are checked against the project's Ren'Py folder."""

from model.checks.chart_checks import check_chart
from model.project.context import ChartContext
from model.project.project_file import add_export_target
from tests.support.scenes import scene_chart

SCENE = """\
background harbor
show Mira at left
show "cg/kiss.png"
music waltz
sound gong
Mira (smile): One.
Mira (smirk): Two.
Mira (smirk): Three.
Bob (sad): He has no pictures at all.
hide nobody
music stop"""


def test_each_missing_name_is_reported_once_and_only_with_a_renpy_folder(tmp_path):
    def findings():
        chart = scene_chart(SCENE, speakers=[{"name": "Mira"}, {"name": "Bob"}])
        found = check_chart(chart, ChartContext(tmp_path / "mira.chart.json"))
        return [each for each in found if each.code == "missing-asset"]

    for name in ("images/harbour.png", "images/mira smile.png", "cg/kiss.png", "audio/waltz.ogg"):
        (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / name).touch()
    assert findings() == []
    add_export_target(tmp_path, "renpy", tmp_path)
    assert [each.message.split('"')[1::2] for each in findings()] == [
        ["harbor", "harbour"],
        ["gong"],
        ["mira smirk", "mira smile"],
        ["nobody"],
    ]
    assert all(each.line for each in findings())
