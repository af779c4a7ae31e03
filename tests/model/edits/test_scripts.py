import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.edits.keystrokes import Keystrokes
from model.edits.scripts import set_script, spoken_lines
from model.errors import InputError
from model.project.sharing import NO_SHARED
from tests.support.charts import build, id_of
from tests.support.editing import set_label

ONE, TWO = "Bo: The first thing.", "Bo: Quite another matter!"


def talk():
    chart = build(
        {"A": {"enter": [ONE, TWO]}, "B": {}},
        "A -> B: go",
        speakers=[{"name": "Bo"}],
        events=[{"name": "go"}],
    )
    return chart, id_of(chart, "A"), id_of(chart, "B")


def ids(chart, key):
    return [line.id for line in spoken_lines(chart.find(key))]


def typed(chart, key, texts, slot="enter", cut=None):
    keys = Keystrokes(chart, key, slot, NO_SHARED, {} if cut is None else cut)
    for text in texts:
        chart = keys.type(text)
    return chart


def letters(text, after="", before=""):
    return [before + text[:end] + after for end in range(1, len(text) + 1)]


def test_a_label_declares_its_new_events_and_speakers_once():
    chart, _, _ = talk()
    [arrow] = chart.transitions
    new = set_label(chart, arrow, "go, use key [true] /\nAl: Hi\nAl: Ho\n: Narration\nraise alarm")
    assert [each.name for each in new.events.values()] == ["go", "use key", "alarm"]
    assert [each.name for each in new.speakers.values()] == ["Bo", "Al"]
    assert new.transitions[arrow].guard == "true"


def test_listening_for_a_family_or_for_everything_declares_nothing():
    chart = build("A", "A -> A: x", events=[{"name": "attack.melee"}])
    assert set_label(chart, next(iter(chart.transitions)), "attack, *, other.*").events == chart.events


def test_text_that_the_file_could_not_hold_is_refused():
    chart, a, _ = talk()
    with pytest.raises(InputError, match="limit"):
        set_script(chart, a, "enter", "Bo: " + "é" * 40_000)


def test_half_typed_names_are_not_left_behind():
    chart, a, _ = talk()
    new = typed(chart, next(iter(chart.transitions)), letters("knock, ring"), "trigger")
    assert [each.name for each in new.events.values()] == ["go", "knock", "ring"]
    new = typed(chart, a, letters("Cook", after=": Hi"))
    assert [each.name for each in new.speakers.values()] == ["Bo", "Cook"]


def test_a_line_typed_over_letter_by_letter_keeps_its_id():
    chart, a, _ = talk()
    assert ids(typed(chart, a, letters("Bo: Zzz", after="\n" + TWO)), a) == ids(chart, a)


def test_a_line_keeps_its_id_when_its_colon_is_gone_for_a_moment():
    chart, a, _ = talk()
    texts = [f"{ONE}\nBo Quite another matter!", f"{ONE}\nBo Quite", f"{ONE}\nBo: Quite"]
    assert ids(typed(chart, a, texts), a) == ids(chart, a)


def test_a_line_that_is_cut_pasted_lower_and_rewritten_keeps_its_id():
    chart, a, _ = talk()
    texts = [TWO, TWO + "\n", f"{TWO}\n{ONE}", *letters("Zzz", before=f"{TWO}\nBo: ")]
    assert ids(typed(chart, a, texts), a) == ids(chart, a)[::-1]


def test_a_line_pasted_into_another_script_brings_its_id_only_once():
    chart, a, b = talk()
    first, cut = ids(chart, a)[0], {}
    chart = typed(typed(chart, a, [TWO], cut=cut), b, [ONE, f"{ONE}\n{ONE}"], cut=cut)
    assert ids(chart, b)[0] == first != ids(chart, b)[1]
    assert first not in ids(typed(chart, a, [f"{TWO}\n{ONE}"], cut=cut), a)


def test_a_cut_that_was_undone_makes_the_paste_a_copy():
    chart, a, b = talk()
    cut = {}
    typed(chart, a, [TWO], cut=cut)
    assert not set(ids(typed(chart, b, [ONE], cut=cut), b)) & set(ids(chart, a))


def test_typing_the_words_of_a_deleted_line_makes_a_new_line():
    chart, a, b = talk()
    cut = {}
    new = typed(typed(chart, a, [TWO], cut=cut), b, letters(ONE + " More."), cut=cut)
    assert not set(ids(new, b)) & set(ids(chart, a))


@pytest.mark.parametrize("copy", [0, 1])
def test_whichever_twin_is_reworded_the_original_words_keep_the_id(copy):
    chart, a, _ = talk()
    lines = [ONE, ONE, TWO]
    twins = "\n".join(lines)
    lines[copy] += "!"
    new = ids(typed(chart, a, [twins, "\n".join(lines)]), a)
    assert new[copy] not in ids(chart, a)
    assert [new[1 - copy], new[2]] == ids(chart, a)


LINES = st.sampled_from([ONE, TWO, ONE + "!", "Bo:", "Bo", "n = 1", "Al: Hm.", ""])
SPELLS = st.tuples(
    st.integers(0, 1), st.lists(st.lists(LINES, max_size=4), min_size=1, max_size=5), st.booleans()
)


@given(st.lists(SPELLS, max_size=6))
def test_every_spoken_line_has_an_id_that_no_other_has(spells):
    chart, *states = talk()
    cut = {}
    for which, scripts, undone in spells:
        keys = Keystrokes(chart, states[which], "enter", NO_SHARED, cut)
        for script in scripts:
            new = keys.type("\n".join(script))
            every = [*ids(new, states[0]), *ids(new, states[1])]
            assert len(every) == len(set(every))
            assert len(ids(new, states[which])) == sum(":" in line for line in script)
        chart = chart if undone else new
