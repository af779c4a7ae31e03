"""A table's bytes as text, in the encoding that is named or that chardet detects."""

import codecs
import re

from model.errors import InputError

CODE_PAGES = {
    "cp1252": "Windows Western", "mac-roman": "Mac Western", "cp1250": "Central European",
    "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic",
    "cp1257": "Baltic", "cp874": "Thai", "cp932": "Japanese", "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese", "cp949": "Korean",
}  # fmt: skip
"""Those that spreadsheets save in, commonest first."""
ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "utf-16-le": "UTF-16 LE", "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32", **CODE_PAGES,
}  # fmt: skip


def decode(data: bytes, encoding: str) -> tuple[str, str]:
    """The text, and the codec's name. Without an `encoding`, it is detected."""
    encoding = encoding or (_detect(data) if data else "utf-8")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except LookupError as error:
        raise InputError(f"cannot be read as {encoding[:40]}, which is not an encoding") from error
    except ValueError as error:
        raise InputError(f"is not {encoding} text; name another encoding") from error


def _detect(data: bytes) -> str:
    import chardet

    candidates = ["ascii", "utf-8-sig", *ENCODINGS]
    name = chardet.detect(
        data, max_bytes=len(data), include_encodings=candidates, compat_names=False, no_match_encoding=None
    )["encoding"]
    if not name:
        raise InputError("does not look like text; if it is, name its encoding")
    # chardet has one name for the whole Big5 family.
    return "cp950" if name == "big5hkscs" else name


def guess_notices(text: str, encoding: str) -> list[str]:
    """Shows a guessed code page with the first words that depend on it."""
    odd = re.search(r"[^\x00-\x7f][^\t\r\n,;\"|]{0,20}", text)
    if not odd or encoding not in CODE_PAGES:
        return []
    start = re.split(r'[\s,;"|]', text[max(0, odd.start() - 20) : odd.start()])[-1]
    words = "".join(filter(str.isprintable, start + odd[0]))
    reading = f'{CODE_PAGES[encoding]} ({encoding}), which gives "{words}"'
    return [f"It was read as {reading}. If that is wrong, name another encoding."]
