# ruff: noqa: E501
import pytest
from hypothesis import given, settings

from model.edits.renaming import rename
from model.engine.core import stepping
from model.scenarios.coverage import coverage_of, covering_scenarios
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.scenarios.files import load_scenario, save_scenario, scenario_files, unused_scenario_path
from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import accept_current_behaviour, record_scenario
from model.scenarios.suite import Baseline, follow_renames, run_suite
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Start
from model.simulation.timeline import Timeline
from tests.support.charts import SAMPLES, build, sample
from tests.support.designer import write
from tests.support.editing import reword, set_label
from tests.support.playing import failure, find, scenario, session_of, wander
from tests.support.strategies import charts, seeds

GUARD = sample("town_guard")
FIGHT = load_scenario(SAMPLES / "town_guard.resumes_after_a_fight.scenario.txt")
BY_HAND = """
    # Written by hand.
    send greet
      says Guard: Halt! What's your business?
      in Talk
    choose I'm a trader
    send hit(damage=2)
      now health = 8
    tick
      does strike(1)
"""


def reread(written):
    return parse_scenario(scenario_bytes(written))


def relabelled(chart, old, new):
    return set_label(chart, find(chart, old), new, cut={})


def renamed(chart):
    swaps = [("Toll", "Spare"), ("Challenge", "Toll"), ("Spare", "Challenge"), ("Talk", "Chat, at last")]
    for old, new in (*swaps, ("hit", "hurt"), ("health", "life"), ("strike", "swing"), ("Guard", "Sentry")):
        chart = rename(chart, find(chart, old), new)
    chart = rename(chart, chart.events[find(chart, "hurt")].fields[0].id, "amount")
    line = chart.states[find(chart, "Toll")].enter[0].id
    return relabelled(reword(chart, line, "Who goes there?"), '"I\'m a trader"', '"I sell things"')


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BY_HAND, None),
        ("send greet\nin Patrol", "line 3: expected to be in Patrol, but is in Challenge, Calm"),
        ("send greet\nsays Guard: Hi", "line 3: expected “Guard: Hi”, but got “Guard: Halt! What's your business?”"),
        ("send noise\nsays : What was that?", "line 3: expected “What was that?”, but got “Guard: What was that?”"),
        ("send noise\nsilent", "line 3: did not expect “Guard: What was that?”"),
        ("tick\ndoes strike(1)", "line 3: expected strike(1), but got nothing"),
        ("now gold = 3", "line 2: expected gold to be 3, but it is 25"),
        ("now rage = 0", "line 2: expected rage to be 0, but it does not exist now"),
        ("send greet\noffers nothing", "line 3: expected it to offer nothing, but it offers “I'm a trader”, “I live here”"),
        ("choose Pay", 'line 2: "Pay" is not on offer; the chart offers nothing'),
        ("send gret", "line 2: the chart has no event gret. Did you mean greet?"),
        ("send hit", "line 2: the step fails: the event has no field damage"),
        ("send hit\nfaults no field", None),
        ("send hit(damage = 1.5)", "line 2: 1.5 is not a whole number"),
        ("set fighting = true", "line 2: fighting is an output, and cannot be set"),
        ("set gold = 3\nstart in Toll\nsays Guard: The toll is 5 gold.\noffers Walk away", None),
        ("exact\ntick 4", "line 3: expected to stay in At gate, Calm, but is in On wall, Calm"),
        ("exact\ntick 4\nin On wall", "line 4: expected to be in On wall, but is in On wall, Calm"),
        ("exact\nsend noise\nin At gate, Wary", "line 3: did not expect “Guard: What was that?”"),
        ("exact\nstart in Combat\nsays Guard: To arms!\nsend hit(damage = 1)", "line 5: expected health to stay 10, but it is 9"),
    ],
)  # fmt: skip
def test_a_scenario_says_what_differs(text, reason):
    assert failure(text, GUARD) == reason


def test_namesakes_are_told_apart():
    chart = build(
        "A/X B/X", 'A/X -> B/X: "Yes"', 'A/X -> A/X: "Yes"', 'B -> : go / broadcast ring(times = 2)',
        variables=[{"name": "n", "state": "A"}, {"name": "n", "state": "B", "default": 2}],
        events=[{"name": "go"}, {"name": "ring", "fields": [{"name": "times"}]}],
    )  # fmt: skip
    assert (
        failure('choose "Yes" 2\nin A/X\nchoose Yes\nnow B/n = 2\nsend go\nbroadcasts ring(times = 2)', chart)
        is None
    )
    assert failure("in X", chart) == "line 2: several states are called X; write Parent/X"


@settings(max_examples=20)
@given(charts, charts, seeds)
def test_a_saved_playthrough_passes_and_so_does_any_scenario_once_accepted(chart, other, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stepping, "MOST_MICROSTEPS", 50)
        timeline = Timeline(compile_playable(chart), Start(seed))
        wander(timeline, seed, 20)
        saved = reread(record_scenario(timeline.playable, timeline.playthrough()))
        assert failure(saved, chart) is None
        assert scenario_bytes(accept_current_behaviour(saved, timeline.playable)) == scenario_bytes(saved)
        assert failure(reread(accept_current_behaviour(saved, compile_playable(other))), other) is None


def test_renaming_and_rewording_break_nothing_but_a_changed_value_does():
    assert failure(FIGHT, renamed(GUARD)) is None
    toll = GUARD.variables[find(GUARD, "toll")]
    assert "but got “Guard: The toll is 6 gold.”" in failure(FIGHT, GUARD.put(toll.but(default=6)))


def test_words_changed_by_hand_are_held_to():
    edited = parse_scenario(scenario_bytes(FIGHT).replace(b"To arms!", b"To bed!"))
    assert "expected “Guard: To bed!”" in failure(edited, GUARD)


def test_a_scenario_by_hand_follows_renames_unsaved_saved_and_undone(tmp_path):
    path = write(tmp_path, "town_guard", GUARD)
    save_scenario(scenario(BY_HAND), file := unused_scenario_path(path, "by hand"))
    written, baseline, after = file.read_bytes(), Baseline(GUARD, path), renamed(GUARD)
    assert (
        not follow_renames(GUARD.but(note="Nothing renamed"), path, baseline) and file.read_bytes() == written
    )
    assert run_suite(compile_playable(after), path, baseline=baseline)[0].failure is None
    follow_renames(after, path, baseline)
    assert file.read_text("utf-8").splitlines()[1:10] == [
        "# Written by hand.",
        "send greet",
        "    says Sentry: Who goes there?",
        '    in "Chat, at last"',
        'choose "I sell things"',
        "send hurt(amount = 2)",
        "    now life = 8",
        "tick",
        "    does swing(1)",
    ]
    assert [run_suite(compile_playable(each), path)[0].failure for each in (after, GUARD)] == [None, None]


def test_renames_saved_while_the_chart_is_broken_are_followed_too(tmp_path):
    path = write(tmp_path, "town_guard", GUARD)
    save_scenario(scenario(BY_HAND), unused_scenario_path(path, "by hand"))
    follow_renames(renamed(GUARD).but(initial=()), path, Baseline(GUARD, path))
    assert run_suite(compile_playable(renamed(GUARD)), path)[0].failure is None


def test_accepting_keeps_comments_and_asks_only_what_was_asked():
    strike = GUARD.states[find(GUARD, "Fighting")]
    changed = GUARD.put(strike.but(during=(strike.during[0].but(text="strike(7)"),)))
    text = scenario_bytes(accept_current_behaviour(scenario(BY_HAND), compile_playable(changed))).decode()
    before = scenario_bytes(scenario(BY_HAND)).decode()
    assert text.startswith(before.replace("  does strike(1)", "    does strike(7)"))


def test_an_accepted_timer_is_held_to_the_tick():
    chart = sample("date_detector")
    saved = record_scenario(
        compile_playable(chart), session_of(chart, "send date_friend", "tick 7").timeline.playthrough()
    )
    timed = {days: relabelled(chart, "after 7", f"after {days}") for days in (2, 3, 4)}
    fresh = reread(accept_current_behaviour(reread(saved), compile_playable(timed[3])))
    assert [failure(fresh, each) is None for each in timed.values()] == [False, True, False]


def test_scenarios_belong_to_the_chart_with_the_longest_name(tmp_path):
    short, long = write(tmp_path, "guard"), write(tmp_path, "guard.v2")
    files = [
        unused_scenario_path(short, "a/b: c?"),
        unused_scenario_path(long, "x"),
        tmp_path / "guard.two.dots.scenario.txt",
    ]
    for each in files:
        each.touch()
    assert [each.name for each in scenario_files(short)] == ["guard.a_b_c.scenario.txt", files[2].name]
    assert scenario_files(long) == [files[1]]


@pytest.mark.parametrize("key", ["shopkeeper", "block_bot", "monster"])
def test_the_explorer_writes_passing_scenarios_that_cover_the_rest(key):
    runnable = compile_playable(sample(key))
    nothing = coverage_of(runnable, [])
    results = [run_scenario(reread(each), runnable) for each in covering_scenarios(runnable, nothing)]
    assert not any(each.failure for each in results)
    assert nothing.missed <= {key for each in results for key in each.reached}
