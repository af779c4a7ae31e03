"""Splits a PO file into messages and joins them again, keeping what Babel's catalogs drop or rewrite."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from babel.messages.pofile import escape, unescape

from model import limits
from model.errors import InputError
from model.script.syntax.quoting import DOUBLE_QUOTED
from model.storage.files import require_size

_STATEMENT = re.compile(rf"(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)?\s*({DOUBLE_QUOTED})")
_TEXT = r'("[^"\\\n]*+(?>(?:\\.[^"\\\n]*+)*)")'
_USUAL_ENTRY = re.compile(rf"((?>(?:#\. .*+(?<![ \t])\n)*))msgctxt {_TEXT}\nmsgid {_TEXT}\nmsgstr {_TEXT}")
"""Nearly every entry is like this, and is read in one step."""
_PREFIX = re.compile(r"#~\|?|#\||")
_CHARSET = re.compile(rb'^(?:msgstr)?[ \t]*"[^\n]{0,2000}?Content-Type:[^\n]{0,80}?charset=([\w.-]+)', re.M)
_NOT_PO = 'is not part of a PO file; each text goes in double quotes, with \\" for a quote inside it'
_OUT_OF_ORDER = "is out of order; an entry is msgctxt, msgid, msgstr"


@dataclass(slots=True)
class PoMessage:
    fields: dict[str, str] = field(default_factory=dict)
    """By keyword, such as `msgid`."""
    comments: list[str] = field(default_factory=list)
    """Whole lines, with their `#`."""
    flags: list[str] = field(default_factory=list)
    previous: dict[str, str] = field(default_factory=dict)
    """The `#|` fields, which name the message that a fuzzy translation was made for."""
    obsolete: bool = False
    line: int = 0

    @property
    def complete(self) -> bool:
        return "msgstr" in self.fields or "msgstr[0]" in self.fields


def require_few_lines(data: bytes, path: Path) -> None:
    require_size(len(data), path)
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TRANSLATION_LINES:
        raise InputError(f"has more lines than the limit of {limits.TRANSLATION_LINES:,}", path)


def parse_messages(data: bytes, path: Path) -> list[PoMessage]:
    """Comments at the end of the file make a last message with no fields."""
    require_few_lines(data, path)
    messages = [PoMessage()]
    first = 1
    for block in _decode(data, path).replace("\r\n", "\n").replace("\r", "\n").split("\n\n"):
        usual = len(block) <= limits.TRANSLATION_LINE_BYTES and _USUAL_ENTRY.fullmatch(block)
        if usual and messages[-1].complete:
            hints, line_id, original, text = usual.groups()
            comments = hints.split("\n")[:-1]
            fields = {"msgctxt": unescape(line_id), "msgid": unescape(original), "msgstr": unescape(text)}
            messages.append(PoMessage(fields, comments, [], {}, False, first + len(comments)))
            first += len(comments) + 4
            continue
        for number, line in enumerate(block.split("\n"), first):
            try:
                _parse_line(line.strip(" \t"), number, messages)
            except InputError as error:
                raise InputError(error.cause, path, f"line {number}") from error
        first = number + 2
    if messages[-1].fields and not messages[-1].complete:
        raise InputError("is not a valid PO file (missing msgstr)", path, f"line {messages[-1].line}")
    return messages


def _decode(data: bytes, path: Path) -> str:
    declared = _CHARSET.search(data)
    charset = declared[1].decode() if declared and declared[1] != b"CHARSET" else "utf-8"
    try:
        return data.removeprefix(codecs.BOM_UTF8).decode(charset)
    except UnicodeError as error:
        raise InputError("is not in the encoding that its header names; save it as UTF-8", path) from error
    except LookupError as error:
        raise InputError(f"is not a valid PO file (unknown encoding {charset[:40]})", path) from error


def _parse_line(line: str, number: int, messages: list[PoMessage]) -> None:
    if len(line) > limits.TRANSLATION_LINE_BYTES:
        raise InputError("is longer than any line of a chart can be")
    prefix = match[0] if (match := _PREFIX.match(line)) else ""
    if not (rest := line[len(prefix) :].strip()):
        return
    statement = _STATEMENT.fullmatch(rest)
    is_comment = line.startswith("#") and not statement
    is_previous = prefix.endswith("|")
    keyword = statement[1] if statement else None
    if messages[-1].complete and (is_comment or is_previous or keyword in ("msgctxt", "msgid")):
        messages.append(PoMessage())
    message = messages[-1]
    if line.startswith("#,"):
        message.flags += filter(None, (flag.strip() for flag in line[2:].split(",")))
    elif is_comment:
        message.comments.append(line)
    elif not statement:
        raise InputError(_NOT_PO)
    elif is_previous:
        _add_text(message.previous, keyword, statement[2])
    else:
        _add_text(message.fields, keyword, statement[2])
        message.line = message.line or number
        message.obsolete = bool(prefix)


def _add_text(fields: dict[str, str], keyword: str | None, quoted: str) -> None:
    """Text with no keyword continues the last field."""
    if keyword is None:
        if not fields:
            raise InputError(_OUT_OF_ORDER)
        fields[next(reversed(fields))] += unescape(quoted)
    elif keyword in fields or ("msgid" in fields) == (keyword in ("msgctxt", "msgid")):
        raise InputError(_OUT_OF_ORDER)
    else:
        fields[keyword] = unescape(quoted)


def format_messages(messages: Iterable[PoMessage]) -> bytes:
    blocks = ["\n".join(lines) for lines in map(_format_message, messages) if lines]
    return "\n\n".join([*blocks, ""]).encode("utf-8", "backslashreplace")


def _format_message(message: PoMessage) -> list[str]:
    lines = message.comments.copy()
    if message.flags:
        lines.append(f"#, {', '.join(message.flags)}")
    if message.previous:
        _add_fields(lines, message.previous, "#~| " if message.obsolete else "#| ")
    _add_fields(lines, message.fields, "#~ " if message.obsolete else "")
    return lines


def _add_fields(lines: list[str], fields: dict[str, str], prefix: str) -> None:
    for keyword, text in fields.items():
        if "\n" in text:
            lines.append(f'{prefix}{keyword} ""')
            lines += (prefix + escape(line) for line in re.findall(r"[^\n]*\n|[^\n]+", text))
        else:
            lines.append(f"{prefix}{keyword} {escape(text)}")
