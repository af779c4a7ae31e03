from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.engine.facade.cues import Line
from model.errors import InputError
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send
from model.simulation.random_play.batch import play_behind, run_batch
from model.simulation.random_play.histogram import columns_of
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan
from model.simulation.random_play.play import RandomPlay
from model.simulation.runner import replay
from model.storage.chart_file import load_chart
from tests.support.charts import FINAL, SAMPLES, build, id_of, sample
from tests.support.tasks import errand, random_chart, scene

N = [{"name": "n"}]


def plan_for(chart, **options):
    return PlayPlan(ChartProfile(compile_playable(chart)), PlayOptions(**{"plays": 200, **options}))


def play(chart, **options):
    return run_batch(plan_for(chart, **options))


def sizes(results, key):
    plot = next(each for each in results.plots if key in (each.key, each.title))
    return {each.label: each.size for each in plot.bars}


def story(*lines, **rest):
    return build({"Talk": scene(*lines), "End": FINAL}, "Talk -> End: done", **rest)


def fork():
    lines = [": Well?", '"Left":', "    -> Won", '"Right":', '    "Up":', "        -> Won", '    "Down":']
    states = {"Talk": scene(*lines, "        : Oh.", "        -> Lost"), "Won": FINAL, "Lost": FINAL}
    return build({**states, "Never": FINAL})


def assert_replays(play):
    """What was counted is what the simulator shows."""
    playable = play.plan.playable
    steps = list(replay(playable, play.playthrough))
    met = Counter(key for step in steps for x in step.microsteps for key in (*x.transitions, *x.entries))
    met.update(cue.id for step in steps for cue in step.cues if isinstance(cue, Line))
    assert met == play.runner.times
    assert steps[-1].after.variables == play.runner.character.variables
    assert [each.problem for each in steps[:-1] if each.problem] == []
    assert bool(steps[-1].problem) == (play.end.kind == "fault")


def test_endings_and_lines_are_met_as_often_as_equal_choices_make_them():
    results = play(fork(), plays=1000)
    endings = sizes(results, "endings")
    assert endings["Won"] == pytest.approx(750, abs=45)
    assert (endings["Lost"], endings["Never"]) == (1000 - endings["Won"], 0)
    assert sizes(results, "lines") == {"Well?": 1000, "Oh.": endings["Lost"]}
    assert sizes(results, "conversation choices")["1"] == sizes(results, "choices")["Left"]


def test_a_seed_gives_the_same_plays_however_many_there_are():
    assert play(fork()) == play(fork()) != play(fork(), seed=1)
    few, many = (play(fork(), plays=each).plot("endings").bars[0].plays for each in (50, 200))
    assert many[: len(few)] == few


@pytest.mark.parametrize("path", sorted(SAMPLES.rglob("*.chart.json")), ids=lambda each: each.name)
def test_plays_of_the_samples_replay_in_the_simulator(path):
    chart = load_chart(path)
    profile = ChartProfile(compile_playable(chart, load_context(chart, path)))
    plan = PlayPlan(profile, PlayOptions(length=5 if profile.is_real_time else 40, interruptions=20))
    for number in (1, 2):
        assert_replays(RandomPlay(plan, number))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_plays_of_random_charts_with_tasks_replay_in_the_simulator(seed):
    assert_replays(RandomPlay(plan_for(random_chart(Random(seed)), length=10, seed=seed), 1))


def test_each_bar_opens_its_plays_at_the_step_that_met_it():
    plan = plan_for(sample("mira"), plays=4, length=40)
    lines = run_batch(plan).plot("lines")
    for bar in [each for each in lines.bars if each.size][::8]:
        playthrough, step = play_behind(plan, lines, bar, bar.plays[-1])
        assert bar.element in [
            getattr(x, "id", "") for x in list(replay(plan.playable, playthrough))[step].cues
        ]


def test_a_story_is_not_sent_to_its_chapters_and_ends_at_its_inner_ending():
    states = {"Story/One": scene(": A.", '"Go":', "    : B.", '"Stay":', "    : C."), "Story/End": FINAL}
    results = play(build(states, "One -> End: done", "Story -> One: one"))
    endings = sizes(results, "endings")
    assert endings["End"] == 200 == endings["after B."] + endings["after C."]
    assert sizes(results, "arrows")["Story → One: one"] == 0


def test_a_conversation_goes_on_through_a_wait_and_a_timed_menu_can_run_out():
    chart = story(
        ": A.", "wait 2 seconds", ": B c d.", '"Yes":', "    : E.", "after 3 seconds:", "    : Late."
    )
    results = play(chart)
    assert sizes(results, "conversation lines") == {"3": 200}
    assert sizes(results, "conversation words") == {"5": 200}
    assert sizes(results, "lines")["Late."] == pytest.approx(100, abs=25)


def test_each_talk_is_a_conversation_of_its_own():
    chart = build({"Idle": {}, "Talk": scene(": A.", ": B.")}, "Idle -> Talk: talk", "Talk -> Idle: done")
    assert sizes(play(chart, plays=3, length=7), "conversation lines") == {"2": 21}


def test_words_kept_for_a_later_line_count_as_heard():
    results = play(story(": First {...}", '"Go":', "    : more {...}", "    : {...} last."), plays=3)
    assert set(sizes(results, "lines").values()) == {3}


@pytest.mark.parametrize(
    ("delay", "clock"),
    [("after 2 seconds", {}), ("after 120", {"tick": "frame"}), ("after 20", {"ticks_per_second": 10})],
)
def test_a_real_time_play_is_measured_in_seconds(delay, clock):
    chart = build({"A": {}, "Over": FINAL}, f"A -> Over: {delay}", **clock)
    assert sizes(play(chart, plays=5), "length") == {"2": 5}
    assert sizes(play(chart, plays=5, length=1), "endings") == {"Over": 0, "Still going after 1 second": 5}


def test_tasks_end_with_a_result_and_fail_only_where_an_arrow_handles_it():
    handled, unhandled = (play(errand(handles_failure=each), length=6) for each in (True, False))
    assert 0 < sizes(handled, "states")["Lost"] < 100
    assert (sizes(unhandled, "states")["Lost"], unhandled.faulty_plays) == (0, 0)
    assert len(sizes(unhandled, "n")) > 5


def test_values_are_drawn_from_either_side_of_what_they_are_compared_with():
    chart = build(
        "A B",
        'A -> B: go [far() < reach and event.code == 1234 and word() == "open" and has("k") and gold > 500]',
        "B -> : back / spent += idle()",
        variables=[
            {"name": "reach", "default": 30, "setting": True},
            {"name": "gold", "game": True, "maximum": 800},
            {"name": "spent", "game": True, "default": 7},
        ],
        events=[{"name": "go", "fields": [{"name": "code"}]}],
        queries=[
            {"name": "far", "type": "float"},
            {"name": "word", "type": "text"},
            {"name": "idle", "type": "int", "default": 4},
            {"name": "has", "parameters": [{"name": "item", "type": "text"}]},
        ],
    )
    assert {each.title: str(each.pool) for each in plan_for(chart).values} == {
        "far()": "0..60",
        "word()": '"", open',
        'has("k")': "true, false",
        "idle()": "4",
        "gold": "0..800",
        "spent": "7",
        "go.code": "0, 1234, 1235",
    }
    assert sizes(play(chart, plays=20), "states")["B"] > 5


def test_the_designer_sets_weights_values_and_the_variant():
    chart = build(
        {"A": {}, "End": FINAL},
        "A -> End: hit / n = event.damage * power",
        "A -> End: flee",
        variables=[*N, {"id": "p", "name": "power", "default": 1, "setting": True}],
        variants=[{"id": "v", "name": "strong", "values": {"p": 2}}],
        events=[{"name": "hit", "fields": [{"id": "d", "name": "damage"}]}, {"id": "f", "name": "flee"}],
    )
    plan = plan_for(chart, weights={"f": 0}, values={"d": "3..4"}, variant="v")
    assert {label for label, size in sizes(run_batch(plan), "n").items() if size} == {"6", "8"}
    assert [type(each) for each in RandomPlay(plan, 1).playthrough.inputs] == [Send]
    assert sizes(play(chart, weights={"f": 9}), "n")["0"] == pytest.approx(180, abs=15)
    for text, cause in [("9..1", "backwards"), ("1.5", "whole number"), ("1, x", '"x"'), ("9" * 30, "hold")]:
        with pytest.raises(InputError, match=f"hit.damage: .*{cause}"):
            plan_for(chart, values={"d": text})


def test_a_fault_ends_its_play_and_nothing_of_its_step_counts():
    chart = build("A B C", "A -> B: safe", "A -> C: risky / n = 1 // n", variables=N)
    plan = plan_for(chart)
    results = run_batch(plan)
    [fault] = results.plot("faults").bars
    assert sizes(results, "endings") == {
        "Stopped by a fault": fault.size,
        "Nothing more can happen, in B": 200 - fault.size,
    }
    assert (results.faulty_plays, sizes(results, "states")["C"]) == (fault.size, 0)
    playthrough, step = play_behind(plan, results.plot("faults"), fault, fault.plays[0])
    assert list(replay(plan.playable, playthrough))[step].problem == fault.label


def test_a_fault_at_the_start_is_reported():
    assert play(build({"A": {"enter": ["n = 1 // n"]}}, variables=N), plays=3).faulty_plays == 3


def test_a_broken_rule_is_reported_at_its_first_step_and_the_play_goes_on():
    plan = plan_for(build("A", "A -> : up / n += 1", variables=N, rules=[{"expression": "n < 3"}]), length=9)
    results = run_batch(plan)
    faults = results.plot("faults")
    assert sizes(results, "n") == {"9": 200}
    assert play_behind(plan, faults, faults.bars[0], 1)[1] == 3


def test_a_scene_that_never_stops_talking_is_cut_off():
    chart = story("== again", ": More.", "-> again")
    [fault] = play(chart, plays=2).plot("faults").bars
    assert (fault.element, fault.size) == (id_of(chart, "Talk"), 2)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.integers(-(2**53), 2**53) | st.floats(-1e15, 1e15) | st.floats(0, 1), min_size=1))
def test_every_value_is_in_one_of_a_few_columns(values):
    columns = columns_of([(value, play) for play, value in enumerate(values)])
    assert len(columns) <= 25
    assert sorted(play for each in columns for play in each.plays) == list(range(len(values)))
    assert all(each.span[0] <= values[play] <= each.span[1] for each in columns for play in each.plays)
    assert len({each.label for each in columns}) == len(columns)
