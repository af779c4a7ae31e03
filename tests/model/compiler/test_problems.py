import pytest

from model.compiler.diagnostics import CannotRun
from model.compiler.lowering import compile_chart
from tests.support.charts import DECISION, FINAL, PARALLEL, build

HISTORY = {"kind": "history"}


@pytest.mark.parametrize(
    ("chart", "message"),
    [
        (build(""), "The chart has no states."),
        (
            build({"Door": {"initial": []}, "Door/Open": {}, "Door/Closed": {}}),
            "Door has no starting state. Mark Open or Closed as initial.",
        ),
        (build("A", "A -> B: go"), 'leads to "B", which is not a state'),
        (build("A B C", "A -> B, C: go"), "must end in different regions"),
        (build({"A": {}, "D": DECISION}, "D -> A: [true]"), "The decision D has no else."),
        (build({"A": {}, "D": DECISION}, "D -> A: go"), "is taken at once"),
        (build({"A": {}, "H": HISTORY}), "needs a state to remember"),
        (build({"A/X": {}, "A/H": HISTORY, "B": {}}, "H -> B:"), "must lead to a state beside it"),
        (build({"A": {"initial": "H"}, "A/X": {}, "A/H": HISTORY}), "nothing to recall at first"),
        (build({"P": PARALLEL, "P/F": FINAL}), "cannot be a region"),
        (build({"F": FINAL, "F/A": {}}), "cannot hold other states"),
        (build("A", variables=[{"name": "two words"}]), "cannot be used in scripts"),
        (build("A", commands=[{"name": "say"}]), "already means something"),
        (build("A", variables=[{"name": "say", "game": True}]), "cannot also be a game variable"),
        (
            build({"A/X": {}, "A/H": HISTORY}, "H -> X: / n = 1", variables=[{"name": "n", "state": "H"}]),
            "n exists only inside H",
        ),
        (build("A", variables=[{"name": "n", "default": 0.5}]), "0.5 is not a whole number"),
        (build("A", variables=[{"name": "n", "minimum": 2, "maximum": 1}]), "above its highest"),
        (build("A", queries=[{"name": "x"}], commands=[{"name": "x"}]), "x is declared twice"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_chart_that_cannot_run_is_refused_with_the_remedy(chart, message):
    with pytest.raises(CannotRun) as refusal:
        compile_chart(chart)
    assert message in str(refusal.value)
