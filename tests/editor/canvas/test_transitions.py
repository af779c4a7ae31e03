from editor.canvas.inline_editor import InlineEditor
from editor.canvas.painting.badges import priority_of
from model.chart import script_text
from model.geometry.shapes import point_at
from tests.editor.canvas.canvas_driver import Modifier, placed

THREE = {"A": (80, 80), "B": (480, 80), "C": (480, 280)}


def test_dragging_from_a_handle_connects_and_the_label_is_typed_on_the_arrow(canvas):
    canvas.open(placed(THREE))
    canvas.drag(canvas.plus("A"), "B")
    canvas.type("knock [true] / Guard: Who is it?")
    [arrow] = canvas.chart.transitions.values()
    assert canvas.arrows == ["A -> B: knock"]
    assert (arrow.guard, script_text(arrow.actions)) == ("true", "Guard: Who is it?")
    assert [event.name for event in canvas.chart.events.values()] == ["knock"] and canvas.steps == 1


def test_dropping_an_arrow_on_empty_canvas_makes_the_next_state(canvas):
    canvas.open(placed(THREE))
    canvas.drag(canvas.plus("A", (0, 1)), (128, 300))
    canvas.type("Next")
    canvas.type("after 3")
    assert canvas.arrows == ["A -> Next: after 3"] and canvas.steps == 1


def test_an_arrow_dropped_beside_its_source_makes_a_sibling_and_one_on_a_parent_ends_there(canvas):
    canvas.open(placed({"P": (40, 40, 400, 260), "P/A": (48, 64), "Z": (520, 40)}))
    canvas.drag(canvas.plus("A"), (340, 220))
    canvas.type("B")
    canvas.type("go")
    canvas.drag(canvas.plus("Z", (0, 1)), (100, 270))
    canvas.type("back")
    assert "P/B" in canvas.paths and canvas.arrows == ["A -> B: go", "Z -> P: back"]


def test_a_label_is_typed_clear_of_both_names_and_its_mistake_is_explained(canvas):
    canvas.open(placed({"A": (80, 80, 96, 40)}))
    canvas.click("A")
    canvas.press("Tab")
    canvas.type("B")
    canvas.type("knock / knocks = 1", then="")
    assert canvas.field.y() > canvas.rect("B").bottom and canvas.rect("A").top == canvas.rect("B").top
    caption = canvas.window.part(InlineEditor).caption.label
    assert caption.text().endswith("called knocks. Alt+Enter declares it.")
    canvas.press("Alt+Return")
    assert caption.text().startswith("Enter to finish")


def test_an_arrow_dropped_on_its_source_loops(canvas):
    canvas.open(placed(THREE))
    canvas.drag(canvas.plus("A"), "A")
    canvas.type("again")
    assert canvas.arrows == ["A -> A: again"]


def test_either_end_is_dragged_to_reconnect_and_the_arrow_keeps_its_id(canvas):
    canvas.open(chart := placed(THREE, "A -> B: go"))
    canvas.click(canvas.route().label.centre)
    canvas.drag(canvas.route().lines[0][-1], "C")
    canvas.drag(canvas.route().lines[0][0], "B")
    assert canvas.arrows == ["B -> C: go"] and canvas.chart.transitions.keys() == chart.transitions.keys()


def test_shift_dragging_the_head_forks(canvas):
    canvas.open(placed(THREE, "A -> B: go"))
    canvas.click(canvas.route().label.centre)
    canvas.drag(canvas.route().lines[0][-1], "C", modifiers=Modifier.ShiftModifier)
    assert canvas.arrows == ["A -> B, C: go"] and len(canvas.route().lines) == 2
    canvas.choose(canvas.route().label.centre, "Drop Last Target")
    assert canvas.arrows == ["A -> B: go"]


def test_a_response_that_stays_sits_in_the_card(canvas):
    canvas.open(placed(THREE))
    canvas.click("A")
    canvas.press("R")
    canvas.type("poke")
    assert canvas.arrows == ["A -> : poke"] and canvas.rect("A").holds(canvas.route().label)


def test_a_line_is_bent_a_label_slid_and_both_reset(canvas):
    canvas.open(placed(THREE, "A -> B: go"))
    plain = canvas.route()
    canvas.drag(point_at(plain.lines[0], 0.2), (240, 200))
    assert max(y for _, y in canvas.route().lines[0]) == 200
    canvas.drag(canvas.route().label.centre, point_at(canvas.route().lines[0], 0.85))
    [bend] = canvas.chart.bends.values()
    assert bend.points == ((240, 200),) and 0.8 < bend.label < 0.9
    canvas.press("0")
    assert not canvas.chart.bends and canvas.route() == plain


def test_a_waypoint_is_moved_and_then_removed_by_double_click(canvas):
    canvas.open(placed(THREE, "A -> B: go"))
    canvas.drag(point_at(canvas.route().lines[0], 0.2), (240, 200))
    canvas.drag((240, 200), (240, 240))
    assert [bend.points for bend in canvas.chart.bends.values()] == [((240, 240),)]
    canvas.double_click((240, 240))
    assert not canvas.chart.bends


def test_priority_shows_only_where_arrows_compete_and_can_be_changed(canvas):
    canvas.open(placed(THREE, "A -> B: hit.hard", "A -> C: rest", "A -> C: hit"))
    hard, rest, any_hit = canvas.chart.transitions
    assert [priority_of(canvas.view.scene, key) for key in (hard, rest, any_hit)] == [1, 0, 2]
    canvas.click(canvas.route(2).label.centre)
    canvas.press("[")
    assert [priority_of(canvas.view.scene, key) for key in (hard, rest, any_hit)] == [2, 0, 1]


def test_an_arrow_is_shown_as_named_stubs(canvas):
    canvas.open(placed(THREE, "A -> C: go"))
    canvas.choose(canvas.route().label.centre, "Show as Stubs")
    words = " ".join(pill.rows[0].text for pill, _ in canvas.route().tags)
    assert "A" in words and "C" in words


def test_an_arrow_that_all_children_share_is_lifted(canvas):
    boxes = {"P": (40, 40, 240, 280), "P/A": (48, 64), "P/B": (48, 184), "Z": (520, 160)}
    canvas.open(placed(boxes, "A -> Z: stop", "B -> Z: stop"))
    canvas.choose(canvas.route().label.centre, "Lift to Parent")
    assert canvas.arrows == ["P -> Z: stop"]


def test_a_whole_chart_is_built_from_the_keyboard(canvas):
    canvas.press("N")
    canvas.type("Closed")
    canvas.press("Tab")
    canvas.type("Open")
    canvas.type("push")
    canvas.press("C", "Left", "Return")
    canvas.type("pull")
    canvas.press("A")
    canvas.press("Shift+N")
    canvas.type("Ajar")
    canvas.press("Escape", "N")
    canvas.type("Locked")
    canvas.press("M", "Up", "Left", "Left", "Return")
    canvas.press("Shift+M", "S", "A")
    assert canvas.paths == ["Closed", "Locked", "Open", "Open/Ajar"]
    assert canvas.arrows == ["Closed -> Open: push", "Open -> Closed: pull"]
    assert canvas.chart.initial == (canvas.id("Locked"),)


def test_a_state_is_nested_from_the_keyboard(canvas):
    canvas.open(placed(THREE))
    canvas.click("A")
    canvas.press("Alt+Right", "M", "Down", "Return")
    assert canvas.paths == ["A", "C", "C/B"] and canvas.rect("C").holds(canvas.rect("B"))


def test_an_arrow_is_shown_in_its_card_and_whole_again(canvas):
    canvas.open(placed({"A": (80, 80), "Below": (80, 128), "C": (480, 80)}, "A -> C: go"))
    canvas.choose(canvas.route().label.centre, "Show in Card")
    [(tag, tag_rect)] = canvas.route().tags
    assert tag.rows[0].text == "C"
    assert canvas.rect("A").holds(canvas.route().label) and canvas.rect("A").holds(tag_rect)
    assert not canvas.rect("A").overlaps(canvas.rect("Below"))
    assert canvas.view.scene.drawing.cards[canvas.id("C")].rows[-1].text == "← 1 arrow from cards"
    canvas.choose(canvas.route().label.centre, "Show Whole Arrow")
    assert not canvas.route().tags and canvas.route().lines[0][-1][0] == canvas.rect("C").left
    assert canvas.steps == 2 and not canvas.chart.bends


def test_an_arrow_in_a_card_is_reconnected_and_drags_its_card(canvas):
    canvas.open(placed(THREE, "A -> C: go"))
    canvas.choose(canvas.route().label.centre, "Show in Card")
    canvas.drag(canvas.route().lines[0][-1], "B")
    assert canvas.arrows == ["A -> B: go"] and canvas.route().tags[0][0].rows[0].text == "B"
    (x, y), top = canvas.route().label.centre, canvas.rect("A").top
    canvas.drag((x, y), (x, y + 160))
    assert canvas.rect("A").top == top + 160
