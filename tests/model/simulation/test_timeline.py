import random
import sys

import pytest
from hypothesis import given, settings

from model.edits.renaming import rename
from model.engine.core import stepping
from model.errors import InputError
from model.simulation import timeline as timelines
from model.simulation import trace as tracing
from model.simulation.outcome import outcome_of
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Answer, Send, SetVariable, Start, Tick
from model.simulation.timeline import Timeline, build_timeline
from tests.support.charts import build, sample
from tests.support.editing import set_label
from tests.support.playing import find, give, session_of, states, wander
from tests.support.strategies import charts, seeds


def seen(timeline, step):
    return outcome_of(timeline.runner, step), step.transitions, step.after.checkpoint.dice, step.after.clock


@settings(max_examples=25)
@given(charts, seeds)
def test_rewinding_and_replaying_gives_the_same_run(chart, seed):
    with pytest.MonkeyPatch.context() as patch:
        # So little is kept that nearly every step has to be replayed.
        patch.setattr(timelines, "_CACHE_SIZE", 2)
        patch.setattr(timelines, "_MAX_KEPT", 150)
        patch.setattr(stepping, "MOST_MICROSTEPS", 50)
        timeline, dice = Timeline(compile_playable(chart), Start(seed)), random.Random(seed)
        first = [seen(timeline, each) for each in (timeline.current, *wander(timeline, seed, 110))]
        inputs = list(timeline.inputs)
        for number in dice.sample(range(len(first)), 15):
            assert seen(timeline, timeline.go_to(number)) == first[number]
        timeline.go_to(fork := dice.randrange(len(inputs)))
        wander(timeline, seed + 1, 10)
        timeline.go_to(fork)
        assert [seen(timeline, timeline.apply(each)) for each in inputs[fork:]] == first[fork + 1 :]


def test_a_long_run_keeps_a_bounded_number_of_checkpoints(monkeypatch):
    monkeypatch.setattr(timelines, "_MAX_KEPT", 500)
    timeline = Timeline(compile_playable(build({"A": {"during": ["n += 1"]}}, variables=[{"name": "n"}])))
    for _ in range(3000):
        timeline.apply(Tick())
    assert len(timeline._checkpoints) < 14 and len(timeline._recent) <= 512
    assert len(set(map(id, timeline.inputs))) == 1 and sys.getsizeof(timeline._digests) < 10 * 3000
    assert timeline.go_to(1234).after.variables["n"] == 1234


def test_a_full_timeline_says_so(monkeypatch):
    monkeypatch.setattr(timelines, "MAX_STEPS", 2)
    with pytest.raises(InputError, match="full at 2 steps"):
        session_of(sample("horn_girl"), "send query", "send query", "send query")


def test_repeating_the_next_input_keeps_what_is_ahead_and_another_one_branches():
    session = session_of(sample("horn_girl"), "send query", "send query", "send query")
    session.go_to(0)
    give(session, "send query")
    assert (session.timeline.position, session.timeline.last, session.branches) == (1, 3, [])
    give(session, "send received")
    assert (session.timeline.last, states(session)) == (2, ["Happy"])
    assert [len(each.inputs) for each in session.branches] == [3]


def test_a_step_tells_its_microsteps_in_order():
    chart = build(
        {"A": {}, "B": {"enter": ["n = 1", "raise on", 'log "n is", n']}, "C": {"enter": [": Done {n}"]}},
        "A -> B: go",
        "B -> C: on / n += 1",
        variables=[{"id": "n", "name": "n"}],
    )
    first, second = give(session_of(chart), "send go").microsteps
    a, b, c = chart.states
    assert (first.cause, first.exits, first.entries, first.changes) == ("go", (a,), (b,), (("n", 0, 1),))
    assert (first.logs, first.cues, first.after.variables["n"]) == (("n is 1",), (), 1)
    assert (second.cause, second.entries, [each.text for each in second.cues]) == ("on", (c,), ["Done 2"])


def test_a_fault_undoes_its_step_and_leaves_the_earlier_ticks():
    chart = build("A B C", "A -> B: after 1", "B -> C: after 1 / n = 1 // n", variables=[{"name": "n"}])
    session = session_of(chart, "tick 5")
    step = session.timeline.current
    assert (states(session), len(step.microsteps), step.problem) == (["B"], 1, "1 // n: division by zero")
    assert session.message.element == list(chart.transitions)[1]


def test_one_input_cannot_run_for_ever(monkeypatch):
    monkeypatch.setattr(tracing, "MAX_WORK", 100)
    step = give(session_of(build("A B", "A -> B: [chance(0)]")), "tick 1000000000")
    assert step.after.clock == 100 and "too much happens at once" in step.problem


def test_a_chart_that_faults_as_it_starts_refuses_inputs():
    session = session_of(build({"A": {"enter": ["n = 1 // n"]}}, variables=[{"name": "n"}]), "tick")
    assert session.timeline.step(0).fault and session.timeline.current.refused == "the chart did not start"


def test_the_transition_out_of_an_empty_history_counts_as_taken():
    chart = build({"Out": {}, "In/A": {}, "In/B": {}, "In/H": {"kind": "history"}}, "Out -> H: go", "H -> B:")
    assert give(session_of(chart), "send go").transitions == list(chart.transitions)


def test_waiting_keeps_idle_ticks_together_and_a_timer_apart():
    session = session_of(sample("date_detector"), "send date_friend")
    for count in (2, 1, 1_000_000):
        assert all(session.wait(count))
    assert [each.count for each in session.timeline.inputs[1:]] == [6, 1, 999_996]


def test_a_run_can_start_in_any_state_with_chosen_values():
    chart = sample("town_guard")
    values = SetVariable(find(chart, "toll"), 7), SetVariable(find(chart, "rage"), 3)
    session = session_of(chart, start=Start(settings=values[:1], states=(find(chart, "Toll"),)))
    assert states(session) == ["Toll", "Calm"]
    assert [each.text for each in session.timeline.current.cues] == ["The toll is 7 gold."]
    session.restart(Start(settings=values, states=(find(chart, "Fighting"),)))
    assert give(session, "tick").cues[0].args == (4,)


def test_a_query_is_answered_by_its_arguments_first():
    chart = build(
        {"A": {}},
        'A -> : go / : {has("a")} {has("b")} {has("c")}',
        queries=[{"name": "has", "parameters": [{"name": "item", "type": "text"}]}],
    )
    step = give(session_of(chart), 'answer has("b") = false', "answer has(*) = true", "send go")
    assert step.cues[0].text == "true false true"


@pytest.mark.parametrize(("dice", "price"), [("succeed", 15), ("fail", 22)])
@pytest.mark.parametrize("seed", range(3))
def test_a_forced_chance_holds_whatever_the_seed(seed, dice, price):
    lines = "send talk", "choose Show me the lantern", f"dice {dice}", "choose Haggle"
    assert session_of(sample("shopkeeper"), *lines, start=Start(seed)).run_state.variables["price"] == price


def test_changing_a_value_refreshes_a_menu_only_if_that_changes_it():
    chart = sample("shopkeeper")
    session = session_of(chart, "send talk")
    session.apply_setting(SetVariable(find(chart, "gold"), 3))
    assert (session.timeline.last, len(session.run_state.offered)) == (2, 3)
    session.apply_setting(Answer(find(chart, "has_item"), ("pelt",), True))
    assert (session.timeline.last, len(session.run_state.offered)) == (4, 4)


def replay_on(session, chart):
    session.adopt_replay(build_timeline(compile_playable(chart), session.timeline.playthrough()))
    return session.message and (session.message.step, session.message.text)


def test_an_edit_is_compared_with_the_run_as_it_was_played():
    chart = sample("date_detector")
    session = session_of(chart, "send date_friend", "tick 6", "tick")
    quicker = set_label(chart, find(chart, "after 7"), "after 6", cut={})
    expected = 2, "Since your edit, step 2 is in notSeen instead of dateFirst."
    assert replay_on(session, quicker) == expected
    assert replay_on(session, quicker.but(note="Another edit")) == expected
    assert replay_on(session, chart) is None


def test_renames_make_no_difference_and_reach_watches_and_conditions():
    chart = sample("town_guard")
    session = session_of(chart, "send hit(damage = 2)", "tick")
    session.watches, session.breakpoints = ["health + rage"], {find(chart, "Wary"): 'active("Toll")'}
    for old, new in (
        ("health", "life"),
        ("rage", "fury"),
        ("strike", "swing"),
        ("hit", "hurt"),
        ("Toll", "Fee"),
    ):
        chart = rename(chart, find(chart, old), new)
    assert replay_on(session, chart) is None
    assert (session.watches, *session.breakpoints.values()) == (["life + fury"], 'active("Fee")')


def test_a_choice_that_an_edit_removed_is_skipped():
    chart = build("A B", 'A -> B: "Go"')
    session = session_of(chart, "choose Go")
    replay_on(session, chart.without(*chart.transitions))
    assert session.timeline.current.refused == "this choice is not on offer"


def test_an_event_is_sent_by_name_if_it_has_no_id():
    session = session_of(build("A B", "A -> B: attack"))
    session.apply(Send("", (), "attack.melee"))
    assert states(session) == ["B"]
