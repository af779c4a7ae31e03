"""Permanent ids, and the key that names a chart's exports."""

import hashlib
import keyword
import re
import secrets
import unicodedata

_LETTERS = "abcdefghijkmnpqrstuvwxyz"
_SYMBOLS = _LETTERS + "23456789"


def _encode(data: bytes) -> str:
    return _LETTERS[data[0] % len(_LETTERS)] + "".join(_SYMBOLS[byte % 32] for byte in data[1:8])


def new_id() -> str:
    """A random id that is also an identifier in every export target."""
    return _encode(secrets.token_bytes(8))


def derived_id(*parts: str) -> str:
    """The id of something that came without one. The same parts always give the same id."""
    return _encode(hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).digest())


def declared_id(table: str, name: str) -> str:
    """The id that a declaration of this name gets when a file gives it none, or only uses the name."""
    return derived_id(table, "", name, "0")


def key_from(stem: str) -> str:
    """An ASCII identifier for a chart first saved under this file stem."""
    if re.fullmatch(r"[A-Za-z]\w*", stem, re.ASCII) and not keyword.iskeyword(stem):
        return stem
    plain = "".join(c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    key = re.sub(r"[^a-z0-9]+", "_", plain.lower()).strip("_")
    if any(c.isalnum() and not c.isascii() for c in plain):
        # Otherwise every name in another script would share one key, and one export file.
        key = f"{key or 'chart'}_{derived_id(plain)[:4]}"
    if not key[:1].isalpha() or keyword.iskeyword(key):
        key = f"chart_{key}".rstrip("_")
    return key


def reason_id(choice: str) -> str:
    """The id of the words that say why a choice is locked."""
    return f"{choice}~locked"
