"""The Play panel, and scenes in the other panels."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from editor.shell.panel_ids import PanelId
from model.project.project_file import add_export_target
from tests.support.scenes import scene_chart

TALK = """\
Ann: Hello.
n += 1
Ann: Well?
"Pay" [n > 5] locked "Too <b>poor":
"Mill":
    Ann: It burned.
    Ann: Long ago.
"Secret" [false]:
    -> Away"""


@pytest.fixture
def play(tester):
    tester.simulate(scene_chart(TALK, "Over -> Talk: again"))
    tester.command("Play the Story")
    return tester.window.panel(PanelId.PLAY)


def press(tester, play, *keys):
    for key in keys:
        QTest.keyClick(play.transcript, key)
        tester.wait()
    return play.transcript.toPlainText().splitlines()


def test_space_and_numbers_play_a_scene_and_backspace_goes_back(tester, play):
    assert press(tester, play, "1", " ", " ") == ["Ann: Hello.", "Ann: Well?"]
    shown = [(x.accessibleName(), x.isEnabled(), x.accessibleDescription()) for x in play.choices.buttons]
    assert shown == [("Pay", False, "Too <b>poor"), ("Mill", True, "")]
    assert press(tester, play, "2", "1")[2:] == ["› Mill", "Ann: It burned."]
    assert press(tester, play, Qt.Key.Key_Backspace)[-1] == "Ann: Well?"


def test_events_unfold_only_while_there_is_nothing_to_answer(tester, play):
    assert play.events.body.isHidden() and play.values.body.isHidden()
    press(tester, play, " ", "1", " ", " ")
    assert play.events.body.isVisible()


def test_the_run_keeps_its_place_when_a_line_is_added_above(tester, play):
    press(tester, play, " ", "1")
    talk = next(each for each in tester.chart.states.values() if each.scene)
    added = talk.scene[0].but(id="added", text="Ann: Oh.")
    tester.document.edit("Edit", tester.chart.put(talk.but(scene=(added, *talk.scene))))
    tester.wait()
    assert press(tester, play) == ["Ann: Oh.", "Ann: Hello.", "Ann: Well?", "› Mill", "Ann: It burned."]
    assert play.message.isHidden()


def test_the_simulator_reads_on_explains_and_saves_a_scenario(tester):
    tester.simulate(scene_chart(TALK))
    tester.push("Next Line", "1 hidden choice")
    assert tester.panel.choices.reasons.text() == '"Secret": [false] is false.'
    tester.push("Mill")
    for title in ("Timeline", "Debugger", "Scenarios"):
        tester.show(title)
    tester.command("Save as Scenario")
    [saved] = tester.folder.glob("*.scenario.txt")
    assert 'waits at "It burned."' in saved.read_text()


def line_id(tester, words):
    return next(x.id for state in tester.chart.states.values() for x in state.scene if words in x.text)


def test_clicking_a_line_opens_it_and_the_text_follows_the_run(tester):
    tester.simulate(scene_chart(TALK))
    writing = tester.window.workspace.writing
    tester.push("Next Line")
    assert writing.current_line == line_id(tester, "Well?")
    tester.click_words("Hello")
    assert writing.cursor().line == line_id(tester, "Hello")


def test_a_run_plays_from_the_cursor_and_stops_at_a_line_with_a_breakpoint(tester, play):
    writing = tester.window.workspace.writing
    writing.open_line(line_id(tester, "Long ago"))
    tester.command("Toggle Breakpoint")
    writing.open_line(line_id(tester, "It burned"))
    tester.command("Play from This Line")
    assert press(tester, play) == ["Ann: It burned."]
    tester.command("Read to Next Choice")
    assert play.message.words.text() == "Breakpoint: reached “Ann: Long ago.”."
    tester.command("Restart from the Beginning")
    assert press(tester, play) == ["Ann: Hello."]


def test_pictures_follow_directions_and_expressions_and_rewind(tester):
    images = tester.folder / "game" / "images"
    images.mkdir(parents=True)
    for name in ("inn", "ann", "ann shy"):
        QImage(4, 4, QImage.Format.Format_RGB32).save(str(images / f"{name}.png"))
    add_export_target(tester.folder, "renpy", tester.folder / "game")
    tester.simulate(scene_chart("background inn\nshow ann at left\nAnn: A.\nAnn (shy): B.\nhide ann\n: C."))
    tester.command("Play the Story")
    play = tester.window.panel(PanelId.PLAY)
    tester.qtbot.waitUntil(play.scenery.isVisible)
    seen = []
    for key in (" ", " ", Qt.Key.Key_Backspace, Qt.Key.Key_Backspace):
        press(tester, play, key)
        seen.append([(file.stem, place) for file, place in play.scenery.figures])
    assert seen == [[("ann shy", "left")], [], [("ann shy", "left")], [("ann", "left")]]
    assert play.scenery.backdrop == images / "inn.png"
