"""Writes a clipping as text for the system clipboard, and reads it back."""

import json
import re
from pathlib import Path

from pydantic import ValidationError

from model.chart import Chart
from model.edits.clipboard import CutClipping
from model.edits.cut_origin import CutOrigin
from model.errors import InputError
from model.storage.chart_file import chart_bytes, parse_chart
from model.storage.json_data import parse_json

_SOURCE = Path("The clipboard")


def clipping_text(clipping: Chart) -> str:
    text = chart_bytes(clipping).decode()
    if isinstance(clipping, CutClipping):
        return json.dumps({**json.loads(text), "origin": clipping.origin.model_dump()}, ensure_ascii=False)
    return text


def read_clipping(text: str) -> Chart | None:
    """None for text that is not meant as a chart, such as cells from a spreadsheet."""
    if not re.search(r'"format"\s*:', text):
        return None
    data = text.encode("utf-8", "replace")
    content = parse_json(data, _SOURCE, "chart")
    if not (isinstance(content, dict) and "origin" in content):
        return parse_chart(data, _SOURCE)
    try:
        origin = CutOrigin.model_validate(content.pop("origin"))
    except ValidationError as error:
        raise InputError("is damaged; undo the cut and make it again", _SOURCE, "origin") from error
    clipping = parse_chart(
        json.dumps(content, ensure_ascii=False).encode("utf-8", "backslashreplace"), _SOURCE
    )
    return CutClipping.model_construct(**dict(clipping), origin=origin)
