import pytest

from model.checks.chart_checks import check_chart
from model.explorer.covering_playthroughs import covering_playthroughs
from model.explorer.exploration import explore
from model.explorer.playthrough_text import playthrough_text
from model.explorer.search import Budget
from model.explorer.way_there import way_to
from model.project.context import NO_CONTEXT
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from tests.support.charts import SAMPLE_KEYS, build, id_of, sample

FINAL = {"kind": "final"}
N = {"variables": [{"name": "n"}]}
GOLD = {"variables": [{"name": "gold", "default": 5}]}
GAME_GOLD = {"variables": [{"name": "gold", "default": 25, "game": True}]}
HIT = {"events": [{"name": "hit", "fields": [{"name": "damage"}]}]}
SOLVENT = {"rules": [{"expression": "gold >= 0"}]}
TOLL = ("Town -> Beyond: pay [gold >= 5]", "Town -> Town: drink [gold >= 2] / gold -= 2")
REGIONS = {"P": {"kind": "parallel"}, "P/L/Awake": {}, "P/L/Asleep": {}, "P/R/Calm": {}, "P/R/Fighting": {}}


def found(chart, budget=None):
    """Each finding's code, and its playthrough in words."""
    ready = compile_playable(chart)
    return [
        (e.code, e.playthrough and playthrough_text(ready, e.playthrough))
        for e in explore(chart, budget).findings
    ]


def words_to(chart, state):
    playthrough = way_to(chart, id_of(chart, state), state).playthrough
    *_, last = replay(ready := compile_playable(chart), playthrough)
    assert id_of(chart, state) in last.after.active
    return playthrough_text(ready, playthrough)


@pytest.mark.parametrize("prize", [FINAL, {"goal": True}])
def test_spending_the_gold_that_the_toll_needs_is_a_soft_lock(prize):
    chart = build({"Town": {}, "Beyond": prize}, *TOLL, **GOLD)
    assert found(chart) == [("soft-lock", "Start > drink")]
    assert explore(chart).findings[0].element == list(chart.transitions)[1]


@pytest.mark.parametrize("other", [FINAL, {"goal": True}])
def test_a_goal_is_lost_although_another_prize_can_still_be_reached(other):
    transitions = *TOLL, "Town -> Other: fight"
    chart = build({"Town": {}, "Beyond": {"goal": True}, "Other": other}, *transitions, **GOLD)
    assert found(chart) == [("soft-lock", "Start > drink")]
    assert "no way left to reach Beyond." in explore(chart).findings[0].message


def test_a_second_goal_can_be_lost_after_the_first_is_reached():
    states = {"Home": {}, "Town": {"goal": True}, "Beyond": {"goal": True}}
    assert found(build(states, "Home -> Town: go", *TOLL, **GOLD)) == [("soft-lock", "Start > go > drink")]


def test_a_goal_that_was_reached_or_a_branch_drawn_to_another_ending_is_no_soft_lock():
    states = {"Town": {}, "Beyond": {"goal": True}, "Dying": {}, "Dead": FINAL}
    transitions = (
        "Town -> Beyond: pay [gold >= 5] / gold -= 5",
        "Beyond -> Town: back",
        "Town -> Dying: fight",
    )
    assert found(build(states, *transitions, "Dying -> Dead: after 2", **GOLD)) == []


def test_gold_that_can_be_earned_again_is_no_soft_lock():
    assert (
        found(build({"Town": {}, "Beyond": FINAL}, *TOLL, "Town -> : work [gold < 9] / gold += 1", **GOLD))
        == []
    )


def test_gold_that_the_game_owns_is_no_soft_lock():
    assert found(build({"Town": {}, "Beyond": FINAL}, *TOLL, **GAME_GOLD)) == []


def test_what_comes_after_a_goal_is_no_soft_lock():
    assert found(build({"A": {}, "Won": {"goal": True}, "Rest": {}}, "A -> Won: go", "Won -> Rest")) == []


def test_an_intended_dead_end_is_no_soft_lock():
    states = {"A": {}, "Jail": {"intended": ["dead-end"]}, "End": FINAL}
    assert found(build(states, "A -> Jail: steal", "A -> End: leave")) == []


def test_a_soft_lock_is_not_claimed_beyond_what_was_searched():
    chart = build({"A": {}, "End": FINAL}, "A -> : go / n += 1", "A -> End: [n == 500] / : Done.", **N)
    assert found(chart, Budget(situations=100)) == [("not-reached", None)]
    assert explore(chart, Budget(situations=100)).completeness == "cut off"
    assert explore(chart).completeness == "complete"


def test_a_line_behind_a_condition_that_never_comes_about_is_never_said():
    transitions = (
        "A -> A: go [n < 4] / n += 2",
        "A -> : talk [n == 3] / : Three.",
        "A -> : talk [n == 4] / : Four.",
    )
    cause, finding = explore(build("A", *transitions, **N)).findings
    assert (cause.code, "with n == 3 true" in cause.message) == ("never-taken", True)
    assert (finding.code, finding.severity) == ("never-said", "warning")
    assert '"Three."' in finding.message


def test_a_sampled_search_calls_nothing_impossible():
    result = explore(build("A B", "A -> B: hit [event.damage * 7 == 861] / : Lucky.", **HIT))
    assert [(each.code, each.severity) for each in result.findings] == [("not-reached", "info")]
    assert "could not get past event.damage" in result.findings[0].message
    assert result.completeness == "sampled"
    assert "event.damage" in result.summary


def test_a_state_behind_a_guard_that_never_comes_true_is_unreachable():
    chart = build("A B", "A -> A: go [n < 4] / n += 2", "A -> B: [n == 3]", **N)
    assert found(chart) == [("never-taken", None), ("unreachable", None)]


def test_a_division_by_zero_is_found_with_the_way_to_it():
    chart = build("A", "A -> : spend [gold > 0] / gold -= 5", "A -> : ask / : {10 / gold} each.", **GOLD)
    assert found(chart) == [("fault", "Start > spend > ask")]


def test_a_guarded_division_is_no_fault():
    assert found(build("A", "A -> : hit [event.damage != 0] / : {10 / event.damage}", **HIT)) == []


def test_a_field_that_the_event_lacks_is_a_fault():
    chart = build({"A": {}, "B": {"enter": ["n = event.damage"]}}, "A -> B: hit", "A -> B: poke", **HIT, **N)
    assert found(chart) == [("fault", "Start > poke")]


def test_an_output_that_faults_is_found():
    chart = build("A", "A -> : go / gold = 0", outputs=[{"name": "share", "expression": "1 / gold"}], **GOLD)
    assert found(chart) == [("fault", "Start > go")]


def test_a_number_that_keeps_doubling_is_a_fault():
    assert [code for code, _ in found(build("A", "A -> : go / gold *= 2", **GOLD))] == ["fault"]


def test_a_loop_found_both_ways_is_listed_once_with_its_playthrough():
    chart = build("S A B", "S -> B: go", "S -> A: other", "A -> B", "B -> A")
    [loop] = [e for e in check_chart(chart, NO_CONTEXT, explore(chart).findings) if e.code == "endless-loop"]
    assert len(loop.playthrough.inputs) == 1


def test_rolling_again_until_it_works_is_no_endless_loop():
    assert found(build("A B", "A -> A: [chance(0.9)]", "A -> B: go")) == []


def test_a_rule_about_two_regions_is_broken_by_the_shortest_way():
    rule = {"expression": 'active("Asleep") and active("Fighting")', "never": True}
    transitions = ["Awake -> Asleep: after 8", "Calm -> Fighting: hit"]
    assert found(build(REGIONS, *transitions, rules=[rule])) == [
        ("broken-rule", "Start > hit > 8 ticks later")
    ]
    transitions = [
        'Awake -> Asleep: after 8 [active("Calm")]',
        "Calm -> Fighting: hit",
        "Asleep -> Awake: hit",
    ]
    assert found(build(REGIONS, *transitions, rules=[rule])) == []


def test_a_price_above_its_guard_breaks_a_rule_about_the_games_gold():
    chart = build("A", 'A -> A: "Buy" [gold >= 5] / gold -= 10', **GAME_GOLD, **SOLVENT)
    [(code, words)] = found(chart)
    assert (code, words) == ("broken-rule", "Start > gold set to 5 > “Buy”")


def test_the_chart_is_not_blamed_for_what_the_game_does_to_its_gold():
    assert found(build("A", 'A -> A: "Buy" [gold >= 10] / gold -= 10', **GAME_GOLD, **SOLVENT)) == []


def test_a_long_timer_is_jumped():
    chart = build("A B", "A -> B: after 1000000", "A -> : poke")
    assert words_to(chart, "B") == "Start > 1,000,000 ticks later"
    assert (explore(chart).situations, explore(chart).completeness) == (2, "complete")


def test_an_event_partway_through_a_timer_is_tried():
    transitions = ("A -> B: go", "B -> C: after 3", "Q -> Z: after 5")
    chart = build("Q/A Q/B Q/C Q/Late Z", *transitions, 'Q -> Late: after 4 [active("B")]')
    assert words_to(chart, "Late") == "Start > 1 tick later > go > 3 ticks later"


def test_long_timers_that_race_are_admitted_to_be_sampled():
    assert explore(build("Q/A Q/B Z", "A -> B: after 500", "Q -> Z: after 900")).completeness == "sampled"


def test_numbers_come_from_the_boundaries_of_guards():
    turn = [{"name": "turn", "fields": [{"name": "d", "type": "float"}]}]
    chart = build("A B", "A -> B: turn [70 < event.d < 71]", events=turn)
    assert words_to(chart, "B") == "Start > turn(d = 70.5)"
    assert explore(chart).completeness == "complete"


def test_each_argument_of_a_query_has_its_own_answer():
    has = [{"name": "has", "parameters": [{"name": "item", "type": "text"}]}]
    chart = build("A B", 'A -> B: go [has("key") and not has("curse")]', queries=has)
    assert words_to(chart, "B") == 'Start > has("key") answers true > go'


def test_rare_luck_is_forced_in_the_playthrough():
    chart = build(
        "A B C", "A -> B: go [chance(0.0001) and random(1, 1000) == 777]", "B -> C: [chance(0.0001)]"
    )
    assert words_to(chart, "C").endswith("> go")


def test_a_held_roll_gives_the_same_answer_until_it_is_rolled_again():
    transitions = ("A -> B: [chance(0.5)]", "A -> : poke", "A -> C: after 1")
    assert explore(build("A B C", *transitions)).situations == 3


def test_every_shuffled_line_is_heard():
    assert found(build("A B", "A -> B: go /\nshuffle:\n    : One.\n    : Two.\n    : Three.")) == []


def test_a_counter_past_its_last_boundary_is_not_followed_for_ever():
    chart = build("A B", "A -> A: go / n += 1", 'A -> B: ask [n > 3 and visits("A") > 2] / : {n} times', **N)
    assert explore(chart).completeness == "complete"


def test_a_cancelled_search_says_so():
    result = explore(sample("town_guard"), carry_on=lambda situations: False)
    assert (result.completeness, result.findings) == ("cut off", [])
    assert "stopped by you" in result.summary


def test_a_search_stops_at_its_memory_budget():
    chart = build("A", "A -> : up / n += 1", "A -> : down [n % 9 == 1] / n -= 1", **N)
    assert "memory" in explore(chart, Budget(megabytes=1)).summary


def test_no_way_is_claimed_only_after_a_complete_search():
    chart = build("A B", "A -> B: hit [event.damage > 3 and event.damage < 2]", **HIT)
    assert way_to(chart, id_of(chart, "B"), "B").summary.startswith("There is no way to B.")
    chart = build("A B", "A -> B: hit [event.damage * 7 == 861]", **HIT)
    assert way_to(chart, id_of(chart, "B"), "B").summary.startswith("No way to B was found.")


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_a_sample_has_no_deep_findings(key):
    result = explore(sample(key))
    assert (result.findings, result.completeness != "cut off") == ([], True)


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_covering_playthroughs_take_every_transition_and_say_every_line(key):
    ready = compile_playable(sample(key))
    transitions = set(ready.program.transitions)
    lines = set(ready.program.phrases) - transitions
    steps = [
        step
        for each in covering_playthroughs(ready.chart, transitions, lines)
        for step in replay(ready, each)
    ]
    assert not any(step.problem for step in steps)
    assert {transition for step in steps for transition in step.transitions} == transitions
    assert {cue.id for step in steps for cue in step.cues if cue.kind == "line"} == lines
