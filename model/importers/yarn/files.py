"""Finds the files of one Yarn story, as its `.yarnproject` lists them if it has one."""

import json
import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from model.errors import InputError
from model.importers.registry import YARN_PROJECT_SUFFIX, ImportJob, files_in
from model.importers.story.files import StoryFile, read_file, read_files, story_files
from model.wording import listed

_SUFFIX = ".yarn"
_MOST_PATTERNS = 1_000


def yarn_files(job: ImportJob, notices: list[str]) -> list[StoryFile]:
    is_project = job.path.suffix.lower() == YARN_PROJECT_SUFFIX and not job.path.is_dir()
    if job.files or not (is_project or job.path.is_dir()):
        return story_files(job, _SUFFIX)
    folder = job.path.parent if is_project else job.path
    found = files_in(folder)
    scripts = [each for each in found if each.suffix.lower() == _SUFFIX]
    projects = [job.path] if is_project else [x for x in found if x.suffix.lower() == YARN_PROJECT_SUFFIX]
    if len(projects) > 1:
        names = listed([each.relative_to(folder).as_posix() for each in projects], most=4)
        notices.append(f"The folder has several projects: {names}. To keep them apart, import each one.")
    if len(projects) != 1:
        return read_files(scripts, folder, job.encoding)
    project = read_file(projects[0], folder, "")
    wanted, unwanted = _patterns(project)
    kept = [
        each
        for each in scripts
        for parts in [Path(os.path.relpath(each, projects[0].parent)).parts]
        if any(_matches(parts, x) for x in wanted) and not any(_matches(parts, x) for x in unwanted)
    ]
    if others := sorted(each.relative_to(folder).as_posix() for each in {*scripts} - {*kept}):
        notices.append(f"{project.name} leaves out {listed(others, most=6)}.")
    if any(each.count("..") > project.name.count("/") for each in wanted):
        notices.append(f"{project.name} also lists files outside this folder. For those, import one above.")
    return read_files(kept, folder, job.encoding)


def _patterns(project: StoryFile) -> tuple[list[list[str]], list[list[str]]]:
    """Those of the files that it takes, and of those that it leaves out, each split at its slashes."""
    try:
        settings = json.loads(project.text)
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        cause = "is not the JSON of a Yarn project; choose the .yarn files themselves"
        raise InputError(cause, None, project.name)

    def split(key: str, default: list[str]) -> list[list[str]]:
        patterns = settings.get(key) or default
        if not isinstance(patterns, list) or not all(isinstance(each, str) for each in patterns):
            raise InputError(f"{key} is not a list of paths", None, project.name)
        if len(patterns) > _MOST_PATTERNS:
            raise InputError(f"{key} is past the limit of {_MOST_PATTERNS:,} paths", None, project.name)
        return [[x for x in each.replace("\\", "/").split("/") if x not in ("", ".")] for each in patterns]

    return split("sourceFiles", [f"**/*{_SUFFIX}"]), split("excludeFiles", [])


def _matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    """`**` stands for any number of folders. Only `..` itself leads upwards."""
    ends, top = {0}, parts.count("..")
    for piece in pattern:
        if piece == "**":
            ends = set(range(min(ends), len(parts) + 1)) if ends and min(ends) >= top else set()
        else:
            ends = {
                end + 1
                for end in ends
                if end < len(parts)
                and (piece == ".." if end < top else fnmatchcase(parts[end].lower(), piece.lower()))
            }
    return len(parts) in ends
