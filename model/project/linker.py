"""The linker. It gives a chart with its project's declarations added and its links filled in."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from model import limits
from model.chart import Chart, Leftover, State, scripts_of
from model.errors import InputError
from model.project.context import ChartContext
from model.project.embedding import embed
from model.project.linked_outputs import confined
from model.project.readings import with_readings
from model.project.recent import reusing_recent
from model.project.sharing import with_used
from model.script.rewriting import repoint


@reusing_recent
def resolve(chart: Chart, context: ChartContext) -> Chart:
    """What is checked, simulated and exported. Elements of the chart itself keep their ids.

    Those of a linked chart become `LINK_STATE_ID/INNER_ID`. What cannot be linked is a `Leftover`.
    """
    if context.project_error:
        chart = chart.but(leftovers=(*chart.leftovers, context.project_error))
    whole = _Linker(context).expand(chart, (context.real_path,) if context.real_path else ())
    return with_readings(whole, context.shared)


def own_id(chart: Chart, resolved_id: str) -> str:
    """The element of `chart` itself that shows an element of the resolved chart: the state that links it."""
    key = resolved_id
    while "/" in key and not chart.find(key):
        key = key.rpartition("/")[0]
    return key if chart.find(key) else resolved_id


class _Linker:
    def __init__(self, context: ChartContext) -> None:
        self._context = context
        self._expanded: dict[Path, Chart | InputError] = {}
        self._counts: dict[Path, int] = {}

    def expand(self, chart: Chart, chain: tuple[Path, ...]) -> Chart:
        """`chain` ends with the chart's own path. A fault deeper down is raised, for the top to report."""
        whole = own = with_used(chart, self._context.shared)
        parts, size = dict[str, Chart](), 0
        links, unlinked = [each for each in chart.states.values() if each.link], []
        too_many = bool(links and chain) and self._count(chart, chain[-1], len(chain)) > limits.STATES
        for state in links:
            try:
                if too_many:
                    raise InputError(f"together they are past the limit of {limits.STATES:,} states")
                inner = self._inner(state, own, chain)
                _require_room(whole, state, inner)
                if size > limits.FILE_BYTES or (size := size + _size(inner)) > limits.FILE_BYTES:
                    raise InputError(
                        f"the linked scripts are past the limit of {limits.FILE_BYTES // 2**20} MiB"
                    )
                whole, parts[state.id] = embed(whole, state, inner), inner
            except InputError as error:
                cause = ": ".join(filter(None, (error.place, error.cause)))
                if len(chain) > 1:
                    raise InputError(f"its state {state.name} links {state.link}, but {cause}") from error
                reason = f"{state.name} cannot stand for {state.link}: {cause}."
                fault = Leftover(reason=reason[: limits.TEXT_BYTES], source=state.link)
                unlinked.append(state.but(link="", arguments={}, leftovers=(*state.leftovers, fault)))
        whole = whole.put(*unlinked) if unlinked else whole
        if not parts:
            return whole
        return confined(repoint(whole, {"": own} | {f"{key}/": each for key, each in parts.items()}), parts)

    def _count(self, chart: Chart, path: Path, depth: int) -> int:
        """How many states it would have, found without building any. A faulty link counts for nothing."""
        self._counts.setdefault(path, 0)
        total = len(chart.states)
        for link, uses in Counter(each.link for each in chart.states.values() if each.link).items():
            with suppress(InputError):
                if (
                    target := self._context.target(link, path)
                ) not in self._counts and depth <= limits.NESTING:
                    self._counts[target] = self._count(self._linkable(target), target, depth + 1)
                total += uses * self._counts.get(target, 0)
        return total

    def _inner(self, state: State, chart: Chart, chain: tuple[Path, ...]) -> Chart:
        if state.kind != "state" or chart.tree.children(state.id):
            raise InputError("only a plain state with nothing inside it can; remove the link or its contents")
        if not chain:
            raise InputError("this chart has no folder yet; save it first")
        target = self._context.target(state.link, chain[-1])
        if target in chain:
            names = (each.name for each in (*chain[chain.index(target) :], target))
            raise InputError(f"the links go round in a cycle ({' > '.join(names)}); remove one")
        if len(chain) > limits.NESTING:
            raise InputError(f"the links are nested past the limit of {limits.NESTING} levels")
        if target not in self._expanded:
            try:
                self._expanded[target] = self.expand(self._linkable(target), (*chain, target))
            except InputError as error:
                self._expanded[target] = error
        if isinstance(found := self._expanded[target], InputError):
            raise InputError(*found.args)
        return found

    def _linkable(self, target: Path) -> Chart:
        try:
            inner = self._context.linked_chart(target)
        except InputError as error:
            place = f" ({error.place})" if error.place else ""
            raise InputError(f"that file {error.cause}{place}") from error
        if inner.conflicts or inner.leftovers:
            raise InputError("it has merge conflicts or imported leftovers; open it and settle them")
        if not inner.initial:
            raise InputError("it has no starting state; open it and mark one")
        return inner


def _size(chart: Chart) -> int:
    """About what its scripts would take in a file."""
    scripts = (script for each in chart.elements() for script in scripts_of(each).values())
    texts = [line.text for script in scripts for line in script]
    texts += (each.expression for table in (chart.outputs, chart.rules) for each in table.values())
    return sum(len(text) + 40 for text in texts)


def _require_room(outer: Chart, state: State, inner: Chart) -> None:
    """A few small files that link each other many times could otherwise fill all memory."""
    if len(outer.states) + len(inner.states) > limits.STATES:
        raise InputError(f"together they are past the limit of {limits.STATES:,} states")
    if len(outer.transitions) + len(inner.transitions) > limits.TRANSITIONS:
        raise InputError(f"together they are past the limit of {limits.TRANSITIONS:,} arrows")
    if len(outer.variables) + len(inner.variables) > limits.STATES:
        raise InputError(f"together they are past the limit of {limits.STATES:,} variables")
    depth = 1 + max((len(inner.tree.ancestors(key)) for key in inner.states), default=0)
    if len(outer.tree.ancestors(state.id)) + 1 + depth > limits.NESTING:
        raise InputError(f"together they are nested past the limit of {limits.NESTING} levels")
