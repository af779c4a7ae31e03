from itertools import combinations

import pytest

from model.chart import Bend
from model.geometry.shapes import Rect
from model.layout import lay_out
from model.storage.chart_file import chart_bytes, parse_chart
from tests.model.geometry.flaws import Flaws, drawn, flaws_of
from tests.model.layout.fitting import LEAST_ZOOMS, character, fitting_zoom
from tests.model.layout.generated import nested_chart
from tests.support.charts import PARALLEL, SAMPLES, build, id_of


@pytest.mark.parametrize("key", LEAST_ZOOMS)
def test_a_real_character_fits_a_laptop_without_a_flaw_or_a_cut_formula(key):
    chart = lay_out(character(key))
    assert fitting_zoom(chart) >= LEAST_ZOOMS[key]
    assert flaws_of(chart) == Flaws()
    rows = [row for card in drawn(chart).cards.values() for row in card.rows]
    assert not [row.text for row in rows if row.kind == "action" and row.is_cut_short]


def test_a_tall_view_gets_a_tall_layout():
    chart = build(" ".join(f"S{n}" for n in range(24)), *(f"S{n} -> S{n + 1}: next" for n in range(23)))
    wide, tall = (Rect.holding(drawn(lay_out(chart, aspect=each)).rects.values()) for each in (2, 0.7))
    assert wide.width > 1.3 * wide.height and tall.height > tall.width


def test_small_regions_share_a_side_of_a_large_one_and_together_they_tile_their_parent():
    large = [f"P/Large/L{n}" for n in range(16)]
    states = {"P": PARALLEL, **{path: {} for path in (*large, "P/X/X1", "P/Y/Y1", "P/Z/Z1")}}
    chart = lay_out(build(states, *(f"L{n} -> L{n + 1}: something_happens" for n in range(15))))
    rects = drawn(chart).rects
    regions = [rects[key] for key in chart.tree.children(id_of(chart, "P"))]
    assert not any(a.overlaps(b) for a, b in combinations(regions, 2))
    whole, areas = Rect.holding(regions), [each.width * each.height for each in regions]
    assert sum(areas) > 0.9 * whole.width * whole.height
    assert areas[0] > sum(areas[1:])


def with_hub(topics):
    names = [f"T{n}" for n in range(topics)]
    arrows = [each for name in names for each in (f"Hub -> {name}: ask_{name}", f"{name} -> Hub: back")]
    return build(" ".join(["Start", "Hub", *names]), "Start -> Hub: talk", *arrows)


def in_cards(chart):
    return [chart.transitions[key].trigger for key, bend in chart.bends.items() if bend.in_card]


def test_the_arrows_back_to_a_hub_go_in_their_cards_and_the_way_in_stays_whole():
    chart = lay_out(with_hub(6), attempts=2)
    assert in_cards(chart) == ["back"] * 6
    assert flaws_of(chart) == Flaws()
    drawing = drawn(chart)
    for key in filter(drawing.is_in_card, chart.transitions):
        card, route = drawing.rects[chart.transitions[key].source], drawing.routes[key]
        assert card.holds(route.label) and card.holds(route.tags[0][1])
    assert drawn(parse_chart(chart_bytes(chart), SAMPLES / "npc.chart.json")).routes == drawing.routes


def test_a_few_arrows_into_one_state_stay_whole():
    assert not in_cards(lay_out(with_hub(4), attempts=1))


def test_stubs_into_a_hub_stay_stubs():
    chart = with_hub(6)
    last = list(chart.transitions)[-1]
    assert lay_out(chart.but(bends={last: Bend(stubs=True)}), attempts=1).bends[last] == Bend(stubs=True)


def test_a_tangle_of_arrows_between_levels_leaves_only_a_few_across_each_border():
    chart = lay_out(nested_chart(120, seed=3, anywhere=1))
    assert flaws_of(chart)[:3] == (0, 0, 0)
    drawing = drawn(chart)
    assert drawing.routes.keys() == chart.transitions.keys()
    whole = [each for key, each in chart.transitions.items() if not drawing.is_in_card(key)]
    across = [
        sum(chart.tree.is_inside(x.source, key) != chart.tree.is_inside(x.targets[0], key) for x in whole)
        for key in chart.states
    ]
    assert max(across) == 16


def test_a_moderate_number_of_arrows_between_levels_stay_whole():
    states = " ".join(f"{parent}/{parent}{n}" for parent in "PQ" for n in range(20))
    assert not in_cards(lay_out(build(states, *(f"P{n} -> Q{n}: go" for n in range(20))), attempts=1))
