"""The picture at the top of the README."""

from editor.shell.dock_areas import DockAreas
from tests.docs.pictures import take_picture
from tests.editor.simulator.tester import Tester


def test_the_town_guard_is_caught_in_mid_conversation(window, qtbot, tmp_path):
    window.resize(1800, 1050)
    for side in ("left", "bottom"):
        window.part(DockAreas).toggle(side)
    tester = Tester(window, qtbot, tmp_path)
    tester.simulate("town_guard")
    tester.push("noise", "greet", "I live here")
    tester.enter("hit: damage", "3", within=tester.panel)
    tester.push("hit")
    tester.press("F6", "F6")
    tester.push("enemy gone")
    tester.press("Ctrl+1")
    tester.wait()
    tester.settle()
    assert tester.marked("active") == ["Toll", "Wary"]
    assert tester.choices == ["Pay", "Walk away"]
    take_picture("town-guard", window)
