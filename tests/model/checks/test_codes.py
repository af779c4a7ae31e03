"""For every code: charts that have the mistake, and near misses that must stay quiet."""

import pytest

from model.checks.chart_checks import check_chart
from tests.support.charts import SAMPLE_KEYS, SAMPLES, build, id_of, sample
from tests.support.context import with_context

FINAL, PARALLEL, DECISION = {"kind": "final"}, {"kind": "parallel"}, {"kind": "decision"}
N = {"variables": [{"name": "n"}, {"name": "m"}]}
GAME = {"variables": [{"name": "n", "game": True}, {"name": "m", "game": True}]}
RANGED = {"variables": [{"name": "n", "minimum": 0, "maximum": 5}]}
TURN = {"events": [{"name": "turn", "fields": [{"name": "d", "type": "float"}, {"name": "k"}]}]}
REGIONS = {"P": PARALLEL, "P/L/A": {}, "P/L/B": {}, "P/R/C": {}, "P/R/D": {}}
ASKING = "A -> B: ask", "A -> Happy: received", "B -> Happy: received"
FAR = {"variables": [{"name": "d", "type": "float", "game": True}]}
HISTORY = {"Out": {}, "Q/A": {}, "Q/N/B": {}, "Q/N/C": {}}


def case(code, where, states, *transitions, says="", **rest):
    """`where` is a state's path, an arrow's place in the list, a declaration's name, or None for quiet."""
    return pytest.param(
        code, where, build(states, *transitions, **rest), says, id=f"{code}: {'; '.join(transitions)}"
    )


DAY = {"Day/Row": {}, "Day/Fish": {}, "Day/Drink": {}, "Day/H": {"kind": "history"}}
CASES = [
    case("history-from-inside", 2, DAY, "Row -> Fish: cast", "Fish -> Drink: thirst", "Drink -> H: sated"),
    case("history-from-inside", 1, DAY, "Day ~> Drink: thirst", "Drink -> H: sated"),
    case("history-from-inside", None, {**DAY, "Out": {}}, "Day -> Out: thirst", "Out -> H: sated"),
    case(
        "history-from-inside",
        None,
        DAY,
        "Row -> H: greeted",
        "H -> Fish",
        "Fish -> Drink: x",
        "Day -> Day: y",
    ),
    case(
        "never-raised",
        1,
        "A B C",
        "A -> B: go",
        "B -> C: ping",
        "A -> : poke / raise ping",
        says="while B is",
    ),
    case("never-raised", None, "A B C", "A -> B: go / raise ping", "B -> C: ping"),
    case("never-raised", None, "A B C D", "A -> B: go / raise ping", "B -> C", "C -> D: ping"),
    case("never-raised", None, "A B C", "A -> B: go", "B -> C: ping", "A -> : poke / raise ping after 2"),
    case("never-raised", None, "A B C", "A -> B: go", "B -> C: ping, pong", "A -> : poke / raise ping"),
    case("never-raised", None, REGIONS, "A -> B: go / raise ping", "C -> D: ping"),
    case("dead-end", "B", "A B", "A -> B: go", "B -> A: ping", "A -> : poke / raise ping"),
    case("unreachable", "B", "A B", "B -> A: go", says="no arrow leads to it"),
    case("unreachable", "Q", "A Q/B Q/C", "B -> C: go"),
    case("unreachable", "B", "A Q/B Q/C", "A -> C: go"),
    case("unreachable", "End", "Q/A End", "Q -> End: done"),
    case("unreachable", "A", {"S": {}, **REGIONS}, "S -> B: go", "C -> D: go"),
    case(
        "unreachable",
        None,
        {"S": {}, **REGIONS},
        "S -> B: go",
        "C -> D: go",
        "D -> C: x",
        "C -> S: y",
        "S -> D: z",
    ),
    case("unreachable", None, {"S": {}, **REGIONS}, "S -> B, D: go", "S -> P: other"),
    case("unreachable", None, "Q/A Q/B C", "Q -> C: go", "C -> B: back"),
    case(
        "unreachable",
        None,
        {**HISTORY, "Q/H": {"kind": "history"}},
        "Out -> C: go",
        "Q -> Out: x",
        "Out -> H: y",
    ),
    case(
        "unreachable",
        "B",
        {**HISTORY, "Q/H": {"kind": "deep_history"}},
        "Out -> C: go",
        "Q -> Out: x",
        "Out -> H: y",
    ),
    case("dead-end", "B", "A B", "A -> B: go", says="no way out"),
    case("dead-end", "B", {"Q/A": {}, "Q/B": {}, "Q/F": FINAL}, "A -> B: go", "A -> F: end", "Q -> Q: done"),
    case("dead-end", None, {"A": {}, "B": FINAL}, "A -> B: go"),
    case("dead-end", None, {"A": {}, "B": {"goal": True}}, "A -> B: win"),
    case("dead-end", None, "A B", "A -> B: go", "B -> : query / Girl: Fine."),
    case("dead-end", None, "Q/A Q/B", "A -> B: go", "Q -> Q: reset"),
    case("dead-end", None, {**REGIONS, "End": FINAL}, "A -> B: go", "C -> End: stop"),
    case(
        "trap",
        "B",
        {"A": {}, "B": {}, "C": {}, "End": FINAL},
        "A -> End: a",
        "A -> B: b",
        "B -> C: c",
        "C -> B: d",
        says="B and C",
    ),
    case(
        "trap",
        "C",
        {"A": {}, "B": {}, "C": {}, "End": FINAL},
        "A -> End: a",
        "A -> B: b",
        "B -> C: c",
        "C -> C: d",
    ),
    case("trap", None, "A B C", "A -> B: b", "B -> C: c", "C -> B: d"),
    case(
        "trap",
        None,
        {"A": {}, "Q/B": {}, "Q/C": {}, "End": FINAL},
        "A -> Q: b",
        "B -> C: c",
        "C -> B: d",
        "Q -> End: e",
    ),
    case("trap", None, {**REGIONS, "End": FINAL}, "A -> B: a", "B -> A: b", "C -> D: c", "D -> End: d"),
    case("trap", None, {"A": {}, "B": {"goal": True}, "End": FINAL}, "A -> End: a", "A -> B: b", "B -> B: c"),
    case("endless-loop", 0, "A B", "A -> B", "B -> A"),
    case("endless-loop", 0, "A B", "A -> B: [n >= 5]", "B -> A: [n <= 5]", says="n is exactly 5", **GAME),
    case("endless-loop", 0, "A", "A -> : [n > 3] / m += 1", **N),
    case(
        "endless-loop", 0, "A B", "A -> B: ping / raise pong", "B -> A: pong / raise ping", says="is raised"
    ),
    case("endless-loop", 0, "A", "A -> : ping /\nraise ping\nraise ping"),
    case("endless-loop", 0, {"Q/F": FINAL}, "Q -> Q: done"),
    case("endless-loop", 0, REGIONS, "A -> B", "B -> A", "C -> D: go"),
    case("endless-loop", None, "A B", "A -> B: [n >= 5]", "B -> A: [n < 5]", **GAME),
    case("endless-loop", None, "A B", "A -> B: [n > 0]", "B -> A: [m > 0]", **GAME),
    case("endless-loop", None, "A", "A -> A: [n < 3] / n += 1", **N),
    case("endless-loop", None, "A", "A -> A: [chance(0.5)]"),
    case("endless-loop", None, "A B", "A -> B: ping / raise ping"),
    case("endless-loop", None, "A", "A -> : ping /\nn += 1\nif n < 3:\n    raise ping", **N),
    case("endless-loop", None, "A B C", "A -> B: / n += 1", "B -> C: [n > 3]", "B -> A", **N),
    case(
        "missed-event",
        "A",
        "A B C Happy",
        "B -> Happy: received",
        "C -> Happy: received",
        says="A ignores received",
    ),
    case("missed-event", "C", "Q/A Q/B Q/C Z", "A -> Z: hit", "B -> Z: hit"),
    case("missed-event", None, "A B Happy", "B -> Happy: received"),
    case("missed-event", None, "A B C D Z", "B -> Z: hit", "C -> Z: hit"),
    case("missed-event", None, "A B C Z", "A -> B: hit", "B -> Z: hit", "C -> Z: hit"),
    case("missed-event", None, {"A": {}, "B": {}, "F": FINAL, "Z": {}}, "A -> Z: hit", "B -> Z: hit"),
    case("missed-event", None, "Q/A Q/B Q/C Z", "A -> Z: hit", "B -> Z: hit", "Q -> Q: hit"),
    case("missed-event", "C", "A B C Happy Calm", *ASKING, "B -> C: ask", "Happy -> Calm: after 3"),
    case("missed-event", None, "A B Happy Calm", *ASKING, "Happy -> Calm: after 3"),
    case("missed-event", "C", "A B Happy C", *ASKING, "Happy -> C: after 3", "C -> A: after 3"),
    case("missed-event", None, "Idle Hub A B", "Idle -> Hub: talk", "A -> Hub: next", "B -> Hub: next"),
    case("unused", "m", "A", "A -> A: go / n += 1", **N),
    case("unused", "turn", "A", "A -> A: go", **TURN),
    case("unused", "wave", "A", commands=[{"name": "wave"}]),
    case("unused", None, "A", "A -> A: attack", events=[{"name": "attack.melee"}]),
    case("unused", None, "A", "A -> A: *", **TURN),
    case("unused", None, "A", "A -> A: go [n > ]", **N),
    case("never-set", "n", "A", "A -> A: go [n > 1] / m = 2", **N),
    case("never-set", "gold", "A", "A -> A: go [gold > 20]", variables=[{"name": "gold", "default": 5}]),
    case("never-set", None, "A", "A -> A: go [n > m]", **GAME),
    case(
        "never-set",
        None,
        "A",
        "A -> A: go [n > price] / n -= price",
        variables=[{"name": "n"}, {"name": "price", "default": 5}],
    ),
    case("never-done", 0, "Q/A Z", "Q -> Z: done"),
    case(
        "never-done",
        1,
        {**REGIONS, "P/L/B": FINAL, "Z": {}},
        "A -> B: a",
        "P -> Z: done",
        says="R has no ending",
    ),
    case("never-done", None, {"Q/A": {}, "Q/F": FINAL, "Z": {}}, "Q -> Z: done", "A -> F: go"),
    case("region-conflict", 1, {**REGIONS, "Z": {}}, "A -> B: hit", "C -> Z: hit", says="dropped"),
    case("region-conflict", 1, REGIONS, "A -> B: hit / n = 1", "C -> D: hit / n = 2", says="sets n", **N),
    case("region-conflict", None, REGIONS, "A -> B: hit / n += 1", "C -> D: hit / n += 2", **N),
    case("region-conflict", None, REGIONS, "A -> B: hit / n = 1", "C -> D: other / n = 2", **N),
    case(
        "region-conflict", None, {**REGIONS, "Z": {}}, "A -> B: hit [n > 0]", "C -> Z: hit [n <= 0]", **GAME
    ),
    case(
        "no-choice",
        "A",
        "A B",
        'A -> B: "Pay" [n >= 5]',
        'A -> B: "Beg" [n < 2]',
        says="n is from 2 to 4",
        **GAME,
    ),
    case("no-choice", "A", "A", 'A -> A: "Mill" once', 'A -> A: "Guard" once', says="used up"),
    case("no-choice", None, "A B", 'A -> B: "Pay" [n >= m]', 'A -> B: "Beg" [m > n]', **GAME),
    case("no-choice", None, "A B", 'A -> B: "Hello" once'),
    case("no-choice", None, "Q/A Q/B Z", 'A -> B: "Pay" [n >= 5]', 'Q -> Z: "Goodbye"', **GAME),
    case("no-choice", None, "S A B", "S -> A: go [n >= 5]", 'A -> B: "Pay" [n >= 5]', **GAME),
    case("no-choice", None, "A B", 'A -> B: "Pay" [n >= 5]', "A -> B: after 3", **GAME),
    case("mistyped-speaker", 0, "A", "A -> A: go /\nMira: a\nMira: b\nMira: c\nMria: d", says="Mira"),
    case("mistyped-speaker", None, "A", "A -> A: go /\nMira: a\nMira: b\nMira: c\nTheo: d"),
    case("unquoted-choice", 0, "A", "A -> A: Yes, please!", says='"Yes, please!"'),
    case("unquoted-choice", None, "A", 'A -> A: "Yes, please!"', "A -> A: attack.melee", "A -> A: `Help!`"),
    case("shadowed", 1, "A B", "A -> A: go", "A -> B: go [n > 1]", **GAME),
    case("shadowed", 1, "A B", "A -> A: go [n > 1]", "A -> B: go [n > 5 and m < 2]", **GAME),
    case("shadowed", 2, "A B", "A -> A: go [n > m]", "A -> A: go [m >= n]", "A -> B: go", **GAME),
    case("shadowed", 1, "A B", "A -> A: attack", "A -> B: attack.melee"),
    case("shadowed", 0, "A B", "A -> B: after 5", "A -> B: after 3"),
    case("shadowed", 0, "A B", "A -> B: go", "A -> B"),
    case("shadowed", 0, "Q/A Q/B Z", "Q -> Z: go", "A -> B: go", "B -> A: go"),
    case("shadowed", None, "A B", "A -> A: go [n > 5]", "A -> B: go [n > 1]", **GAME),
    case("shadowed", None, "A B", "A -> A: go [chance(0.5)]", "A -> B: go [chance(0.5)]"),
    case("shadowed", None, "A B", "A -> A: attack.melee", "A -> B: attack"),
    case("shadowed", None, "A B", "A -> A: go", "A -> B: go, run"),
    case("shadowed", None, "A B", "A -> B: after 5", "A -> : after 3"),
    case(
        "shadowed",
        None,
        {"A": {}, "D": DECISION},
        "A -> D: go",
        "D -> A",
        "D -> A: [n > 0]",
        "D -> A: [n <= 0]",
        **GAME,
    ),
    case("never-true", 0, "A", "A -> A: go [n > 5 and n < 3]", **GAME),
    case("never-true", 0, "A", "A -> A: go [n > 5] / n += 1", says="n is at least 0 and at most 5", **RANGED),
    case("never-true", 0, "A", "A -> A: turn [2 < event.k < 3]", **TURN),
    case("never-true", 0, "A B", 'A -> B: go [active("B")]'),
    case("never-true", 0, "A", "A -> A: go /\nif random(1, 6) == 7:\n    n = 1", **N),
    case("never-true", None, "A", "A -> A: turn [2 < event.d < 3]", **TURN),
    case("never-true", None, "A", "A -> A: go [random(1, 6) == 1 and random(1, 6) == 2]"),
    case("never-true", None, REGIONS, 'A -> B: go [active("D")]'),
    case(
        "never-true", None, "A", "A -> A: go [n < 0]", variables=[{"name": "n", "minimum": 0, "game": True}]
    ),
    case(
        "guard-gap",
        "A",
        "A",
        "A -> A: turn [event.d == 2]",
        "A -> A: turn [event.d == 3]",
        says="is 2.5",
        **TURN,
    ),
    case("guard-gap", "A", "A", "A -> A: go [n < 3]", "A -> A: go [n > 3]", says="n is 3", **GAME),
    case("guard-gap", None, "A", "A -> A: go [n <= 3]", "A -> A: go [n >= 4]", **GAME),
    case("guard-gap", None, "A", "A -> A: go [n < 3]", "A -> A: go [n > 3]", "A -> A: go", **GAME),
    case("guard-gap", None, "Q/A", "A -> A: go [n < 3]", "A -> A: go [n > 3]", "Q -> Q: go", **GAME),
    case("guard-gap", None, "A", "A -> A: go [n < 3]", "A -> A: go [m > 3]", **GAME),
    case("guard-gap", None, "A B", "A -> B: [n < -5]", "A -> B: [n > 5]", **GAME),
    case("guard-gap", "A", "A B", "A -> B: [d == 2]", "A -> B: [d == 3]", says="when d is 2.5", **FAR),
    case("guard-gap", "A", "A", "A -> A: go [n < 3 and m > 0]", "A -> A: go [m > 0 and n > 3]", **GAME),
    case("guard-gap", None, "A", "A -> A: go [n < 3 and m > 0]", "A -> A: go [m > 0 and n >= 3]", **GAME),
    case("guard-gap", None, "A", "A -> A: go [n < 3 and m > 0]", "A -> A: go [m < 0 and n > 3]", **GAME),
    case("guard-gap", None, "A B", "A -> B: [d == 0]", "A -> B: [d > 3]", **FAR),
    case("guard-gap", None, "A B", "A -> B: [n == 2]", "A -> B: [n == 4]", "A -> B: [n > 6]", **GAME),
]


def element_at(chart, where):
    if isinstance(where, int):
        return list(chart.transitions)[where]
    if chart.tree.lookup(where):
        return id_of(chart, where)
    return next(each.id for each in chart.elements() if getattr(each, "name", None) == where)


@pytest.mark.parametrize(("code", "where", "chart", "says"), CASES)
def test_a_mistake_is_found_on_its_element_and_a_near_miss_is_not(code, where, chart, says):
    found = [each for each in check_chart(chart) if each.code == code]
    assert [each.element for each in found] == ([] if where is None else [element_at(chart, where)])
    assert all(says in each.message and each.severity == "warning" for each in found)


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_a_sample_has_no_findings(key):
    assert check_chart(*with_context(sample(key), SAMPLES / f"{key}.chart.json")) == []
