"""Changes a project's shared declarations, and makes every chart follow the renames among them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from model.chart import Chart, Enum, Event, Named, Variable
from model.chart.ids import new_id
from model.edits.enums import typed_by
from model.edits.renaming import replace_name, with_parameter
from model.errors import InputError
from model.project.project_file import Project, project_root, save_project
from model.project.sharing import by_outer_name, defers, outer_name, shared_declarations, with_shared
from model.script.former_names import drop_taken_names, record_former_names
from model.script.naming import check_name
from model.script.references import find_named, find_option, find_parameter, parameters_of, uses_of
from model.storage.chart_file import find_charts
from model.storage.files import write_atomically
from model.storage.library import Library
from model.storage.stored import Stored, keep_version, read_stored, store
from model.versions.renames import names_in
from model.wording import listed


def renames_between(old: Chart, new: Chart) -> dict[str, tuple[str, str]]:
    """The old and the new name of each declaration and field that was renamed, by id."""
    before = names_in(old)
    return {key: (before[key], name) for key, name in names_in(new).items() if before.get(key, name) != name}


def repeat_renames(shared: Chart, old: Chart, new: Chart) -> Chart:
    """Makes the renames from `old` to `new` in declarations that may have changed in other ways since."""
    renames = {key: names for key, names in renames_between(old, new).items() if find_named(shared, key)}
    now, type_names = names_in(shared), dict[str, str]()
    for key, (was, name) in renames.items():
        if now[key] not in (was, name):
            raise InputError(f"{was} has since been renamed to {now[key]}. Rename it in Project Settings.")
        if key in shared.enums or find_option(shared, key):
            type_names[key] = name
        elif found := find_parameter(shared, key):
            shared = shared.put(with_parameter(found[0], found[1].but(name=name)))
        elif isinstance(element := shared.find(key), Event):
            before, after = old.events[key].former_names, new.events[key].former_names
            added_since = (each for each in element.former_names if each not in (*before, *after))
            shared = shared.put(element.but(name=name, former_names=(*after, *added_since)))
        elif element:
            shared = shared.put(element.but(name=name))
    shared = _renamed(_renamed(shared, _passing_names(type_names)), type_names)
    for named in filter(None, (find_named(shared, key) for key in renames)):
        check_name(shared, named)
    return drop_taken_names(shared)


def follow_renames(chart: Chart, old: Chart, new: Chart, undoing: bool = False) -> Chart:
    """The chart once the shared declarations `old` have become `new`. Refuses a clash with its own names.

    Its own events remember their old names, unless the change is `undoing` a rename.
    """
    old = old.without(*(each.id for each in old.elements() if not new.find(each.id)))
    seen = with_shared(chart, old)
    names = _new_names(seen, old, names_in(new))
    names = {key: name for key, name in names.items() if not _is_only_hidden(seen, chart, key, name)}
    try:
        renamed = _renamed(seen, names)
    except InputError:
        # Two names may be changing places.
        renamed = _renamed(_renamed(seen, _passing_names(names)), names)
    if renamed is seen:
        return chart
    bare = [each for each in shared_declarations(chart) if defers(each)]
    now = names_in(renamed)
    borrowed = (each.id for each in shared_declarations(renamed) if not chart.find(each.id))
    events = (each.but(name=now[k], fields=renamed.events[k].fields) for k, each in chart.events.items())
    result = renamed.without(*borrowed).put(*events, *(each.but(name=now[each.id]) for each in bare))
    return drop_taken_names(result) if undoing else record_former_names(chart, result)


def _passing_names(names: Mapping[str, str]) -> dict[str, str]:
    """Names that nothing has, and that anything may have."""
    return {key: new_id().capitalize() for key in names}


def _is_only_hidden(seen: Chart, chart: Chart, key: str, name: str) -> bool:
    """Whether a game variable that the chart does not use gets the name of a variable of its own."""
    own = by_outer_name(chart).get((Variable, name))
    borrowed = key in seen.variables and key not in chart.variables
    return isinstance(own, Variable) and not own.game and borrowed and not uses_of(seen, key)


def _new_names(seen: Chart, old: Chart, after: dict[str, str]) -> dict[str, str]:
    """By the id that each has in this chart, which may declare it too: the game knows it only by name."""
    here, names = by_outer_name(seen), {}
    for shared in shared_declarations(old):
        own = here.get(outer_name(shared))
        if own and getattr(own, "game", True):
            own_parts, parts = (x.options if isinstance(x, Enum) else parameters_of(x) for x in (own, shared))
            fields = {each.name: each.id for each in own_parts}
            pairs = [(own.id, shared), *((fields.get(each.name), each) for each in parts)]
            names.update(
                {key: after[was.id] for key, was in pairs if key and after.get(was.id, was.name) != was.name}
            )
    return names


def _renamed(chart: Chart, names: dict[str, str]) -> Chart:
    for key, name in names.items():
        chart = replace_name(chart, key, name)
    return chart


def belongs_to(path: Path, root: Path) -> bool:
    """Whether a chart is in this folder, and not in a project of its own further in."""
    nearest = project_root(path)
    inner = nearest is not None and root.resolve() in nearest.parents
    return path.is_relative_to(root) and not inner


def charts_using(root: Path, shared: Chart, declaration: Named, library: Library) -> list[Path]:
    found = []
    for path in find_charts(root):
        with suppress(InputError):
            chart = library.chart(path)
            is_type = isinstance(declaration, Enum) and typed_by(chart, declaration)
            if not chart.find(declaration.id) and (
                is_type or uses_of(with_shared(chart, shared), declaration.id)
            ):
                found.append(path)
    return found


@dataclass(frozen=True)
class Rewritten:
    before: Stored
    after: Stored


def change_project(
    root: Path, old: Project, new: Project, versions: Path, undone: Mapping[Path, Rewritten] | None = None
) -> dict[Path, Rewritten]:
    """Writes the project file and the charts that follow it: all of them or, after a refusal, none.

    To undo a rename, `undone` is what it returned. A file that is as it left it gets its very bytes back.
    """
    planned, originals = {}, {}
    for path in find_charts(root) if renames_between(old.shared, new.shared) else ():
        if not belongs_to(path, root):
            continue
        stored = read_stored(path)
        if undone and path in undone and undone[path].after.data == stored.data:
            originals[path] = Rewritten(stored, undone[path].before.seen_at(None))
            continue
        try:
            chart = follow_renames(stored.chart, old.shared, new.shared, undone is not None)
        except InputError as error:
            raise InputError(error.cause, path.relative_to(root)) from error
        if chart != stored.chart:
            planned[path] = stored, chart
    done: dict[Path, Rewritten] = {}
    try:
        for path, (stored, chart) in planned.items():
            done[path] = Rewritten(stored, store(chart, path, stored, None))
        for path, rewritten in originals.items():
            write_atomically(path, rewritten.after.data)
            done[path] = rewritten
        save_project(new, root)
    except InputError as error:
        if stuck := [path.name for path, each in done.items() if not _put_back(path, each)]:
            cause = f"{error.cause}. The new names stay in {listed(stuck)}, so save again when you can"
            raise InputError(cause, error.file) from error
        raise
    # Last, so that these copies cannot take the room that putting the charts back would need.
    for path, each in done.items():
        keep_version(versions, path, each.before.data, each.before.stamp)
    return done


def _put_back(path: Path, rewritten: Rewritten) -> bool:
    try:
        write_atomically(path, rewritten.before.data)
    except InputError:
        return False
    return True
