"""Two people edit the same scripts. Each line has words of its own, by which the tests follow it."""

from collections import Counter
from itertools import combinations, count
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart import ScriptLine, script_text
from model.compiler.analysis import analyse
from model.edits.scripts import set_script
from model.edits.states import add_state
from model.script.nodes import If, Say
from model.storage.chart_file import chart_bytes, parse_chart
from model.versions.conflicts import resolve_conflict
from model.versions.merge import merge
from model.versions.wording import conflict_words
from tests.support.charts import build, id_of

NAMES = [f"v{number}" for number in range(60)]
EMPTY = build("A B C", variables=[{"name": each} for each in (*NAMES, "gold", "count")])
A, B, C = EMPTY.states


def typed(chart=EMPTY, **scripts):
    for name, text in scripts.items():
        chart = set_script(chart, id_of(chart, name), "enter", text)
    return chart


def texts(chart):
    return [script_text(each.enter) for each in chart.states.values()]


def settled(chart, side):
    while chart.conflicts:
        assert all(conflict_words(chart, each) for each in chart.conflicts.values())
        chart = resolve_conflict(chart, next(iter(chart.conflicts)), side)
    return parse_chart(chart_bytes(chart), Path("npc.chart.json"))


def statements(chart):
    """Each statement in running order, with its state and the conditions that the compiler sees."""

    def walk(block, state, conditions):
        for each in block:
            if isinstance(each, If):
                passed = conditions
                for test, body in each.branches:
                    yield from walk(body, state, (*passed, test.text))
                    passed = (*passed, f"not {test.text}")
                yield from walk(each.otherwise, state, passed)
            else:
                yield each.id if isinstance(each, Say) else each.variable, (state, conditions)

    scripts = analyse(chart).scripts
    return [x for key in chart.states for x in walk(scripts[key].blocks.get("enter", ()), key, ())]


def edited(chart, dice, fresh, edits):
    """Adds, deletes, moves, indents and wraps lines, for as long as the scripts stay free of errors."""
    while edits:
        scripts = {key: list(chart.states[key].enter) for key in (A, B, C)}
        lines, name = scripts[dice.choice([A, A, A, B])], NAMES[next(fresh) % len(NAMES)]
        place, indent = dice.randint(0, len(lines)), "    " * dice.choice([0, 0, 1, 1, 2])
        said = ScriptLine(id=name, text=f"{indent}: {name}")
        new = dice.choice([said, ScriptLine(text=f"{indent}{name} += 1")])
        taken = lines[place : place + dice.choice([1, 1, 2, 3])]
        kind = dice.choice(["add", "block", "else", "delete", "move", "move", "indent", "outdent", "wrap"])
        deeper = [each.but(text="    " + each.text) for each in taken]
        lines[place : place + len(taken)] = {
            "add": [new, *taken],
            "block": [ScriptLine(text=f"{indent}if {name} > 0:"), new.but(text="    " + new.text), *taken],
            "else": [ScriptLine(text=f"{indent}else:"), new.but(text="    " + new.text), *taken],
            "indent": deeper,
            "outdent": [each.but(text=each.text.removeprefix("    ")) for each in taken],
            "wrap": [ScriptLine(text=f"{indent}if {name} > 0:"), *deeper],
        }.get(kind, [])
        if kind == "move":
            target = scripts[dice.choice([A, A, B, C])]
            at = dice.randint(0, len(target))
            target[at:at] = taken
        tried = chart.put(*(chart.states[key].but(enter=tuple(each)) for key, each in scripts.items()))
        once = all(n == 1 for n in Counter(key for key, _ in statements(tried)).values())
        if once and not analyse(tried).problems:
            chart, edits = tried, edits - 1
    return chart


def versions(seed):
    dice, fresh = Random(seed), count()
    base = typed(A=": One\nif gold > 5:\n    : Rich\n    count += 1\ngold -= 1\n: Two", B=": Three")
    base = edited(base, dice, fresh, 3)
    return base, *(edited(base, dice, fresh, dice.randint(1, 2)) for _ in range(2))


@settings(max_examples=120)
@given(st.integers())
def test_a_clean_merge_runs_each_statement_once_where_and_when_its_side_had_it(seed):
    base, ours, theirs = versions(seed)
    merged = merge(base, ours, theirs)
    assert bool(merged.conflicts) == bool(merge(base, theirs, ours).conflicts)
    if merged.conflicts:
        for side in ("ours", "theirs"):
            assert not settled(merged, side).conflicts
        return
    assert not analyse(merged).problems
    was, mine, other, now = (dict(statements(each)) for each in (base, ours, theirs, merged))
    assert len(now) == len(statements(merged)), "doubled"
    for key in {*was, *mine, *other, *now}:
        changed = {side.get(key) for side in (mine, other)} - {was.get(key)}
        assert {now.get(key)} == (changed or {was.get(key)})
    for early, late in combinations(now, 2):
        for side in (mine, other):
            together = all(
                key in side and side[key][0] == now[early][0] == now[key][0] for key in (early, late)
            )
            if together and list(side).index(early) > list(side).index(late):
                assert early in was and late in was, "a side's new line changed places with another"


BASE = typed(A=": One\nif gold > 5:\n    : Rich\ngold -= 1\n: Two\n: Three")


def changed(old, new, chart=BASE):
    assert old in texts(chart)[0]
    return typed(chart, A=texts(chart)[0].replace(old, new))


UNPAID = changed("gold -= 1\n", "")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (changed(": One", "gold -= 1\n: One", UNPAID), changed(": Three", ": Three\ngold -= 1", UNPAID)),
        (UNPAID, changed(": Three", ": Three\ngold -= 1", UNPAID)),
        (changed(": One", "gold -= 2\n: One", UNPAID), changed(": Three", ": Three\ngold -= 3", UNPAID)),
        (
            changed("gold -= 1", "if count > 3:\n    : Again\ngold -= 1"),
            changed("gold -= 1", "    gold -= 1"),
        ),
        (changed("gold > 5", "count > 5"), changed(": Rich", ": Rich\n    gold = 0")),
        (changed("if gold > 5:\n    : Rich", ": Rich"), changed(": Rich", ": Rich\nelse:\n    : Poor")),
        (typed(UNPAID, B="gold -= 1"), typed(UNPAID, C="gold -= 1")),
        (typed(UNPAID, B="gold -= 1"), UNPAID),
        (typed(UNPAID, B="gold -= 1"), changed("gold -= 1", "gold -= 2")),
    ],
)
def test_a_conflict_over_a_line_is_settled_as_either_side_had_it(ours, theirs):
    for first, second in ((ours, theirs), (theirs, ours)):
        merged = merge(BASE, first, second)
        assert merged.conflicts
        assert texts(settled(merged, "ours")) == texts(first)
        assert texts(settled(merged, "theirs")) == texts(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("gold > 5", "gold > 9"), (": Rich", ": Rich\n    gold = 0")),
        (("gold > 5", "count > 5"), (": Rich", ": Rich!")),
        ((": Two", "if count > 1:\n    : Two"), ("Two", "Two!")),
        (("gold -= 1", "    gold -= 1"), ("-= 1", "-= 2")),
        (
            (": One", "if count > 1:\n    count = 0\n\n: One"),
            (": Three", ": Three\n\nif count > 1:\n    gold = 0"),
        ),
        (("gold -= 1\n: Two\n: Three", ": Two\n: Three\ngold -= 1"), (": One", ": Zero\n: One")),
    ],
)
def test_changes_that_leave_each_other_alone_merge_cleanly(first, second):
    merged = merge(BASE, changed(*first), changed(*second))
    assert not merged.conflicts and texts(merged) == texts(changed(*second, changed(*first)))


def test_a_spoken_line_moved_to_two_places_keeps_its_id_wherever_it_is_settled():
    *rest, line = BASE.states[A].enter
    shorter = BASE.put(BASE.states[A].but(enter=tuple(rest)))
    grown, new = add_state(shorter, "D", None)
    ours, theirs = (
        shorter.put(shorter.states[C].but(enter=(line,))),
        grown.put(grown.states[new].but(enter=(line,))),
    )
    merged = merge(BASE, ours, theirs)
    for key in merged.conflicts:
        assert settled(resolve_conflict(merged, key, "theirs"), "theirs") == theirs
    assert [each.enter for each in settled(merged, "ours").states.values()][1:] == [(), (line,), ()]
