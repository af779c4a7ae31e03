from contextlib import suppress

import pytest

from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.explorer.exploration import explore
from model.project.linker import own_id, resolve
from model.project.loader import load_context
from model.project.project_file import Project, save_project
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send, Start
from model.simulation.timeline import Timeline
from model.simulation.watches import broken_rules
from model.storage.chart_file import load_chart
from model.storage.library import Library
from tests.support.charts import build, id_of
from tests.support.context import with_context
from tests.support.designer import write

COMBAT = build(
    {"Idle": {"enter": "Guard: {health} left."}, "Down": {"kind": "final"}},
    'Idle -> Down: hit [event.damage >= health and active("Idle")]',
    "Idle -> Idle: hit / health -= event.damage",
    variables=[{"name": "health", "default": 5, "parameter": True}],
    events=[{"name": "hit", "fields": [{"name": "damage"}]}],
    speakers=[{"name": "Guard"}],
)
[HEALTH] = COMBAT.variables


def guard(link="combat.chart.json", **fighting):
    return build(
        {"Post/Idle": {}, "Fighting": {"link": link, **fighting}, "Dead": {}},
        "Idle -> Fighting: attack",
        "Fighting -> Dead: done",
        "Fighting -> Idle: flee / : Still {health}.",
        variables=[{"name": "health", "default": 100}],
        events=[{"name": "attack"}, {"name": "flee"}],
        outputs=[{"name": "resting", "expression": 'active("Idle")'}],
    )


def resolved(folder, chart):
    path = write(folder, "guard", chart)
    return resolve(*with_context(load_chart(path), path))


def start(chart):
    return character_class(compile_chart(chart))()


def said(npc):
    return [cue.text for cue in npc.take_cues()]


def fault(chart):
    [problem] = analyse(chart).problems
    assert problem.element == id_of(chart, "Fighting")
    return problem.message


@pytest.fixture(autouse=True)
def combat(tmp_path):
    return write(tmp_path, "combat", COMBAT)


def test_a_linked_chart_runs_with_its_arguments_and_finishes_through_done(tmp_path):
    npc = start(resolved(tmp_path, guard(arguments={HEALTH: "health // 10"})))
    npc.send("attack")
    npc.send("hit", damage=4)
    assert said(npc) == ["10 left.", "6 left."]
    npc.send("hit", damage=6)
    assert npc.states == ["Dead"]


def test_each_chart_keeps_its_own_variables_and_states_of_the_same_name(tmp_path):
    npc = start(resolved(tmp_path, guard()))
    npc.send("attack")
    assert not npc.outputs.resting
    for event, fields in (("hit", {"damage": 1}), ("flee", {}), ("attack", {})):
        npc.send(event, **fields)
    assert said(npc) == ["5 left.", "4 left.", "Still 100.", "5 left."]


def test_a_chart_linked_twice_has_ids_of_its_own_in_each_state(tmp_path):
    outer = build({name: {"link": "combat.chart.json"} for name in "AB"})
    chart, idle = resolved(tmp_path, outer), id_of(COMBAT, "Idle")
    for key in outer.states:
        assert chart.states[f"{key}/{idle}"].enter[0].id == f"{key}/{COMBAT.states[idle].enter[0].id}"
        assert own_id(outer, f"{key}/{idle}") == key
    assert len(chart.events) == 1 and not analyse(chart).problems


def test_links_nest_and_reach_other_folders_of_the_project(tmp_path):
    save_project(Project(), tmp_path)
    write(tmp_path / "parts", "duel", build({"Round": {"link": "../combat.chart.json"}}))
    npc = start(resolved(tmp_path / "guards", guard("../parts/duel.chart.json")))
    npc.send("attack")
    assert npc.is_in("Fighting/Round/Idle")


def test_a_link_sees_a_chart_that_is_held_in_place_of_its_file(tmp_path, combat):
    context = load_context(guard(), tmp_path / "guard.chart.json", Library({combat: build("Unsaved")}))
    assert resolve(guard(), context).tree.lookup("Fighting/Unsaved")


@pytest.mark.parametrize(
    ("chart", "reason"),
    [
        (guard("gone.chart.json"), "does not exist"),
        (guard("guard.chart.json"), "cycle"),
        (guard("../combat.chart.json"), "outside"),
        (guard("."), "does not exist"),
        (guard("a\0b"), "not a file name"),
        (guard(arguments={HEALTH: '"lots"'}), "the value for health is wrong"),
        (guard(arguments={"gone": "1"}), "a parameter that it does not have"),
    ],
)
def test_a_link_that_cannot_be_followed_is_an_error_on_its_state(tmp_path, chart, reason):
    assert reason in fault(resolved(tmp_path, chart))


def test_a_cycle_through_another_chart_is_an_error_on_the_linking_state(tmp_path):
    write(tmp_path, "combat", build({"Back": {"link": "guard.chart.json"}}))
    assert "guard.chart.json > combat.chart.json > guard.chart.json" in fault(resolved(tmp_path, guard()))


def test_a_symbolic_link_does_not_lead_out_of_the_folder(tmp_path, combat):
    (folder := tmp_path / "cast").mkdir()
    with suppress(OSError):
        (folder / combat.name).symlink_to(combat)
    if not (folder / combat.name).is_symlink():
        pytest.skip("this account cannot make symbolic links")
    assert "outside" in fault(resolved(folder, guard()))


def test_both_charts_must_agree_on_what_the_game_provides(tmp_path):
    write(tmp_path, "combat", build("A", variables=[{"name": "health", "game": True}]))
    assert "the game's health" in fault(resolved(tmp_path, guard()))
    write(tmp_path, "combat", COMBAT)
    outer = build(
        {"Fighting": {"link": "combat.chart.json"}}, events=[{"name": "hit", "fields": [{"name": "force"}]}]
    )
    assert "declares hit with other types" in fault(resolved(tmp_path, outer))


def test_links_that_multiply_are_refused_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("model.limits.STATES", 500)
    for level in range(20):
        inner = f"level{level - 1}" if level else "combat"
        write(tmp_path, f"level{level}", build({name: {"link": f"{inner}.chart.json"} for name in "ABC"}))
    assert "past the limit of 500 states" in fault(resolved(tmp_path, guard("level19.chart.json")))


def test_a_long_script_linked_many_times_is_refused_at_the_limit(tmp_path, monkeypatch):
    write(tmp_path, "speech", build({"A": {"enter": ": " + "word " * 200}}))
    write(tmp_path, "combat", build({f"S{number}": {"link": "speech.chart.json"} for number in range(20)}))
    monkeypatch.setattr("model.limits.FILE_BYTES", 10_000)
    assert "the linked scripts are past the limit" in fault(resolved(tmp_path, guard()))


def with_readouts(folder, outputs=(), rules=()):
    readouts = build("A", outputs=list(outputs), rules=list(rules))
    write(folder, "combat", COMBAT.but(outputs=readouts.outputs, rules=readouts.rules))


@pytest.mark.parametrize(
    ("expression", "outside", "inside"),
    [
        ("health * 2  # for the bar", 0, 10),
        ("health / 2", 0.0, 2.5),
        ('active("Idle")', False, True),
        ('"well" if health > 2 else "hurt"', "", "well"),
    ],
)
def test_a_linked_output_has_its_value_while_the_link_is_active(tmp_path, expression, outside, inside):
    with_readouts(tmp_path, [{"name": "shown", "expression": expression}])
    npc = start(resolved(tmp_path, guard()))
    assert repr(npc.outputs.shown) == repr(outside)
    npc.send("attack")
    assert repr(npc.outputs.shown) == repr(inside)


def test_a_linked_output_whose_name_is_taken_gets_its_charts_key(tmp_path):
    with_readouts(tmp_path, [{"name": "resting", "expression": "health"}])
    write(tmp_path, "middle", build({"Idle": {"link": "combat.chart.json"}}))
    chart = guard("middle.chart.json")
    chart = chart.put(chart.states[id_of(chart, "Dead")].but(link="combat.chart.json"))
    npc = start(
        resolved(tmp_path, chart.without(*[k for k, x in chart.transitions.items() if x.trigger == "done"]))
    )
    npc.send("attack")
    assert (npc.outputs.resting, npc.outputs.middle_resting, npc.outputs.combat_resting) == (False, 5, 0)


@pytest.mark.parametrize("rule", [{"expression": "health > 1"}, {"expression": "health <= 1", "never": True}])
def test_a_linked_rule_is_checked_while_the_link_is_active(tmp_path, rule):
    with_readouts(tmp_path, rules=[{"id": "alive", **rule}])
    path = write(tmp_path, "guard", guard())
    chart, key = load_chart(path), f"{id_of(guard(), 'Fighting')}/alive"
    timeline, events = (
        Timeline(compile_playable(chart, load_context(chart, path)), Start()),
        {x.name: x for x in resolve(chart, load_context(chart, path)).events.values()},
    )
    for each in (Send(events["attack"].id), Send(events["hit"].id, ((events["hit"].fields[0].id, 4),))):
        assert broken_rules(timeline.runner) == []
        timeline.apply(each)
    assert broken_rules(timeline.runner) == [key]
    found = explore(resolve(chart, load_context(chart, path))).findings
    assert [each.element for each in found if each.code == "broken-rule"] == [key]


def test_a_mistake_in_a_linked_output_is_an_error_on_the_link(tmp_path):
    with_readouts(tmp_path, [{"name": "shown", "expression": "health) + (1"}])
    [problem] = analyse(resolved(tmp_path, guard())).problems
    assert own_id(guard(), problem.element) == id_of(guard(), "Fighting")
