"""Sends a scene out as plain text, and takes the edited text back by a three-way merge.

The text carries no ids. Each version that goes out or comes back is kept with its ids, and the one that a
returning text is closest to is the base of the merge.
"""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from model.chart import Chart, Script, ScriptLine, State, script_text
from model.chart.ids import derived_id
from model.edits.scripts import declare_new_names
from model.errors import InputError
from model.importers.line_matching import match_lines
from model.importers.prose import known_names, split_lines
from model.importers.scene_file import read_scene_text
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import make_folder
from model.versions.conflicts import field_conflict, with_distinct_lines
from model.versions.script_merge import merge_script

_ROWS = TypeAdapter(list[tuple[str, str, str]])
_MOST_SENT, _MOST_RECEIVED = 100, 20


class SceneVersions:
    """The versions of one scene that have been outside, as files in a folder."""

    def __init__(self, folder: Path, scene: str) -> None:
        self.folder = folder / derived_id(scene)

    def keep(self, script: Script, sent: bool) -> None:
        """The two sorts are counted apart, so that many saves do not push out what a writer still has."""
        rows = [(line.id, line.text, line.note) for line in script]
        suffix, most = ("sent", _MOST_SENT) if sent else ("received", _MOST_RECEIVED)
        earlier = self._files("*")
        number = int(earlier[-1].stem) + 1 if earlier else 0
        make_folder(self.folder)
        write_atomically(self.folder / f"{number:09}.{suffix}", _ROWS.dump_json(rows))
        for old in self._files(suffix)[:-most]:
            with suppress(OSError):
                old.unlink()

    def closest(self, text: str) -> Script | None:
        """Of versions that are as close, the latest."""
        wanted = _fingerprint(split_lines(text))

        def distance(script: Script) -> int:
            found = _fingerprint([line.text for line in script])
            return (found - wanted).total() + (wanted - found).total()

        return min(reversed(self._scripts()), key=distance, default=None)

    def _files(self, suffix: str) -> list[Path]:
        return sorted(self.folder.glob(f"{'[0-9]' * 9}.{suffix}"))

    def _scripts(self) -> list[Script]:
        scripts = []
        for path in self._files("*"):
            with suppress(InputError, ValidationError):
                rows = _ROWS.validate_json(read_bytes(path))
                scripts.append(tuple(ScriptLine(id=key, text=text, note=note) for key, text, note in rows))
        return scripts


def _fingerprint(texts: list[str]) -> Counter[object]:
    """The lines, and each pair of neighbours so that order counts too."""
    lines = [text.rstrip() for text in texts if text.strip()]
    return Counter([*lines, *pairwise(lines)])


def send_scene(scene: State, path: Path, versions: SceneVersions) -> None:
    versions.keep(scene.scene, sent=True)
    write_atomically(path, (script_text(scene.scene) + "\n").encode("utf-8", "replace"))


def take_back(
    chart: Chart, scene: State, text: str, base: Script | None, shared: Chart
) -> tuple[Chart, Script]:
    """The chart with the text's changes since `base`, and the text as a script.

    What cannot be joined becomes a merge conflict that holds both versions. So does a text with no base,
    since nothing tells which side changed.
    """
    origin = scene.scene if base is None else base
    known = known_names(chart, scene, shared)._replace(lines={line.text.strip() for line in origin})
    theirs = match_lines(origin, [line.text for line in read_scene_text(text, known)])
    if base is None and scene.scene:
        own, other, reason = scene.scene, theirs, "The text was not saved from this scene on this computer."
    else:
        own, other, reason = merge_script(origin, scene.scene, theirs)
    merged, rival = scene.but(scene=own), scene.but(scene=other)
    chart = declare_new_names(chart.put(merged), merged, shared)
    if own != other:
        clash = field_conflict(scene.id, "scene", merged, rival, reason)
        chart = declare_new_names(chart, rival, shared).put(clash)
    # A line that has since been moved to another script has its id there.
    return with_distinct_lines(chart), theirs
