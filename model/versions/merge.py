"""Three-way merge of charts. A clean merge keeps what each side meant; anything else is a `Conflict`."""

from collections.abc import Iterator

from model.chart import Chart, Conflict, Variable
from model.chart.diff import is_same
from model.compiler.declarations import check_declarations
from model.compiler.structure import check_structure
from model.script.rewriting import format_name, rewrite_mentions
from model.versions.conflicts import AUTO_RENAMED, CHANGED_MEANING, SHARED_RENAME, conflict
from model.versions.element_merge import ElementMerge
from model.versions.name_collisions import is_private, name_collisions, with_own_ids, with_unique_name
from model.versions.references import BrokenReference, LineError, References
from model.versions.shared_renames import shared_renames

Fault = BrokenReference | LineError


def merge(base: Chart, ours: Chart, theirs: Chart) -> Chart:
    """Where the two conflict the chart holds ours, except that it keeps what only one side deleted."""
    if is_same(base, ours) or is_same(base, theirs) or is_same(ours, theirs):
        return theirs if is_same(base, ours) else ours
    given = sides = [base, ours, with_own_ids(base, ours, theirs)]
    apart: dict[str, Conflict] = {}
    while True:
        joined = ElementMerge(*sides)
        chart, references = joined.result(), References(given, joined.sides)
        faults = list(references.check(chart, list(chart.elements())))
        # Taking theirs in a conflict must not capture a name either.
        latent = references.check(chart, joined.their_versions)
        clashing = {x.id: x for x in _clashing(chart, sides, [*faults, *latent]) if x.id not in apart}
        if not clashing:
            break
        for key, variable in clashing.items():
            sides, name = with_unique_name(sides, variable)
            apart[key] = conflict(key, AUTO_RENAMED, name, variable.name)
    if ambiguous := list(_state_paths(chart, faults)):
        chart = rewrite_mentions(chart, ((each.mention, path) for each, path in ambiguous))
        mended = {(each.mention.element.id, each.mention.line.strip()) for each, _ in ambiguous}
        repointed = [each for each, _ in ambiguous]
        faults = [x for x in faults if x not in repointed and x[:2] not in mended]
    chart = chart.put(*apart.values(), *_shared_renames(chart, *joined.sides))
    chart = chart.put(*_changed_meanings(chart, faults))
    return chart if _contested(chart) else chart.put(*_new_problems(chart, *given[1:]))


def _contested(chart: Chart) -> set[str]:
    """The elements whose conflicts may themselves be the cause of errors, until they are settled."""
    return {x.element for x in chart.conflicts.values() if x.field not in (AUTO_RENAMED, SHARED_RENAME)}


def _clashing(chart: Chart, sides: list[Chart], faults: list[Fault]) -> Iterator[Variable]:
    """The chart's own variables that share a name with another, or hide one from a use that meant it."""
    _, ours, theirs = sides
    involved: list[str | None] = []
    for pair in name_collisions(chart, ours, theirs):
        # Our name stands, if it is ours that had it.
        own = sorted(filter(is_private, pair), key=lambda x: getattr(ours.find(x.id), "name", "") == x.name)
        involved += (each.id for each in own[:1])
    for fault in faults if not involved else ():
        if isinstance(fault, BrokenReference) and fault.mention.use.kind == "variable":
            meant = chart.variables.get(fault.meant[0]) if fault.meant else None
            if meant and meant.name != fault.mention.use.name:
                # A name collision kept the rename from reaching this use.
                involved += (x.id for x in chart.variables.values() if x.name == meant.name and x != meant)
            elif not meant or fault.mention.use.id != meant.id:
                involved.append(fault.mention.use.id)
    return (chart.variables[key] for key in involved if key and is_private(chart.variables.get(key)))


def _state_paths(chart: Chart, faults: list[Fault]) -> Iterator[tuple[BrokenReference, str]]:
    """`active("Idle")` needs a longer path once the other side has added an Idle of its own."""
    for fault in faults:
        if isinstance(fault, BrokenReference) and fault.meant and fault.meant[0] in chart.states:
            path = chart.tree.short_path(fault.meant[0])
            if list(chart.tree.lookup(path)) == [fault.meant[0]]:
                yield fault, format_name("state", path, fault.mention.slot)


def _shared_renames(chart: Chart, base: Chart, ours: Chart, theirs: Chart) -> Iterator[Conflict]:
    for renamer in (ours, theirs):
        for kind, old, new in shared_renames(base, renamer, chart):
            kept, replaced = ({"kind": kind, "old": old, "new": name} for name in (old, new))
            mine, other = (replaced, kept) if renamer is ours else (kept, replaced)
            reason = (
                f"{'Ours' if renamer is ours else 'Theirs'} replaced the project's {kind} {old} with {new}, "
                f"and the other side added uses of {old}."
            )
            yield conflict("", SHARED_RENAME, mine, other, reason)


def _changed_meanings(chart: Chart, faults: list[Fault]) -> Iterator[Conflict]:
    """One to an element, and none for what another conflict already asks about."""
    contested = _contested(chart)
    asked = set(contested)
    for fault in faults:
        if isinstance(fault, LineError):
            if contested:
                continue
            key, reason = fault.element, f"“{fault.line}” now has an error: {fault.message}"
        else:
            use, key = fault.mention.use, fault.mention.element.id
            if {use.id, *fault.meant} & asked:
                continue
            reason = f"In “{fault.mention.line.strip()}”, {use.name} is no longer what it was written for."
        if key not in asked:
            asked.add(key)
            yield conflict(key, CHANGED_MEANING, None, None, reason)


def _new_problems(chart: Chart, ours: Chart, theirs: Chart) -> Iterator[Conflict]:
    """Such as a state put inside one that the other side made an ending."""
    if problems := _problems(chart):
        known = _problems(ours).keys() | _problems(theirs).keys()
        for (code, element), message in problems.items():
            if (code, element) not in known:
                yield conflict(element, CHANGED_MEANING, None, None, message)


def _problems(chart: Chart) -> dict[tuple[str, str], str]:
    found = (*check_declarations(chart), *check_structure(chart)) if chart.states else ()
    return {(each.code, each.element): each.message for each in found}
