import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.dialogue.lines import as_typed, lines_of, revise
from model.errors import InputError
from tests.support.charts import build
from tests.support.editing import reword


def gate():
    return build(
        {
            "Gate/Asking": {
                "enter": "Guard: Halt!\nif fine > 5:\n    cycle:\n        : He glares.\nGuard: Well?"
            },
            "Town": {"exit": "Guard: Bye."},
        },
        'Asking -> Town: "Pay {fine}" once [fine < 9] / Guard: Thanks.',
        "Town -> : knock / Old Bess: Who's there?",
        variables=[{"name": "fine"}],
    )


def test_lines_come_in_reading_order_with_their_context():
    assert [(x.kind, x.speaker, x.words, x.context) for x in lines_of(gate())] == [
        ("line", "Guard", "Halt!", "Gate/Asking, on entering"),
        ("line", "", "He glares.", "Gate/Asking, on entering, if fine > 5, cycle"),
        ("line", "Guard", "Well?", "Gate/Asking, on entering"),
        ("choice", "", "Pay {fine}", "Gate/Asking → Town, choice, once, if fine < 9"),
        ("line", "Guard", "Thanks.", 'Gate/Asking → Town, reply to "Pay {fine}", if fine < 9'),
        ("line", "Guard", "Bye.", "Town, on leaving"),
        ("line", "Old Bess", "Who's there?", "Town, on knock"),
    ]


def test_a_reworded_choice_keeps_its_transitions_id_and_stays_once_only():
    chart = gate()
    choice = lines_of(chart)[3]
    assert reword(chart, choice.id, 'Say "no"').transitions[choice.id].trigger == r'"Say \"no\"" once'


def test_a_reworded_line_keeps_its_indentation_and_touches_nothing_else():
    chart = gate()
    line = lines_of(chart)[1]
    after = reword(chart, line.id, "He smiles.\nBriefly.")
    assert after.states[line.element].enter[3].text == "        : He smiles.{newline}Briefly."
    assert after.transitions is chart.transitions


def test_the_same_words_give_the_same_chart():
    chart = gate()
    assert revise(chart, {x.id: {"words": x.words, "note": x.note} for x in lines_of(chart)}) is chart


def test_an_unknown_id_is_refused():
    with pytest.raises(InputError, match="nowhere"):
        reword(gate(), "nowhere", "Hello")


def test_the_lines_of_a_dangling_arrow_are_still_listed():
    chart = build("A", "Gone -> Lost: go / Guard: Hm.")
    assert [x.context for x in lines_of(chart)] == ["? → ?, on go"]


@given(st.integers(0, 6), st.text(), st.sampled_from(["", "cycle", "if", "A: b", 'Q "x"', "Bess (old)"]))
def test_any_words_and_speaker_are_read_back_under_the_same_id(index, words, speaker):
    chart = gate()
    before = lines_of(chart)[index]
    after = lines_of(revise(chart, {before.id: {"words": words, "speaker": speaker, "note": "n"}}))[index]
    assert (after.id, after.words, after.note) == (before.id, as_typed(words), "n")
    assert after.speaker == (speaker if before.kind == "line" else "")
