"""Halves the ICU data that Qt brings on Linux. Qt asks it only for encodings, sorting, case and zones."""

import struct

from elf import with_shorter_section

_UNUSED_FOLDERS = (b"brkitr", b"curr", b"lang", b"rbnf", b"region", b"translit", b"unit")
_FORMAT, _FORMAT_FIELD = b"CmnD", 12
_COUNT = struct.Struct("<I")
_ENTRY = struct.Struct("<II")
"""Where an item's name and its data are, from the start of the table of contents."""


def without_unused_data(library: bytes) -> bytes:
    return with_shorter_section(library, library.index(_FORMAT) - _FORMAT_FIELD, _smaller_package)


def _smaller_package(package: bytes) -> bytes:
    """A package is a header, a table of contents, the items' names, and their data in the same order."""
    header_size = int.from_bytes(package[:2], "little")
    body = package[header_size:]
    [count] = _COUNT.unpack_from(body)
    entries = list(_ENTRY.iter_unpack(body[_COUNT.size : _COUNT.size + count * _ENTRY.size]))
    ends = [*(start for _, start in entries[1:]), len(body)]
    smaller, kept = bytearray(body[: entries[0][1]]), 0
    for (name, start), end in zip(entries, ends, strict=True):
        if body[name : body.index(0, name)].split(b"/")[1] not in _UNUSED_FOLDERS:
            _ENTRY.pack_into(smaller, _COUNT.size + kept * _ENTRY.size, name, len(smaller))
            smaller += body[start:end]
            kept += 1
    _COUNT.pack_into(smaller, 0, kept)
    return package[:header_size] + smaller
