from editor.canvas.in_place import InPlace
from editor.canvas.painting.badges import priority_of
from model.chart import script_text
from model.geometry.shapes import point_at
from tests.editor.canvas.hands import Held, placed

THREE = {"A": (80, 80), "B": (480, 80), "C": (480, 280)}


def test_dragging_from_a_handle_connects_and_the_label_is_typed_on_the_arrow(hands):
    hands.open(placed(THREE))
    hands.drag(hands.plus("A"), "B")
    hands.type("knock [true] / Guard: Who is it?")
    [arrow] = hands.chart.transitions.values()
    assert hands.arrows == ["A -> B: knock"]
    assert (arrow.guard, script_text(arrow.actions)) == ("true", "Guard: Who is it?")
    assert [event.name for event in hands.chart.events.values()] == ["knock"] and hands.steps == 1


def test_dropping_an_arrow_on_empty_canvas_makes_the_next_state(hands):
    hands.open(placed(THREE))
    hands.drag(hands.plus("A", (0, 1)), (128, 300))
    hands.type("Next")
    hands.type("after 3")
    assert hands.arrows == ["A -> Next: after 3"] and hands.steps == 1


def test_an_arrow_dropped_beside_its_source_makes_a_sibling_and_one_on_a_parent_ends_there(hands):
    hands.open(placed({"P": (40, 40, 400, 260), "P/A": (48, 64), "Z": (520, 40)}))
    hands.drag(hands.plus("A"), (340, 220))
    hands.type("B")
    hands.type("go")
    hands.drag(hands.plus("Z", (0, 1)), (100, 270))
    hands.type("back")
    assert "P/B" in hands.paths and hands.arrows == ["A -> B: go", "Z -> P: back"]


def test_a_label_is_typed_clear_of_both_names_and_its_mistake_is_explained(hands):
    hands.open(placed({"A": (80, 80, 96, 40)}))
    hands.click("A")
    hands.press("Tab")
    hands.type("B")
    hands.type("knock / knocks = 1", then="")
    assert hands.field.y() > hands.rect("B").bottom and hands.rect("A").top == hands.rect("B").top
    caption = hands.window.part(InPlace).caption.label
    assert caption.text().endswith("called knocks. Alt+Enter declares it.")
    hands.press("Alt+Return")
    assert caption.text().startswith("Enter to finish")


def test_an_arrow_dropped_on_its_source_loops(hands):
    hands.open(placed(THREE))
    hands.drag(hands.plus("A"), "A")
    hands.type("again")
    assert hands.arrows == ["A -> A: again"]


def test_either_end_is_dragged_to_reconnect_and_the_arrow_keeps_its_id(hands):
    hands.open(chart := placed(THREE, "A -> B: go"))
    hands.click(hands.route().label.centre)
    hands.drag(hands.route().lines[0][-1], "C")
    hands.drag(hands.route().lines[0][0], "B")
    assert hands.arrows == ["B -> C: go"] and hands.chart.transitions.keys() == chart.transitions.keys()


def test_shift_dragging_the_head_forks(hands):
    hands.open(placed(THREE, "A -> B: go"))
    hands.click(hands.route().label.centre)
    hands.drag(hands.route().lines[0][-1], "C", held=Held.ShiftModifier)
    assert hands.arrows == ["A -> B, C: go"] and len(hands.route().lines) == 2
    hands.choose(hands.route().label.centre, "Drop Last Target")
    assert hands.arrows == ["A -> B: go"]


def test_a_response_that_stays_sits_in_the_card(hands):
    hands.open(placed(THREE))
    hands.click("A")
    hands.press("R")
    hands.type("poke")
    assert hands.arrows == ["A -> : poke"] and hands.rect("A").holds(hands.route().label)


def test_a_line_is_bent_a_label_slid_and_both_reset(hands):
    hands.open(placed(THREE, "A -> B: go"))
    plain = hands.route()
    hands.drag(point_at(plain.lines[0], 0.2), (240, 200))
    assert max(y for _, y in hands.route().lines[0]) == 200
    hands.drag(hands.route().label.centre, point_at(hands.route().lines[0], 0.85))
    [bend] = hands.chart.bends.values()
    assert bend.points == ((240, 200),) and 0.8 < bend.label < 0.9
    hands.press("0")
    assert not hands.chart.bends and hands.route() == plain


def test_a_waypoint_is_moved_and_then_removed_by_double_click(hands):
    hands.open(placed(THREE, "A -> B: go"))
    hands.drag(point_at(hands.route().lines[0], 0.2), (240, 200))
    hands.drag((240, 200), (240, 240))
    assert [bend.points for bend in hands.chart.bends.values()] == [((240, 240),)]
    hands.double_click((240, 240))
    assert not hands.chart.bends


def test_priority_shows_only_where_arrows_compete_and_can_be_changed(hands):
    hands.open(placed(THREE, "A -> B: hit.hard", "A -> C: rest", "A -> C: hit"))
    hard, rest, any_hit = hands.chart.transitions
    assert [priority_of(hands.view.scene, key) for key in (hard, rest, any_hit)] == [1, 0, 2]
    hands.click(hands.route(2).label.centre)
    hands.press("[")
    assert [priority_of(hands.view.scene, key) for key in (hard, rest, any_hit)] == [2, 0, 1]


def test_an_arrow_is_shown_as_named_stubs(hands):
    hands.open(placed(THREE, "A -> C: go"))
    hands.choose(hands.route().label.centre, "Show as Stubs")
    words = " ".join(pill.rows[0].text for pill, _ in hands.route().tags)
    assert "A" in words and "C" in words


def test_an_arrow_that_all_children_share_is_lifted(hands):
    boxes = {"P": (40, 40, 240, 280), "P/A": (48, 64), "P/B": (48, 184), "Z": (520, 160)}
    hands.open(placed(boxes, "A -> Z: stop", "B -> Z: stop"))
    hands.choose(hands.route().label.centre, "Lift to Parent")
    assert hands.arrows == ["P -> Z: stop"]


def test_a_whole_chart_is_built_from_the_keyboard(hands):
    hands.press("N")
    hands.type("Closed")
    hands.press("Tab")
    hands.type("Open")
    hands.type("push")
    hands.press("C", "Left", "Return")
    hands.type("pull")
    hands.press("A")
    hands.press("Shift+N")
    hands.type("Ajar")
    hands.press("Escape", "N")
    hands.type("Locked")
    hands.press("M", "Up", "Left", "Left", "Return")
    hands.press("Shift+M", "S", "A")
    assert hands.paths == ["Closed", "Locked", "Open", "Open/Ajar"]
    assert hands.arrows == ["Closed -> Open: push", "Open -> Closed: pull"]
    assert hands.chart.initial == (hands.id("Locked"),)


def test_a_state_is_nested_from_the_keyboard(hands):
    hands.open(placed(THREE))
    hands.click("A")
    hands.press("Alt+Right", "M", "Down", "Return")
    assert hands.paths == ["A", "C", "C/B"] and hands.rect("C").holds(hands.rect("B"))
