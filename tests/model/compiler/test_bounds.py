"""Leaving out the checks that ranges prove needless, and moving parts into locals, changes no result."""

from hypothesis import given, settings
from hypothesis import strategies as st

from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.engine.errors import Fault
from tests.support.charts import build

LARGEST = 2**53
RANGES = {"a": (0, 10), "b": (1, LARGEST), "c": (-LARGEST, LARGEST), "x": (0.0, 1.0), "y": (-4e15, 4e15)}
TREES = st.recursive(
    st.sampled_from([*RANGES, "0", "3", "0.5", "94906267"]),
    lambda inner: st.tuples(st.sampled_from(["+", "-", "*", "/", "//", "%", "min", "max"]), inner, inner),
    max_leaves=6,
)
VALUES = st.fixed_dictionaries(
    {
        name: st.sampled_from([low, high]) | (st.integers if isinstance(low, int) else st.floats)(low, high)
        for name, (low, high) in RANGES.items()
    }
)


def text_of(tree):
    if isinstance(tree, str):
        return tree
    operator, left, right = tree[0], text_of(tree[1]), text_of(tree[2])
    return f"{operator}({left}, {right})" if operator.isalpha() else f"({left} {operator} {right})"


def checked_at_every_step(tree, values):
    if isinstance(tree, str):
        return eval(tree, values.copy())
    left, right = (checked_at_every_step(each, values) for each in tree[1:])
    result = eval(text_of((tree[0], "left", "right")))
    if not -LARGEST <= result <= LARGEST:
        raise OverflowError
    return float(result) if float in (type(left), type(right)) else result


@given(TREES, st.lists(VALUES, min_size=3, max_size=3), st.sampled_from(["during", "event"]))
@settings(max_examples=150)
def test_arithmetic_faults_exactly_when_checking_every_step_would(tree, samples, place):
    variables = [
        {"name": name, "type": type(low).__name__, "minimum": low, "maximum": high}
        for name, (low, high) in RANGES.items()
    ]
    script = f"result = {text_of(tree)}"
    chart = build(
        {"A": {"during": script}} if place == "during" else "A",
        f"A -> : go / {script}",
        variables=[*variables, {"name": "result", "type": "float"}],
    )
    npc = character_class(compile_chart(chart))()
    for values in samples:
        for name, value in {**values, "result": 0.25}.items():
            setattr(npc.vars, name, value)
        try:
            expected = checked_at_every_step(tree, values), ""
        except ArithmeticError as error:
            expected = (
                0.25,
                "the number is past 2^53" if isinstance(error, OverflowError) else "division by zero",
            )
        reason = ""
        try:
            npc.tick() if place == "during" else npc.send("go")
        except Fault as fault:
            reason = fault.reason
        assert (npc.vars.result, reason) == expected
