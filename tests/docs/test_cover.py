"""The picture at the top of the README."""

import shutil

from editor.shell.dock_areas import DockAreas
from tests.docs.pictures import take_picture
from tests.editor.simulator.tester import Tester
from tests.support.charts import SAMPLES, id_of


def test_mira_is_caught_in_mid_scene_beside_her_chart(window, qtbot, tmp_path):
    window.resize(1800, 880)
    shutil.copytree(SAMPLES / "images", tmp_path / "images")
    tester = Tester(window, qtbot, tmp_path)
    tester.simulate("mira")
    tester.push("talk")
    tester.command("Read to Next Choice")
    tester.push("Ask about the star charts")
    tester.command("Read to Next Choice")
    for side in ("left", "right", "bottom"):
        window.part(DockAreas).toggle(side)
    tester.command("Write Beside the Canvas")
    window.workspace.writing.open(id_of(tester.chart, "Chat"))
    tester.wait()
    tester.command("Zoom to Fit")
    tester.settle()
    assert tester.marked("active") == ["Morning", "Stranger", "Chat", "Calm", "Unknown"]
    take_picture("mira", window)
