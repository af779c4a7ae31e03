"""Unsaved work, copied outside the project so that it outlives the process."""

from __future__ import annotations

import json
import re
import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.storage.chart_file import chart_bytes, parse_chart, stem_of
from model.storage.files import read_bytes, require_size, write_atomically
from model.storage.folders import make_folder
from model.storage.json_data import parse_json
from model.storage.stored import Stored
from model.versions.form_drafts import FormDraft, form_bytes, parse_form
from model.versions.revisions import load_chart_revision

_ORIGIN, _SAVED, _UNSAVED = "origin.json", "saved.chart.json", "unsaved.chart.json"
_FORM = "unsaved.form.json"


@dataclass(frozen=True)
class Draft:
    chart: Chart
    path: Path | None
    """The chart's own file, if it has one."""
    saved: Stored | None
    """What that file held when these changes were made to it."""

    @property
    def title(self) -> str:
        return stem_of(self.path) if self.path else "an untitled chart"

    def has_origin_of(self, other: Draft) -> bool:
        return (self.path, self.saved and self.saved.data) == (other.path, other.saved and other.saved.data)

    def is_saved(self) -> bool:
        """Whether its file holds it already, as when the process ended just after a save."""
        try:
            return self.path is not None and read_bytes(self.path) == chart_bytes(self.chart)
        except InputError:
            return False


def write_draft(folder: Path, draft: Draft) -> None:
    """A folder serves one path and one saved version. The chart goes last, so a draft is whole or absent."""
    data = chart_bytes(draft.chart)
    require_size(len(data), draft.title)
    if not (folder / _UNSAVED).exists():
        make_folder(folder)
        write_atomically(folder / _ORIGIN, json.dumps({"path": draft.path and str(draft.path)}).encode())
        if draft.saved:
            write_atomically(folder / _SAVED, draft.saved.data)
    write_atomically(folder / _UNSAVED, data)


def write_form(folder: Path, draft: FormDraft) -> None:
    make_folder(folder)
    write_atomically(folder / _FORM, form_bytes(draft))


def read_draft(folder: Path) -> Draft | FormDraft:
    if (folder / _FORM).exists():
        form = parse_form(read_bytes(folder / _FORM), folder / _FORM)
        _require_possible(form.path, folder / _FORM)
        return form
    origin = parse_json(read_bytes(folder / _ORIGIN), folder / _ORIGIN, "recovery note")
    if not isinstance(origin, dict) or not isinstance(origin.get("path"), str | None):
        raise InputError("is not a recovery note", folder / _ORIGIN)
    _require_possible(origin.get("path") or "", folder / _ORIGIN)
    path, saved = Path(origin["path"]) if origin.get("path") else None, None
    if path and (folder / _SAVED).exists():
        data = read_bytes(folder / _SAVED)
        saved = Stored(parse_chart(data, path), data)
    return Draft(load_chart_revision(folder / _UNSAVED), path, saved)


def _require_possible(path: str, file: Path) -> None:
    if re.search("[\0\ud800-\udbff]", path):
        raise InputError("names a file that cannot exist", file)


def drafts_in(session: Path) -> list[Path]:
    return [each.parent for name in (_UNSAVED, _FORM) for each in sorted(session.glob(f"*/{name}"))]


def written_at(folder: Path) -> datetime:
    return datetime.fromtimestamp(max(each.stat().st_mtime for each in folder.glob("unsaved.*")))


def discard_draft(folder: Path) -> None:
    """The chart goes first, so that being killed halfway leaves no draft without its origin."""
    (folder / _UNSAVED).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
