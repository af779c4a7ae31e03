from pathlib import Path

from model.importers.registry import ImportJob
from model.importers.story.building import build_chart
from model.importers.story.names import NameTable
from model.importers.story.passages import Line, Origin, Passage, Story
from tests.support.stories import play, start


def passage(name, *texts):
    made = Passage(name, Origin("a.story", 1))
    for number, text in enumerate(texts, 2):
        origin, (word, _, rest) = Origin("a.story", number, text), text.partition(" ")
        if word in ("jump", "leave", "call"):
            made.add(Line("", origin, link=word, target=rest))
        elif word == "//":
            made.comment(rest)
        elif word == "thread":
            made.refuse("Threads have no equivalent.", origin)
        else:
            made.say(text, origin)
    return made


def build(*passages, previous=None):
    return build_chart(Story(list(passages)), ImportJob(Path("a.story"), b"", "a", previous=previous))


def scenes(chart):
    return {each.name: each for each in chart.states.values() if each.kind == "scene"}


def ids(chart):
    return {line.text: line.id for each in scenes(chart).values() for line in each.scene if line.id}


def test_it_starts_by_itself_and_an_event_starts_any_passage_even_after_the_end():
    chart = build(passage("A", ": a", "jump B"), passage("B", ": b"), passage("B.c", ": c")).chart
    npc = start(chart)
    assert list(scenes(chart)) == ["A", "B", "B.c"]
    assert play(npc) == ["a", "b"]
    npc.send("B.c")
    assert play(npc) == ["c"]


def test_passages_that_call_each_other_share_a_scene_and_each_can_still_be_started():
    called, onward = passage("B", ": b", "jump C"), passage("C", ": c")
    chart = build(
        passage("A", "call B", ": a", "jump D"), called, onward, passage("D", ": d", "jump C")
    ).chart
    npc = start(chart)
    assert list(scenes(chart)) == ["A", "D"]
    assert play(npc) == ["b", "c", "a", "d", "c"]
    npc.send("B")
    assert play(npc) == ["b", "c"]


def test_leaving_a_called_passage_forgets_the_call():
    story = passage("A", "call B", "call C", ": never"), passage("B", "leave C"), passage("C", ": c")
    assert play(start(build(*story).chart)) == ["c"]


def test_a_comment_is_the_note_of_the_next_words_or_else_stays_a_comment():
    chart = build(passage("A", "// softly", ": a", "// count", "n += 1", "// over")).chart
    lines = [(each.text, each.note) for each in scenes(chart)["A"].scene]
    assert lines == [(": a", "softly"), ("# count", ""), ("n += 1", ""), ("# over", "")]


def test_what_has_no_equivalent_is_an_error_on_its_line_with_its_source():
    imported = build(passage("A", ": a", "thread B", "jump Nowhere"))
    assert str(imported.errors[0]) == "a.story: line 3: Threads have no equivalent. thread B"
    assert imported.errors[1].place == "line 4"
    line = scenes(imported.chart)["A"].scene[1]
    assert line.text == "?? thread B ?? Threads have no equivalent. (a.story, line 3)"


def test_ids_are_kept_when_lines_are_reworded_or_moved_and_a_passage_is_renamed():
    old = build(passage("A", ": Good morning to you.", ": Moved.", ": Gone."), passage("B", ": b")).chart
    edited = passage("A", "Ann: Quickly!", ": Good evening to you."), passage("Bee", ": b", ": Moved.")
    new = build(*edited, previous=old).chart
    assert ids(new)[": Good evening to you."] == ids(old)[": Good morning to you."]
    assert ids(new)[": Moved."] == ids(old)[": Moved."]
    assert ids(new)["Ann: Quickly!"] not in ids(old).values()
    assert scenes(new)["Bee"].id == scenes(old)["B"].id


def test_names_that_scripts_cannot_spell_are_changed_and_stay_apart():
    table = NameTable()
    given = [table.name(each) for each in ("gold", "a.b", "a_b", "class", "_x", "2nd", "bold", "gold")]
    assert given == ["gold", "a_b", "a_b2", "class_", "x", "n2nd", "bold_", "gold"]
