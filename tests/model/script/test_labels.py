import pytest
from hypothesis import given

from model.chart import Transition
from model.script.line_ids import retype
from model.script.syntax.labels import label_text, parse_label
from model.script.syntax.triggers import format_choice, format_event, parse_trigger
from tests.support.strategies import awkward_text


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "hit [event.damage > 3] / health -= event.damage",
            ("hit", "event.damage > 3", "health -= event.damage"),
        ),
        ("after n // 2 / x = 1 / 2", ("after n // 2", "", "x = 1 / 2")),
        ('"Pay [all] / half" once [has("]")]', ('"Pay [all] / half" once', 'has("]")', "")),
        ("[n > 1]", ("", "n > 1", "")),
        ("use key, knock /\nif a:\n    b()", ("use key, knock", "", "if a:\n    b()")),
        ("hit [unfinished", ("hit [unfinished", "", "")),
    ],
)
def test_a_label_is_typed_the_way_it_is_shown(text, parts):
    assert parse_label(text) == parts
    trigger, guard, actions = parts
    assert (
        label_text(Transition(id="t", source="s", trigger=trigger, guard=guard, actions=retype((), actions)))
        == text
    )


@given(awkward_text)
def test_any_words_can_be_an_event_or_a_choice(words):
    assert parse_trigger(parse_label(f"{format_event(words)} [a] / b()").trigger).events == (words,)
    assert parse_trigger(parse_label(f"{format_choice(words)} [a] / b()").trigger).choice == words


def test_a_line_keeps_its_id_through_rewording_and_reordering_and_a_duplicate_gets_a_new_one():
    old = retype((), "A: Good morning to you.\nn += 1\nB: Have you any wool?")
    first, _, second = (line.id for line in old)
    new = retype(old, "B: Have you got any wool?\nA: Good morning to you.\nA: Good morning to you.")
    assert [line.id for line in new[:2]] == [second, first]
    assert new[2].id not in ("", first, second)
    assert retype(old, "A: Entirely other words\nn += 1\nB: Have you any wool?")[0].id == first
