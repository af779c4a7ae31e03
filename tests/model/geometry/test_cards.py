from hypothesis import given
from hypothesis import strategies as st

from model.chart import Box, ScriptLine
from model.geometry.cards import INSET, ROW_HEIGHT, TEXT_SIZE, TITLE_HEIGHT, card_of, pill_of
from model.geometry.text import text_width
from tests.model.geometry.flaws import drawn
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


FORMULA = "suspicion += gain * (1 - distance() / sight) / 60"


def shown_in(width, height, lines, *arrows, **others):
    chart = build({"A": {"enter": lines}, **others}, *arrows)
    key = id_of(chart, "A")
    drawing = drawn(chart.place({key: Box(x=0, y=0, width=width, height=height)}))
    return drawing.cards[key], drawing.rects[key]


def texts(card):
    return [row.text for row in card.rows]


def test_a_formula_is_cut_short_only_when_its_box_has_no_room():
    assert texts(shown_in(0, 0, [FORMULA])[0])[0].endswith("…")
    assert texts(shown_in(400, 0, [FORMULA])[0]) == [FORMULA]
    assert " ".join(map(str.strip, texts(shown_in(0, 120, [FORMULA])[0]))) == FORMULA


def test_a_parent_shows_its_formula_across_its_width_and_never_over_its_children():
    assert texts(shown_in(400, 400, [FORMULA], **{"A/B": {}})[0]) == [FORMULA]
    assert len(shown_in(0, 400, [FORMULA], **{"A/B": {}})[0].rows) == 1


def test_a_taller_box_shows_more_lines():
    lines = [f"n += {n}" for n in range(20)]
    assert texts(shown_in(0, 220, lines)[0]) == [*lines[:11], "+ 9 more"]
    assert texts(shown_in(0, 400, lines)[0]) == lines


@given(
    st.lists(st.sampled_from([FORMULA, "n += 1", "Ann: " + "Well, then. " * 20]), max_size=14),
    st.integers(0, 600),
    st.integers(0, 500),
)
def test_text_that_spreads_over_a_box_stays_inside_it_and_above_its_labels(lines, width, height):
    card, rect = shown_in(width, height, lines, "A -> : poke")
    least, _ = shown_in(0, 0, lines, "A -> : poke")
    assert (card.width, card.height) == (least.width, least.height)
    assert all(row.width <= rect.width - 2 * INSET for row in card.rows)
    [label] = card.labels
    assert TITLE_HEIGHT + ROW_HEIGHT * len(card.rows) <= label.top <= rect.height - label.pill.height


def test_a_label_wraps_its_only_action():
    [[_, *rows]] = says(build("A B", "A -> B: go / wp = (wp + 1) % waypoint_count()"))
    assert " ".join(map(str.strip, rows)) == "wp = (wp + 1) % waypoint_count()"


def test_a_speaker_that_is_a_value_is_shown_as_the_speaker():
    card, _ = shown_in(0, 0, ["{hero}: Hello.", ": The door opens."])
    assert [(row.text, row.speaker) for row in card.rows] == [
        ("{hero}: Hello.", "{hero}"),
        ("The door opens.", ""),
    ]
