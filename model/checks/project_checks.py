"""Finds the charts of a project that share a key."""

from collections.abc import Iterable
from pathlib import Path

from model.checks.duplicate_keys import paths_by_key
from model.checks.finding import Finding
from model.storage.library import Library


def duplicate_key_findings(root: Path, paths: Iterable[Path], library: Library) -> dict[Path, Finding]:
    """An error for each of a project's charts whose key another has. `paths` are inside `root`."""
    findings = {}
    for key, duplicates in paths_by_key(paths, library).items():
        for path in duplicates if len(duplicates) > 1 else ():
            other = next(each for each in duplicates if each != path).relative_to(root)
            message = (
                f"{other} is also exported as {key}. Open the copy to give it a key of its own, or delete it."
            )
            findings[path] = Finding("same-key", "", message, "error")
    return findings
