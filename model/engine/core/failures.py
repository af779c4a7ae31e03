"""Failures. Not every language has exceptions, so a failure is a field of the machine.

A script that fails runs on to its end with harmless values, and no longer reaches the host. Whoever ran it
then checks the field, undoes the step and reports. Only the first failure counts.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import Failure, observe
from model.engine.core.tables import Site
from model.engine.primitives import report

if TYPE_CHECKING:
    from model.engine.core.machine import FailureKind, Machine
    from model.engine.primitives import Error


def fail(m: Machine, kind: FailureKind, reason: str, site: Site) -> None:
    if m.failure is None:
        m.failure = Failure(kind=kind, reason=reason, chart=m.tables.key, site=site)
        observe(m, m.observers)


def fault(m: Machine, reason: str, site: int) -> None:
    fail(m, "fault", reason, m.tables.sites[site])


def host_failed(m: Machine, thrown: Error) -> None:
    if m.failure is None:
        m.failure = Failure(kind="host", reason="", error=thrown)
        observe(m, m.observers)


def present_site(m: Machine, expression: str) -> Site:
    """For a fault that belongs to no one script."""
    leaves = m.configuration.leaves
    paths: list[str] = []
    for leaf in leaves[: min(3, len(leaves))]:
        paths.append(leaf.path)
    return Site(leaves[0].id if leaves else "", ", ".join(paths), expression)


def take_failure(m: Machine) -> Failure | None:
    failure = m.failure
    if failure is not None:
        m.failure = None
        observe(m, m.observers)
    return failure


def succeeded(m: Machine) -> bool:
    """Ends a call from the game. If there is a failure, it is cleared and reported."""
    failure = take_failure(m)
    if failure is not None:
        report(failure)
    return failure is None


def refuse(kind: FailureKind, reason: str) -> None:
    """Reports a wrong call by the game, which has changed nothing."""
    report(Failure(kind=kind, reason=reason))


def is_free(m: Machine) -> bool:
    """Refuses an input in the middle of a step."""
    if m.busy:
        refuse("order", "a query must not change the machine that asks it; use a command")
    return not m.busy
