from editor.canvas.in_place import InPlace
from model.chart import script_text
from tests.editor.canvas.hands import Held, placed
from tests.support.designer import answer

PAIR = {"A": (80, 80), "B": (400, 80)}
NESTED = {"Outer": (80, 40, 320, 240), "Outer/A": (48, 64), "Outer/B": (176, 160), "C": (496, 80)}


def test_double_clicking_makes_a_state_there_and_naming_it_is_the_same_undo_step(hands):
    hands.double_click((200, 120))
    hands.type("Idle")
    assert hands.paths == ["Idle"]
    assert hands.chart.initial == (hands.id("Idle"),)
    assert abs(hands.rect("Idle").centre[0] - 200) <= 4 and abs(hands.rect("Idle").centre[1] - 120) <= 4
    assert hands.steps == 1


def test_a_state_made_close_to_another_does_not_cover_it(hands):
    hands.double_click((200, 120))
    hands.type("Idle")
    first = hands.rect("Idle")
    hands.click((500, 300))
    hands.double_click((first.right + 30, first.bottom + 8))
    hands.type("Busy")
    assert hands.rect("Idle") == first
    assert not hands.rect("Busy").overlaps(first)


def test_every_kind_of_state_has_a_key(hands):
    for key in ("N", "D", "P", "E"):
        hands.press(key, "Return")
    hands.press("H", "Shift+H")
    kinds = [state.kind for state in hands.chart.states.values()]
    assert kinds == ["state", "decision", "parallel", "final", "history", "deep_history"]
    rects = list(hands.view.scene.drawing.rects.values())
    assert not any(a.overlaps(b) for a in rects for b in rects if a is not b)


def test_a_clashing_name_stays_in_its_field_with_the_reason(hands):
    hands.open(placed(PAIR))
    hands.double_click("B")
    hands.type("A")
    assert hands.field.text() == "A" and "Another state here is called A" in hands.hint
    hands.type("2")
    assert hands.paths == ["A", "A2"] and hands.field is None


def test_escape_drops_a_name_and_a_click_elsewhere_keeps_it(hands):
    hands.open(placed(PAIR))
    hands.double_click("B")
    hands.type("Gone", then="Escape")
    assert hands.paths == ["A", "B"]
    hands.press("F2")
    hands.type("Kept", then="")
    hands.click((300, 300))
    assert hands.paths == ["A", "Kept"]


def test_a_drag_shows_at_once_and_is_one_edit_when_dropped(hands):
    hands.open(placed(PAIR, "A -> B: go"))
    let_go = hands.hold("B", (448, 256))
    assert hands.rect("B").top == 240 and hands.steps == 0
    assert hands.rect("B").grown(1).overlaps(hands.view.scene.bounds_of(hands.chart.transitions))
    let_go()
    assert hands.chart.boxes[hands.id("B")].y == 240 and hands.steps == 1


def test_a_great_many_states_are_dragged_as_outlines_and_move_when_dropped(hands):
    hands.open(placed({f"S{n}": (80 + 160 * (n % 10), 80 + 120 * (n // 10)) for n in range(70)}))
    hands.press("Ctrl+A")
    let_go = hands.hold("S0", (128, 136))
    assert hands.rect("S69").top == 800
    let_go()
    assert hands.rect("S69").top == 840 and hands.steps == 1


def test_escape_during_a_drag_leaves_nothing(hands):
    hands.open(placed(PAIR))
    let_go = hands.hold("B", "A")
    hands.press("Escape")
    let_go()
    assert hands.rect("B")[:2] == (400, 80) and hands.steps == 0


def test_a_drag_snaps_to_a_neighbour_unless_ctrl_is_held(hands):
    hands.open(placed({"A": (80, 83), "B": (400, 240)}))
    hands.drag("B", (448, 103))
    assert hands.rect("B").top == 83
    hands.drag("B", (448, 203), held=Held.ControlModifier)
    assert hands.rect("B").top == 187


def test_dropping_one_state_on_another_nests_it_and_the_parent_grows(hands):
    hands.open(placed(PAIR))
    let_go = hands.hold("B", "A")
    assert hands.hint == "Let go to put it inside A"
    let_go()
    assert hands.paths == ["A", "A/B"] and hands.state("A").initial == (hands.id("B"),)
    assert hands.rect("A").holds(hands.rect("B")) and hands.rect("A")[:2] == (80, 80)


def test_dragging_a_child_out_unnests_it_and_its_parent_starts_elsewhere(hands):
    hands.open(placed(NESTED))
    hands.drag("A", (544, 256))
    assert hands.paths == ["A", "C", "Outer", "Outer/B"]
    assert hands.rect("A")[:2] == (496, 240) and hands.rect("Outer").width == 320
    assert hands.state("Outer").initial == (hands.id("B"),)


def test_a_parent_grows_when_a_child_is_left_on_its_edge_and_the_others_stay(hands):
    hands.open(placed(NESTED))
    still = hands.rect("A")
    hands.drag("B", (96, 216))
    assert hands.rect("Outer").holds(hands.rect("B")) and hands.rect("A") == still


def test_a_parent_cannot_be_dropped_into_its_own_child(hands):
    hands.open(placed(NESTED))
    hands.drag("Outer", "A")
    assert hands.paths == ["C", "Outer", "Outer/A", "Outer/B"] and hands.steps == 1


def test_resizing_keeps_the_children_where_they_are_and_inside(hands):
    hands.open(placed(NESTED))
    still = hands.rect("A")
    hands.click("Outer")
    hands.drag((80, 40), (48, 24))
    assert hands.rect("Outer") == (48, 24, 400, 280) and hands.rect("A") == still
    hands.drag((400, 200), (100, 200))
    assert hands.rect("Outer").right == hands.rect("B").right + 24


def test_the_start_is_chosen_by_key_or_by_dragging_its_dot(hands):
    hands.open(placed(PAIR))
    hands.click("B")
    hands.press("S")
    assert hands.chart.initial == (hands.id("B"),)
    hands.drag(hands.view.scene.start_mark(hands.id("B"))[0], "A")
    assert hands.chart.initial == (hands.id("A"),)


def test_box_selection_and_shift_click_then_nudge_as_one_step(hands):
    hands.open(placed(NESTED))
    hands.drag((380, 90), (110, 260))
    assert hands.selected == ["A", "B"]
    hands.click("C", held=Held.ShiftModifier)
    hands.click("A", held=Held.ShiftModifier)
    assert hands.selected == ["B", "C"]
    hands.press("Right", "Right", "Shift+Down")
    assert hands.rect("C")[:2] == (498, 88) and hands.steps == 1


def test_aligning_from_the_context_menu(hands):
    hands.open(placed({"A": (80, 80), "B": (400, 160)}))
    hands.press("Ctrl+A")
    hands.choose("B", "Align", "Align Top")
    assert hands.rect("B").top == 80


def test_group_and_ungroup_move_nothing(hands):
    hands.open(placed(PAIR, "A -> B: go"))
    before = hands.rect("A"), hands.rect("B")
    hands.press("Ctrl+A", "Ctrl+G")
    hands.type("Awake")
    assert hands.paths == ["Awake", "Awake/A", "Awake/B"] and hands.steps == 1
    assert (hands.rect("A"), hands.rect("B")) == before
    hands.press("Ctrl+Shift+G")
    assert hands.paths == ["A", "B"] and (hands.rect("A"), hands.rect("B")) == before


def test_deleting_a_state_that_a_script_mentions_asks_first(hands):
    hands.open(placed(PAIR, 'A -> : go [visits("B") > 0]'))
    hands.click("B")
    asked = answer("Cancel")
    hands.press("Del")
    assert asked and hands.paths == ["A", "B"]


def test_lines_are_written_on_the_card_and_it_makes_room_for_itself(hands):
    hands.open(placed({"A": (80, 80), "B": (216, 80)}))
    hands.click("A")
    hands.press("L")
    hands.type("Guard: Halt, and say what brings you here.", then="Ctrl+Return")
    assert script_text(hands.state("A").enter) == "Guard: Halt, and say what brings you here."
    assert not hands.rect("A").overlaps(hands.rect("B"))


def test_escape_keeps_written_lines_and_the_field_says_how_to_finish(hands):
    hands.open(placed(PAIR))
    hands.click("A")
    hands.press("L")
    hands.type("Guard: Halt.")
    assert "Ctrl+Enter" in hands.window.part(InPlace).caption.label.text()
    hands.type("Guard: Now.", then="Escape")
    assert script_text(hands.state("A").enter) == "Guard: Halt.\nGuard: Now." and hands.field is None


def test_a_sticky_is_made_written_and_coloured(hands):
    hands.choose((200, 160), "Add Note")
    hands.type("Remember the key", then="Ctrl+Return")
    hands.choose((200, 160), "Colour", "Blue")
    [sticky] = hands.chart.stickies.values()
    assert (sticky.note, sticky.colour) == ("Remember the key", "#3e7bfa")


def test_a_locked_chart_says_why_it_cannot_be_edited(hands):
    hands.open(placed(PAIR))
    hands.document.locked = "This is a comparison."
    hands.double_click((300, 300))
    hands.drag("B", (448, 256))
    assert hands.paths == ["A", "B"] and hands.rect("B").top == 80
    assert hands.hint == "This is a comparison."
