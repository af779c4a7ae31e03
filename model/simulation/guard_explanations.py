"""Explains a false guard by finding its false subexpression and the values that this reads."""

from typing import Any

from model.engine.errors import Fault
from model.script.nodes import Expr
from model.simulation.runner import ChartRunner
from model.simulation.wording import value_text

_READS = ("var", "field", "query", "active", "visits", "elapsed")


def explain_false_guard(runner: ChartRunner, guard: Expr, fields: dict[str, Any]) -> str:
    """Describes a guard that is known to be false, as in "[gold >= 5] is false: gold is 3"."""

    def value(node: Expr) -> Any:
        return runner.preview(runner.playable.load(node), fields)

    def rolls(node: Expr) -> bool:
        return node.uses("chance", "random")

    def read(node: Expr) -> str:
        try:
            return f"{node.text} is {value_text(value(node))}"
        except Fault:
            return ""  # The guard itself never got as far as this part.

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
        reads = (read(each) for each in node.walk() if each.op in _READS and each is not node)
        values = ", ".join(dict.fromkeys(filter(None, reads)))
        return f"[{node.text}] is false" + (f": {values}" if values else "")

    return explain(guard)
