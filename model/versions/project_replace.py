"""Makes replacements in chart files that are not open."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from model.dialogue.replacing import TextChange, apply_changes
from model.errors import InputError
from model.storage.files import write_atomically
from model.storage.stored import Stored, keep_version, read_stored, store


def replace_in_files(changes: Mapping[Path, Sequence[TextChange]], versions: Path) -> int:
    """Writes all of the files or, after a refusal, none. Returns how many changes no longer fitted."""
    planned, skipped = {}, 0
    for path, each in changes.items():
        stored = read_stored(path)
        chart, left_out = apply_changes(stored.chart, each)
        skipped += left_out
        if chart is not stored.chart:
            planned[path] = stored, chart
    originals: dict[Path, Stored] = {}
    try:
        for path, (stored, chart) in planned.items():
            store(chart, path, stored, None)
            originals[path] = stored
    except InputError:
        for path, stored in originals.items():
            write_atomically(path, stored.data)
        raise
    for path, stored in originals.items():
        keep_version(versions, path, stored.data, stored.stamp)
    return skipped
