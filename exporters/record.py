"""`cuechart.exports.json`: the files that were exported for a project, so that obsolete ones can be told."""

import json
import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import FailFast, StringConstraints, ValidationError

from model.chart import Frozen
from model.errors import InputError
from model.storage.files import read_bytes, write_atomically
from model.storage.json_data import parse_json

RECORD_FILE = "cuechart.exports.json"


class ExportedFile(Frozen):
    file: str
    """Relative to the project's folder, with forward slashes, as `chart` is."""
    chart: str = ""
    key: Annotated[str, StringConstraints(pattern=r"^([A-Za-z][A-Za-z0-9_]*)?$")] = ""
    """Empty, as `chart` is, for a file that the project's charts share."""
    to: str
    sha256: str = ""
    """Of the contents, for a format that has no room to say that it is generated."""


class _Record(Frozen):
    format: Literal[1]
    files: Annotated[tuple[ExportedFile, ...], FailFast()]


def load_record(root: Path) -> list[ExportedFile]:
    path = root / RECORD_FILE
    if not os.path.lexists(path):
        return []
    remedy = "Mend it, or delete it and remove obsolete exports by hand"
    try:
        return list(_Record.model_validate(parse_json(read_bytes(path), path, "list of exports")).files)
    except InputError as refusal:
        raise InputError(f"{refusal.cause}. {remedy}", path, refusal.place) from refusal
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['msg']}. {remedy}", path, ".".join(map(str, fault["loc"]))[:200]) from error


def save_record(root: Path, files: list[ExportedFile]) -> None:
    """A line to a file, in order, so that version control can merge it."""
    rows = (json.dumps(each.model_dump(exclude_defaults=True)) for each in files)
    lines = ",\n".join(f"  {row}" for row in sorted(rows))
    write_atomically(root / RECORD_FILE, f'{{"format": 1, "files": [\n{lines}\n]}}\n'.encode())
