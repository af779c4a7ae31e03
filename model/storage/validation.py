"""Turns a pydantic error into an `InputError` in a designer's words."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from model import limits
from model.errors import InputError

_COLLECTIONS = (list, dict)
_TYPES = "should be bool, int, float, text, an enum such as Mood, or a set such as set of Mood"
_FORMS = {
    "key": "should start with a letter, then use letters, digits and _",
    "type": _TYPES,
    "result": _TYPES,
    "colour": "should be like #3d63dd",
}
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a field that Cuechart knows",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
    "tuple_type": "should be a list",
    "model_type": "should be an object",
}


def too_wide(content: dict[str, Any]) -> tuple[str, str] | None:
    """The field and the cause, if it holds too much to validate: pydantic would list every fault in it."""
    if len(content) > limits.LIST_ENTRIES:
        return "", f"has {len(content):,} fields, past the limit of {limits.LIST_ENTRIES:,}"
    for field, value in content.items():
        if isinstance(value, _COLLECTIONS) and len(value) > limits.LIST_ENTRIES:
            return field[:60], f"there are {len(value):,}, past the limit of {limits.LIST_ENTRIES:,}"
    return None


def explain(error: ValidationError, content: Any, file: Path | str | None, *within: str) -> InputError:
    """Names the first fault, and the entry that it is in by its name where it has one.

    `within` is the way from `content` to the part of it that was validated.
    """
    first = error.errors(include_url=False, include_input=False)[0]
    steps = []
    for step in (*within, *first["loc"]):
        if isinstance(content, list):
            rows = (i for i, row in enumerate(content) if isinstance(row, dict) and row.get("id") == step)
            index = step if isinstance(step, int) else next(rows, 0)
            content = content[index] if index < len(content) else None
            name = content.get("name") if isinstance(content, dict) else None
            steps.append(f'"{str(name)[:60]}"' if name else f"entry {index + 1}")
        elif isinstance(content, dict):
            content = content.get(step)
            steps.append(str(step)[:60])
    known = _CAUSES.get(first["type"])
    if first["type"] == "string_pattern_mismatch":
        known = _FORMS.get(str(first["loc"][-1]), "holds a character that cannot be used here")
    cause = known.format(**first.get("ctx", {})) if known else first["msg"].removeprefix("Input ")
    return InputError(cause, file, ", ".join(steps))
