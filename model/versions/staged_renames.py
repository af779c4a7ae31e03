"""Applies a project's renames to the charts that a git merge is about to commit.

Git only runs the merge driver on a file that both sides changed, so it never sees a chart in which one side
began to use a name that the other side renamed in the project file, or in another character's chart.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.project.project_file import PROJECT_FILE, parse_project, project_root
from model.storage.chart_file import SUFFIX, parse_chart
from model.storage.stored import read_stored, store
from model.versions.cast_renames import follow_merged_charts
from model.versions.git import blob, merge_in_progress, repository_of, run_git
from model.versions.project_renames import follow_renames, renames_between

_STAGED = ""


def follow_staged_renames(folder: Path) -> Iterator[Path | InputError]:
    """Gives each chart that is staged with an old name, once its working file has the new one."""
    root = repository_of(folder)
    if not (commits := merge_in_progress(root)):
        return
    base, *sides = commits
    listing = run_git(root, "ls-files", "-z", "--", f"*{SUFFIX}", f"*{PROJECT_FILE}") or b""
    paths = [root / os.fsdecode(name) for name in dict.fromkeys(listing.split(b"\0")) if name]
    for project in (each for each in paths if each.name == PROJECT_FILE):
        was, now = _shared(project, base), _shared(project, _STAGED)
        renamers = [side for side in sides if renames_between(was, _shared(project, side))]
        charts = (x for x in paths if x != project and project_root(x) == project.parent)
        for path in charts if renamers else ():
            try:
                if any(_is_behind(path, side, was, now) for side in renamers):
                    stored = read_stored(path)
                    store(follow_renames(stored.chart, was, now), path, stored, None)
                    yield path
            except InputError as error:
                yield error.about(path)
        yield from _follow_readings(project.parent, base)


def _follow_readings(project: Path, base: str) -> Iterator[Path | InputError]:
    words = (
        "diff",
        "--cached",
        "--name-only",
        "--relative",
        "--diff-filter=M",
        "-z",
        base,
        "--",
        f"*{SUFFIX}",
    )
    changed = [project / os.fsdecode(name) for name in (run_git(project, *words) or b"").split(b"\0") if name]
    if changed:
        written, failures = follow_merged_charts(project, {path: _chart(path, base) for path in changed})
        yield from written
        yield from failures


def _is_behind(path: Path, renamer: str, was: Chart, now: Chart) -> bool:
    """Not if the renamer's own version has the old name: that side has given it a new meaning."""
    staged, own = _chart(path, _STAGED), _chart(path, renamer)
    if staged == own or not _has_followed(own, was, now):
        return False
    followed = follow_renames(staged, was, now)
    # Where two names changed places, nothing tells a use that has followed from one that has not.
    return followed != staged and _has_followed(followed, was, now)


def _has_followed(chart: Chart, was: Chart, now: Chart) -> bool:
    with suppress(InputError):
        return follow_renames(chart, was, now) == chart
    return False


def _shared(path: Path, commit: str) -> Chart:
    with suppress(InputError):
        return parse_project(blob(path, commit) or b"", path).shared
    return Chart()


def _chart(path: Path, commit: str) -> Chart:
    """Empty if it is missing or unreadable, which `cuechart check` reports."""
    with suppress(InputError):
        return parse_chart(blob(path, commit) or b"", path)
    return Chart()
