"""Reads and writes PO files. An entry's context is the permanent id of what it translates."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog

from model.compiler.locales import find_locale
from model.dialogue.translation.po_entry import PoEntry
from model.dialogue.translation.po_syntax import PoMessage, format_messages, parse_messages
from model.errors import InputError
from model.storage.files import read_bytes

_KEY = re.compile(r"Cuechart knows value \d+ as (\w+)")
_NAME = re.compile(r"Cuechart knows the name (\w+) as (\S+)")
_WAS = "Translated from: "
"""How the files of release 0.1.0 give the words that a stale translation was made for."""
_GETTEXT_PLURAL = (
    "has plural forms in gettext's style; put them all in one msgstr, "
    "as in {plural n}{one}oar{other}oars{/plural}"
)
_CONTENT_TYPE = "Content-Type: text/plain; charset=utf-8\n"


class PoFile:
    def __init__(self, messages: Sequence[PoMessage]) -> None:
        self._header = PoMessage({"msgid": "", "msgstr": ""})
        self._unused: list[PoMessage] = []
        self.entries: list[PoEntry] = []
        for message in messages:
            fields = message.fields
            if fields.get("msgid") == "" and "msgctxt" not in fields and not message.obsolete:
                self._header = message
            elif "msgstr" in fields:
                self.entries.append(_entry(message))
            else:
                self._unused.append(message)

    @classmethod
    def new(cls, key: str, language: str) -> "PoFile":
        catalog = Catalog(find_locale(language), project=key, version="1")
        catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
        headers = dict(catalog.mime_headers) | ({"Language": language} if "@" in language else {})
        text = "".join(f"{name}: {value.strip()}\n" for name, value in headers.items())
        return cls([PoMessage({"msgid": "", "msgstr": text}, [f"# {key}: {language}"])])

    @classmethod
    def read(cls, path: Path) -> "PoFile":
        data = read_bytes(path)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError("is not in an encoding that PO files may have; save it as UTF-8", path)
        messages, seen = parse_messages(data, path), set[tuple[str | None, str]]()
        for message in [each for each in messages if each.fields and not each.obsolete]:
            fields = message.fields
            if (key := (fields.get("msgctxt"), fields["msgid"])) in seen:
                raise InputError(
                    "repeats an earlier entry; delete one of the two", path, f"line {message.line}"
                )
            if "msgid_plural" in fields or "msgstr" not in fields:
                raise InputError(_GETTEXT_PLURAL, path, f"line {message.line}")
            seen.add(key)
        return cls(messages)

    def locale(self, language: str) -> Locale | None:
        """The header narrows the language's name down, or says what an unknown name stands for."""
        line = re.search(r"(?mi)^Language:[ \t]*(\S{1,40})", self._header.fields["msgstr"])
        named, declared = find_locale(language), find_locale(line[1]) if line else None
        is_narrower = named and declared and declared.language == named.language and not named.territory
        return declared if is_narrower else named or declared

    def to_bytes(self, entries: Iterable[PoEntry]) -> bytes:
        """These entries under this file's header, in which only the encoding may change."""
        fields = {"msgid": "", "msgstr": _declaring_utf8(self._header.fields["msgstr"])}
        return format_messages([replace(self._header, fields=fields), *map(_message, entries), *self._unused])


def _declaring_utf8(header: str) -> str:
    if re.search(r"(?mi)^Content-Type:.*charset=utf-8", header):
        return header
    changed, count = re.subn(r"(?mi)^Content-Type:.*\n?", _CONTENT_TYPE, header)
    return changed if count else _CONTENT_TYPE + header


def _entry(message: PoMessage) -> PoEntry:
    fields, comments = message.fields, message.comments
    line_id = fields.get("msgctxt", "")
    if len(comments) == 1 and not (message.flags or message.previous or message.obsolete):
        # Most have one hint, which is only for the translator.
        hint = comments[0]
        if hint.startswith("#.") and "Cuechart knows" not in hint and _WAS not in hint:
            return PoEntry(line_id, fields["msgid"], fields["msgstr"])
    hints = " ".join([each[2:].strip() for each in comments if each.startswith("#.")])
    if message.previous:
        was, was_id = message.previous.get("msgid", ""), message.previous.get("msgctxt", "")
    else:
        was = hints.partition(_WAS)[2]
        was_id = line_id if was else ""
    return PoEntry(
        id=line_id,
        original=fields["msgid"],
        text=fields["msgstr"],
        keys=tuple(_KEY.findall(hints)),
        names=tuple(_NAME.findall(hints)),
        fuzzy="fuzzy" in message.flags,
        was=was,
        was_id=was_id,
        comments=tuple([each for each in comments if not each.startswith("#.")]),
        flags=tuple(each for each in message.flags if each != "fuzzy"),
        obsolete=message.obsolete,
    )


def _message(entry: PoEntry) -> PoMessage:
    comments = [f"#. {each}" for each in entry.hints]
    if entry.keys or entry.names:
        comments += (f"#. Cuechart knows value {number} as {key}" for number, key in enumerate(entry.keys, 1))
        comments += (f"#. Cuechart knows the name {name} as {key}" for name, key in entry.names)
    if entry.comments:
        remarks = [each for each in entry.comments if not each.startswith("#:")]
        comments = [*remarks, *comments, *(each for each in entry.comments if each.startswith("#:"))]
    fields = _identity(entry.id, entry.original)
    fields["msgstr"] = entry.text
    flags = ["fuzzy", *entry.flags] if entry.fuzzy else list(entry.flags)
    previous = _identity(entry.was_id, entry.was) if entry.fuzzy and entry.was else {}
    return PoMessage(fields, comments, flags, previous, entry.obsolete)


def _identity(line_id: str, words: str) -> dict[str, str]:
    return {"msgctxt": line_id, "msgid": words} if line_id else {"msgid": words}
