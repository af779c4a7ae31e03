from hypothesis import given, settings

from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import record_scenario
from model.simulation.playable import compile_playable
from model.simulation.step_index import StepFilter, StepKind
from model.simulation.timeline import Timeline, build_timeline
from model.simulation.why_not import why_not
from tests.support.charts import PARALLEL, build
from tests.support.playing import failure, find, give, session_of, states, wander
from tests.support.strategies import charts, seeds

SENTRY = build(
    {
        "On": PARALLEL,
        "On/Mind/Calm": {"during": ["alarm += 1 / distance()"]},
        "On/Mind/Alert": {"enter": ["Sentry: Who goes there?"]},
        "On/Legs/Stand": {},
        "On/Legs/Walk": {},
    },
    "Calm -> Alert: [alarm >= 1]",
    "Stand -> Walk: after 10",
    variables=[{"name": "alarm", "type": "float"}],
    queries=[{"name": "distance", "type": "float", "default": 30}],
)


def spans(timeline, *wanted, **named):
    rows = timeline.index.rows(StepFilter(*wanted, **named))
    return list(zip(rows.firsts, rows.lasts, strict=True))


def waited(count):
    session = session_of(SENTRY)
    list(session.wait(count))
    return session


def test_frames_that_only_change_variables_fold_into_one_row():
    timeline = waited(40).timeline
    assert spans(timeline) == [(0, 0), (1, 9), (10, 10), (11, 31), (32, 32), (33, 33)]
    assert len(spans(timeline, folds=False)) == 34
    assert spans(timeline, StepKind.STATE_CHANGE) == [(0, 0), (10, 10), (32, 32)]
    assert spans(timeline, StepKind.CUE) == spans(timeline, words="WHO GO") == [(32, 32)]
    assert spans(timeline, words="walk") == [(10, 10)]


def test_an_answer_that_comes_with_every_frame_folds_with_the_frames():
    session = session_of(SENTRY)
    for distance in range(100, 105):
        give(session, f"answer distance() = {distance}", "tick")
    assert spans(session.timeline) == [(0, 0), (1, 1), (2, 10)]


def test_each_region_has_a_track_of_its_states_and_each_number_one_of_its_values():
    tracks = waited(40).timeline.tracks
    legs = tracks.regions[find(SENTRY, "Legs")]
    assert (list(legs.times), legs.values) == ([0, 10], [find(SENTRY, "Stand"), find(SENTRY, "Walk")])
    assert tracks.numbers[find(SENTRY, "alarm")].after_step(3) == 0.1


def test_next_change_of_state_lets_time_pass_until_there_is_one():
    session = session_of(SENTRY)
    seen = []
    for _ in range(2):
        list(session.run_to_change_of_state())
        seen.append((session.run_state.clock, states(session)))
    assert seen == [(10, ["Calm", "Walk"]), (32, ["Alert", "Walk"])]
    list(session.run_to_change_of_state())
    assert session.message.text.startswith("Waiting would change no state") and session.run_state.clock == 32
    session.go_to_previous_change_of_state()
    assert session.run_state.clock == 10


def test_quiet_frames_are_one_line_of_a_scenario_which_still_notices_a_change_of_timing():
    timeline = waited(40).timeline
    scenario = record_scenario(timeline.playable, timeline.playthrough())
    ticks = [line for line in scenario_bytes(scenario).decode().splitlines() if line.startswith("tick")]
    assert ticks == ["tick 9", "tick", "tick 21", "tick", "tick 8"]
    assert failure(scenario, SENTRY) is None
    sooner = SENTRY.put(SENTRY.transitions[find(SENTRY, "after 10")].but(trigger="after 9"))
    assert failure(scenario, sooner)


def test_numbers_show_three_digits_unless_that_would_hide_why_a_guard_is_false():
    session = session_of(SENTRY, "tick")
    arrow = find(SENTRY, "alarm >= 1")
    assert "alarm is 0.0333." in str(why_not(session.timeline, arrow, {}))
    give(session, "set alarm = 0.99996")
    assert "alarm is 0.99996." in str(why_not(session.timeline, arrow, {}))


@settings(max_examples=20)
@given(charts, seeds)
def test_after_rewinding_and_branching_the_rows_and_tracks_are_those_of_a_fresh_run(chart, seed):
    timeline = Timeline(compile_playable(chart))
    for turn in range(3):
        wander(timeline, seed + turn, 12)
        spans(timeline)
        timeline.go_to(timeline.last - seed % 9)
    timeline.truncate()
    fresh = build_timeline(timeline.playable, timeline.playthrough())
    assert spans(timeline) == spans(fresh)
    for step in range(timeline.last + 1):
        after = timeline.step(step).after
        shown = {track.after_step(step) for track in timeline.tracks.regions.values()}
        assert set(after.states) <= shown <= {*after.active, "", None}
        for key, track in timeline.tracks.numbers.items():
            row = timeline.playable.tables.variables.get(key)
            if row and row.slot in after.variables:
                assert track.after_step(step) == after.variables[row.slot]
