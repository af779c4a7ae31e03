import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.chart import script_text
from model.edits.renaming import rename
from model.errors import InputError
from model.project.loader import load_shared
from model.script.references import broken_by, mentions_in, uses_of
from model.script.rewriting import keep_references
from model.script.scope import Names
from model.script.syntax.labels import label_text
from model.script.typecheck.elements import check_element
from tests.support.charts import SAMPLE_KEYS, SAMPLES, build, id_of, sample


def named(table, name):
    return next(key for key, each in table.items() if each.name == name)


def labels(chart):
    return [label_text(each) for each in chart.transitions.values()]


def meaning(chart):
    """What every mention points at, and how many mistakes there are."""
    names = Names(chart)
    results = [r for each in chart.elements() for r in check_element(each, names).results.values()]
    mentions = [
        (x.element.id, x.slot, x.use.id) for each in chart.elements() for x in mentions_in(each, names)
    ]
    return mentions, sum(len(each.diagnostics) for each in results)


def test_a_variable_is_renamed_in_code_and_braces_but_not_in_words():
    chart = build(
        "A",
        'A -> A: "Pay {gold} gold" once [gold > 1] / Guard: Your gold: {gold + gold}, é {gold}',
        'A -> A: after gold / log "gold", gold',
        variables=[{"name": "gold"}],
        outputs=[{"name": "rich", "expression": "gold > 9"}],
    )
    new = rename(chart, named(chart.variables, "gold"), "coins")
    assert labels(new) == [
        '"Pay {coins} gold" once [coins > 1] / Guard: Your gold: {coins + coins}, é {coins}',
        'after coins / log "gold", coins',
    ]
    assert [each.expression for each in new.outputs.values()] == ["coins > 9"]
    assert [x.actions[0].id for x in new.transitions.values()] == [
        x.actions[0].id for x in chart.transitions.values()
    ]


def shadowed():
    variables = [
        {"id": "outer", "name": "n"},
        {"id": "inner", "name": "n", "state": "A"},
        {"id": "m", "name": "m"},
    ]
    return build({"A": {"enter": "n += m"}, "B": {"enter": "n += 2"}}, variables=variables)


def test_a_states_own_variable_is_renamed_apart_from_its_namesake():
    new = rename(shadowed(), "inner", "own")
    assert [script_text(each.enter) for each in new.states.values()] == ["own += m", "n += 2"]


def test_a_name_that_would_hide_another_variable_in_use_is_refused():
    with pytest.raises(InputError, match="would use the wrong one"):
        rename(shadowed(), "inner", "m")
    with pytest.raises(InputError, match="would use the wrong one"):
        rename(rename(shadowed(), "inner", "own"), "m", "own")


@pytest.mark.parametrize("name", ["", "two words", "1st", "if", "true", "event", "_x", "m", "a\nb"])
def test_a_variable_refuses_a_name_that_scripts_could_not_use(name):
    with pytest.raises(InputError):
        rename(shadowed(), "outer", name)


def test_an_event_is_quoted_as_each_place_needs():
    chart = build("A", "A -> A: knock, go / raise go after 2", events=[{"id": "e", "name": "go"}])
    assert labels(rename(chart, "e", "use key")) == ['knock, use key / raise "use key" after 2']
    assert labels(rename(chart, "e", "done")) == ["knock, `done` / raise done after 2"]
    assert rename(rename(chart, "e", 'a, "b"'), "e", "go").transitions == chart.transitions


def attacks():
    events = [{"id": name, "name": name} for name in ("attack", "attack.melee", "attacker")]
    return build(
        "A", *(f"A -> A: {x}" for x in ("attack", "attack.*", "attack.melee", "attacker", "*")), events=events
    )


def test_dotted_events_follow_the_event_that_they_are_a_kind_of():
    new = rename(attacks(), "attack", "strike")
    assert labels(new) == ["strike", "strike.*", "strike.melee", "attacker", "*"]
    assert [each.name for each in new.events.values()] == ["strike", "strike.melee", "attacker"]


def test_a_trigger_goes_on_hearing_an_event_that_leaves_its_family():
    assert labels(rename(attacks(), "attack.melee", "punch"))[:3] == [
        "attack, punch",
        "attack.*, punch",
        "punch",
    ]
    assert labels(rename(attacks(), "attack.melee", "attack.near"))[:3] == [
        "attack",
        "attack.*",
        "attack.near",
    ]


def test_fields_that_one_expression_reads_are_renamed_together():
    events = [{"name": x, "fields": [{"id": x + "_n", "name": "n"}]} for x in ("hit", "burn", "heal")]
    chart = build(
        "A", "A -> A: hit, burn [event.n > 1] / raise burn(n=2)", "A -> A: heal [event.n > 1]", events=events
    )
    new = rename(chart, "hit_n", "damage")
    assert labels(new) == ["hit, burn [event.damage > 1] / raise burn(damage=2)", "heal [event.n > 1]"]
    assert [each.fields[0].name for each in new.events.values()] == ["damage", "damage", "n"]


def test_queries_commands_and_speakers_are_renamed():
    chart = build(
        "A",
        "A -> A: go [has(1)] /\nwave()\nBo: Bo, wave() has",
        queries=[{"id": "q", "name": "has", "parameters": [{"name": "n"}]}],
        commands=[{"id": "c", "name": "wave"}],
        speakers=[{"id": "s", "name": "Bo"}],
    )
    new = rename(rename(rename(chart, "q", "owns"), "c", "bow"), "s", "Dr: No")
    assert labels(new) == ['go [owns(1)] /\nbow()\n"Dr: No": Bo, wave() has']
    with pytest.raises(InputError, match="Another command is called wave"):
        rename(chart, "q", "wave")


def test_a_renamed_state_takes_its_own_and_its_childrens_paths_along():
    chart = build("A/X B/X", 'A -> B: [active("A/X") and visits("A") > 0]')
    assert labels(rename(chart, id_of(chart, "A"), "In/Out")) == [
        r'[active("In\\/Out/X") and visits("In\\/Out") > 0]'
    ]


def test_a_path_that_a_rename_makes_ambiguous_is_lengthened():
    chart = build("A/X B/Y", 'A -> B: [active("X")]')
    assert labels(rename(chart, id_of(chart, "Y"), "X")) == ['[active("A/X")]']
    with pytest.raises(InputError, match="Another state here is called B"):
        rename(chart, id_of(chart, "A"), "B")


def test_paths_follow_a_state_that_moves():
    chart = build("A/X B", 'A -> B: [active("A/X")]')
    moved = chart.put(chart.states[id_of(chart, "X")].but(parent=id_of(chart, "B")))
    assert labels(keep_references(chart, moved)) == ['[active("X")]']


def test_a_linking_states_arguments_are_uses_too():
    chart = build(
        {"A": {"link": "x.chart.json", "arguments": {"p": "n + 1"}}}, variables=[{"id": "v", "name": "n"}]
    )
    assert rename(chart, "v", "m").states[id_of(chart, "A")].arguments == {"p": "m + 1"}


def test_uses_of_a_dotted_event_include_the_triggers_that_hear_it():
    assert [each.line for each in uses_of(attacks(), "attack.melee")] == [
        "attack",
        "attack.*",
        "attack.melee",
    ]


def test_deleting_breaks_only_the_scripts_that_stay():
    chart = build("A/X B C", 'X -> B: [active("X")]', 'B -> A: [active("X")]', 'B -> C: [visits("X") > 1]')
    assert [each.line for each in broken_by(chart, {id_of(chart, "A")})] == ['visits("X") > 1']


AWKWARD = st.text(alphabet="ab .,:/\\\"'`{}[]()#=*é😀”", min_size=1, max_size=6) | st.sampled_from(
    ["if", "else", "after 3", "done", "cycle", "log", "x", "gold", "Calm", "raise x"]
)
CHARTS = [sample(key) for key in SAMPLE_KEYS] + [
    build(
        "A/X B/X",
        'A -> B: "Go {visits(\\"A/X\\")}" [active("B")] /\nraise go after 1\nBo: {active("B/X")}',
        "B -> A: go, stop",
        events=[{"name": "go"}, {"name": "stop"}],
        speakers=[{"name": "Bo"}],
    )
] * 6


@given(st.data())
def test_no_rename_changes_what_any_script_means(data):
    chart = data.draw(st.sampled_from(CHARTS))
    before = meaning(chart)
    for _ in range(6):
        key = data.draw(st.sampled_from(sorted({each[2] for each in before[0]})))
        try:
            chart = rename(chart, key, data.draw(AWKWARD))
        except InputError:
            continue
        assert meaning(chart) == before


def test_a_rename_that_would_reach_into_the_project_is_refused(tmp_path):
    path = shutil.copytree(SAMPLES / "village", tmp_path / "village") / "new.chart.json"
    events = [{"id": "e", "name": "burn", "fields": [{"id": "f", "name": "damage"}]}]
    chart = build("A", "A -> A: hit, burn [event.damage > 1]", events=events)
    with pytest.raises(InputError, match="hit, which the whole project shares"):
        rename(chart, "f", "heat", load_shared(path))
    with pytest.raises(InputError, match="Another event is called talk"):
        rename(chart, "e", "talk", load_shared(path))
