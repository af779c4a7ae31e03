"""JSON bytes to plain data, with errors that name the place."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from model import limits
from model.errors import InputError
from model.storage.files import require_size


def parse_json(data: bytes, file: Path | str | None, kind: str) -> Any:
    """`kind` names what the file should be, such as "chart"."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f'"{key}" is given twice in one object; keep one', file)
        return result

    require_size(len(data), file)
    if not data.strip():
        raise InputError(f"is empty, so it is not a {kind}", file)
    # Parsing takes up to 25 times the file's size in memory, so the values are counted before it.
    if len(data) > limits.JSON_MARKS and sum(map(data.count, b",[{")) > limits.JSON_MARKS:
        raise InputError(
            f"has more than the limit of {limits.JSON_MARKS:,} commas and opening brackets", file
        )
    try:
        return json.loads(data, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        rest = error.doc[error.pos :].strip()
        if rest.startswith("<<<<<<<"):
            remedy = "Run cuechart setup-git, then git checkout --merge on this file"
            raise InputError(
                f"holds the conflict marks of an unfinished merge. {remedy}", file, place
            ) from error
        if not error.doc.lstrip().startswith("{"):
            raise InputError(f"is not a {kind}: it does not hold JSON", file) from error
        if not rest or (error.msg.startswith("Unterminated") and "\n" not in rest):
            raise InputError(f"the file is cut off before the {kind} ends", file, place) from error
        raise InputError(f"is not valid JSON ({error.msg.removesuffix(' at')})", file, place) from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"is not UTF-8 text; if it is a {kind}, save it as UTF-8", file, f"line {line}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"is not a {kind}: it is nested too deeply or holds a huge number", file) from error
