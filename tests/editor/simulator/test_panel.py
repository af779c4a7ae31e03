import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QMenu

from editor.simulator.start_dialog import StartDialog
from model.chart import Box
from model.dialogue.translation.languages import update_language
from tests.support import designer
from tests.support.charts import build, sample
from tests.support.exports import python_class
from tests.support.playing import find


def test_events_choices_and_the_canvas(tester):
    tester.simulate("town_guard")
    buttons = tester.panel.events.buttons.values()
    ready = [x.accessibleName() for x in buttons if x.accessibleDescription() == "Would be taken"]
    assert (ready, tester.marked("active")) == (["greet", "noise", "hit"], ["At gate", "Calm"])
    tester.push("greet", "I'm a trader")
    assert "Guard: The toll is 5 gold." in tester.story and tester.choices == ["Pay", "Walk away"]
    assert (tester.marked("active"), tester.marked("taken")) == (["Toll", "Calm"], ['"I\'m a trader"'])
    designer.retype(designer.named(tester.panel, "hit: damage"), "3")
    tester.push("hit")
    assert "health: 10 → 7" in tester.story and tester.choices == []
    assert tester.panel.minimumSizeHint().width() <= 300
    tester.press("Shift+F5")
    tester.wait()
    assert tester.marked("active") == []


def test_ticks_countdowns_and_playing(tester, qtbot):
    tester.simulate("date_detector")
    tester.push("date_friend", "date_friend", "Tick once")
    assert (tester.status, tester.panel.timers.buttons[0].words) == ("Day 1", "6 days to dateFirst")
    assert "6 days left" in [
        x.text for key in tester.chart.transitions for x in tester.document.marks_of(key)
    ]
    tester.enter("How many ticks", "4")
    assert tester.status == "Day 5"
    tester.press("Shift+F6")
    tester.wait()
    assert tester.story.endswith("7 days later → dateFirst")
    tester.panel.time.rate.show_value("60")
    tester.push("Play or pause")
    qtbot.waitUntil(lambda: tester.marked("active") == ["notSeen"])
    tester.push("Play or pause")
    assert not tester.simulator.playing


def test_a_very_long_wait_leaves_the_window_alive_and_can_be_paused(tester):
    tester.simulate("town_guard")
    designer.retype(tester.panel.time.count, "1000000")
    designer.press(tester.panel, "Let this many ticks pass")
    assert tester.simulator.playing
    tester.push("Play or pause")
    assert 0 < tester.simulator.session.run_state.clock < 1_000_000


def test_values_and_answers_bring_the_choices_up_to_date(tester):
    tester.simulate("shopkeeper")
    tester.push("talk", "1 hidden choice")
    assert '[has_item("pelt")] is false' in tester.panel.choices.reasons.text()
    tester.tick_box(
        next(x for x in tester.panel.findChildren(QCheckBox) if x.accessibleName() == 'has_item("pelt")')
    )
    assert "Will you buy this pelt?" in tester.choices
    tester.push("Show me the lantern")
    tester.enter("gold", "lots")
    assert "Buy it for 20 gold" in tester.choices
    tester.enter("gold", "3")
    assert tester.choices == ["Haggle", "Not today", "Goodbye"]
    tester.push("Restart", "talk")
    assert (
        "Will you buy this pelt?" in tester.choices
        and tester.simulator.session.run_state.variables["gold"] == 25
    )


def test_a_chance_can_be_forced_either_way(tester):
    tester.simulate("shopkeeper")
    for command, price in (("Every Roll Succeeds", 15), ("Next Roll Fails", 22)):
        tester.push("Restart", "talk", "Show me the lantern")
        tester.command(command)
        tester.push("Haggle")
        assert tester.choices[0] == f"Buy it for {price} gold"


def test_a_fault_is_shown_in_place(tester):
    tester.simulate(build("A B", "A -> B: go / n = 1 // n", variables=[{"name": "n"}]))
    tester.push("go")
    assert (
        tester.message == "1 // n: division by zero. The step was undone."
        and "division by zero" in tester.story
    )
    assert (tester.marked("error"), tester.marked("active")) == (["go"], ["A"])
    tester.push("Show it in the chart")
    assert tester.document.selection == (find(tester.chart, "go"),)


def test_lines_are_styled_and_a_designers_text_stays_text(tester):
    speakers = [{"name": "Ann", "colour": "#aa0011"}]
    lines = ["Ann: {italic}Never{/italic} <b>bold</b> &amp;"]
    tester.simulate(build({"A": {"enter": lines}}, 'A -> A: "<i>x</i> & y"', speakers=speakers))
    document = tester.panel.transcript.document()
    assert "Ann: Never <b>bold</b> &amp;" in tester.story and tester.choices == ["<i>x</i> & y"]
    assert document.find("Never").charFormat().fontItalic()
    assert document.find("Ann").charFormat().foreground().color().name() == "#aa0011"


def test_a_language_can_be_previewed(tester):
    chart = build({"A": {"enter": [{"id": "hi", "text": ": Hello"}]}}, 'A -> A: "Again"')
    update_language(
        chart, tester.folder / "npc.chart.json", "fr", {"hi": "Salut", find(chart, '"Again"'): "Encore"}
    )
    tester.simulate(chart)
    menu = next(each for each in tester.panel.findChildren(QMenu) if each.title() == "Language")
    menu.popup(tester.panel.pos())
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[1]).center())
    tester.wait()
    assert "Salut" in tester.story and tester.choices == ["Encore"]


def test_a_line_leads_to_its_source_and_back_in_time(tester):
    tester.simulate("horn_girl")
    tester.push("query", "query", "received", "received")
    tester.click_words("Why?")
    assert tester.message == "Sad is not active. The chart is in Happy."
    tester.click_words("lost my amulet")
    assert tester.selected == ["Explained"]
    tester.push("Go to that step")
    assert (tester.status, tester.marked("active")) == ("Step 2 of 4", ["Explained"])
    tester.click_words("Oh! Hello")
    tester.click_words("Oh! Hello", QTest.mouseDClick)
    assert tester.status == "Step 1 of 4"


def test_a_long_transcript_shows_its_earlier_steps_when_asked(tester, qtbot):
    tester.simulate("horn_girl")
    tester.push(*["query"] * 42)
    qtbot.waitUntil(lambda: "honey cake" in tester.story)
    assert "Oh! Hello" not in tester.story
    tester.panel.transcript.verticalScrollBar().setValue(0)
    tester.click_words("Show earlier steps")
    assert "Oh! Hello" in tester.story


def test_clicking_an_arrow_fires_it_or_says_why_not(tester):
    tester.simulate("date_detector")
    tester.click(tester.arrow_place("date_other"))
    assert tester.message == "dateSecond is not active. The chart is in notSeen."
    tester.click(tester.arrow_place("date_friend"))
    assert tester.marked("active") == ["dateFirst"]
    tester.click(tester.arrow_place("after 7"))
    tester.wait()
    assert (tester.marked("active"), tester.status) == (["notSeen"], "Day 7")
    tester.command("Click Arrows to Fire Them")
    tester.click(tester.arrow_place("date_friend"))
    assert tester.marked("active") == ["notSeen"]


def test_double_clicking_an_arrow_edits_it_and_leaves_the_run_alone(tester):
    tester.simulate("date_detector")
    tester.push("date_friend", "Tick once")
    tester.double_click(tester.arrow_place("after 7"))
    tester.wait()
    assert tester.field.text() == "after 7"
    assert (tester.status, tester.simulator.session.timeline.last) == ("Day 1", 2)


def test_double_clicking_an_arrow_edits_it_although_the_view_follows_the_action(tester):
    chart = build("A B C", "A -> B: near", "A -> C: far")
    places = zip(chart.states, [(0, 0), (0, 200), (3000, 0)], strict=True)
    tester.simulate(chart.place({k: Box(x=x, y=y, width=96, height=40) for k, (x, y) in places}))
    tester.view.zoom_to(1)
    tester.view.reveal(list(chart.transitions)[1])
    tester.double_click(tester.arrow_place("far"))
    tester.wait()
    assert (tester.field.text(), tester.paths, tester.marked("active")) == ("far", ["A", "B", "C"], ["A"])


def test_undoing_an_edit_before_it_is_replayed_leaves_the_run_as_it_was(tester):
    tester.simulate("date_detector")
    tester.push("date_friend")
    tester.document.edit("Edit", tester.chart.without(next(iter(tester.chart.transitions))))
    QApplication.processEvents()
    tester.document.undo_stack.undo()
    tester.wait()
    assert (tester.message, tester.marked("active")) == ("", ["dateFirst"])


def test_the_view_follows_the_action_without_zooming_unless_told_not_to(tester):
    chart = build("A B", "A -> B: go")
    tester.simulate(
        chart.place({k: Box(x=n * 9000, y=0, width=96, height=40) for n, k in enumerate(chart.states)})
    )
    whole = tester.view.camera
    tester.push("go")
    assert tester.view.camera == whole
    tester.view.reveal(tester.id("B"))
    zoom = tester.view.camera.zoom
    tester.press("F7")
    assert tester.view.visible_area.holds(tester.rect("A"))
    tester.press("F8")
    assert tester.view.visible_area.holds(tester.rect("B")) and tester.view.camera.zoom == zoom
    tester.command("Follow the Action")
    tester.press("F7")
    assert not tester.view.visible_area.holds(tester.rect("A"))


def test_a_run_starts_from_any_state_with_chosen_values_and_seed(tester):
    tester.simulate("town_guard")
    tester.choose("Shielding", "Start in Selected State")
    assert tester.marked("active") == ["Shielding", "Calm"]
    tester.select("Toll")
    tester.command("Start From…")
    dialog = tester.window.findChild(StartDialog)
    tester.enter("toll", "7", dialog)
    tester.enter("Seed", "42", dialog)
    designer.click(dialog, "Start")
    assert "The toll is 7 gold." in tester.story and tester.simulator.session.timeline.start.seed == 42


def test_an_edit_replays_the_run_and_a_broken_chart_leaves_it_up(tester):
    tester.simulate("date_detector")
    tester.push("date_friend", "7 days to notSeen", "date_friend")
    tester.relabel("after 7", "after 9")
    assert tester.message == "Since your edit, step 3 is in dateFirst instead of notSeen."
    assert tester.marked("active") == ["dateSecond"]
    tester.relabel("after 9", "after nine")
    assert tester.message.startswith("This is the last version that could run. The arrow after nine")
    tester.push("date_other")
    assert tester.marked("active") == ["worried"]
    tester.document.undo_stack.undo()
    tester.wait()
    assert (tester.message, tester.marked("active")) == ("", ["worried"])


def test_each_chart_keeps_its_own_run_and_an_empty_one_says_what_to_do(tester):
    tester.simulate("horn_girl")
    tester.push("query")
    first = tester.document
    tester.press("Ctrl+N")
    tester.wait()
    assert (tester.story, tester.message) == ("", "Draw a state, and you can try the chart out here.")
    tester.window.workspace.switch_to(first)
    tester.wait()
    assert "Oh! Hello" in tester.story


def test_a_testers_recording_opens_and_a_wrong_file_is_refused(tester, monkeypatch):
    npc = python_class(sample("town_guard"))()
    npc.record()
    npc.greet()
    npc.hit(damage=4)
    (file := tester.folder / "bug.json").write_text(json.dumps(npc.recording()))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    tester.simulate("horn_girl")
    tester.command("Open Recording or Snapshot…")
    assert "bug.json: is of the chart town_guard" in designer.notices(tester.window)
    tester.simulate("town_guard")
    tester.command("Open Recording or Snapshot…")
    QApplication.processEvents()
    assert "health: 10 → 6" in tester.story and tester.message.startswith("This is bug.json.")
