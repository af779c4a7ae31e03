"""`cuechart.exports.json`: the manifest of a project's exported files, so that obsolete ones can be found."""

import json
import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import FailFast, StringConstraints, ValidationError

from model.chart import Frozen
from model.errors import InputError
from model.storage.files import read_bytes, write_atomically
from model.storage.json_data import parse_json

MANIFEST_FILE = "cuechart.exports.json"


class ExportedFile(Frozen):
    file: str
    """Relative to the project's folder, with forward slashes, as `chart` is."""
    chart: str = ""
    key: Annotated[str, StringConstraints(pattern=r"^([A-Za-z][A-Za-z0-9_]*)?$")] = ""
    """Empty, as `chart` is, for a file that the project's charts share."""
    to: str
    sha256: str = ""
    """Of the contents, for a format that has no room to say that it is generated."""


class _Manifest(Frozen):
    format: Literal[1]
    files: Annotated[tuple[ExportedFile, ...], FailFast()]


def load_manifest(root: Path) -> list[ExportedFile]:
    path = root / MANIFEST_FILE
    if not os.path.lexists(path):
        return []
    remedy = "Mend it, or delete it and remove obsolete exports by hand"
    try:
        return list(_Manifest.model_validate(parse_json(read_bytes(path), path, "list of exports")).files)
    except InputError as error:
        raise InputError(f"{error.cause}. {remedy}", path, error.place) from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['msg']}. {remedy}", path, ".".join(map(str, first["loc"]))[:200]) from error


def save_manifest(root: Path, files: list[ExportedFile]) -> None:
    """A line to a file, in order, so that version control can merge it."""
    rows = (json.dumps(each.model_dump(exclude_defaults=True)) for each in files)
    lines = ",\n".join(f"  {row}" for row in sorted(rows))
    write_atomically(root / MANIFEST_FILE, f'{{"format": 1, "files": [\n{lines}\n]}}\n'.encode())
