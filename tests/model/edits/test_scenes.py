"""Edits of charts that have scenes. Jumps go on meaning the states that they meant."""

import pytest

from model.chart import Box, script_text
from model.compiler.analysis import analyse
from model.edits import arrange, clipboard
from model.edits.grouping import group
from model.edits.lifting import lift_transition
from model.edits.renaming import rename
from model.edits.states import delete, set_kind
from model.edits.ungrouping import ungroup
from model.errors import InputError
from model.geometry.cards import card_of
from model.geometry.scene_outline import jump_transitions
from model.layout import lay_out
from model.project.embedding import embed
from model.script.references import broken_by
from model.script.rewriting import repoint
from tests.support.charts import build, id_of

TEXT = """Ann: Hello.
== topics
"The mill":
    "Who did it?":
        -> Fight
    "Pity":
        -> topics
"Bye":
    -> end"""
TALK = {"kind": "scene", "scene": TEXT}


def talk(**others):
    return build({"Talk": TALK, "Fight": {}} | others)


def jumps(chart):
    return [
        (chart.tree.path(x.source), chart.tree.path(*x.targets)) for x in jump_transitions(chart).values()
    ]


@pytest.mark.parametrize("name", ["Brawl", "topics", "end", 'A "b" #c', "a/b"])
def test_a_jump_follows_a_rename_even_to_a_name_that_would_mean_something_else(name):
    chart = talk()
    renamed = rename(chart, id_of(chart, "Fight"), name)
    assert jump_transitions(renamed) == jump_transitions(chart) and not analyse(renamed).problems


def test_a_copied_scene_jumps_to_the_copy_of_its_target_or_else_to_the_original():
    chart = talk()
    both, _ = clipboard.paste(chart, clipboard.copy(chart, chart.states), None, (0, 0))
    assert jumps(both) == [("Talk", "Fight"), ("Talk 2", "Fight 2")]
    alone, _ = clipboard.paste(chart, clipboard.copy(chart, [id_of(chart, "Talk")]), None, (0, 0))
    assert jumps(alone) == [("Talk", "Fight"), ("Talk 2", "Fight")]


def test_deleting_a_jumps_target_is_announced_and_leaves_the_line_as_an_error():
    chart = talk()
    fight = id_of(chart, "Fight")
    assert [each.line.strip() for each in broken_by(chart, {fight})] == ["-> Fight"]
    [problem] = analyse(delete(chart, [fight])).problems
    assert "no section or state called Fight" in problem.message


def test_each_link_to_a_chart_jumps_inside_itself():
    outer, inner = build("One Two Fight"), talk()
    links = [outer.states[id_of(outer, name)] for name in ("One", "Two")]
    whole = embed(embed(outer, links[0], inner), links[1], inner)
    whole = repoint(whole, {"": outer} | {f"{each.id}/": inner for each in links})
    assert jumps(whole) == [("One/Talk", "One/Fight"), ("Two/Talk", "Two/Fight")]


def test_ungrouping_leads_a_jump_to_where_the_group_started_and_hands_its_arrows_to_a_scene():
    chart = build({"Talk": TALK, "Fight/Taunt": TALK, "Fight/Hit": {}}, "Fight -> Talk: calm")
    chart = ungroup(chart, id_of(chart, "Fight"))
    assert jumps(chart) == [("Talk", "Taunt"), ("Taunt", "Taunt")]
    assert [chart.states[each.source].name for each in chart.transitions.values()] == ["Taunt", "Hit"]


def test_grouping_is_refused_beside_a_history_that_only_a_jump_leads_to():
    chart = build({"Talk": TALK, "Day/A": {}, "Day/B": {}, "Day/Fight": {"kind": "history"}})
    with pytest.raises(InputError, match="Fight would remember only the group"):
        group(chart, [id_of(chart, "A"), id_of(chart, "B")])


def test_a_scene_counts_among_the_states_that_share_an_arrow():
    states = {"Day/Talk": TALK, "Day/Rest": {}, "Fight": {}}
    chart = build(states, "Rest -> Fight: hit")
    with pytest.raises(InputError, match="Talk does not have this arrow"):
        lift_transition(chart, *chart.transitions)
    chart = build(states, "Talk -> Fight: hit", "Rest -> Fight: hit")
    [lifted] = lift_transition(chart, next(iter(chart.transitions))).transitions.values()
    assert lifted.source == id_of(chart, "Day")


def test_changing_a_kind_never_loses_a_script():
    chart = talk(Brief={"kind": "scene", "enter": "Ann: One.", "scene": "Ann: Two."})
    key = id_of(chart, "Brief")
    plain = set_kind(chart, key, "state")
    assert plain.states[key].enter == chart.states[key].enter + chart.states[key].scene
    assert script_text(set_kind(plain, key, "scene").states[key].enter) == "Ann: One.\nAnn: Two."
    with pytest.raises(InputError, match="“== topics”, which only a scene can hold"):
        set_kind(chart, id_of(chart, "Talk"), "state")


def test_a_card_lists_the_topics_and_stays_unfolded_when_it_is_moved_or_laid_out():
    chart = talk()
    key = id_of(chart, "Talk")
    chart = chart.place({key: Box(x=0, y=0, width=96, height=40)})
    assert [row.text for row in card_of(chart, key).rows] == ["== topics", "“The mill”", "“Bye”"]
    chart = lay_out(arrange.move(arrange.set_collapsed(chart, [key], False), [key], 8, 8))
    assert [(row.depth, row.text) for row in card_of(chart, key).rows[1:4]] == [
        (0, "“The mill”"),
        (1, "“Who did it?”"),
        (2, "→ Fight"),
    ]
    assert not chart.transitions and not chart.bends
