from hypothesis import given
from hypothesis import strategies as st

from model.chart import ScriptLine
from model.geometry.cards import INSET, TEXT_SIZE, card_of, pill_of
from model.geometry.text import text_width
from tests.support.charts import build, id_of


def says(chart):
    return [[row.text for row in pill_of(chart, arrow).rows] for arrow in chart.transitions.values()]


def test_a_label_uses_the_designers_words():
    chart = build(
        "A B", "A -> B: after 7", "A -> B: after 1", 'A -> B: "Pay" once [gold > 2] / gold -= 2', tick="day"
    )
    assert says(chart) == [["after 7 days"], ["after 1 day"], ["“Pay” once", "[gold > 2]", "gold -= 2"]]


def test_an_arrow_with_no_words_says_what_it_means_where_it_starts():
    states = {"A": {}, "D": {"kind": "decision"}, "H": {"kind": "history"}}
    assert says(build(states, "A -> D:", "D -> A:", "H -> A:")) == [["always"], ["else"], []]


def test_a_long_script_shows_how_many_lines_are_left_out():
    chart = build({"A": {"enter": [f"n += {n}" for n in range(20)]}})
    rows = [row.text for row in card_of(chart, id_of(chart, "A")).rows]
    assert rows == [*(f"n += {n}" for n in range(7)), "+ 13 more"]


@given(st.text(max_size=300), st.lists(st.text(max_size=300), max_size=12))
def test_any_words_fit_a_card_of_modest_size(name, lines):
    chart = build("A")
    state = chart.states[id_of(chart, "A")].but(
        name=name, exit=tuple(ScriptLine(text=each) for each in lines)
    )
    card = card_of(chart.put(state), state.id)
    assert card.width <= 264
    assert card.height <= 200
    assert all(text_width(row.text, TEXT_SIZE) <= card.width - 2 * INSET for row in card.rows)
    assert not any("\n" in text for text in (card.title, *(row.text for row in card.rows)))
