"""How long a delay is, where that is known ahead."""

from model.engine.core.clock import microseconds
from model.script.nodes import Expr


def constant_delay(delay: Expr | None) -> int | None:
    """In ticks, or for a delay in seconds, in microseconds."""
    if delay and delay.op == "seconds":
        amount = delay.args[0]
        return microseconds(amount.number) if amount.op == "const" else None
    return int(delay.number) if delay and delay.op == "const" else None


def unit_of(delay: Expr | None) -> str:
    """`ticks` or `seconds`, or nothing if there is no delay."""
    return "" if delay is None else "seconds" if delay.op == "seconds" else "ticks"
