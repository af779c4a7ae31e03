import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.assist.completion import complete
from editor.assist.declaration_offers import TypedScript
from editor.assist.highlighter import Highlighter
from editor.assist.indentation import next_indent
from editor.assist.ranking import best_matches
from editor.assist.search import search
from model.script.scope import Names
from tests.support.charts import build

CHART = build(
    {"Calm/Idle": {"enter": "Guard: All is WELL.", "note": "first\nwell then"}, "Cross/Idle": {}},
    "Calm -> Cross: hit",
    variables=[{"name": "gold"}, {"name": "grudge", "state": "Cross"}],
    events=[{"name": "hit", "fields": [{"name": "damage"}]}, {"name": "use key"}],
    queries=[{"name": "has_item", "parameters": [{"name": "item", "type": "text"}]}],
    commands=[{"name": "growl"}],
    speakers=[{"name": "Guard"}],
)
[ARROW] = CHART.transitions.values()


def underlined(text, slot="label"):
    return [
        text[start:end] for start, end, _ in Highlighter().highlight(text, slot, ARROW, Names(CHART)).mistakes
    ]


def test_mistakes_are_placed_in_each_part_of_a_label():
    assert underlined('"Say \\"{oops}\\"" [gold > gould] /\ngold = 1\nGuard: 😀 {nope}') == [
        "oops",
        "gould",
        "nope",
    ]


def test_a_condition_must_be_true_or_false_but_an_expression_need_not():
    assert (underlined("gold", "condition"), underlined("gold", "expression")) == (["gold"], [])


def test_words_that_a_character_says_are_not_coloured_as_code():
    text = "Guard: if gold and {gold}"
    tokens = Highlighter().highlight(text, "actions", ARROW, Names(CHART)).styles(0, len(text))
    assert {(text[a:b], kind) for a, b, kind in tokens} == {
        ("Guard", "speaker"),
        ("{gold}", "comment"),
        ("gold", "variable"),
    }


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("hit, us", ["hit, use key"]),
        ("hit [g", ["hit [gold"]),
        ("hit [event.", ["hit [event.damage"]),
        ("hit [ha", ["hit [has_item("]),
        ('hit [active("I', ['hit [active("Calm/Idle")', 'hit [active("Cross/Idle")']),
        ('hit [has_item("g', []),
        ("hit / g", ["hit / Guard: ", "hit / gold", "hit / growl()"]),
        ("hit / raise u", ['hit / raise "use key"']),
        ("hit / Guard: Some g", []),
        ("hit / Guard: Some {g", ["hit / Guard: Some {gold"]),
        ("hit / Guard: {pa", ["hit / Guard: {pause}"]),
        ('"Pay {go', ['"Pay {gold']),
        ("after go", ["after gold"]),
        ("hit [gold", []),
    ],
)
def test_completions_are_what_could_stand_there(typed, finished):
    start, offers = complete(typed, len(typed), "label", ARROW, Names(CHART))
    assert [typed[:start] + each.text for each in offers] == finished


@pytest.mark.parametrize(
    ("before", "slot", "width"),
    [
        ("if gold > 3:  # rich", "actions", 4),
        ("hit / shuffle:", "label", 4),
        ("hit /\nif true:\n    if true:", "label", 8),
        ("if true:\n    Guard: Listen:", "actions", 4),
        ("# note:", "actions", 0),
    ],
)
def test_only_a_header_indents_the_next_line(before, slot, width):
    assert next_indent(before, slot) == " " * width


PIECES = st.sampled_from(
    [
        *"[]/\"'{}():,.\n\\` #=😀é\r\x00",
        "hit",
        "gold",
        "after ",
        "if ",
        "raise ",
        "active(",
        "event.",
        "x",
        "1",
    ]
)


@settings(max_examples=300)
@given(
    st.lists(PIECES, max_size=12).map("".join),
    st.sampled_from(["label", "actions", "guard", "trigger", "condition"]),
)
def test_any_text_can_be_highlighted_and_completed(text, slot):
    highlighting = Highlighter().highlight(text, slot, ARROW, Names(CHART))
    assert all(
        0 <= start <= end <= len(text)
        for start, end, _ in highlighting.styles(0, len(text)) + highlighting.mistakes
    )
    assert 0 <= complete(text, len(text), slot, ARROW, Names(CHART))[0] <= len(text)
    script = TypedScript(text, slot, ARROW, CHART, CHART)
    for offer in script.offers(highlighting):
        assert script.declare(offer) != CHART


def test_search_finds_names_dialogue_and_notes_in_any_case():
    assert [hit.line for hit in search(CHART, "well")] == ["well then", "Guard: All is WELL."]
    assert [hit.line for hit in search(CHART, "CALM")] == ["Calm"]


def test_the_closest_names_come_first_and_initials_count():
    names = ["Autosave", "Save As…", "Undo", "Save", "Zoom to Fit"]
    assert best_matches("save", names, str) == ["Save", "Save As…", "Autosave"]
    assert best_matches("ztf", names, str) == best_matches("fit zoom", names, str) == ["Zoom to Fit"]
