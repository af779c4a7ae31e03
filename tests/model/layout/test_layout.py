import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from model.chart import Bend, Chart, State
from model.geometry.provisional import unplaced
from model.layout import lay_out, place_missing
from model.storage.chart_file import chart_bytes, parse_chart
from tests.model.geometry.flaws import Flaws, drawn, flaws_of, proportions
from tests.model.layout.generated import nested_chart, wordy_chart
from tests.support.charts import SAMPLE_KEYS, SAMPLES, build, id_of, sample


def numbered(count, pairs):
    return build(" ".join(f"S{n}" for n in range(count)), *(f"S{a} -> S{b}: next" for a, b in pairs))


def assert_tidy(chart):
    assert not unplaced(chart)
    assert flaws_of(chart)[:3] == (0, 0, 0)
    assert proportions(drawn(chart).rects.values()) <= 3


@settings(max_examples=12)
@given(st.integers(3, 16), st.integers(0, 1000), st.integers(1, 3))
@example(15, 360, 1)  # A fork whose first line is a loop that its label covers.
@example(6, 693, 1)  # More stubs at one state than fit near the middles of its sides.
@example(10, 464, 1)  # A stub that is long enough to reach out of its parent.
@example(15, 99, 1)  # A stub with no room at all in its parent.
def test_nothing_overlaps_and_no_arrow_runs_through_a_state(size, seed, attempts):
    assert_tidy(lay_out(wordy_chart(size, seed), attempts=attempts))


@pytest.mark.parametrize(
    "chart",
    [
        numbered(40, [(n, n + 1) for n in range(39)]),
        numbered(6, [(n, (n + 1) % 6) for n in range(6)]),
        numbered(40, [(0, n) for n in range(1, 40)]),
        numbered(20, []),
        build("P/A P/B P/C", "A -> B: next", "B -> C: next"),
        numbered(260, [(n, n + 1) for n in range(259)]),
        build("/".join(f"S{n}" for n in range(63)), "S62 -> S0: up", "S3 -> S40: down"),
    ],
    ids=["chain", "ring", "star", "loose", "one parent", "long chain", "deep"],
)
def test_simple_shapes_get_a_screens_proportions_and_no_crossings(chart):
    assert_tidy(chart := lay_out(chart))
    assert flaws_of(chart) == Flaws()


def test_a_large_chart_is_tidy():
    assert_tidy(lay_out(nested_chart(300, seed=7)))


def test_an_empty_chart_stays_empty():
    assert lay_out(Chart()) == Chart()


def test_layout_changes_no_logic_and_is_the_same_each_time():
    chart = wordy_chart(12, seed=1)
    once = lay_out(chart)
    assert once.but(boxes={}, bends=chart.bends) == chart
    assert lay_out(once) == once


def test_a_reopened_chart_has_the_same_routes():
    chart = lay_out(sample("town_guard"))
    reopened = parse_chart(chart_bytes(chart), SAMPLES / "town_guard.chart.json")
    assert drawn(reopened).routes == drawn(chart).routes


def test_layout_forgets_bends_but_keeps_stubs_and_collapsed_states():
    chart = lay_out(build("P/A Q R", "P -> Q: one", "Q -> R: two"))
    one, two = chart.transitions
    parent = id_of(chart, "P")
    chart = chart.place({parent: chart.boxes[parent].but(collapsed=True)})
    chart = lay_out(chart.but(bends={one: Bend(points=((0, 900),), label=0.1), two: Bend(stubs=True)}))
    assert (chart.bends[one].automatic, chart.bends[one].label) == (True, None)
    assert chart.bends[two] == Bend(stubs=True)
    assert chart.boxes[parent].collapsed


def test_laying_out_one_state_pushes_aside_only_what_it_grows_over():
    chart = sample("town_guard")
    after = lay_out(chart, id_of(chart, "Patrol"))
    assert flaws_of(after)[:3] == (0, 0, 0)
    for name in ("Challenge", "Toll", "Fighting", "Calm"):
        assert after.boxes[id_of(chart, name)] == chart.boxes[id_of(chart, name)]
    assert after.boxes[id_of(chart, "In yard")] != chart.boxes[id_of(chart, "In yard")]


def test_a_state_with_no_position_goes_below_its_siblings_which_stay_put():
    chart = sample("horn_girl")
    parent = id_of(chart, "Sad")
    after = place_missing(chart.put(State(id="new", name="Weeping", parent=parent)))
    assert flaws_of(after)[:3] == (0, 0, 0)
    for key in chart.tree.children(parent):
        assert after.boxes[key] == chart.boxes[key]
        assert after.boxes["new"].y > chart.boxes[key].y


def test_a_chart_with_every_position_is_left_alone():
    chart = sample("monster")
    assert place_missing(chart) is chart


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_each_sample_is_laid_out_without_a_flaw(key):
    assert_tidy(chart := sample(key))
    assert flaws_of(chart) == Flaws()
