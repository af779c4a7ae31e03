"""Makes a `during` routine save the variables that a failed tick would have to put back, and only those."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace

from model.compiler.codegen import tree
from model.compiler.codegen.routine import M, Routine, V, member
from model.engine.core.ticks import backup_stamp

# These neither fail nor reach the host.
_SAFE_FUNCTIONS = frozenset(
    {
        "seconds_since",
        "count_options",
        "has_option",
        "option_list",
        "set_difference",
        "set_union",
        "broadcast",
        "chance",
        "command",
        "is_active",
        "roll",
        "round_off",
        "show",
    }
)


def add_backup(routine: Routine, state: str, runs_last: bool) -> list[str] | None:
    """Gives the slots that it saves, or None if a backup cannot undo the routine.

    Unless it `runs_last`, a later routine may fail after it has succeeded.
    """
    if not routine.body or not routine.needs.isdisjoint({"event", "queues"}):
        return None
    backup = member(M, "backup")
    saving = [tree.Store(replace(slot, owner=backup), slot) for slot in _written(tuple(routine.body))]
    stamp = tree.Store(tree.Slot(tree.INT, backup, backup_stamp(state)), member(M, "now"))
    body = tuple(routine.body)
    if not saving or (runs_last and routine.is_atomic):
        return []
    routine.body = list(_with_backup(body, (*saving, stamp)) if runs_last else (*saving, stamp, *body))
    return [] if tuple(routine.body) == body else list(routine.writes)


def _with_backup(body: tree.Body, saving: tree.Body) -> tree.Body:
    """Where the whole body is one `if`, whose tests leave no failure behind, each branch is judged alone."""
    match body:
        case (tree.Branch(cases, otherwise),) if not any(_may_leave_failure(test) for test, _ in cases):
            judged = tuple((test, _with_backup(inner, saving)) for test, inner in cases)
            return (tree.Branch(judged, _with_backup(otherwise, saving)),)
    may_fail = _may_leave_failure(body) or any(isinstance(each, tree.HostMember) for each in _parts(body))
    return (*saving, *body) if may_fail and _written(body) else body


def _may_leave_failure(code: object) -> bool:
    """A host's own error does not count, since it stops the routine there and then."""
    calls = (each.function for each in _parts(code) if isinstance(each, tree.Invoke))
    return any(not isinstance(each, tree.Name) or each.name not in _SAFE_FUNCTIONS for each in calls)


def _written(body: tree.Body) -> list[tree.Slot]:
    targets = (each.target for each in _parts(body) if isinstance(each, tree.Store))
    return list(dict.fromkeys(each for each in targets if isinstance(each, tree.Slot) and each.owner == V))


def _parts(code: object) -> Iterator[object]:
    """Every node of a piece of the tree."""
    if isinstance(code, tuple):
        for each in code:
            yield from _parts(each)
    elif is_dataclass(code) and not isinstance(code, tree.CodeType):
        yield code
        for field in fields(code):
            yield from _parts(getattr(code, field.name))
