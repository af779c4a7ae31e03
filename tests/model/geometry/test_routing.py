from itertools import combinations, pairwise
from math import dist

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from model.chart import Bend, Box, Transition
from model.geometry.drawing import Drawing
from model.geometry.shapes import Rect, fraction_at, point_at
from tests.model.geometry.flaws import Flaws, drawn, flaws_of
from tests.support.charts import build, id_of, sample


def placed(chart, **boxes):
    """Each box is x and y, and perhaps a width and a height."""
    fields = ("x", "y", "width", "height")
    return chart.place(
        {
            id_of(chart, name): Box(**dict(zip(fields, (*box, 96, 40), strict=False)))
            for name, box in boxes.items()
        }
    )


def arrow(chart, trigger):
    [key] = [key for key, each in chart.transitions.items() if each.trigger == trigger]
    return key


def route(chart, trigger):
    return drawn(chart).routes[arrow(chart, trigger)]


def bent(chart, trigger, **bend):
    return chart.but(bends={**chart.bends, arrow(chart, trigger): Bend(**bend)})


def on_border(point, rect):
    spot = Rect(*point, *point)
    return rect.holds(spot) and not rect.grown(-0.1).holds(spot)


def passes(line, point):
    return dist(point_at(line, fraction_at(line, point)), point) < 0.01


PAIR = placed(build("A B", "A -> B: go"), A=(0, 0), B=(300, 0))


def test_facing_states_get_a_straight_arrow_with_its_label_in_the_middle():
    found = route(PAIR, "go")
    assert found.lines == (((96, 20), (300, 20)),)
    assert found.label.centre == (198, 20)


def test_an_arrow_goes_around_a_state_in_its_way_at_right_angles():
    chart = placed(build("A Wall B", "A -> B: go"), A=(0, 0), Wall=(150, -200, 96, 440), B=(300, 0))
    [line] = route(chart, "go").lines
    assert flaws_of(chart) == Flaws()
    assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(line))


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("where", [(320, 0), (0, 220), (320, 220)])
def test_arrows_between_the_same_pair_fan_out(count, where):
    arrows = [f"A -> B: e{n}" if n % 2 else f"B -> A: e{n}" for n in range(count)]
    chart = placed(build("A B", *arrows), A=(0, 0), B=where)
    ends = [line[end] for each in drawn(chart).routes.values() for line in each.lines for end in (0, -1)]
    assert flaws_of(chart)._replace(crossings=0) == Flaws()
    assert min(dist(a, b) for a, b in combinations(ends, 2)) >= 9


def test_arrows_into_one_state_spread_along_its_border():
    names = [f"S{n}" for n in range(6)]
    chart = build(" ".join(["Hub", *names]), *(f"{name} -> Hub: e{name}" for name in names))
    chart = placed(chart, Hub=(400, 200), **{name: (0, 80 * n) for n, name in enumerate(names)})
    heads = [each.lines[0][-1] for each in drawn(chart).routes.values()]
    assert flaws_of(chart) == Flaws()
    assert min(dist(a, b) for a, b in combinations(heads, 2)) >= 9


def test_a_label_too_wide_for_the_gap_takes_its_arrow_the_long_way():
    chart = placed(build("A B", "A -> B: a rather long event"), A=(0, 0), B=(130, 0))
    found = route(chart, "a rather long event")
    assert flaws_of(chart) == Flaws()
    assert passes(found.lines[0], found.label.centre)


def test_self_loops_leave_and_return_without_touching_each_other():
    chart = placed(build("A", "A -> A: one", "A -> A: two", "A -> A: three"), A=(0, 0))
    drawing = drawn(chart)
    assert flaws_of(chart) == Flaws()
    for each in drawing.routes.values():
        assert all(on_border(each.lines[0][end], drawing.rects[id_of(chart, "A")]) for end in (0, -1))


@pytest.mark.parametrize("ends", ["P -> B", "B -> P"])
def test_an_arrow_between_parent_and_child_runs_inside_the_parent(ends):
    chart = placed(build("P/A P/B", f"{ends}: go"), P=(0, 0, 500, 240), A=(48, 80), B=(240, 80))
    [line], parent = route(chart, "go").lines, Rect(0, 0, 500, 240)
    assert parent.holds(Rect.around(line))
    assert on_border(line[0 if ends[0] == "P" else -1], parent)
    assert flaws_of(chart) == Flaws()


def test_an_arrow_across_levels_avoids_the_states_at_every_level():
    chart = build("P/A P/Near Between Q/Far Q/B", "A -> B: go")
    chart = placed(chart, P=(0, 0, 340, 160), A=(48, 64), Near=(200, 64), Between=(400, 64))
    chart = placed(chart, Q=(560, 0, 340, 160), Far=(48, 64), B=(200, 64))
    assert on_border(route(chart, "go").lines[0][-1], drawn(chart).rects[id_of(chart, "B")])
    assert flaws_of(chart) == Flaws()


def test_a_fork_branches_from_one_line():
    chart = placed(build("S A B", "S -> A, B: go"), S=(0, 100), A=(400, 0), B=(400, 200))
    first, second = route(chart, "go").lines
    assert passes(first, second[0])
    assert on_border(first[-1], Rect.sized(400, 0, 96, 40))
    assert on_border(second[-1], Rect.sized(400, 200, 96, 40))


def test_a_fork_to_its_own_source_and_a_child_of_that_keeps_clear_of_states():
    chart = build("P/Wall P/A Above", "P -> P, A: go")
    chart = placed(chart, P=(0, 0, 400, 400), Wall=(40, 60, 320, 40), A=(150, 300), Above=(0, -60, 400, 40))
    assert flaws_of(chart)[:3] == (0, 0, 0)


def test_arrows_end_on_the_outline_of_a_diamond():
    chart = build({"D": {"kind": "decision"}, "A": {}}, *(f"D -> A: [n == {n}]" for n in range(6)))
    for each in drawn(placed(chart, A=(400, 0, 96, 300), D=(0, 100, 120, 60))).routes.values():
        x, y = each.lines[0][0]
        assert abs(x - 60) / 60 + abs(y - 130) / 30 == pytest.approx(1)


def test_a_bent_arrow_passes_its_bends_in_order():
    points = ((150, -90), (250, 140))
    [line] = route(bent(PAIR, "go", points=points), "go").lines
    assert all(passes(line, point) for point in points)
    assert fraction_at(line, points[0]) < fraction_at(line, points[1])


@given(st.integers(0, 1300), st.integers(50, 730))
@example(1026, 144)
@example(113, 50)
@example(522, 83)
@example(701, 728)
@example(25, 678)
def test_a_bend_never_ties_an_arrow_in_a_knot(x, y):
    chart = bent(sample("town_guard"), "enemy gone", points=((x - 24, y - 48),))
    segments = [Rect.around(ends) for ends in pairwise(route(chart, "enemy gone").lines[0])]
    assert not any(a.overlaps(b) for a, b in combinations(segments, 2))


def test_an_arrow_from_a_parent_to_its_child_passes_a_bend_outside_the_parent():
    chart = placed(build("P/A", "P -> A: go"), P=(300, 300, 200, 160), A=(48, 80))
    chart = bent(chart, "go", points=((-150, -150),))
    drawing = drawn(chart)
    left, top = drawing.origin_of(arrow(chart, "go"))
    assert passes(drawing.routes[arrow(chart, "go")].lines[0], (left - 150, top - 150))


def test_an_arrow_stays_inside_a_parent_that_grows_over_its_bend():
    chart = build("P/A P/B P/Wall", "A -> B: go")
    chart = placed(chart, P=(0, 0, 432, 152), A=(40, 80), B=(300, 80), Wall=(190, 60, 72, 40))
    drawing = drawn(chart := bent(chart, "go", points=((88, 176),)))
    drawing.update(grown := placed(chart, P=(0, 0, 432, 184), Wall=(190, 60, 72, 100)))
    drawing.finish()
    assert drawing.rects[id_of(chart, "P")].holds(Rect.around(drawing.routes[arrow(chart, "go")].lines[0]))
    assert drawing.routes == drawn(grown).routes


def test_bends_move_with_the_state_that_holds_the_arrow():
    chart = placed(build("P/A P/B", "A -> B: go"), P=(1000, 500, 500, 300), A=(48, 64), B=(340, 64))
    assert passes(route(bent(chart, "go", points=((240, 200),)), "go").lines[0], (1240, 700))


def test_a_slid_label_stays_where_it_was_put():
    assert route(bent(PAIR, "go", label=0.25), "go").label.centre == (147, 20)


def test_stubs_name_each_others_end():
    found = route(bent(placed(PAIR, B=(3000, 0)), "go", stubs=True), "go")
    assert [tag.rows[0].text for tag, _ in found.tags] == ["B", "A"]
    assert all(dist(*line) < 200 for line in found.lines)


def test_an_arrow_to_a_missing_state_ends_in_a_question_mark():
    chart = PAIR.put(Transition(id="lost", source=id_of(PAIR, "B"), targets=("gone",), trigger="x"))
    assert [tag.rows[0].text for tag, _ in route(chart, "x").tags] == ["?"]


def test_a_collapsed_state_hides_its_contents_and_takes_their_arrows():
    chart = build("Out P/A P/B", "Out -> B: enter", "A -> B: inner")
    chart = placed(chart, Out=(0, 0), P=(300, 0, 500, 300), A=(48, 64), B=(340, 64))
    parent = id_of(chart, "P")
    drawing = drawn(chart.place({parent: chart.boxes[parent].but(collapsed=True)}))
    assert set(drawing.rects) == {id_of(chart, "Out"), parent}
    assert set(drawing.routes) == {arrow(chart, "enter")}
    assert on_border(drawing.routes[arrow(chart, "enter")].lines[0][-1], drawing.rects[parent])


def test_an_arrow_with_no_target_is_a_pill_inside_its_card():
    chart = placed(build("A", "A -> : poke / n += 1"), A=(0, 0))
    assert drawn(chart).rects[id_of(chart, "A")].holds(route(chart, "poke").label)


def test_a_stored_route_is_kept_until_a_state_is_put_in_its_way():
    line = ((48, 40), (48, 120), (348, 120), (348, 40))
    chart = placed(build("A B C", "A -> B: go"), A=(0, 0), B=(300, 0), C=(150, 400))
    chart = bent(chart, "go", points=((200, 120), *line), automatic=True)
    assert route(chart, "go").lines == (line,)
    assert route(placed(chart, C=(150, 100)), "go").lines == (((96, 20), (300, 20)),)


def test_absurd_positions_and_bends_still_give_a_line():
    points = tuple((n * 7919 % 1e8, -n * 1e4) for n in range(5000))
    [line] = route(bent(placed(PAIR, B=(-1e8, 1e8, 1e8, -1e8)), "go", points=points), "go").lines
    assert on_border(line[0], Rect(0, 0, 96, 40))


def test_states_with_no_box_are_drawn_apart():
    assert flaws_of(build("P/A P/B P/C/D Q R", "A -> Q: go")).overlapping_states == 0


def test_moving_a_state_reroutes_only_the_arrows_near_it():
    chart = build("A B Far Farther", "A -> B: near", "Far -> Farther: far")
    chart = placed(chart, A=(0, 0), B=(300, 0), Far=(0, 900), Farther=(300, 900))
    drawing = drawn(chart)
    assert drawing.update(placed(chart, B=(300, 200)), seconds=0) == {id_of(chart, "B"), arrow(chart, "near")}
    untouched = drawing.routes[arrow(chart, "far")]
    drawing.finish()
    assert drawing.routes[arrow(chart, "far")] is untouched


@pytest.mark.parametrize("kind", ["decision", "history"])
def test_a_handlers_label_goes_when_its_state_becomes_a_kind_that_shows_none(kind):
    chart, drawing = placed(build("A", "A -> : go"), A=(0, 0)), Drawing()
    drawing.update(chart)
    assert list(drawing.routes) == [arrow(chart, "go")]
    [state] = chart.states.values()
    assert arrow(chart, "go") in drawing.update(chart.put(state.but(kind=kind)))
    assert not drawing.routes


def test_arrows_in_view_follow_their_states_at_once_and_the_others_soon():
    chart = build("A B C D", "A -> B: near", "C -> D: far")
    drawing = drawn(chart := placed(chart, A=(0, 0), B=(300, 0), C=(2000, 0), D=(2300, 0)))
    moved = placed(chart, A=(0, 80), B=(300, 80), C=(2000, 80), D=(2300, 80))
    changed = drawing.update(moved, 0, in_view=Rect(0, 0, 800, 600))
    assert changed & chart.transitions.keys() == {arrow(chart, "near")}
    assert arrow(chart, "far") in drawing.finish()
    assert drawing.routes == drawn(moved).routes


def test_every_arrow_has_a_line_before_any_is_routed():
    drawing = Drawing()
    drawing.update(PAIR, seconds=0)
    assert drawing.pending
    assert drawing.routes[arrow(PAIR, "go")].lines == (((96, 20), (300, 20)),)
