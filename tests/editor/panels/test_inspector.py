from PySide6.QtWidgets import QAbstractButton, QLabel

from editor.files.files import Files
from editor.shell.inspector_sections import InspectorSection, InspectorSections
from editor.widgets import live_text
from model.chart import State, script_text
from model.storage.chart_file import load_chart
from tests.benchmarks.shapes import generated
from tests.support.charts import build, id_of


def door():
    return build(
        {
            "Shut": {"enter": ["Bo: One.", "Bo: Two."]},
            "Open": {},
            "Both": {"kind": "parallel"},
            "Both/L": {},
            "Both/R": {},
        },
        'Shut -> Open: knock [active("Shut") and gold > 1]',
        "Shut -> Shut: knock",
        variables=[{"id": "gold", "name": "gold"}],
        events=[{"id": "knock", "name": "knock"}],
        speakers=[{"id": "bo", "name": "Bo"}],
    )


CHART = door()
SHUT, OPEN = id_of(CHART, "Shut"), id_of(CHART, "Open")
ARROW, LOOP = CHART.transitions


def test_typing_a_name_renames_every_use_and_one_undo_takes_it_all_back(designer):
    designer.open(CHART, SHUT)
    before = designer.chart
    field = designer.write("Name", "Locked tight")
    assert designer.chart.transitions[ARROW].guard == 'active("Locked tight") and gold > 1'
    designer.press("Ctrl+Z")
    assert (designer.chart, field.text()) == (before, "Shut")
    designer.press("Ctrl+Y")
    assert field.text() == "Locked tight"


def test_a_name_that_clashes_says_so_and_changes_nothing(designer):
    designer.open(CHART, SHUT)
    field = designer.write("Name", "Open")
    assert designer.controls("Another state here is called Open. Choose another name.")
    designer.press("Tab")
    assert field.text() == designer.chart.states[SHUT].name == "Shut"
    assert not designer.document.modified


def test_where_edits_are_slow_typed_text_still_reaches_a_save_a_new_selection_or_a_close(
    designer, qtbot, monkeypatch, tmp_path
):
    monkeypatch.setattr(live_text, "_SLOW_SECONDS", -1)
    monkeypatch.setattr(live_text, "_PAUSE_MILLISECONDS", 600_000)
    designer.open(CHART, OPEN)
    designer.window.part(Files).save_as(path := tmp_path / "door.chart.json")
    (field := designer.control("On entering")).setFocus()
    qtbot.keyClicks(field, "Bo: Half a")
    designer.press("Ctrl+S")
    assert script_text(load_chart(path).states[OPEN].enter) == "Bo: Half a"
    qtbot.keyClicks(field, " line")
    designer.document.select([SHUT])
    assert script_text(designer.chart.states[OPEN].enter) == "Bo: Half a line"
    assert field.text() == script_text(designer.chart.states[SHUT].enter) == "Bo: One.\nBo: Two."
    qtbot.keyClicks(field, "!?")
    designer.window.close_guards[:] = [lambda: "!?" not in script_text(designer.chart.states[SHUT].enter)]
    assert not designer.window.close()


def test_a_typed_trigger_declares_only_the_finished_event(designer):
    designer.open(CHART, ARROW)
    designer.write("Trigger", "use key")
    assert [each.name for each in designer.chart.events.values()] == ["knock", "use key"]
    assert designer.document.undo_stack.count() == 1


def test_a_line_cut_from_one_state_and_pasted_in_another_keeps_its_id(designer):
    designer.open(CHART, SHUT)
    designer.control("On entering").setFocus()
    designer.press("Ctrl+Home", "Shift+Down", "Ctrl+X")
    designer.document.select([OPEN])
    designer.control("On leaving").setFocus()
    designer.press("Ctrl+V")
    designer.type("")
    states = designer.chart.states
    assert (*states[OPEN].exit, *states[SHUT].enter) == CHART.states[SHUT].enter


def test_a_mistake_is_spelt_out_and_one_click_declares_the_name(designer, qtbot):
    designer.open(CHART, ARROW)
    field = designer.write("Guard: only if", "unlocked")
    qtbot.waitUntil(lambda: bool(designer.controls("Declare variable unlocked")))
    designer.click("Declare variable unlocked")
    assert [(x.name, x.type) for x in designer.chart.variables.values()][1:] == [("unlocked", "bool")]
    assert not field.marking.mistakes


def test_a_states_kind_start_goal_colour_and_note(designer):
    designer.open(CHART, OPEN)
    for name in ("Starts here", "Must always stay reachable (a goal)", "Green"):
        designer.click(name)
    designer.write("Note", "a\nb")
    designer.choose("Kind", "End")
    state = designer.chart.states[OPEN]
    assert (state.kind, state.goal, state.colour, state.note) == ("final", True, "#30a46c", "a\nb")
    assert designer.chart.initial == (OPEN,)


def test_an_arrows_target_fork_and_priority(designer):
    designer.open(CHART, ARROW)
    designer.click("Open")
    designer.type("L\n")
    designer.click("Fork to another region")
    designer.type("R\n")
    designer.click("Try it later")
    assert designer.chart.transitions[ARROW].targets == (id_of(CHART, "L"), id_of(CHART, "R"))
    assert list(designer.chart.transitions) == [LOOP, ARROW]


def test_a_state_gets_a_variable_of_its_own(designer):
    designer.open(CHART, OPEN)
    designer.click("Add a variable")
    designer.type("draught")
    designer.choose("Type", "Number")
    for name, text in (("Starts as", "-1.5"), ("Lowest", "-2"), ("Highest", "10")):
        designer.write(name, text)
    new = designer.chart.find(designer.document.selection[0])
    assert (new.name, new.state, new.default, new.minimum, new.maximum) == ("draught", OPEN, -1.5, -2, 10)


def test_a_variable_is_given_to_the_game(designer):
    designer.open(CHART, "gold")
    designer.click("This chart")
    designer.type("game\n")
    assert designer.chart.variables["gold"].game


def test_an_event_gets_and_loses_a_field(designer):
    designer.open(CHART, "knock")
    designer.click("Add a field")
    designer.type("force")
    designer.choose("Type of Field 1", "Number")
    assert [(x.name, x.type) for x in designer.chart.events["knock"].fields] == [("force", "float")]
    designer.click("Remove Field 1")
    assert designer.chart.events["knock"].fields == ()


def test_a_speaker_has_a_display_name_a_colour_and_a_character(designer):
    designer.open(CHART, "bo")
    designer.write("Shown as", "<b>Bo</b> & co")
    designer.write("In Ren'Py", "cast.bo")
    designer.click("Red")
    speaker = designer.chart.speakers["bo"]
    assert (speaker.display, speaker.renpy_character, speaker.colour) == (
        "<b>Bo</b> & co",
        "cast.bo",
        "#e5484d",
    )


def test_with_nothing_selected_it_edits_the_chart(designer):
    designer.open(CHART)
    designer.write("Time unit", "day")
    assert designer.chart.tick == "day"


def test_a_leftover_shows_its_source_until_it_is_removed(designer):
    chart = build({"A": {"leftovers": [{"reason": "No scripts.", "source": "<script/>", "line": 4}]}})
    designer.open(chart, id_of(chart, "A"))
    assert designer.controls("Line 4: No scripts.")
    assert designer.control("Source text").text() == "<script/>"
    designer.click("Remove this leftover")
    assert designer.chart.states[id_of(chart, "A")].leftovers == ()


def test_another_features_section_shows_only_where_it_applies(designer):
    class Named(InspectorSection):
        def show_element(self, element):
            self.setAccessibleName(f"About {element.name}")

    designer.window.part(InspectorSections).add("Extra", lambda chart, x: isinstance(x, State), Named)
    designer.open(CHART, OPEN)
    assert designer.controls("About Open")
    designer.document.select([ARROW])
    assert not designer.controls("Extra")


def test_every_element_of_a_broken_chart_can_be_shown(designer):
    broken = CHART.put(
        CHART.transitions[ARROW].but(source="gone", targets=("lost",), trigger='"open', guard="(("),
        CHART.variables["gold"].but(state="gone", default="text"),
        CHART.states[OPEN].but(initial=("gone",), name="<b>x</b>"),
    )
    designer.open(broken.but(initial=("gone",)))
    for title in ("Transitions", "Declarations"):
        designer.window.show_panel(title)
    for element in broken.elements():
        designer.document.select([element.id])
        designer.window.grab()
    designer.document.select([ARROW])
    assert designer.controls("Missing: lost")
    labels = designer.window.panel("Inspector").findChildren(QLabel)
    assert {each.textFormat().name for each in labels} == {"PlainText"}


def test_a_name_in_hundreds_of_scripts_is_renamed_everywhere_or_refused(designer):
    chart = generated("dialogue", 150)
    designer.open(chart, *chart.variables)
    designer.write("Name", "p")
    assert all("{p}" in script_text(state.enter) for state in designer.chart.states.values())
    designer.write("Name", "1")
    assert designer.chart == chart


def test_a_long_list_of_arrows_counts_the_rest_and_shows_them_on_a_click(designer):
    chart = build("Hub", *(f"Hub -> : event{n}" for n in range(33)))
    designer.open(chart, next(iter(chart.states)))
    designer.click("…and 3 more")
    rows = designer.window.panel("Inspector").findChildren(QAbstractButton)
    assert sum(each.isVisible() and "event" in each.accessibleName() for each in rows) == 33
