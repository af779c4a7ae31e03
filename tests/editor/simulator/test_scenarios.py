from editor.cli import main
from editor.files.files import Files
from editor.simulator.scenarios import ScenarioController
from model.edits.renaming import rename
from tests.support import designer
from tests.support.playing import find


def test_one_click_saves_a_run_that_is_checked_after_each_edit_and_can_be_accepted(tester):
    tester.simulate("date_detector")
    tester.push("date_friend", "7 days to notSeen", "date_friend", "Save as Scenario")
    panel, file = tester.window.panel("Scenarios"), tester.folder / "date_detector.playthrough.scenario.txt"
    assert "tick 6\ntick\n    in notSeen\n" in file.read_text() and panel.summary.text() == "1 of 1 pass"
    tester.relabel("after 7", "after 5")
    assert panel.summary.text() == "1 of 1 fail"
    designer.click_row(panel.rows, "playthrough")
    assert panel.failure.isVisible() and "expected to stay in dateFirst" in panel.failure.text()
    tester.wait()
    assert tester.status == "Step 2 of 4" and "expected to stay in dateFirst" in tester.message
    tester.push("Accept", panel="Scenarios")
    assert "tick 4\ntick\n    in notSeen\n" in file.read_text() and panel.summary.text() == "1 of 1 pass"
    assert tester.message == ""


def test_a_scenario_written_by_hand_appears_and_outlives_renames(tester, qtbot):
    tester.simulate("horn_girl")
    panel, file = tester.show("Scenarios"), tester.folder / "horn_girl.mine.scenario.txt"
    file.write_text("cuechart scenario 1\nsend received\nin Happy\n")
    qtbot.waitUntil(lambda: panel.summary.text() == "1 of 1 pass")
    tester.document.edit("Rename", rename(tester.chart, find(tester.chart, "Happy"), "Glad"))
    tester.wait()
    assert panel.summary.text() == "1 of 1 pass" and "Glad" not in file.read_text()
    tester.press("Ctrl+S")
    tester.wait()
    assert "in Glad" in file.read_text() and main(["test", str(tester.folder)]) == 0
    tester.document.undo_stack.undo()
    tester.wait()
    assert panel.summary.text() == "1 of 1 pass"


def test_scenarios_go_along_with_save_as_and_can_be_renamed_and_deleted(tester):
    tester.simulate("horn_girl", with_scenarios=True)
    tester.window.part(Files).save_as(tester.folder / "twin.chart.json")
    panel = tester.show("Scenarios")
    assert panel.summary.text() == "2 of 2 pass"
    designer.click_row(panel.rows, "amulet")
    tester.wait()
    tester.press("F2")
    tester.type("a gift")
    tester.wait()
    designer.click_row(panel.rows, "asked")
    designer.answer("Delete")
    tester.push("Delete", panel="Scenarios")
    assert [each.name for each in tester.folder.glob("twin.*.txt")] == ["twin.a_gift.scenario.txt"]
    assert len(list(tester.folder.glob("horn_girl.*.txt"))) == 2


def test_save_as_makes_one_copy_of_a_scenario_with_a_space_in_its_name(tester):
    tester.simulate("horn_girl", with_scenarios=True)
    first, second = sorted(tester.folder.glob("horn_girl.*.txt"))
    first.rename(tester.folder / "horn_girl.a gift.scenario.txt")
    second.unlink()
    tester.window.part(Files).save_as(tester.folder / "twin.chart.json")
    assert [each.name for each in tester.folder.glob("twin.*.txt")] == ["twin.a gift.scenario.txt"]


def test_coverage_tints_the_canvas_lists_unheard_lines_and_the_explorer_covers_them(tester, qtbot):
    tester.simulate("horn_girl")
    tester.push("received", "query", "Save as Scenario")
    coverage = tester.window.panel("Scenarios").coverage
    tester.tick_box(coverage.tint)
    assert tester.marked("covered") == ["Silent", "Happy", "received", "query"]
    designer.click_row(coverage.missed, "Girl: Please, keep looking")
    assert tester.selected == ["Pleading"] and "Pleading" in tester.marked("uncovered")
    tester.push("Cover the rest", panel="Scenarios")
    qtbot.waitUntil(lambda: not tester.window.part(ScenarioController).exploring)
    tester.wait()
    assert (designer.rows_of(coverage.missed), tester.marked("uncovered")) == ([], [])
    tester.show("Problems")
    assert tester.marked("covered") == []
