"""Ends a character's life from outside."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.delivery import deliver_effects
from model.engine.core.dispatch import planned
from model.engine.core.failures import is_free, succeeded, take_failure
from model.engine.core.machine import NO_FIELDS
from model.engine.core.plans import Operation, plan_shutdown
from model.engine.core.recording import record_input
from model.engine.core.stepping import run_step

if TYPE_CHECKING:
    from model.engine.core.machine import Machine


def shut_down_machine(m: Machine) -> None:
    """Leaves every state. If an exit action fails, all of them are undone, but the rest still happens."""
    if m.configuration.finished or not is_free(m):
        return
    record_input(m, {"shut_down": True})
    run_step(m, planned(plan_shutdown(m.tables, m.configuration)), NO_FIELDS)
    failure = take_failure(m)
    if failure is not None:
        plan = plan_shutdown(m.tables, m.configuration)
        unscripted: list[Operation] = []
        for operation in plan.operations:
            if operation.action is None:
                unscripted.append(operation)
        plan.operations = unscripted
        run_step(m, planned(plan), NO_FIELDS)
    deliver_effects(m)
    if failure is not None:
        m.failure = failure
    succeeded(m)
