"""Failures. Not every language has exceptions, so a failure is a field of the machine.

A script that fails runs on to its end with harmless values, and no longer reaches the host. Whoever ran it
then checks the field, undoes the step and reports. Only the first failure counts.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import Failure, observe, tap_of
from model.engine.core.tables import Site
from model.engine.primitives import report

if TYPE_CHECKING:
    from model.engine.core.machine import FailureKind, Machine
    from model.engine.primitives import Error


def _begin_failure(m: Machine, failure: Failure) -> None:
    m.failure = failure
    observe(m, m.observers)
    tap = tap_of(m)
    if tap is not None:
        tap.on_failure(m)


def fail(m: Machine, kind: FailureKind, reason: str, site: Site) -> None:
    if m.failure is None:
        _begin_failure(m, Failure(kind=kind, reason=reason, chart=m.tables.key, site=site))


def fault(m: Machine, reason: str, site: int) -> None:
    fail(m, "fault", reason, m.tables.sites[site])


def host_failed(m: Machine, thrown: Error) -> None:
    if m.failure is None:
        _begin_failure(m, Failure(kind="host", reason="", error=thrown))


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
    if failure is not None and m.observers is not None and m.observers.tap is not None:
        m.observers.tap.on_report(m, failure)
    if m.member is not None:
        m.member.world.on_return(m.member, failure)
    elif failure is not None:
        report(failure)
    return failure is None


def refuse(kind: FailureKind, reason: str) -> None:
    """Reports a wrong call by the game, which has changed nothing."""
    report(Failure(kind=kind, reason=reason))


def update_clocks(m: Machine) -> None:
    """Comes before anything reads the time, which a character who sleeps in a world has not been given."""
    if m.member is not None:
        m.member.world.on_look(m.member)


def wake_in_world(m: Machine) -> None:
    """Comes first in an input that looks before it acts, since its turn in a world's step may be due."""
    if m.member is not None and not m.busy:
        m.member.world.on_input(m.member)


def is_free(m: Machine) -> bool:
    """Comes before each input. Refuses one in the middle of a step, and wakes a character in a world."""
    if m.busy:
        refuse("order", "a query must not change the machine that asks it; use a command")
    elif m.member is not None:
        m.member.world.on_input(m.member)
    return not m.busy
