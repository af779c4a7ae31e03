"""The lines to paste: they shadow nothing, and send an event that does something."""

import re
from pathlib import Path
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exporters.renpy.aliases import engine_names
from exporters.targets import TARGETS, Job
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import update_language
from model.script.naming import name_error
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.exports import python_class
from tests.support.renpy_harness.game import Game, on_every_renpy


def advice_for(chart):
    return TARGETS["renpy"].export(Job(chart, None, Path("out"))).advice


def sends_in(chart):
    return re.findall(r"^\$ \w+\.(send.*)", advice_for(chart), re.MULTILINE)


def is_taken(chart, send):
    return eval(f"npc.{send}", {"npc": python_class(chart)()})


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_a_samples_pasted_event_is_taken(key):
    chart = sample(key)
    takes_any = bool(python_class(chart)().events())
    assert [is_taken(chart, send) for send in sends_in(chart)] == [True] * takes_any


@given(st.permutations(["later", "raised", "never", "faulty", "quiet", "talk"]))
def test_the_pasted_event_comes_from_the_game_and_is_noticed_at_the_start(order):
    chart = build(
        "A B",
        "A -> : raised / : Raised.",
        "B -> : later / raise raised",
        "A -> : never [n > 0] / : Never.",
        "A -> : faulty / n = 1 // n",
        "A -> : quiet / n += 1",
        "A -> B: talk / : Hello.",
        events=[{"name": name} for name in order],
        variables=[{"name": "n"}],
    )
    assert sends_in(chart) == ['send("talk")']


@given(
    st.sampled_from(["<", "<=", "==", "!=", ">=", ">"]), st.integers(-500, 500), st.text("a_ ", max_size=4)
)
def test_the_pasted_fields_pass_the_guard(comparison, number, word):
    fields = [{"name": "n"}, {"name": "word", "type": "text"}, {"name": "loud", "type": "bool"}]
    guard = f'event.n {comparison} {number} and event.word == "{word}" and not event.loud'
    chart = build("A B", f"A -> B: go [{guard}]", events=[{"name": "go", "fields": fields}])
    [send] = sends_in(chart)
    assert is_taken(chart, send)


def test_no_event_is_pasted_if_none_is_taken_at_the_start():
    assert sends_in(build("A B", 'A -> B: "Hello"', "B -> A: leave")) == []


USABLE_NAMES = sorted(name for name in engine_names() if not name_error(name, called=True))


@given(st.lists(st.sampled_from([*USABLE_NAMES, "npc_npc"]), min_size=3, max_size=3, unique=True))
def test_the_pasted_definitions_shadow_nothing_and_differ(names):
    variable, query, command = names
    chart = build(
        "A",
        variables=[{"name": variable, "game": True}],
        queries=[{"name": query}],
        commands=[{"name": command}, {"name": f"chart_{query}"}],
    )
    defined = set(re.findall(r"^ *(?:def|default) (\w+)", advice_for(chart), re.MULTILINE))
    assert len(defined - engine_names() - {"npc_npc"}) == 4


@on_every_renpy
def test_the_pasted_lines_work_beside_renpys_own_names(tmp_path):
    chart = build(
        "A B",
        "A -> B: go [move()] /\nleft += 2\nfade(3)\nopen()\nstart()\n: {left} for {who} and {other}.",
        'B -> A: "__anon"',
        variables=[
            {"name": "left", "game": True, "default": 5},
            {"name": "who", "game": True, "type": "text", "default": "__anon"},
            {"name": "other", "type": "text", "default": "__nobody"},
        ],
        queries=[{"name": "move", "default": True}],
        commands=[{"name": "fade", "parameters": [{"name": "time"}]}, {"name": "open"}, {"name": "start"}],
    )
    path = tmp_path / "npc.chart.json"
    update_language(chart, path, "french", {lines_of(chart)[-1].id: "__anonyme"})
    definitions, use = advice_for(chart).split("\n\n")
    script = [
        definitions,
        'define config.language = "french"',
        "label start:",
        indent(use, "    "),
        "    show expression Solid('#000') at left with fade",
        '    "Faded."',
        "    return",
    ]
    game = Game(tmp_path / "project", "\n".join(script)).export(chart, path)
    names = ("value", "list(vars(store)) + list(renpy.get_all_labels())")
    seen = game.play("run", ("choose", "__anonyme"), ("value", "chart_left"), names)
    assert seen.transcript[:4] == ["7 for __anon and __nobody.", ["__anonyme"], "Faded.", ("value", 7)]
    ours = re.compile(r"_|chart_|npc_npc|\w*cuechart|test_player$|who$|.*\.")
    assert {name for name in seen.values[1] if not ours.match(name)} - engine_names() == set()
