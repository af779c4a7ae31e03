import pytest

from model import limits
from model.chart import Chart
from model.chart.diff import is_same
from model.edits.clipboard import copy, cut, paste
from model.edits.renaming import rename
from model.edits.states import delete, set_initial
from model.errors import InputError
from model.importers.clipboard_text import clipping_text, read_clipping
from tests.model.edits.soundness import assert_sound
from tests.support.charts import SAMPLE_KEYS, build, id_of, sample


def through_text(clipping):
    return read_clipping(clipping_text(clipping))


@pytest.mark.parametrize("key", SAMPLE_KEYS)
def test_cutting_any_state_of_a_sample_and_pasting_it_back_restores_every_arrow_and_line(key):
    chart = sample(key)
    for state in chart.states.values():
        clipping = through_text(cut(chart, [state.id]))
        result, _ = paste(delete(chart, [state.id]), clipping, state.parent, (0, 0))
        assert result.transitions == chart.transitions and result.variables == chart.variables
        assert result.states[state.id] == state


def cut_and_paste(chart, path, meanwhile=lambda chart: chart):
    state = chart.states[id_of(chart, path)]
    clipping = through_text(cut(chart, [state.id]))
    return paste(meanwhile(delete(chart, [state.id])), clipping, state.parent, (0, 0))[0]


@pytest.mark.parametrize("name", ["Gate", "Arrest"])
def test_a_cut_that_is_pasted_back_keeps_the_start_and_the_priority_of_arrows(name):
    chart = build("Gate Arrest Welcome", "Gate -> Arrest: talk [chance(0.5)]", "Gate -> Welcome: talk")
    assert is_same(cut_and_paste(chart, name), chart)


def test_a_cut_state_is_not_mistaken_for_its_namesake():
    chart = build("A B P/B", 'A -> A: go [active("B")]', 'P/B -> A: go [active("B")]')
    for path in ("B", "P/B"):
        assert is_same(cut_and_paste(chart, path), chart)


def test_a_start_and_a_name_that_were_changed_since_the_cut_are_kept():
    chart = build("A B C", "A -> B: go", events=[{"id": "go", "name": "go"}])
    start = id_of(chart, "C")
    result = cut_and_paste(chart, "A", lambda left: rename(set_initial(left, start), "go", "run"))
    assert result.initial == (start,) and [each.trigger for each in result.transitions.values()] == ["run"]
    assert list(result.events) == ["go"]


@pytest.mark.parametrize("events", [[], [{"name": "run"}]])
def test_an_event_brings_its_former_names(events):
    chart = rename(build("A", "A -> A: go", events=[{"id": "go", "name": "go"}]), "go", "run")
    result, _ = paste(build("X", events=events), through_text(copy(chart, chart.states)), None, (0, 0))
    assert [each.former_names for each in result.events.values()] == [("go",)]


def test_a_cut_with_a_damaged_origin_is_refused():
    with pytest.raises(InputError, match=r"The clipboard.*damaged"):
        read_clipping('{"format": 1, "states": [], "origin": 7}')


def test_pasting_a_cut_twice_gives_the_second_its_own_ids():
    chart = build({"A": {"enter": "Guard: Hi."}, "B": {}}, "A -> B: go")
    clipping = cut(chart, [id_of(chart, "A")])
    once, _ = paste(delete(chart, [id_of(chart, "A")]), clipping, None, (0, 0))
    twice, _ = paste(once, clipping, None, (0, 0))
    assert len(twice.transitions) == 2
    assert_sound(twice)


def test_a_copy_and_its_original_each_go_on_meaning_their_own_children():
    chart = build("P/A P/B", 'A -> B: go [visits("B") == 0]')
    result, _ = paste(chart, copy(chart, [id_of(chart, "P")]), None, (0, 0))
    assert [arrow.guard for arrow in result.transitions.values()] == [
        'visits("P/B") == 0',
        'visits("P 2/B") == 0',
    ]


def test_only_needed_declarations_travel_and_an_event_gains_the_fields_it_lacks():
    chart = build(
        "P/A",
        "A -> : hit [near()] / health -= event.damage",
        variables=[{"name": "health", "state": "P"}, {"name": "unused"}],
        events=[{"name": "hit", "fields": [{"name": "damage"}]}],
        queries=[{"name": "near"}],
    )
    result, _ = paste(build("X", events=[{"name": "hit"}]), copy(chart, [id_of(chart, "A")]), None, (0, 0))
    assert [(each.name, each.state) for each in result.variables.values()] == [("health", None)]
    assert [[field.name for field in each.fields] for each in result.events.values()] == [["damage"]]
    assert [each.name for each in result.queries.values()] == ["near"]


def test_an_arrow_without_its_states_is_not_pasted_into_another_chart():
    chart = build("A B", "A -> B: go")
    with pytest.raises(InputError, match="copy its states"):
        paste(Chart(), copy(chart, chart.transitions), None, (0, 0))


def test_a_clipping_past_the_limits_is_refused():
    with pytest.raises(InputError, match="The clipboard: is larger"):
        read_clipping('{"format": 1' + " " * limits.FILE_BYTES)
    with pytest.raises(InputError, match=r"The clipboard.*limit"):
        read_clipping('{"format": 1, "states": [' + "{}," * limits.STATES + "{}]}")


def test_a_linking_state_brings_the_variables_that_its_values_use():
    link = {"link": "combat.chart.json", "arguments": {"health": "vigour * 2"}}
    chart = build({"Fighting": link}, variables=[{"name": "vigour"}])
    result, _ = paste(Chart(), through_text(copy(chart, chart.states)), None, (0, 0))
    assert [each.name for each in result.variables.values()] == ["vigour"]
