import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.chart import script_text
from model.compiler.analysis import analyse
from model.dialogue.lines import lines_of
from model.dialogue.replacing import ReplaceQuery, apply_changes, find_changes
from model.edits.scripts import set_script
from tests.support.charts import id_of
from tests.support.scenes import scene_chart


def replaced(chart, *texts, **options):
    return apply_changes(chart, find_changes(chart, ReplaceQuery(*texts, **options)))[0]


def talk(chart):
    return chart.states[id_of(chart, "Talk")]


@pytest.mark.parametrize(
    ("before", "find", "replacement", "after"),
    [
        ("Ann: Ann, {n} anns", "ann", "bo", "Ann: Bo, {n} bos"),
        ("Ann: {bold}BOLD{/bold} bold", "bold", "brave", "Ann: {bold}BRAVE{/bold} brave"),
        ("== top\nAnn: top\n-> top\n# top", "top", "peak", "== top\nAnn: peak\n-> top\n# top"),
        ('"n" once [n > 1] locked "no":', "n", '"x"', '"\\"x\\"" once [n > 1] locked "\\"x\\"o":'),
        ('"Say \\"hi\\"":', '"hi"', "hello", '"Say hello":'),
        ("Ann: a{newline}new {{x}}", "new {x}", "{y}\\1", "Ann: a{newline}{{y}}\\1"),
        ("Ann: Don’t go.", "don't", "do not", "Ann: Do not go."),
        ("show cat\nAnn (cat): cat #cat", "cat", "dog", "show cat\nAnn (cat): dog #cat"),
        ("Ann: A cat", "cat", "#dog", "Ann: A cat"),
        ("Ann: mira", "mira", "Mira", "Ann: Mira"),
        ("Ann: a.c abc", "a.c", "", "Ann:  abc"),
    ],
)
def test_only_what_players_read_is_replaced(before, find, replacement, after):
    assert script_text(talk(replaced(scene_chart(before), find, replacement)).scene) == after


def test_case_and_whole_words_can_be_asked_for():
    chart = replaced(scene_chart("Ann: Cat cat cats"), "cat", "dog", match_case=True, whole_words=True)
    assert talk(chart).scene[0].text == "Ann: Cat dog cats"


def test_choices_on_arrows_are_replaced_and_events_are_not():
    chart = replaced(
        scene_chart("Ann: Hi", 'Over -> Away: "knock" once', "Away -> Over: knock"), "knock", "tap"
    )
    assert {each.trigger for each in chart.transitions.values()} == {"done", '"tap" once', "knock"}


def test_notes_are_replaced_only_when_asked():
    chart = scene_chart("Ann: Hi")
    chart = chart.put(talk(chart).but(note="a cat", scene=(talk(chart).scene[0].but(note="cat {x}"),)))
    assert replaced(chart, "cat", "dog") is chart
    state = talk(replaced(chart, "cat", "{dog}", notes=True))
    assert (state.note, state.scene[0].note) == ("a {dog}", "{dog} {x}")


def test_a_line_that_was_edited_since_the_preview_is_left_alone():
    chart = scene_chart("Ann: One cat.\nAnn: Two cats.")
    changes = list(find_changes(chart, ReplaceQuery("cat", "dog")))
    chart, skipped = apply_changes(
        set_script(chart, talk(chart).id, "scene", "Ann: One cat.\nAnn: Ten cats."), changes
    )
    assert (script_text(talk(chart).scene), skipped) == ("Ann: One dog.\nAnn: Ten cats.", 1)


AWKWARD = st.text("anp {}\"'\\:#[]”»/", max_size=4)
SCENE = """Ann: a {bold}n{/bold} {n} {{p}} a#p
"a \\"n\\" {p}" once [n > 1] locked "an {n}":
    n += 1
'an p':
    -> end"""


@given(st.lists(st.tuples(st.sampled_from([*'anp {}"#', "an", "a "]), AWKWARD), min_size=8, max_size=8))
def test_no_replacement_breaks_a_script_or_changes_an_id_and_each_can_be_reversed(queries):
    chart = scene_chart(SCENE, 'Over -> Away: "an {n}" once')
    for texts in queries:
        changes = list(find_changes(chart, ReplaceQuery(*texts)))
        after, _ = apply_changes(chart, changes)
        assert [x.message for x in analyse(after).problems] == []
        assert [(x.id, x.speaker) for x in lines_of(after)] == [(x.id, x.speaker) for x in lines_of(chart)]
        assert apply_changes(after, [each.reversed() for each in changes]) == (chart, 0)
