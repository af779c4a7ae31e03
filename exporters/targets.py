"""The export targets. Each is a module with `export(job: Job) -> Export`, and perhaps `link_files`."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from exporters.event_names import EventNames, project_event_names, with_event_names
from model.chart import Chart
from model.chart.diff import fingerprint_of
from model.compiler.lowering import compile_chart
from model.compiler.program import Program
from model.compiler.readings import for_a_world
from model.dialogue.translation.findings import unusable_translations
from model.dialogue.translation.loading import languages_within, shipped_texts
from model.project.context import ChartContext
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import project_root
from model.storage.cache.tracing import Query
from model.storage.chart_file import find_charts
from model.storage.generated import GENERATED_MARK
from model.storage.library import SAVED, Library, key_of

if TYPE_CHECKING:
    from model.dialogue.translation.languages import Language

GENERATED = f"{GENERATED_MARK}. Edit the chart and export it again; changes made here will be lost."
"""Every export holds this text near its start. Only a file that has it is ever replaced."""
SHARED_STEM = "cuechart_runtime"
"""A target adds something that no key can have, such as a leading underscore, to name its runtime file."""
LINK_STEM = "cuechart_link"
"""The same for the live link's development file."""
LINK_DATA = f"_{LINK_STEM}.{{}}.json"
"""With a chart's key: what a compiled game reloads, while its folder has the live link."""


class ProjectNames(NamedTuple):
    """What a project's saved charts have."""

    keys: frozenset[str]
    events: EventNames


@Query
def project_keys(root: Path) -> frozenset[str]:
    return frozenset(filter(None, (key_of(SAVED, path) for path in find_charts(root))))


@dataclass(frozen=True)
class Job:
    """A request to export one chart to one folder."""

    chart: Chart
    path: Path | None
    """The chart's own file, beside which are its project, links and translations."""
    folder: Path
    standalone: bool = False
    """Asks for one self-contained file even in a project, as playing a scenario in a real runtime does."""
    library: Library = SAVED
    """Gives the linked charts. The window's has their unsaved edits."""
    names_cache: dict[Path, ProjectNames] = field(default_factory=dict, compare=False)
    """By project. The jobs of one run share it, or else each would look at every chart."""
    makes_shared_files: bool = True
    """If not, the runtime file is listed but empty, and the project's events are not read for it."""

    def to_folder(self, folder: Path) -> "Job":
        """The same job for another folder. It keeps what has been compiled."""
        job = copy(self)
        vars(job)["folder"] = folder
        return job

    @cached_property
    def context(self) -> ChartContext:
        return load_context(self.chart, self.path, self.library)

    @cached_property
    def project(self) -> Path | None:
        """The folder of the chart's project."""
        return project_root(self.path) if self.path else None

    @property
    def project_names(self) -> ProjectNames:
        """Only for a chart in a project."""
        assert self.project is not None
        if self.project not in self.names_cache:
            names = ProjectNames(project_keys(self.project), project_event_names(self.project))
            self.names_cache[self.project] = names
        return self.names_cache[self.project]

    @property
    def shares_runtime(self) -> bool:
        """Whether the runtime goes in a file of its own. See `shared_runtime`."""
        return self.project is not None and not self.standalone

    @cached_property
    def resolved(self) -> Chart:
        return resolve(self.chart, self.context)

    @cached_property
    def program(self) -> Program:
        """Knows the events of the whole project. Raises `CannotRun`."""
        return with_event_names(self._compiled, self.path)

    @cached_property
    def own_program(self) -> Program:
        """Leaves the other charts' events to the runtime file, if that is shared. Raises `CannotRun`."""
        return with_event_names(self._compiled, None) if self.shares_runtime else self.program

    @cached_property
    def _languages(self) -> "list[tuple[str, Language]]":
        return languages_within(self.chart, self.context)

    @cached_property
    def _compiled(self) -> Program:
        translations = shipped_texts(self.chart, self.context, self._languages)
        program = for_a_world(compile_chart(self.resolved, translations, self.path))
        return replace(program, fingerprint=fingerprint_of(self.resolved))

    @property
    def unusable_translations(self) -> list[str]:
        return unusable_translations(self._languages)


@dataclass(frozen=True)
class Export:
    files: Mapping[str, bytes]
    """By path within the folder, with forward slashes."""
    usage: str | Callable[[], str] = ""
    """What to paste into the game, or a function for it if that is slow to work out."""
    omissions: list[str] = field(default_factory=list)
    """What the format could not carry, a sentence each."""
    recognise: Callable[[bytes], bool] | None = None
    """Recognises a file that this target wrote, for a format with no room for `GENERATED`."""
    shared: frozenset[str] = frozenset()
    """Those of `files` that every chart of the project gives alike. Each has `SHARED_STEM` in its name."""
    link_data: Mapping[str, bytes] = field(default_factory=dict)
    """Written with `files`, but only for development: it is in no manifest, and never counts as stale."""

    @cached_property
    def advice(self) -> str:
        """The text of `usage`."""
        return self.usage if isinstance(self.usage, str) else self.usage()

    @property
    def own_files(self) -> list[str]:
        return [name for name in self.files if name not in self.shared]


@dataclass(frozen=True)
class Target:
    title: str
    module: str

    def export(self, job: Job) -> Export:
        result: Export = import_module(self.module).export(job)
        return result

    def link_files(self, folder: Path) -> Mapping[str, Callable[[], str]]:
        """What makes each of the live link's files, by its path within the folder. Empty with no link."""
        listing = getattr(import_module(self.module), "link_files", None)
        return listing(folder) if listing else {}


TARGETS = {
    "renpy": Target("Ren'Py", "exporters.renpy"),
    "python": Target("Python", "exporters.python"),
    "lua": Target("Lua", "exporters.lua"),
    "godot": Target("Godot 4", "exporters.godot"),
    "js": Target("JavaScript", "exporters.js"),
    "csharp": Target("C# (Unity, .NET)", "exporters.csharp"),
    "html": Target("Playable page (HTML)", "exporters.html"),
    "json": Target("JSON", "exporters.json"),
    "scxml": Target("SCXML", "exporters.scxml"),
    "csv": Target("Transition table (CSV)", "exporters.csv"),
}
