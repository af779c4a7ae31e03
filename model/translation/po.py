"""Reads and writes PO files. An entry's context is the permanent id of what it translates."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from model import limits
from model.refusal import Refusal
from model.script.quoting import DOUBLE_QUOTED
from model.storage.files import read_bytes, require_size

_STATEMENT = re.compile(
    rf"(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)?\s*(?P<text>{DOUBLE_QUOTED})".encode()
)
_KEY = re.compile(r"Cuechart knows value \d+ as (\w+)")
_WAS = "Translated from: "


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    original: str
    """The chart's words when the file was last updated."""
    text: str = ""
    keys: tuple[str, ...] = ()
    """`Original.keys` at that time."""
    fuzzy: bool = False
    was: str = ""
    """While it is fuzzy, the words that were translated."""
    hints: tuple[str, ...] = ()
    """For the translator. They are written afresh each time, and not read."""
    comments: tuple[str, ...] = ()
    """The translator's own."""
    obsolete: bool = False


class PoFile:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.entries = [
            *(_entry(each, False) for each in catalog if each.id),
            *(_entry(each, True) for each in catalog.obsolete.values()),
        ]

    @classmethod
    def new(cls, key: str, language: str) -> "PoFile":
        catalog = Catalog(_locale(language), header_comment=f"# {key}: {language}", project=key, version="1")
        catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
        return cls(catalog)

    @classmethod
    def read(cls, path: Path) -> "PoFile":
        lines = list(_checked_lines(path))
        try:
            catalog = read_po(lines, abort_invalid=True)
        except PoFileError as error:
            raise Refusal(f"is not a valid PO file ({error})", path, f"line {error.lineno + 1}") from error
        except UnicodeError as error:
            raise Refusal("is not in the encoding that its header names; save it as UTF-8", path) from error
        except (ValueError, LookupError) as error:
            raise Refusal(f"is not a valid PO file ({error})", path) from error
        if repeated := _first_repeat(lines, catalog):
            raise Refusal("repeats an earlier entry; delete one of the two", path, f"line {repeated}")
        if plural := next((each for each in catalog if each.pluralizable), None):
            raise Refusal("has plural forms, which lines do not have", path, f"line {plural.lineno}")
        return cls(catalog)

    def spelled(self, entries: Iterable[Entry]) -> bytes:
        """These entries under this file's header."""
        catalog = Catalog(header_comment=self._catalog.header_comment, fuzzy=False)
        catalog.mime_headers = self._catalog.mime_headers
        catalog.charset = "utf-8"
        for entry in entries:
            if entry.obsolete:
                catalog.obsolete[entry.original, entry.id] = _message(entry)
            else:
                catalog[entry.original] = _message(entry)
        write_po(file := io.BytesIO(), catalog, width=0)
        return file.getvalue()


def _locale(language: str) -> Locale | None:
    codes = {name.lower(): code for code, name in Locale("en").languages.items()}
    try:
        return Locale.parse(codes.get(language.lower(), language))
    except (ValueError, UnknownLocaleError):
        return None


def require_few_lines(data: bytes, path: Path) -> None:
    require_size(len(data), path)
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TRANSLATION_LINES:
        raise Refusal(f"has more lines than the limit of {limits.TRANSLATION_LINES:,}", path)


def _checked_lines(path: Path) -> Iterator[bytes]:
    """Babel takes the first and last character of a string to be quotes, whatever they are."""
    data = read_bytes(path).removeprefix(codecs.BOM_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Refusal("is not in an encoding that PO files may have; save it as UTF-8", path)
    require_few_lines(data, path)
    keyword = b""
    for number, whole in enumerate(data.splitlines(), 1):
        line = whole.strip()
        if len(line) > limits.TRANSLATION_LINE_BYTES:
            raise Refusal("is longer than any line of a chart can be", path, f"line {number}")
        if line.startswith((b"#|", b"#~|", b"#-")):
            yield b""
        elif not line or line.startswith(b"#"):
            yield line
        elif found := _STATEMENT.fullmatch(line):
            if found["keyword"] == keyword:
                raise Refusal("is out of order; an entry is msgctxt, msgid, msgstr", path, f"line {number}")
            keyword = found["keyword"] or keyword
            yield b" ".join(filter(None, found.groups()))
        else:
            cause = (
                'is not part of a PO file; each text goes in double quotes, with \\" for a quote inside it'
            )
            raise Refusal(cause, path, f"line {number}")


def _first_repeat(lines: list[bytes], catalog: Catalog) -> int | None:
    """The line of an entry that Babel dropped, without a word, in favour of an earlier one."""
    kept, context = {each.lineno for each in catalog}, None
    for number, line in enumerate(lines, 1):
        if line.startswith(b"msgctxt "):
            context = number
        elif line.startswith(b"msgid "):
            if context and number not in kept:
                return context
            context = None
    return None


def _entry(message: Message, obsolete: bool) -> Entry:
    keys = [found[1] for each in message.auto_comments if (found := _KEY.fullmatch(each))]
    return Entry(
        id=message.context or "",
        original=str(message.id),
        text=str(message.string or ""),
        keys=tuple(keys),
        fuzzy=message.fuzzy,
        was=" ".join(message.auto_comments).partition(_WAS)[2],
        comments=tuple(message.user_comments),
        obsolete=obsolete,
    )


def _message(entry: Entry) -> Message:
    keys = [f"Cuechart knows value {number} as {key}" for number, key in enumerate(entry.keys, 1)]
    hints = [" ".join(each.split()) for each in (*entry.hints, *keys, entry.was and _WAS + entry.was) if each]
    message = Message(
        entry.original,
        entry.text,
        auto_comments=hints,
        user_comments=entry.comments,
        context=entry.id or None,
    )
    # Babel would guess from a percent sign or a brace that this is a Python format.
    message.flags = {"fuzzy"} if entry.fuzzy else set()
    return message
