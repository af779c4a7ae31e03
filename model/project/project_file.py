"""`cuechart.project.json`: what the charts in a folder share, and where they are exported."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import FailFast, StringConstraints, ValidationError

from model.chart import Chart, Frozen
from model.errors import InputError
from model.project.sharing import SHARED_TABLES
from model.storage.cache.tracing import Query
from model.storage.chart_data import chart_from_data
from model.storage.chart_file import SUFFIX, find_charts
from model.storage.disk import exists
from model.storage.files import read_bytes, write_atomically
from model.storage.formats import require_readable
from model.storage.json_data import parse_json
from model.storage.stamps import until_changed
from model.storage.validation import explain, too_wide

PROJECT_FILE = "cuechart.project.json"
FORMAT = 1
LONGEST_FOLDER = 4096
_TABLES = (*SHARED_TABLES, "conflicts")
_Line = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_FOLDER, pattern=r"^[^\x00-\x1f]*$")]


def relative_folder(folder: Path, root: Path) -> str:
    """A folder as the project file names it."""
    return Path(os.path.relpath(folder, root) if folder.anchor == root.anchor else folder).as_posix()


def named_folder(name: str, root: Path) -> Path:
    return Path(os.path.normpath(root / name.replace("\\", "/")))


class ExportTarget(Frozen):
    to: _Line
    """A format, as given to `--to`."""
    folder: _Line
    """Relative to the project's folder, with forward slashes."""

    @staticmethod
    def at(to: str, folder: Path, root: Path) -> "ExportTarget":
        return ExportTarget(to=to, folder=relative_folder(folder, root))

    def folder_from(self, root: Path) -> Path:
        return named_folder(self.folder, root)


class Project(Frozen):
    exports: Annotated[tuple[ExportTarget, ...], FailFast()] = ()
    voice: _Line = "voice"
    """The folder of the recordings, relative to the project's."""
    shared: Chart = Chart()
    """Holds only declarations and their merge conflicts. Its variables are all game variables."""


@Query
def project_root(path: Path) -> Path | None:
    """The nearest folder that has a project file, from a chart or a folder upwards."""
    real = Path(os.path.realpath(path))
    return next((each for each in (real, *real.parents) if os.path.isfile(each / PROJECT_FILE)), None)


@Query
def neighbours_of(path: Path) -> list[Path]:
    """The other charts of its project, or without a project those in its own folder."""
    root = project_root(path)
    return [
        each
        for each in (find_charts(root) if root else sorted(path.parent.glob(f"*{SUFFIX}")))
        if each != path
    ]


def export_targets(path: Path) -> list[tuple[str, Path]]:
    """The formats and folders that a chart's or folder's project exports to. None without a project."""
    root = project_root(path)
    return [(each.to, each.folder_from(root)) for each in load_project(root).exports] if root else []


def add_export_target(root: Path, to: str, folder: Path) -> None:
    project, target = load_project(root), ExportTarget.at(to, folder, root)
    if target not in project.exports:
        save_project(project.but(exports=(*project.exports, target)), root)


def load_project(root: Path) -> Project:
    """An empty project if the folder has no project file. The same object while the file is unchanged."""
    return _saved_project(root / PROJECT_FILE)


def _load(file: Path) -> Project:
    return parse_project(read_bytes(file), file) if exists.afresh(file) else Project()


_saved_project = until_changed(_load, 16)


def parse_project(data: bytes, file: Path) -> Project:
    content = parse_json(data, file, "project")
    version = content.pop("format", None) if isinstance(content, dict) else None
    if type(version) is not int or version < 1:
        raise InputError('is not a project: a project has a "format" number', file)
    require_readable(version, FORMAT, file)
    shared = chart_from_data({table: content.pop(table) for table in _TABLES if table in content}, file)
    if "shared" in content:
        raise InputError("is not a field that Cuechart knows", file, "shared")
    if fault := too_wide(content):
        raise InputError(fault[1], file, fault[0])
    try:
        project = Project.model_validate(content)
    except ValidationError as error:
        raise explain(error, content, file) from error
    variables = (each.but(game=True, state=None, parameter=False) for each in shared.variables.values())
    return project.but(shared=shared.put(*variables))


def project_bytes(project: Project) -> bytes:
    content: dict[str, Any] = {"format": FORMAT, "exports": [each.model_dump() for each in project.exports]}
    content |= project.model_dump(include={"voice"}, exclude_defaults=True)
    for table in _TABLES:
        if rows := getattr(project.shared, table).values():
            content[table] = [row.model_dump(exclude_defaults=True, exclude={"game"}) for row in rows]
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode("utf-8", "replace")


def save_project(project: Project, root: Path) -> None:
    data = project_bytes(project)
    parse_project(data, root / PROJECT_FILE)
    write_atomically(root / PROJECT_FILE, data)
