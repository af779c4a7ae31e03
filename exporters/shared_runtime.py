"""The runtime file that a project's charts share, in any language.

A target whose `job.shares_runtime` does three things:

- It lists the file in `Export.files`, after the chart's own, and in `Export.shared`. `runtime_file` makes it.
- It puts `requirement` in a comment near the top of the chart's file. The runtime is withdrawn only when no
  file beside it has that line.
- It makes the chart's file refuse to load beside a runtime whose `version_of` differs.

The runtime ends with a section of events for each project that exports into the folder.
A chart finds its section by its key, and adds it to its own events and former names, which take precedence.
A chart that has no section counts no event as unknown.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from exporters.manifest import load_manifest
from exporters.targets import Job
from exporters.writing import read_header
from model.errors import InputError
from model.storage.cache.tracing import Query

_SECTION_TITLE = "--- The events of the project that has:"
_REQUIREMENT = re.compile(rb"Needs (\S+), version (\w+), in the same folder\.")


class ProjectEvents(NamedTuple):
    keys: list[str]
    """Of the project's charts."""
    known: list[str]
    former_names: dict[str, str]


def version_of(runtime_source: str) -> str:
    """A digest, so that any change to the runtime is a new version."""
    return hashlib.sha256(runtime_source.encode()).hexdigest()[:12]


def requirement(runtime_name: str, version: str) -> str:
    """Takes the runtime's file name, without any folder."""
    return f"Needs {runtime_name}, version {version}, in the same folder."


def dependents(runtime: Path) -> dict[Path, str]:
    """The files beside a runtime that need it, each with the version that it needs."""
    versions = {}
    for path in sorted(runtime.parent.glob(f"*{runtime.suffix}")):
        found = _REQUIREMENT.search(read_header(path))
        if found and found[1] == runtime.name.encode():
            versions[path] = found[2].decode()
    return versions


def runtime_file(
    job: Job,
    name: str,
    source: str,
    comment_mark: str,
    format_events: Callable[[ProjectEvents], str],
    footer: str = "",
) -> bytes:
    """`source`, this project's section, those of other projects that the file already has, and `footer`.

    `name` is the file's path within the job's folder. A chart's own file is beside it, with the same suffix.
    A chart that is in no project has no section.
    """
    if not job.makes_shared_files:
        return b""
    events = _project_events(job) if job.shares_runtime else ProjectEvents([], [], {})
    title = f"\n{comment_mark} {_SECTION_TITLE} "
    sections = [f"{' '.join(events.keys)}\n{format_events(events).rstrip()}\n"] if events.keys else []
    sections += _other_sections(job.folder / name, title, footer, tuple(events.keys), job.project)
    return (title.join([source.rstrip() + "\n\n", *sorted(sections)]) + footer).encode()


@Query
def _other_sections(
    path: Path, title: str, footer: str, own_keys: tuple[str, ...], root: Path | None
) -> list[str]:
    sections = []
    for section in _present_text(path).removesuffix(footer).split(title)[1:]:
        keys = set(section.partition("\n")[0].split())
        in_use = keys.isdisjoint(own_keys) and any(_is_exported(key, path) for key in keys)
        if in_use and keys.isdisjoint(_recorded_keys(root)):
            sections.append(section)
    return sections


def _project_events(job: Job) -> ProjectEvents:
    """From the saved charts, so that every chart of the project gives the same."""
    keys, vocabulary = job.project_names
    former_names = {old: new for old, new in sorted(vocabulary.renames) if old not in vocabulary.names}
    return ProjectEvents(sorted(keys | {job.chart.key}), sorted(vocabulary.names), former_names)


def _present_text(path: Path) -> str:
    """Empty if the file cannot be read, which writing it will report."""
    with suppress(OSError, UnicodeDecodeError):
        return path.read_text("utf-8")
    return ""


def _is_exported(key: str, runtime: Path) -> bool:
    return key.isidentifier() and bool(read_header(runtime.with_name(key + runtime.suffix)))


def _recorded_keys(root: Path | None) -> set[str]:
    """These include keys that have just been changed, whose files are about to be withdrawn."""
    with suppress(InputError):
        return {each.key for each in load_manifest(root)} if root else set()
    return set()
