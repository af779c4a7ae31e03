"""The format number that each of Cuechart's own files carries."""

from pathlib import Path

from model.errors import InputError


def require_readable(version: int, newest: int, file: Path | str | None) -> None:
    if version > newest:
        raise InputError(
            f"has format {version}, and this Cuechart reads up to {newest}; update Cuechart", file
        )
