"""A scene's lines, choices and lock reasons in the sheet and in translations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.chart import Chart, script_text
from model.compiler.lowering import compile_chart
from model.dialogue.lines import as_typed, lines_of, revise
from model.dialogue.review import review_sheet, take_changes
from model.dialogue.sheet import read_sheet, write_sheet
from model.dialogue.translation.languages import update_language
from model.storage.chart_file import chart_bytes
from tests.support.charts import id_of
from tests.support.exports import python_class
from tests.support.scenes import random_scene, scene_chart, scene_text

TEXT = """Ann: Hello.
== topics
Ann: Well?
"Say \\"no\\"" once:
    Ann: Oh.
    if n > 1:
        : She sighs.
    -> topics
'Pay {n}' [n > 2] locked "Too poor":  # later
    -> Away
"Bye":"""
CHART = scene_chart(TEXT)


def text_of(chart):
    return script_text(chart.states[id_of(chart, "Talk")].scene)


def test_each_line_has_its_section_its_branch_and_the_line_before():
    topics, reply = "Talk, section topics", 'reply to "Say "no""'
    assert [(x.kind, x.words, x.full_context) for x in lines_of(CHART)] == [
        ("line", "Hello.", "Talk"),
        ("line", "Well?", topics),
        ("choice", 'Say "no"', f"{topics}, choice, once, after “Ann: Well?”"),
        ("line", "Oh.", f"{topics}, {reply}"),
        ("line", "She sighs.", f"{topics}, {reply}, if n > 1, after “Ann: Oh.”"),
        ("choice", "Pay {n}", f"{topics}, choice, if n > 2, after “Ann: Well?”"),
        ("reason", "Too poor", f'{topics}, why "Pay {{n}}" is locked, after “Ann: Well?”'),
        ("choice", "Bye", f"{topics}, choice, after “Ann: Well?”"),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_everything_that_a_player_can_read_is_listed(seed):
    chart = scene_chart(scene_text(random_scene(seed)))
    assert sorted(x.id for x in lines_of(chart)) == sorted(compile_chart(chart).phrases)


@given(
    st.integers(0, 7), st.lists(st.sampled_from([*"a \"'”\\:[]#»", "{n}", " once", " locked "])).map("".join)
)
def test_any_words_go_into_their_own_line_and_change_nothing_else(index, words):
    before = lines_of(CHART)
    after = lines_of(chart := revise(CHART, {before[index].id: {"words": words}}))
    expected = [(x.id, x.kind, as_typed(words) if x is before[index] else x.words) for x in before]
    assert [(x.id, x.kind, x.words) for x in after] == expected
    assert text_of(chart).count("[n > 2] locked") == 1


def test_a_writers_changes_come_back_from_the_sheet(tmp_path):
    write_sheet(CHART, path := tmp_path / "lines.csv")
    data = path.read_bytes().replace(b"Too poor", b"No coin").replace(b"Pay {n}", b"Give {n}")
    path.write_bytes(data.replace(b"She sighs", b"She nods"))
    review = review_sheet(CHART, Chart(), read_sheet(path))
    assert review.summary == "3 changes"
    expected = TEXT.replace("Too poor", "No coin").replace("Pay", "Give").replace("sighs", "nods")
    assert text_of(take_changes(CHART, Chart(), review.changes)) == expected


def test_translations_of_a_scene_play_in_an_export(tmp_path):
    (path := tmp_path / "npc.chart.json").write_bytes(chart_bytes(CHART))
    language = update_language(CHART, path, "fr", {x.id: f"fr {x.words}" for x in lines_of(CHART)})
    assert "Beside a locked choice: Talk, section topics" in language.file.read_text()
    npc = python_class(CHART, path)()
    npc.language = "fr"
    npc.next_line()
    assert npc.current_line.text == "fr Well?"
    assert [(x.text, x.reason) for x in npc.all_choices][1] == ("fr Pay 0", "fr Too poor")


def test_an_expression_and_tags_are_context_and_survive_a_change():
    chart = scene_chart("Ann (shy): Hi. #soft\n「Go」 #exit:")
    said, choice = lines_of(chart)
    assert (said.context, choice.context) == ("Talk, expression shy, #soft", "Talk, choice, #exit")
    changes = {said.id: {"words": "Oh.", "speaker": "Bo"}, choice.id: {"words": "Run"}}
    assert text_of(revise(chart, changes)) == "Bo (shy): Oh. #soft\n「Run」 #exit:"
