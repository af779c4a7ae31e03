"""Reads the files of one ink story: its main file, and those that it includes."""

import os
import re
from pathlib import Path, PurePosixPath

from model import limits
from model.errors import InputError
from model.importers.ink.syntax.nodes import Content, Flow, InkStory, Mark
from model.importers.ink.syntax.scanner import Scanner
from model.importers.ink.syntax.statements import INCLUDE, FileParser
from model.importers.registry import ImportJob
from model.importers.story.files import StoryFile, decode_file, story_files, within_limits
from model.importers.story.passages import Origin, UnsupportedError
from model.storage.files import read_bytes
from model.wording import listed

_SUFFIX = ".ink"
_INCLUDED = re.compile(rf"^[ \t]*{INCLUDE.pattern}(.*)", re.MULTILINE)


class StoryReader:
    """As in ink, every INCLUDE is found from the main file's folder, and a file is read only once."""

    def __init__(self, job: ImportJob) -> None:
        files = story_files(job, _SUFFIX)
        self._folder = job.path if job.path.is_dir() else job.path.parent
        self._encoding, self._depth = job.encoding, 0
        self._read: dict[str, StoryFile] = {}
        self._main = _main_file(files) if job.path.is_dir() else files[0]
        if not self._main.text.strip():
            raise InputError("holds no story")
        self.story = InkStory(Flow(Origin(self._main.name, 1)))
        self.story.top.content = self._parse(self._main)
        self.notices = [notice for each in self._read.values() for notice in each.notices]
        if others := [each.name for each in files if each.name not in self._read]:
            self.notices.append(
                f"{self._main.name} does not include {listed(others, most=12)}. Import those alone."
            )

    def _parse(self, file: StoryFile) -> Content:
        self._read[file.name] = file
        within_limits(self._read.values())
        return FileParser(Scanner(file.name, file.text), self.story, self._include).parse()

    def _include(self, written: str) -> Content:
        name = _beside(self._main.name, written)
        if name in self._read:
            return []
        if not name.lower().endswith(_SUFFIX) or PurePosixPath(written.replace("\\", "/")).is_absolute():
            raise UnsupportedError(f"Only a {_SUFFIX} file can be included, by its path from the main file.")
        if self._depth == limits.BLOCK_DEPTH:
            raise UnsupportedError(f"Files include each other past the limit of {limits.BLOCK_DEPTH} deep.")
        try:
            file = decode_file(name, read_bytes(Path(self._folder, name)), self._encoding)
        except InputError as error:
            raise UnsupportedError(
                f"{', '.join(filter(None, [name, error.place]))}: {error.cause}."
            ) from error
        self._depth += 1
        content = self._parse(file)
        self._depth -= 1
        return [*content, Mark(Origin(name, 1), "newline")] if content else []


def _beside(main: str, written: str) -> str:
    return Path(os.path.normpath(Path(main).parent / written.replace("\\", "/"))).as_posix()


def _main_file(files: list[StoryFile]) -> StoryFile:
    """The one that no other includes; of several, the one that includes most."""
    includes = {x.name: [y.strip() for y in _INCLUDED.findall(Scanner(x.name, x.text).text)] for x in files}
    included = {PurePosixPath(each.replace("\\", "/")).name for names in includes.values() for each in names}
    mains = [each for each in files if PurePosixPath(each.name).name not in included] or files
    most = max(len(includes[each.name]) for each in mains)
    mains = [each for each in mains if len(includes[each.name]) == most]
    if len(mains) > 1:
        names = listed([each.name for each in mains], most=4)
        raise InputError(f"holds several ink stories ({names}); import the main file of each")
    return mains[0]
