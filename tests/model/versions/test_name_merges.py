"""Two people declare, rename, move and use things whose names may meet."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from model.chart import Event, Transition, Variable
from model.compiler.analysis import analyse
from model.edits.renaming import rename
from model.edits.scripts import set_script
from model.edits.states import add_state, delete, reparent_state, set_kind
from model.edits.transitions import connect
from model.errors import InputError
from model.script.naming import check_name
from model.script.references import mentions_in
from model.script.scope import Names
from model.versions.conflicts import CHANGED_MEANING, resolve_conflict
from model.versions.merge import merge
from model.versions.wording import conflict_words
from tests.support.charts import build, id_of
from tests.support.editing import set_label

BASE = build(
    "Town/Idle Town/Shop Road Camp",
    "Idle -> Shop: go [gold > 1]",
    "Shop -> Road: leave / pay(1, 2)",
    variables=[{"name": "gold"}, {"name": "mood", "state": "Town"}],
    events=[{"name": "go"}, {"name": "leave"}],
    commands=[{"name": "pay", "parameters": [{"name": "price"}, {"name": "tip"}]}],
)
TOWN, IDLE, SHOP, ROAD, CAMP = BASE.states
GOLD, MOOD = BASE.variables
GO, LEAVE = BASE.events
FIRST, SECOND = BASE.transitions


def meanings(chart):
    """What the names on each arrow resolve to."""
    names = Names(chart)
    return {key: [x.use.id for x in mentions_in(each, names)] for key, each in chart.transitions.items()}


def with_use(chart, key, source, guard):
    return chart.put(Transition(id=key, source=source, trigger=f'"{key}"', guard=guard))


def random_edit(chart, dice, key):
    state, other = dice.choice(list(chart.states)), dice.choice([None, *chart.states])
    name, variable = dice.choice(["gold", "mood", "asked"]), dice.choice(list(chart.variables))

    def declare():
        check_name(chart, new := Variable(id=f"{key}v", name=name, state=dice.choice([None, state])))
        return with_use(chart.put(new), key, state, f"{name} > 0")

    return dice.choice(
        [
            declare,
            declare,
            lambda: with_use(chart, key, state, f"{name} > 0"),
            lambda: with_use(chart, key, state, f"{name} > 0"),
            lambda: with_use(chart, key, state, f'active("{chart.states[state].name}")'),
            lambda: rename(chart, variable, name),
            lambda: rename(chart, state, dice.choice(["Idle", "Road", "Inn"])),
            lambda: add_state(chart, dice.choice(["Idle", "Road", "Inn"]), other)[0],
            lambda: reparent_state(chart, state, other),
            lambda: chart.put(chart.variables[variable].but(state=other)),
            lambda: delete(chart, [variable]) if len(chart.variables) > 1 else chart,
        ]
    )()


def random_side(dice, tag):
    chart = BASE
    for number in range(dice.randint(2, 6)):
        with suppress(InputError):
            if not analyse(tried := random_edit(chart, dice, f"{tag}{number}")).problems:
                chart = tried
    return chart


@settings(max_examples=150)
@example(112)
@example(417)
@example(1060)
@given(st.integers())
def test_every_use_of_a_name_keeps_the_declaration_that_it_had_on_its_own_side(seed):
    dice = Random(seed)
    ours, theirs = random_side(dice, "our"), random_side(dice, "their")
    merged = merge(BASE, ours, theirs)
    if all(each.field == "name clash" for each in merged.conflicts.values()):
        for key in merged.conflicts:
            assert not resolve_conflict(merged, key, "theirs").conflicts.get(key)
        for key in merged.conflicts:
            merged = resolve_conflict(merged, key, "ours")
        assert not analyse(merged).problems
        was, mine, other = map(meanings, (BASE, ours, theirs))
        for key, now in meanings(merged).items():
            changed = [side[key] for side in (mine, other) if key in side and side[key] != was.get(key)]
            assert all(now == each for each in changed or [was[key]])


def only(merged):
    [(key, found)] = merged.conflicts.items()
    return key, conflict_words(merged, found)


def asking(key, ids):
    variable = {"name": "asked", **({"id": f"{key}v"} if ids else {})}
    return with_use(BASE.put(*build("", variables=[variable]).variables.values()), key, IDLE, "asked == 0")


@pytest.mark.parametrize("ids", [True, False])
def test_two_new_variables_of_one_name_are_kept_apart_or_made_one(ids):
    merged = merge(BASE, asking("mill", ids), asking("king", ids))
    key, words = only(merged)
    assert "different variables by asked, so one is now asked2" in words
    for side, names in (("ours", ["asked", "asked2"]), ("theirs", ["asked", "asked"])):
        chart = resolve_conflict(merged, key, side)
        assert [chart.transitions[each].guard.split()[0] for each in ("mill", "king")] == names
        assert sorted(each.name for each in chart.variables.values()) == sorted({"gold", "mood", *names})


def test_a_new_variable_does_not_hide_the_one_that_the_other_side_began_to_use():
    ours = with_use(BASE.put(Variable(id="own", name="gold", state=ROAD)), "a", ROAD, "gold > 0")
    merged = merge(BASE, ours, with_use(BASE, "b", ROAD, "gold > 1"))
    found = meanings(resolve_conflict(merged, only(merged)[0], "ours"))
    assert (found["a"], found["b"]) == (["own"], [GOLD])


def test_a_rename_does_not_capture_the_other_sides_use_of_a_projects_variable():
    merged = merge(BASE, rename(BASE, GOLD, "coins"), with_use(BASE, "b", ROAD, "coins > gold"))
    assert meanings(resolve_conflict(merged, only(merged)[0], "ours"))["b"] == [None, GOLD]


def test_a_state_path_grows_when_the_other_side_adds_a_namesake():
    merged = merge(BASE, add_state(BASE, "Idle", CAMP)[0], with_use(BASE, "b", ROAD, 'active("Idle")'))
    assert not merged.conflicts and merged.transitions["b"].guard == 'active("Town/Idle")'


def test_an_event_renamed_to_the_other_sides_new_event_is_a_conflict():
    merged = merge(BASE, rename(BASE, GO, "wave"), BASE.put(Event(id="new", name="wave")))
    assert "Each side has its own event wave" in only(merged)[1]


def swapped_parameters():
    [pay] = BASE.commands.values()
    return set_script(BASE.put(pay.but(parameters=pay.parameters[::-1])), SECOND, "actions", "pay(2, 1)")


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        (reparent_state(BASE, SHOP, None), with_use(BASE, "b", SHOP, "mood > 0"), "mood is no longer"),
        (swapped_parameters(), set_script(BASE, ROAD, "enter", "pay(5, 0)"), "pay is no longer"),
        (BASE.put(BASE.variables[MOOD].but(type="text")), with_use(BASE, "b", SHOP, "mood > 0"), "an error"),
        (set_kind(BASE, CAMP, "final"), add_state(BASE, "Tent", CAMP)[0], "cannot hold other states"),
    ],
)
def test_changes_that_are_sound_alone_and_not_together_are_a_conflict(ours, theirs, words):
    for merged in (merge(BASE, ours, theirs), merge(BASE, theirs, ours)):
        assert words in only(merged)[1]
        assert [each.field for each in merged.conflicts.values()] == [CHANGED_MEANING]


@pytest.mark.parametrize(
    "label", ["go [{} > 1]", "{}", "go / {}()", "go / raise {}", "go / {}: Hello.", "go [{}()]"]
)
def test_a_new_use_of_a_projects_name_that_the_other_side_replaced_is_a_conflict(label):
    def chart(*names):
        return build(
            "A B", *(f"{x} -> B: {label.format(name)}" for x, name in zip("AB", names, strict=False))
        )

    def labels(merged):
        return [(x.trigger, x.guard, [line.text for line in x.actions]) for x in merged.transitions.values()]

    base, grown = chart("old"), chart("old", "old")
    [key], [arrow] = base.transitions, chart("new").transitions.values()
    lines = tuple(
        x.but(id=was.id) for x, was in zip(arrow.actions, base.transitions[key].actions, strict=True)
    )
    merged = merge(base, base.put(arrow.but(id=key, actions=lines)), grown)
    key, words = only(merged)
    assert "old with new, and the other side added uses of old" in words
    assert labels(resolve_conflict(merged, key, "ours")) == labels(chart("new", "new"))
    assert labels(resolve_conflict(merged, key, "theirs")) == labels(chart("new", "old"))


def test_a_line_that_neither_side_touched_can_lose_its_variable():
    base = with_use(BASE.put(BASE.variables[MOOD].but(state=None)), "b", SHOP, "mood > 0")
    merged = merge(base, reparent_state(base, SHOP, None), base.put(BASE.variables[MOOD]))
    assert "mood is no longer" in only(merged)[1]


def test_two_new_arrows_for_one_event_are_a_conflict_over_which_is_tried_first():
    def leaving(target):
        chart, key = connect(BASE, ROAD, [id_of(BASE, target)])
        return set_label(chart, key, "go")

    merged = merge(BASE, leaving("Camp"), leaving("Town"))
    for side, target in (("ours", CAMP), ("theirs", TOWN)):
        chart = resolve_conflict(merged, only(merged)[0], side)
        assert chart.transitions[chart.tree.outgoing(ROAD)[0]].targets == (target,)
