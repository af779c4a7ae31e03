"""Changes a project's shared declarations, and makes every chart follow the renames among them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from model.chart import Chart, Named
from model.edits.renaming import rename
from model.edits.uses import parameters_of, uses_of
from model.ids import new_id
from model.project.library import Library
from model.project.project_file import Project, save_project, shared_declarations
from model.project.sharing import by_outer_name, defers, outer_name, with_all
from model.refusal import Refusal
from model.storage.chart_file import find_charts
from model.storage.files import write_atomically
from model.versions.renames import names_in
from model.versions.stored import Stored, keep_version, read_stored, store
from model.wording import listed


def has_renames(old: Chart, new: Chart) -> bool:
    before = names_in(old)
    return any(before.get(key, name) != name for key, name in names_in(new).items())


def follow_renames(chart: Chart, old: Chart, new: Chart) -> Chart:
    """The chart once the shared declarations `old` have become `new`. Refuses a clash with its own names."""
    old = old.without(*(each.id for each in old.elements() if not new.find(each.id)))
    seen = with_all(chart, old)
    names = _new_names(seen, old, names_in(new))
    try:
        renamed = _renamed(seen, names)
    except Refusal:
        # Two names may be changing places.
        renamed = _renamed(_renamed(seen, {key: new_id() for key in names}), names)
    if renamed is seen:
        return chart
    bare = [each for each in shared_declarations(chart) if defers(each)]
    now = names_in(renamed)
    borrowed = (each.id for each in shared_declarations(renamed) if not chart.find(each.id))
    return renamed.without(*borrowed).put(*(each.but(name=now[each.id]) for each in bare))


def _new_names(seen: Chart, old: Chart, after: dict[str, str]) -> dict[str, str]:
    """By the id that each has in this chart, which may declare it too: the game knows it only by name."""
    here, names = by_outer_name(seen), {}
    for shared in shared_declarations(old):
        own = here.get(outer_name(shared))
        if own and getattr(own, "game", True):
            fields = {each.name: each.id for each in parameters_of(own)}
            pairs = [(own.id, shared), *((fields.get(each.name), each) for each in parameters_of(shared))]
            names.update(
                {key: after[was.id] for key, was in pairs if key and after.get(was.id, was.name) != was.name}
            )
    return names


def _renamed(chart: Chart, names: dict[str, str]) -> Chart:
    for key, name in names.items():
        chart = rename(chart, key, name)
    return chart


def charts_using(root: Path, shared: Chart, declaration: Named, library: Library) -> list[Path]:
    found = []
    for path in find_charts(root):
        with suppress(Refusal):
            chart = library.chart(path)
            if not chart.find(declaration.id) and uses_of(with_all(chart, shared), declaration.id):
                found.append(path)
    return found


@dataclass(frozen=True)
class Rewritten:
    before: Stored
    after: Stored


def change_project(root: Path, old: Project, new: Project, versions: Path) -> dict[Path, Rewritten]:
    """Writes the project file and the charts that follow it: all of them or, after a refusal, none."""
    planned = {}
    for path in find_charts(root) if has_renames(old.shared, new.shared) else ():
        stored = read_stored(path)
        try:
            chart = follow_renames(stored.chart, old.shared, new.shared)
        except Refusal as refusal:
            raise Refusal(refusal.cause, path.relative_to(root)) from refusal
        if chart != stored.chart:
            planned[path] = stored, chart
    done: dict[Path, Rewritten] = {}
    try:
        for path, (stored, chart) in planned.items():
            done[path] = Rewritten(stored, store(chart, path, stored, None))
        save_project(new, root)
    except Refusal as refusal:
        if stuck := [path.name for path, each in done.items() if not _put_back(path, each)]:
            cause = f"{refusal.cause}. The new names stay in {listed(stuck)}, so save again when you can"
            raise Refusal(cause, refusal.file) from refusal
        raise
    # Last, so that these copies cannot take the room that putting the charts back would need.
    for path, each in done.items():
        keep_version(versions, path, each.before.data, each.before.stamp)
    return done


def _put_back(path: Path, rewritten: Rewritten) -> bool:
    try:
        write_atomically(path, rewritten.before.data)
    except Refusal:
        return False
    return True
