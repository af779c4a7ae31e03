"""Makes Linux's shared libraries (64-bit ELF) smaller. Nothing moves in memory, only in the file."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

_MAGIC = b"\x7fELF\x02\x01"
_PAGE = 0x10000
"""The largest page that Linux uses on x86-64 or Arm. A segment may move only by whole pages."""
_HEADER = struct.Struct("<32xQQ6xHHHH2x")
_NUMBER = struct.Struct("<Q")
_SECTION_WITHOUT_DATA = (8).to_bytes(4, "little")


class _Extent(NamedTuple):
    """A part of the file, and the places of the header fields that describe it."""

    start: int
    end: int
    offset_field: int
    size_fields: tuple[int, ...] = ()
    alignment_field: int | None = None
    is_section: bool = False


def without_padding(library: bytes) -> bytes:
    """Removes the unused pages between segments. Any other kind of file is given back as it is.

    The libraries in pygraphviz's wheel had segments added after linking, each at the next 2 MB of the file.
    That makes 100 MB of zeros.
    """
    extents = list(_extents(library)) if library.startswith(_MAGIC) else []
    if not (gaps := list(_gaps(extents))):
        return library
    data = bytearray(library)
    for each in extents:
        removed = sum(len(gap) for gap in gaps if gap.stop <= each.start)
        _NUMBER.pack_into(data, each.offset_field, each.start - removed)
        if field := each.alignment_field:
            _NUMBER.pack_into(data, field, min(_number(library, field), _PAGE))
    for gap in reversed(gaps):
        del data[gap.start : gap.stop]
    return bytes(data)


def with_shorter_section(library: bytes, start: int, shorten: Callable[[bytes], bytes]) -> bytes:
    """Replaces the section that begins at `start`, which must be the last in its segment."""
    holders = [each for each in _extents(library) if each.start <= start < each.end]
    [section] = (each for each in holders if each.is_section)
    if section.start != start or any(each.end != section.end for each in holders):
        raise ValueError("The data does not fill the last section of its segment.")
    data, content = bytearray(library), shorten(library[start : section.end])
    data[start : section.end] = content.ljust(section.end - start, b"\0")
    for field in (field for each in holders for field in each.size_fields):
        _NUMBER.pack_into(data, field, _number(library, field) - (section.end - start - len(content)))
    return without_padding(bytes(data))


def _extents(library: bytes) -> Iterator[_Extent]:
    """The two tables of headers, and each segment and section that they list."""
    segments_at, sections_at, segment_size, segments, section_size, sections = _HEADER.unpack_from(library)
    yield _Extent(segments_at, segments_at + segments * segment_size, 32)
    yield _Extent(sections_at, sections_at + sections * section_size, 40)
    for entry in (segments_at + number * segment_size for number in range(segments)):
        start, size = _number(library, entry + 8), _number(library, entry + 32)
        yield _Extent(start, start + size, entry + 8, (entry + 32, entry + 40), entry + 48)
    for entry in (sections_at + number * section_size for number in range(sections)):
        has_data = library[entry + 4 : entry + 8] != _SECTION_WITHOUT_DATA
        start, size = _number(library, entry + 24), _number(library, entry + 32) if has_data else 0
        yield _Extent(start, start + size, entry + 24, (entry + 32,), is_section=True)


def _gaps(extents: list[_Extent]) -> Iterator[range]:
    """The whole pages that no extent covers, in order."""
    reached = _HEADER.size
    for start, end in sorted((each.start, each.end) for each in extents):
        if (pages := (start - reached) // _PAGE) > 0:
            yield range(start - pages * _PAGE, start)
        reached = max(reached, end)


def _number(library: bytes, field: int) -> int:
    return int(_NUMBER.unpack_from(library, field)[0])
