"""A project's charts as a `Cast`. Each is read only when a script names it, since most name none."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from model.chart import Chart, Output, State, ValueType
from model.chart.cast import Cast, CharacterOutline, OutputOutline
from model.chart.value_types import enum_name, is_set
from model.errors import InputError
from model.project.context import ChartContext
from model.project.linker import resolve
from model.script.scope import Names
from model.script.typecheck.elements import check_element
from model.storage.cache.tracing import Query
from model.storage.chart_file import find_charts, stem_of
from model.storage.library import Library, key_of

ContextLoader = Callable[[Chart, Path, Library], ChartContext]
_MOST_KEPT = 256
_kept: dict[Path, tuple[tuple[object, ...], CharacterOutline]] = {}
"""By path, the latest outline with the charts that it was made from."""


class ProjectCast(Cast):
    def __init__(
        self, root: Path, library: Library, load_context: ContextLoader, reader: Path | None = None
    ) -> None:
        self._reader = reader
        self._root, self._library, self._load_context = root, library, load_context
        self._outlines: dict[str, CharacterOutline | None] = {}

    @cached_property
    def _keys(self) -> list[str]:
        return _character_keys(self._library, self._root)

    def character_keys(self) -> Iterable[str]:
        return self._keys

    def path_of(self, key: str) -> Path | None:
        return _path_of(self._library, self._root, key)

    def outline(self, key: str) -> CharacterOutline | None:
        if key not in self._outlines:
            path = self.path_of(key)
            self._outlines[key] = self.outline_at(path) if path else None
        return self._outlines[key]

    def outline_at(self, path: Path) -> CharacterOutline | None:
        try:
            chart = self._library.chart(path)
        except InputError:
            return None
        context = self._load_context(chart, path, self._library)
        sources = (chart.key, chart.states, chart.outputs, chart.variables, chart.queries, chart.enums)
        made_from = (*sources, *context.shared.tables(), *context.linked.values())
        was, outline = _kept.get(path, ((), None))
        if (
            outline is None
            or len(was) != len(made_from)
            or any(a is not b for a, b in zip(was, made_from, strict=True))
        ):
            outline = _outline_of(chart, context)
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            _kept[path] = made_from, outline
        return outline

    def _readable_parts(self, path: Path) -> object:
        with suppress(InputError):
            chart = self._library.chart(path)
            return chart.key, chart.states, chart.outputs
        return None

    def __eq__(self, other: object) -> bool:
        """Whether the two agree on all that either has been asked, and on the other open charts."""
        if not isinstance(other, ProjectCast) or self._root != other._root:
            return False
        edited = {*self._library.open_charts, *other._library.open_charts} - {self._reader}
        if any(
            self._readable_parts(x) != other._readable_parts(x) for x in edited if self._root in x.parents
        ):
            return False
        was_listed = "_keys" in vars(self).keys() | vars(other).keys()
        if was_listed and list(self.character_keys()) != list(other.character_keys()):
            return False
        asked = {*self._outlines.copy(), *other._outlines.copy()}
        return all(_is_same(self.outline(key), other.outline(key)) for key in asked)


@Query
def _character_keys(library: Library, root: Path) -> list[str]:
    return sorted(set(filter(None, (key_of(library, each) for each in find_charts(root)))))


@Query
def _path_of(library: Library, root: Path, key: str) -> Path | None:
    """The file that is named for the key is tried first, so that the others need not be read."""
    paths = find_charts(root) if key else []
    named = [each for each in paths if stem_of(each) == key]
    return next((each for each in (*named, *paths) if key_of(library, each) == key), None)


def _is_same(one: CharacterOutline | None, other: CharacterOutline | None) -> bool:
    return one is other or one == other


def _outline_of(chart: Chart, context: ChartContext) -> CharacterOutline:
    # With no cast, so that two characters may read each other.
    whole = resolve(chart, replace(context, shared=context.shared.but(cast=None)))
    names = Names(whole)
    return CharacterOutline(
        chart.key,
        {key: State(id=key, name=each.name, parent=each.parent) for key, each in whole.states.items()},
        {k: OutputOutline(x.name, _type_of(x, names, context.shared)) for k, x in whole.outputs.items()},
    )


def _type_of(output: Output, names: Names, shared: Chart) -> ValueType | None:
    """An option of an enum that the project does not share is read as its name."""
    value = check_element(output, names).expression
    if value is None or value.type == "unknown":
        return "bool" if output.expression.lstrip().startswith("active(") else None
    if is_set(value.type):
        return None
    is_own_enum = names.enum_of(value.type) and not Names(shared).enums.get(enum_name(value.type))
    return "text" if is_own_enum else value.type
