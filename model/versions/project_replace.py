"""Makes replacements in chart files that are not open."""

from collections.abc import Mapping
from pathlib import Path

from model.dialogue.replacing import Rewording
from model.errors import InputError
from model.storage.files import write_atomically
from model.storage.stored import Stored, keep_version, read_stored, store


def replace_in_files(
    changes: Mapping[Path, Rewording], versions: Path | None, originals: dict[Path, Stored]
) -> int:
    """Writes all of the files or, after a refusal, none. Returns how many changes no longer fitted.

    `originals` collects each file as it first was. One whose chart is the same again gets its bytes back.
    `versions` is where earlier versions are kept.
    """
    planned, skipped = {}, 0
    for path, each in changes.items():
        stored = read_stored(path)
        chart, left_out = each.apply(stored.chart)
        skipped += left_out
        if chart is not stored.chart:
            planned[path] = stored, chart
    written: dict[Path, Stored] = {}
    try:
        for path, (stored, chart) in planned.items():
            original = originals.setdefault(path, stored)
            if chart == original.chart:
                write_atomically(path, original.data)
            else:
                store(chart, path, stored, None)
            written[path] = stored
    except InputError:
        for path, stored in written.items():
            write_atomically(path, stored.data)
        raise
    for path, stored in written.items():
        if versions:
            keep_version(versions, path, stored.data, stored.stamp)
    return skipped
