"""A scratch Ren'Py project: export charts into it, then lint it or play it."""

import json
import shutil
import time
from pathlib import Path
from textwrap import dedent

import pytest

from exporters.renpy.launcher import TRACEBACK, find_renpy, launch
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from tests.support.renpy_harness.versions import NOT_INSTALLED

needs_renpy = pytest.mark.skipif(find_renpy() is None, reason=NOT_INSTALLED)
on_every_renpy = pytest.mark.usefixtures("renpy")


class Game:
    def __init__(self, folder, script=""):
        self.folder = folder
        (folder / "game").mkdir(parents=True, exist_ok=True)
        for source, name in (("keep_compiled", "02_keep_compiled"), ("player", "zz_player")):
            shutil.copyfile(Path(__file__).with_name(f"{source}.rpy"), folder / "game" / f"{name}.rpy")
        if script:
            (folder / "game" / "script.rpy").write_text(dedent(script), "utf-8")

    def export(self, chart, path=None):
        # Ren'Py names statements by the second in which it compiled them, and refuses a name given twice.
        for compiled in self.folder.glob("game/*.rpyc"):
            time.sleep(max(0, int(compiled.stat().st_mtime) + 1 - time.time()))
        write_export(TARGETS["renpy"].export(Job(chart, path, self.folder)), self.folder)
        return self

    def lint(self):
        (self.folder / "steps.json").unlink(missing_ok=True)
        result = launch(self.folder, "lint", "--error-code")
        assert result.returncode == 0 and TRACEBACK not in result.stdout, result.stdout
        return result.stdout

    def play(self, *steps):
        """Starts a new game, and gives all that was seen, including its first line.

        A step is "next", "run" (on to a menu or the end), "skip" (to a line not yet read), "rollback",
        or a pair: ("choose", caption), ("save", slot), ("load", slot), ("rollback", count), ("do", code),
        ("value", expression), or ("until", expression), which does nothing until that is true.
        """
        plan = [[step] if isinstance(step, str) else step for step in steps]
        (self.folder / "steps.json").write_text(json.dumps(plan), "utf-8")
        log = self.folder / "seen.jsonl"
        log.write_bytes(b"")
        result = launch(self.folder, "run")
        *rows, end = [json.loads(line) for line in log.read_bytes().splitlines()] or [None]
        assert TRACEBACK not in result.stdout, f"after {rows[-3:]}\n{result.stdout}"
        assert end == {"end": ""}, f"{end} after {rows[-3:]}\n{result.stdout}"
        return Seen(rows)


class Seen(list):
    @property
    def transcript(self):
        """Lines as "Speaker: words" or just the words, menus as lists, and values as ("value", value)."""
        return [_brief(row) for row in self]

    @property
    def values(self):
        return [row["value"] for row in self if "value" in row]


def _brief(row):
    if "say" in row:
        return f"{row['who']}: {row['say']}" if row["who"] else row["say"]
    return row["menu"] if "menu" in row else ("value", row["value"])
