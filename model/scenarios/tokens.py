"""Tokenises one line of a scenario, and formats names and values so that they read back."""

import json
import re
from collections.abc import Callable
from typing import TypeVar

from model.chart import Value
from model.engine.core.values import as_type
from model.script.option_values import OptionName, OptionSet, options_text
from model.script.syntax.quoting import DOUBLE_QUOTED

T = TypeVar("T")
_TOKEN = re.compile(rf'\s*({DOUBLE_QUOTED}|“[^”]*”|[(),=:]|[^"(),=:]+|")')
_PUNCTUATION = ("(", ")", ",", "=", ":", "")
_NUMBER = re.compile(
    r"[-+]?(?:\d{1,20}|(\d{1,20}\.\d*|\.\d+|\d{1,20}(?=e))(?:e[-+]?\d{1,3})?)", re.ASCII | re.I
)
_decode = json.JSONDecoder(strict=False).decode


class ScenarioSyntaxError(ValueError):
    """A line that cannot be parsed. The message says what was expected."""


class TokenStream:
    def __init__(self, text: str) -> None:
        self._text = text
        self._end = 0
        self.next = ""
        """`next` is the token that `take` will give."""
        self.take()

    def take(self) -> str:
        taken = self.next
        self._start = self._end
        found = _TOKEN.match(self._text, self._end)
        self.next, self._end = (found[1].strip(), found.end()) if found else ("", len(self._text))
        return taken

    def accept(self, mark: str) -> bool:
        return self.next == mark and bool(self.take())

    def expect(self, mark: str) -> None:
        if (found := self.take()) != mark:
            raise ScenarioSyntaxError(
                f"expected {mark or 'the end of the line'}, but found {found[:40] or 'nothing'}"
            )

    def name(self) -> str:
        if (found := self.take()) in _PUNCTUATION:
            raise ScenarioSyntaxError("a name is missing")
        return _unquoted(found) if found[0] in '"“' else found

    def value(self) -> Value:
        found = self.take()
        if found[:1] in ('"', "“"):
            return _unquoted(found)
        if found.lower() in ("true", "false"):
            return found.lower() == "true"
        if found.isidentifier():
            return OptionName(found)
        if found.startswith("["):
            return self._set(found)
        if number := _NUMBER.fullmatch(found):
            value = float(found) if number[1] else int(found)
            if as_type(value, "float") is not None:
                return value
        raise ScenarioSyntaxError(
            f"{found[:40] or 'nothing'} is not true, false, a number within 2^53, "
            'an option or a "quoted text"'
        )

    def _set(self, first: str) -> OptionSet:
        parts = [first]
        while not parts[-1].endswith("]") and self.accept(","):
            parts.append(self.take())
        inside = ",".join(parts)[1:-1]
        names = [each.strip() for each in inside.split(",")] if inside.strip() else []
        if not (parts[-1].endswith("]") and all(map(str.isidentifier, names))):
            raise ScenarioSyntaxError("a set is written like [rose, tea], or [] if it is empty")
        return OptionSet(", ".join(names))

    def words(self) -> str:
        """Takes the rest of the line as text, which needs quotes only if it starts with one."""
        if self.next.startswith('"'):
            return self.name()
        rest = self._text[self._start :].strip()
        self._end = len(self._text)
        self.take()
        return rest

    def comma_list(self, read: Callable[[], T]) -> tuple[T, ...]:
        items = [read()]
        while self.accept(","):
            items.append(read())
        return tuple(items)

    def bracketed(self, read: Callable[[], T]) -> tuple[T, ...]:
        """Takes a bracketed list. Empty brackets may be left out."""
        if not self.accept("(") or self.accept(")"):
            return ()
        items = self.comma_list(read)
        self.expect(")")
        return items

    def assignment(self) -> tuple[str, Value]:
        name = self.name()
        self.expect("=")
        self.accept("=")
        return name, self.value()


def _unquoted(token: str) -> str:
    if token.startswith("“") and token.endswith("”"):
        return token[1:-1]
    try:
        text: str = _decode(token)
        text.encode()
    except ValueError as error:
        raise ScenarioSyntaxError("a quoted text is not closed, or has a \\ that means nothing") from error
    return text


def quoted(text: str) -> str:
    """Quotes a text, escaping line breaks and other unprintable characters."""
    literal = json.dumps(text, ensure_ascii=False)
    return (
        literal
        if literal.isprintable()
        else "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in literal)
    )


def format_words(text: str) -> str:
    return text if text and text == text.strip() and text.isprintable() and text[0] != '"' else quoted(text)


def format_name(name: str) -> str:
    return quoted(name) if re.search(r'["“(),=:]', name) or name == "*" else format_words(name)


def format_value(value: Value) -> str:
    """An option called `TRUE` needs quotes, or it would be read back as a truth value."""
    if (options := options_text(value)) and options.lower() not in ("true", "false"):
        return options
    return quoted(value) if isinstance(value, str) else json.dumps(value)
