import pytest

from model.chart import Command, Event, Output, Query, Rule, Speaker, Variable
from model.compiler.analysis import analyse
from model.edits.declarations import add_declaration, set_limit, set_owner, set_tick, set_type
from model.edits.table import set_cell
from model.errors import InputError
from model.script.syntax.labels import label_text
from model.script.typed_values import parse_value
from tests.support.charts import build, id_of


def test_new_declarations_leave_a_chart_that_runs():
    chart = build("A")
    for kind in (Variable, Event, Query, Command, Output, Rule, Speaker) * 2:
        chart, _ = add_declaration(chart, kind)
    assert len(list(chart.elements())) == 15
    assert not analyse(chart).problems


@pytest.mark.parametrize(
    ("kind", "text"), [("int", "2.5"), ("int", "-"), ("float", "nan"), ("float", "inf"), ("int", "9" * 5000)]
)
def test_what_is_not_a_usable_number_is_refused(kind, text):
    with pytest.raises(InputError):
        parse_value(kind, text)


def test_a_change_of_type_keeps_what_still_makes_sense():
    chart = build("A", variables=[{"id": "v", "name": "n", "type": "float", "default": 2.6, "maximum": 9.0}])
    whole = set_type(chart, chart.variables["v"], "int").variables["v"]
    assert (repr(whole.default), repr(whole.maximum)) == ("3", "9")
    assert not analyse(set_type(chart, chart.variables["v"], "text")).problems


def test_a_range_cannot_be_upside_down():
    chart = build("A", variables=[{"id": "v", "name": "n", "maximum": 9}])
    with pytest.raises(InputError, match="lowest"):
        set_limit(chart, chart.variables["v"], "minimum", "10")


def test_a_variable_cannot_move_in_with_its_namesake():
    chart = build("A", variables=[{"name": "n"}, {"id": "v", "name": "n", "state": "A"}])
    with pytest.raises(InputError, match="Another variable"):
        set_owner(chart, chart.variables["v"], None, False)


def test_renaming_the_tick_renames_it_in_waits_but_not_in_dialogue():
    chart = build("A", "A -> A: after 7 days /\nraise x after 1 day\nBo: Back after 2 days", tick="day")
    [arrow] = set_tick(chart, "turn").transitions.values()
    assert label_text(arrow) == "after 7 turns /\nraise x after 1 turn\nBo: Back after 2 days"


def test_a_cell_tells_a_fork_from_a_comma_in_a_name():
    chart = build({"A": {}, "B, really": {}, "C": {}}, "A -> A: go")
    [key] = chart.transitions
    targets = set_cell(chart, key, "targets", "B, really, C").transitions[key].targets
    assert targets == (id_of(chart, "B, really"), id_of(chart, "C"))
    with pytest.raises(InputError, match="Did you mean B, really"):
        set_cell(chart, key, "source", "B really")


def test_a_whole_number_may_be_typed_with_a_point_or_an_exponent():
    assert [repr(parse_value("int", text)) for text in ("3.0", " 1e3 ", "-0.0")] == ["3", "1000", "0"]
    for text in ("2.5", "1e-999999999", "1e999999999", "nan", str(2**53 + 1)):
        with pytest.raises(InputError):
            parse_value("int", text)
