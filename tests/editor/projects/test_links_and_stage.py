from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox

from editor.canvas.painting.styles import qrect
from editor.canvas.view import CanvasView
from editor.core.document import Mark
from editor.files.files import Files
from editor.layout.pictures import picture_bytes
from editor.problems.checker import BackgroundChecker
from editor.projects.context_watcher import ContextWatcher
from editor.projects.link_section import LinkSection
from editor.simulator.simulator import Simulator
from editor.widgets.picker import Picker
from model.edits.scripts import set_script
from model.simulation.playthrough import Playthrough, Send
from model.storage.chart_file import load_chart
from tests.support.charts import id_of
from tests.support.designer import click, click_row, draw, named, names, press, retype


def select(window, name):
    window.workspace.document.select([key := id_of(window.workspace.chart, name)])
    window.show_panel("Inspector")
    return key


def stage_of(window, qtbot):
    window.commands["Play on the Stage"].trigger()
    panel = window.panel("Stage")
    qtbot.waitUntil(lambda: len(panel.run.stage.actors) == 3 and not panel.run.busy)
    return panel


def test_a_state_is_linked_and_given_a_parameter_in_the_inspector(window, qtbot, village):
    draw(window.workspace.document, "Duel")
    key = select(window, "Duel")
    section = window.findChild(LinkSection)
    qtbot.mouseClick(section.choose, Qt.MouseButton.LeftButton)
    typing = window.findChild(Picker).field
    qtbot.keyClicks(typing, "comb")
    qtbot.keyClick(typing, Qt.Key.Key_Return)
    qtbot.waitUntil(section.form.fields[1].isVisible)
    retype(named(section, "Parameter 2"), "12")
    window.workspace.finish_typing.emit()
    state, combat = window.workspace.chart.states[key], load_chart(village / "combat.chart.json")
    assert state.link == "combat.chart.json"
    assert {combat.variables[each].name: text for each, text in state.arguments.items()} == {"health": "12"}


def test_going_into_a_link_edits_its_chart_and_the_outer_one_sees_it_unsaved(window, qtbot, village):
    guard, checker = window.workspace.document, window.part(BackgroundChecker)
    window.part(CanvasView).open_state(select(window, "Fighting"))
    combat = window.workspace.document
    assert combat.path == village / "combat.chart.json"
    combat.edit("Break", set_script(combat.chart, id_of(combat.chart, "Beaten"), "enter", "shame += 1"))
    window.workspace.switch_to(guard)
    qtbot.waitUntil(lambda: any("shame" in each.message for each in checker.report.findings))


def test_a_chart_is_checked_again_when_the_one_that_it_links_goes(window, qtbot, village):
    checker = window.part(BackgroundChecker)
    qtbot.waitUntil(lambda: checker.up_to_date)
    (village / "combat.chart.json").unlink()
    window.part(ContextWatcher).poll()
    qtbot.waitUntil(lambda: any("does not exist" in each.message for each in checker.report.findings))
    assert not window.workspace.document.modified


def test_a_chart_saved_into_another_folder_keeps_its_links(window, village):
    (folder := village / "guards").mkdir()
    window.part(Files).save_as(path := folder / "north_guard.chart.json")
    assert [each.link for each in load_chart(path).states.values() if each.link] == ["../combat.chart.json"]
    assert not window.workspace.document.modified


def test_debugging_inside_a_link_opens_a_tab_that_cannot_be_edited_or_saved(window, village):
    guard, key = window.workspace.document, select(window, "Fighting")
    click(window, "Debug Inside")
    view = window.workspace.document
    assert window.part(CanvasView).scene.root == key and "Circling" in names(view.chart)
    draw(view, "Stray")
    assert "Stray" not in names(view.chart) and not window.part(Files).save()
    window.part(Files).close(guard)
    assert view not in window.workspace.documents


def test_the_run_so_far_is_carried_inside_the_link(window, qtbot, village):
    simulator = window.part(Simulator)
    simulator.open(Playthrough((Send("", (("damage", 1),), "hit"),)))
    qtbot.waitUntil(lambda: not simulator.busy)
    select(window, "Fighting")
    click(window, "Debug Inside")
    view = window.workspace.document
    qtbot.waitUntil(lambda: Mark("active") in view.marks_of(id_of(view.chart, "Circling")))


def test_a_link_opens_in_place_and_shows_what_is_active_inside(window, qtbot, village):
    view, guard, key = window.part(CanvasView), window.workspace.document, select(window, "Fighting")
    closed = view.scene.drawing.rects[key]
    window.commands["Expand"].trigger()
    rects = view.scene.drawing.rects
    beside = guard.chart.tree.children(guard.chart.states[key].parent)
    assert rects[key].width > 700 and [each for each in beside if rects[each].overlaps(rects[key])] == [key]

    def inside():
        view.zoom_to_fit()
        view.grab()
        qtbot.waitUntil(lambda: view.backing_store.settled)
        return view.grab(qrect(view.camera.screen_rect(rects[key].grown(-60))).toRect()).toImage()

    panel = stage_of(window, qtbot)
    press(panel, "hit")
    circling = inside()
    press(panel, "One tick")
    press(panel, "One tick")
    assert inside() != circling
    assert b"Lunging" in picture_bytes(guard.chart, "svg", guard.context)
    window.commands["Collapse"].trigger()
    assert view.scene.drawing.rects[key].height == closed.height


def test_the_stage_plays_many_instances_until_it_is_paused(window, qtbot, village):
    panel = stage_of(window, qtbot)
    panel.cast_menu.aboutToShow.emit()
    boxes = {each.accessibleName(): each for each in panel.cast_menu.findChildren(QSpinBox)}
    boxes["How many of gate_guard"].setValue(30)
    qtbot.waitUntil(lambda: len(panel.run.stage.actors) == 32 and not panel.run.busy)
    click_row(panel.actors, "gate_guard 2")
    press(panel, "talk")
    guard, asking = window.workspace.document, id_of(window.workspace.chart, "Asking")
    assert Mark("active") in guard.marks_of(asking)
    click_row(panel.actors, "gate_guard")
    assert Mark("active") not in guard.marks_of(asking)
    panel.run.clock.tick_rate = 60
    press(panel, "Play or pause the stage")
    qtbot.waitUntil(lambda: panel.run.stage.world.ticks > 3)
    press(panel, "Take back the last input")
    qtbot.waitUntil(lambda: panel.clock.text() == "Turn 0")
    assert panel.run.stage.actors["gate_guard 2"].character.is_in("Asking")


def test_the_stage_plays_the_cast_together_and_lights_the_chosen_chart(window, qtbot, village):
    panel = stage_of(window, qtbot)
    click_row(panel.actors, "gate_guard")
    press(panel, "hit")
    assert "Odile Shutters down!" in panel.transcript.toPlainText()
    click_row(panel.actors, "baker")
    baker = window.workspace.document
    assert "active" in [each.kind for each in baker.marks_of(id_of(baker.chart, "Hiding"))]
    press(panel, "One tick")
    assert panel.clock.text() == "Turn 1"
    press(panel, "Take back the last input")
    qtbot.waitUntil(lambda: panel.clock.text() == "Turn 0")


def test_the_stage_shares_the_game_and_replays_after_an_edit(window, qtbot, village):
    panel, guard = stage_of(window, qtbot), window.workspace.document
    click_row(panel.actors, "gate_guard")
    retype(named(panel, "gold"), "9\r")
    press(panel, "talk")
    press(panel, "Pay")
    assert named(panel, "gold").text() == "4"
    asking = id_of(guard.chart, "Asking")
    guard.edit(
        "Reword", set_script(guard.chart, asking, "enter", "Brann: <b>{gold}</b>?", guard.context.shared)
    )
    qtbot.waitUntil(lambda: "Brann <b>9</b>?" in panel.transcript.toPlainText())
    guard.edit("Break", set_script(guard.chart, asking, "enter", "toll += 1"))
    qtbot.waitUntil(lambda: "gate_guard: cannot run" in panel.problem.text())
    assert "Brann <b>9</b>?" in panel.transcript.toPlainText()
