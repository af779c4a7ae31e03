"""`NAME.chart.json`: the same bytes for the same chart."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from model.chart import TABLES, Chart, Frozen
from model.chart.ids import key_from
from model.errors import InputError
from model.storage.cache.tracing import Query
from model.storage.chart_data import chart_from_data
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import files_under
from model.storage.formats import require_readable
from model.storage.json_data import parse_json

FORMAT = 2
SUFFIX = ".chart.json"
_LAST = ("note", "intended", "leftovers")
_MAY_HOLD_SURROGATES = re.compile(rb"\\u[dD]|\xed[\xa0-\xbf]|\0")
_one_line = json.JSONEncoder(ensure_ascii=False).encode


def stem_of(path: Path) -> str:
    return path.name[: -len(SUFFIX)] if path.name.lower().endswith(SUFFIX) else path.stem


@Query
def find_charts(path: Path) -> list[Path]:
    """The path itself, or the charts in a folder and its visible subfolders."""
    return files_under(path, SUFFIX) if path.is_dir() else [path]


def load_chart(path: Path) -> Chart:
    return parse_chart(read_bytes(path), path)


def parse_chart(data: bytes, path: Path) -> Chart:
    """`path` is named in errors, and gives the key if the chart has none."""
    content = parse_json(data, path, "chart")
    if not isinstance(content, dict) or "format" not in content or "states" not in content:
        raise InputError('is not a chart: a chart has a "format" number and a list of "states"', path)
    version = content.pop("format")
    if type(version) is not int or version < 1:
        raise InputError(f'is not a chart: its "format" is {_one_line(version)[:40]}, not a number', path)
    require_readable(version, FORMAT, path)
    _require_whole_characters(data, content, path)
    return with_key(chart_from_data(content, path, is_format_1=version == 1), path)


def _require_whole_characters(data: bytes, content: Any, path: Path) -> None:
    """JSON can hold a lone surrogate, which could not be saved again."""
    try:
        if _MAY_HOLD_SURROGATES.search(data):
            _one_line(content).encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"holds {error.object[error.start]!a}, which is only half of a character", path
        ) from error
    except RecursionError as error:
        raise InputError("is not a chart: it is nested too deeply", path) from error


def with_key(chart: Chart, path: Path) -> Chart:
    """A chart takes its key from its first file name."""
    return chart if chart.key else chart.but(key=key_from(stem_of(path)))


def save_chart(chart: Chart, path: Path) -> None:
    write_atomically(path, readable_bytes(chart, path))


def readable_bytes(chart: Chart, path: Path) -> bytes:
    """Refuses a chart that could not be opened again, such as one that has grown past a limit."""
    data = chart_bytes(chart)
    try:
        parse_chart(data, path)
    except InputError as error:
        raise InputError(f"{error.cause}, so the file would not open again", path, error.place) from error
    return data


def chart_bytes(chart: Chart) -> bytes:
    sections = [f'"format": {FORMAT}']
    for name, field in Chart.model_fields.items():
        value = getattr(chart, name)
        if name in TABLES.values() and (value or name == "states"):
            sections.append(f'"{name}": ' + _block("[]", (_element(_plain(x)) for x in value.values()), 1))
        elif value and isinstance(value, dict):
            rows = (f"{_one_line(k)}: {_one_line(_tidy(_plain(value[k])))}" for k in sorted(value))
            sections.append(f'"{name}": ' + _block("{}", rows, 1))
        elif value != field.default and not field.exclude:
            sections.append(f'"{name}": {_one_line(_plain(value))}')
    return (_block("{}", sections, 0) + "\n").encode("utf-8", "replace")


def _plain(value: Any) -> Any:
    """One element at a time: dumping a whole chart is a single call, in which no other thread can run."""
    if isinstance(value, Frozen):
        return value.model_dump(exclude_defaults=True)
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def _block(brackets: str, rows: Iterable[str], depth: int) -> str:
    margin = "\n" + "  " * depth
    body = f",{margin}  ".join(rows)
    return f"{brackets[0]}{margin}  {body}{margin}{brackets[1]}" if body else brackets


def _element(fields: dict[str, Any]) -> str:
    """One line to a field and to a line of script, so that a text diff shows just what changed."""
    rows = []
    for name in sorted(fields, key=_LAST.__contains__):
        value = fields[name]
        spread = isinstance(value, tuple | list) and name not in ("initial", "targets", "intended")
        value = dict(sorted(value.items())) if isinstance(value, dict) else value
        if name == "values":
            text = _block("{}", (f"{_one_line(key)}: {_one_line(each)}" for key, each in value.items()), 3)
        else:
            text = _block("[]", map(_one_line, value), 3) if spread else _one_line(value)
        rows.append(f'"{name}": {text}')
    return _block("{}", rows, 2)


def _tidy(value: Any) -> Any:
    """Writes 40.0 as 40."""
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_tidy(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
