from editor.canvas.inline_editor import InlineEditor
from model.chart import script_text
from tests.editor.canvas.canvas_driver import Modifier, placed
from tests.support.designer import answer

PAIR = {"A": (80, 80), "B": (400, 80)}
NESTED = {"Outer": (80, 40, 320, 240), "Outer/A": (48, 64), "Outer/B": (176, 160), "C": (496, 80)}


def test_double_clicking_makes_a_state_there_and_naming_it_is_the_same_undo_step(canvas):
    canvas.double_click((200, 120))
    canvas.type("Idle")
    assert canvas.paths == ["Idle"]
    assert canvas.chart.initial == (canvas.id("Idle"),)
    assert abs(canvas.rect("Idle").centre[0] - 200) <= 4 and abs(canvas.rect("Idle").centre[1] - 120) <= 4
    assert canvas.steps == 1


def test_a_state_made_close_to_another_does_not_cover_it(canvas):
    canvas.double_click((200, 120))
    canvas.type("Idle")
    first = canvas.rect("Idle")
    canvas.click((500, 300))
    canvas.double_click((first.right + 30, first.bottom + 8))
    canvas.type("Busy")
    assert canvas.rect("Idle") == first
    assert not canvas.rect("Busy").overlaps(first)


def test_every_kind_of_state_has_a_key(canvas):
    for key in ("N", "D", "P", "E"):
        canvas.press(key, "Return")
    canvas.press("H", "Shift+H")
    kinds = [state.kind for state in canvas.chart.states.values()]
    assert kinds == ["state", "decision", "parallel", "final", "history", "deep_history"]
    rects = list(canvas.view.scene.drawing.rects.values())
    assert not any(a.overlaps(b) for a in rects for b in rects if a is not b)


def test_a_clashing_name_stays_in_its_field_with_the_reason(canvas):
    canvas.open(placed(PAIR))
    canvas.double_click("B")
    canvas.type("A")
    assert canvas.field.text() == "A" and "Another state here is called A" in canvas.hint
    canvas.type("2")
    assert canvas.paths == ["A", "A2"] and canvas.field is None


def test_escape_drops_a_name_and_a_click_elsewhere_keeps_it(canvas):
    canvas.open(placed(PAIR))
    canvas.double_click("B")
    canvas.type("Gone", then="Escape")
    assert canvas.paths == ["A", "B"]
    canvas.press("F2")
    canvas.type("Kept", then="")
    canvas.click((300, 300))
    assert canvas.paths == ["A", "Kept"]


def test_a_drag_shows_at_once_and_is_one_edit_when_dropped(canvas):
    canvas.open(placed(PAIR, "A -> B: go"))
    let_go = canvas.hold("B", (448, 256))
    assert canvas.rect("B").top == 240 and canvas.steps == 0
    assert canvas.rect("B").grown(1).overlaps(canvas.view.scene.bounds_of(canvas.chart.transitions))
    let_go()
    assert canvas.chart.boxes[canvas.id("B")].y == 240 and canvas.steps == 1


def test_a_great_many_states_are_dragged_as_outlines_and_move_when_dropped(canvas):
    canvas.open(placed({f"S{n}": (80 + 160 * (n % 10), 80 + 120 * (n // 10)) for n in range(70)}))
    canvas.press("Ctrl+A")
    let_go = canvas.hold("S0", (128, 136))
    assert canvas.rect("S69").top == 800
    let_go()
    assert canvas.rect("S69").top == 840 and canvas.steps == 1


def test_escape_during_a_drag_leaves_nothing(canvas):
    canvas.open(placed(PAIR))
    let_go = canvas.hold("B", "A")
    canvas.press("Escape")
    let_go()
    assert canvas.rect("B")[:2] == (400, 80) and canvas.steps == 0


def test_a_drag_snaps_to_a_neighbour_unless_ctrl_is_held(canvas):
    canvas.open(placed({"A": (80, 83), "B": (400, 240)}))
    canvas.drag("B", (448, 103))
    assert canvas.rect("B").top == 83
    canvas.drag("B", (448, 203), modifiers=Modifier.ControlModifier)
    assert canvas.rect("B").top == 187


def test_dropping_one_state_on_another_nests_it_and_the_parent_grows(canvas):
    canvas.open(placed(PAIR))
    let_go = canvas.hold("B", "A")
    assert canvas.hint == "Let go to put it inside A"
    let_go()
    assert canvas.paths == ["A", "A/B"] and canvas.state("A").initial == (canvas.id("B"),)
    assert canvas.rect("A").holds(canvas.rect("B")) and canvas.rect("A")[:2] == (80, 80)


def test_dragging_a_child_out_unnests_it_and_its_parent_starts_elsewhere(canvas):
    canvas.open(placed(NESTED))
    canvas.drag("A", (544, 256))
    assert canvas.paths == ["A", "C", "Outer", "Outer/B"]
    assert canvas.rect("A")[:2] == (496, 240) and canvas.rect("Outer").width == 320
    assert canvas.state("Outer").initial == (canvas.id("B"),)


def test_a_parent_grows_when_a_child_is_left_on_its_edge_and_the_others_stay(canvas):
    canvas.open(placed(NESTED))
    still = canvas.rect("A")
    canvas.drag("B", (96, 216))
    assert canvas.rect("Outer").holds(canvas.rect("B")) and canvas.rect("A") == still


def test_a_parent_cannot_be_dropped_into_its_own_child(canvas):
    canvas.open(placed(NESTED))
    canvas.drag("Outer", "A")
    assert canvas.paths == ["C", "Outer", "Outer/A", "Outer/B"] and canvas.steps == 1


def test_resizing_keeps_the_children_where_they_are_and_inside(canvas):
    canvas.open(placed(NESTED))
    still = canvas.rect("A")
    canvas.click("Outer")
    canvas.drag((80, 40), (48, 24))
    assert canvas.rect("Outer") == (48, 24, 400, 280) and canvas.rect("A") == still
    canvas.drag((400, 200), (100, 200))
    assert canvas.rect("Outer").right == canvas.rect("B").right + 24


def test_the_start_is_chosen_by_key_or_by_dragging_its_dot(canvas):
    canvas.open(placed(PAIR))
    canvas.click("B")
    canvas.press("S")
    assert canvas.chart.initial == (canvas.id("B"),)
    canvas.drag(canvas.view.scene.initial_marker(canvas.id("B"))[0], "A")
    assert canvas.chart.initial == (canvas.id("A"),)


def test_box_selection_and_shift_click_then_nudge_as_one_step(canvas):
    canvas.open(placed(NESTED))
    canvas.drag((380, 90), (110, 260))
    assert canvas.selected == ["A", "B"]
    canvas.click("C", modifiers=Modifier.ShiftModifier)
    canvas.click("A", modifiers=Modifier.ShiftModifier)
    assert canvas.selected == ["B", "C"]
    canvas.press("Right", "Right", "Shift+Down")
    assert canvas.rect("C")[:2] == (498, 88) and canvas.steps == 1


def test_aligning_from_the_context_menu(canvas):
    canvas.open(placed({"A": (80, 80), "B": (400, 160)}))
    canvas.press("Ctrl+A")
    canvas.choose("B", "Align", "Align Top")
    assert canvas.rect("B").top == 80


def test_group_and_ungroup_move_nothing(canvas):
    canvas.open(placed(PAIR, "A -> B: go"))
    before = canvas.rect("A"), canvas.rect("B")
    canvas.press("Ctrl+A", "Ctrl+G")
    canvas.type("Awake")
    assert canvas.paths == ["Awake", "Awake/A", "Awake/B"] and canvas.steps == 1
    assert (canvas.rect("A"), canvas.rect("B")) == before
    canvas.press("Ctrl+Shift+G")
    assert canvas.paths == ["A", "B"] and (canvas.rect("A"), canvas.rect("B")) == before


def test_deleting_a_state_that_a_script_mentions_asks_first(canvas):
    canvas.open(placed(PAIR, 'A -> : go [visits("B") > 0]'))
    canvas.click("B")
    asked = answer("Cancel")
    canvas.press("Del")
    assert asked and canvas.paths == ["A", "B"]


def test_lines_are_written_on_the_card_and_it_makes_room_for_itself(canvas):
    canvas.open(placed({"A": (80, 80), "B": (216, 80)}))
    canvas.click("A")
    canvas.press("L")
    canvas.type("Guard: Halt, and say what brings you here.", then="Ctrl+Return")
    assert script_text(canvas.state("A").enter) == "Guard: Halt, and say what brings you here."
    assert not canvas.rect("A").overlaps(canvas.rect("B"))


def test_escape_keeps_written_lines_and_the_field_says_how_to_finish(canvas):
    canvas.open(placed(PAIR))
    canvas.click("A")
    canvas.press("L")
    canvas.type("Guard: Halt.")
    assert "Ctrl+Enter" in canvas.window.part(InlineEditor).caption.label.text()
    canvas.type("Guard: Now.", then="Escape")
    assert script_text(canvas.state("A").enter) == "Guard: Halt.\nGuard: Now." and canvas.field is None


def test_a_sticky_is_made_written_and_coloured(canvas):
    canvas.choose((200, 160), "Add Note")
    canvas.type("Remember the key", then="Ctrl+Return")
    canvas.choose((200, 160), "Colour", "Blue")
    [sticky] = canvas.chart.stickies.values()
    assert (sticky.note, sticky.colour) == ("Remember the key", "#3e7bfa")


def test_a_locked_chart_says_why_it_cannot_be_edited(canvas):
    canvas.open(placed(PAIR))
    canvas.document.locked = "This is a comparison."
    canvas.double_click((300, 300))
    canvas.drag("B", (448, 256))
    assert canvas.paths == ["A", "B"] and canvas.rect("B").top == 80
    assert canvas.hint == "This is a comparison."
