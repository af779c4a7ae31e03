# ruff: noqa: E501
import pytest
from hypothesis import given, settings

from model.engine.core import stepping
from model.errors import InputError
from model.simulation.enabled_transitions import input_that_fires
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send
from model.simulation.timeline import Timeline
from model.simulation.watches import evaluate_watch
from model.simulation.why_not import hidden_choices, why_ignored, why_not
from tests.support.charts import build, sample
from tests.support.playing import find, give, session_of, states, wander
from tests.support.strategies import charts, seeds

VARIABLES = [{"name": "gold", "default": 3}, {"name": "brave", "type": "bool"}]
QUERIES = [{"name": "has", "parameters": [{"name": "item", "type": "text"}]}]
REGIONS = {"P": {"kind": "parallel"}, "P/L/A": {}, "P/R/B": {}, "X": {}, "Y": {}}

# The question is about the last arrow.
REASONS = [
    ("A B", ["B -> A: go"], [], "B is not active. The chart is in A."),
    ("A B", ["A -> B: go"], [], "Nothing stops it: go would take it."),
    ("A B", ["A -> B: go [gold >= 5]"], [], "[gold >= 5] is false: gold is 3."),
    ("A B", ["A -> B: go [gold > 1 and brave and gold > 9]"], [], "[brave] is false."),
    ("A B", ["A -> B: go [brave or gold == 0]"], [], "[brave] is false; and [gold == 0] is false: gold is 3."),
    ("A B", ['A -> B: go [not has("key")]'], ["answer has(*) = true"], '[not has("key")] is false: has("key") is true.'),
    ("A B", ["A -> B: go [gold > 1 and chance(0.5)]"], ["dice fail"], "[chance(0.5)] did not come up on this roll."),
    ("A B", ["A -> B: go [1 // (gold - 3) > 0]"], [], "It would fault. [1 // (gold - 3)]: division by zero."),
    ("P/A B", ["A -> B: go", "P -> B: go"], [], "An inner arrow wins: A → B: go."),
    ("A B C", ["A -> B: go", "A -> C: go"], [], "An earlier arrow wins: A → B: go."),
    (REGIONS, ["A -> X: go", "B -> Y: go"], [], "An arrow in another region leaves the same states, and wins: A → X: go."),
    ("A B", ["A -> B: after 7"], ["tick 4"], "The timer has 3 days left."),
    ("A B", ["A -> B: after 2 [brave]"], ["tick"], "The timer has 1 day left. Its guard would stop it now: [brave] is false."),
    ("A B", ["A -> B: after 2 [brave]"], ["tick 2"], "The timer is spent. It starts again when A is entered again."),
    ("A B", ['A -> A: "Ask" once'], ["choose Ask"], "It is offered only once, and has been chosen."),
    ("A B", ['A -> B: "Pay" [gold > 4]'], ["set gold = 9"], "Its guard was false when the choices were last worked out. Refresh to offer it."),
    ("A B", ["A -> B: [brave]"], ["set brave = true"], "Nothing stops it: the next tick or refresh would take it."),
    ({"P/A": {}, "P/Z": {"kind": "final"}, "B": {}}, ["P -> B: done"], [], "It waits for P to reach a final state."),
    ({"A": {}, "Z": {"kind": "final"}}, ["A -> Z: go"], ["send go"], "The chart has finished."),
]  # fmt: skip


@pytest.mark.parametrize(
    ("drawn", "transitions", "lines", "reason"), REASONS, ids=[each[-1] for each in REASONS]
)
def test_why_not(drawn, transitions, lines, reason):
    chart = build(drawn, *transitions, variables=VARIABLES, queries=QUERIES, tick="day")
    assert why_not(session_of(chart, *lines).timeline, list(chart.transitions)[-1], {}).reason == reason


def test_a_decision_is_explained_by_the_last_time_it_was_passed():
    chart = sample("monster")
    timeline = session_of(chart, "send turn(distance = 3.5)", "tick").timeline
    when = "At step 1, turn(distance = 3.5), "
    assert [
        why_not(timeline, each, {}).reason.removeprefix(when) for each in list(chart.transitions)[2:5]
    ] == [
        "[event.distance >= 4] is false: event.distance is 3.5.",
        "it was taken.",
        "an earlier arrow won: How far? → Waiting: [event.distance >= 3].",
    ]


def test_hidden_choices_and_unheard_events_are_explained():
    timeline = session_of(sample("shopkeeper"), "send talk").timeline
    assert [each.reason for each in hidden_choices(timeline)] == ['[has_item("pelt")] is false.']
    assert why_ignored(timeline.runner, Send("", (), "sneeze"))[0].reason == "No arrow listens for sneeze."


@settings(max_examples=25)
@given(charts, seeds)
def test_a_transition_that_nothing_stops_can_be_fired_and_asking_changes_nothing(chart, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stepping, "MOST_MICROSTEPS", 50)
        timeline = Timeline(compile_playable(chart))
        wander(timeline, seed, 8)
        runner, before = timeline.runner, timeline.runner.run_state
        for key, transition in timeline.playable.program.transitions.items():
            verdict, input = why_not(timeline, key, {}), input_that_fires(runner, key, {})
            assert verdict.reason.endswith(".") and runner.run_state == before
            if verdict.ready and transition.kind == "event" and input is None:
                assert runner.dry_run(Send("", (("damage", 0),), transition.events[0])).fault


def test_a_breakpoint_stops_a_long_wait_at_the_state():
    chart = sample("town_guard")
    session = session_of(chart)
    session.toggle_breakpoint(find(chart, "Resting"))
    assert not all(session.wait(100))
    assert (session.run_state.clock, session.message.text) == (10, "Breakpoint: entered Resting.")


def test_a_condition_sees_the_event_and_the_variables():
    chart = sample("town_guard")
    session = session_of(chart, "send hit(damage = 1)")
    session.breakpoints = {find(chart, "health"): "health < 7"}
    assert give(session, "send hit(damage = 1)") and session.message is None
    assert give(session, "send hit(damage = 2)") and session.message.text == "Breakpoint: health: 8 → 6."
    transition = next(
        key for key, each in chart.transitions.items() if each.trigger == "hit" and not each.targets
    )
    session.breakpoints = {transition: "event.damage == 2 and rage > 1"}
    assert give(session, "send hit(damage = 1)") and session.message is None
    assert give(session, "send hit(damage = 2)") and session.message.element == transition
    session.breakpoints = {transition: "helth"}
    assert give(session, "send hit(damage = 0)") and "Did you mean health?" in session.message.text


def test_a_breakpoint_inside_a_step_shows_that_microstep():
    chart = sample("monster")
    session = session_of(chart)
    session.toggle_breakpoint(find(chart, "How far?"))
    give(session, "send turn(distance = 1)")
    assert states(session) == ["How far?"]
    session.next_microstep()
    assert (states(session), session.microstep) == (["Waiting"], 1)


def test_a_broken_rule_stops_the_run():
    chart = build({"A": {"during": ["gold -= 1"]}}, variables=VARIABLES, rules=[{"expression": "gold >= 0"}])
    session = session_of(chart)
    assert not all(session.wait(50))
    assert (session.run_state.clock, session.message.text) == (4, "A rule is broken: always gold >= 0.")


def test_a_watch_sees_active_states_variables_and_leaves_the_dice_alone():
    session = session_of(sample("town_guard"))
    runner = session.timeline.runner
    with pytest.raises(InputError, match="only while its state is active"):
        evaluate_watch(runner, "rage")
    before = give(session, "send hit(damage = 2)", "send hit(damage = 2)").after
    assert (evaluate_watch(runner, "health * 10 + rage"), evaluate_watch(runner, "random(4, 4)")) == (61, 4)
    assert runner.run_state == before


def test_a_watch_on_visits_that_the_chart_does_not_ask_about_says_so():
    session = session_of(build("A", "A -> A: again"))
    give(session, "send again")
    with pytest.raises(InputError, match="can be watched only if the chart itself uses it"):
        evaluate_watch(session.timeline.runner, 'visits("A")')


@pytest.mark.parametrize("text", ["__import__('os')", "health.real", "1 // 0", "", "health ="])
def test_a_watch_that_is_not_an_expression_of_the_chart_is_refused(text):
    with pytest.raises(InputError):
        evaluate_watch(session_of(sample("town_guard")).timeline.runner, text)
