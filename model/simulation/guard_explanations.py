"""Explains a false guard by finding its false subexpression and the values that this reads."""

from contextlib import suppress
from typing import Any

from model.engine.errors import Fault
from model.script.nodes import Expr
from model.script.option_values import marked
from model.simulation.numbers import digits_to_tell_apart
from model.simulation.runner import ChartRunner
from model.simulation.wording import rounded_text

_READS = ("var", "field", "query", "active", "visits", "elapsed", "elapsed_seconds")


def explain_false_guard(runner: ChartRunner, guard: Expr, fields: dict[str, Any]) -> str:
    """Describes a guard that is known to be false, as in "[gold >= 5] is false: gold is 3"."""

    def value(node: Expr) -> Any:
        return marked(runner.preview(runner.playable.load(node), fields), node.type)

    def rolls(node: Expr) -> bool:
        return node.uses("chance", "random")

    def values_in(node: Expr) -> dict[Expr, Any]:
        values = {}
        for each in (each for each in node.walk() if each.op in (*_READS, "const") and each is not node):
            with suppress(Fault):  # The guard itself never got as far as this part.
                values[each] = value(each)
        return values

    def is_false(node: Expr) -> bool:
        try:
            return not rolls(node) and not value(node)
        except Fault:
            return False

    def explain(node: Expr) -> str:
        if node.op == "or":
            return "; and ".join(map(explain, node.args))
        if node.op == "and":
            return explain(
                next(filter(is_false, node.args), None) or next(filter(rolls, node.args), node.args[0])
            )
        if rolls(node):
            return f"[{node.text}] did not come up on this roll"
        values = values_in(node)
        digits = digits_to_tell_apart(values.values())
        reads = (f"{x.text} is {rounded_text(read, digits)}" for x, read in values.items() if x.op in _READS)
        listing = ", ".join(dict.fromkeys(reads))
        return f"[{node.text}] is false" + (f": {listing}" if listing else "")

    return explain(guard)
