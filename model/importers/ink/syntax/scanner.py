"""A cursor over one file of ink, whose comments have been set aside."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from model import limits
from model.importers.story.passages import Origin, UnsupportedError

# As in ink, `//` starts a comment anywhere, even inside a string.
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_RULE = re.compile(r"[-=*/_#~ \t]*")
NAME = r"(?!\d+\b)\w++"
PATH = re.compile(rf"{NAME}(?:[ \t]*\.[ \t]*{NAME})*")
_SPACE = re.compile(r"[ \t]*")
_BLANK_LINES = re.compile(r"[ \t\n]*")
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_REST = re.compile(r"[^\n]*")


class Scanner:
    def __init__(self, file: str, text: str) -> None:
        self._origins = [Origin(file, n, line.strip()) for n, line in enumerate(text.split("\n"), 1)]
        self._comments = deque(_comments_in(text))
        self.text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
        self._starts = [0, *(each.end() for each in re.finditer("\n", self.text))]
        self.position = 0
        self._depth = 0

    @property
    def origin(self) -> Origin:
        return self._origins[bisect_right(self._starts, self.position) - 1]

    def origin_since(self, start: Origin) -> Origin:
        """With the source of every line from there to here."""
        return start._replace(
            source=" ".join(x.source for x in self._origins[start.line - 1 : self.origin.line])
        )

    @property
    def is_finished(self) -> bool:
        return self.position == len(self.text)

    def take_comments(self) -> str:
        """Those that start on or above this line, and have not been taken."""
        line, taken = self.origin.line, []
        while self._comments and self._comments[0][0] <= line:
            taken.append(self._comments.popleft()[1])
        return "\n".join(taken)

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.position) is not None

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def take(self, symbol: str) -> bool:
        """Spaces before it are skipped only if it is there."""
        start = self.position
        self.skip_spaces()
        is_there = self.text.startswith(symbol, self.position)
        self.position = self.position + len(symbol) if is_there else start
        return is_there

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.unexpected(symbol)

    def unexpected(self, wanted: str) -> UnsupportedError:
        found = self.text[self.position : self.position + 20].partition("\n")[0].strip()
        place = f'where it says "{found}"' if found else "at the end of the line"
        return UnsupportedError(f"This cannot be read: ink needs {wanted} {place}.")

    def path(self) -> tuple[str, ...]:
        self.skip_spaces()
        if not (found := self.match(PATH)):
            raise self.unexpected("a name")
        return tuple(each.strip() for each in found[0].split("."))

    def skip_spaces(self) -> None:
        self.match(_SPACE)

    def skip_blank_lines(self) -> None:
        self.match(_BLANK_LINES)

    def rest_of_line(self) -> str:
        found = self.match(_REST)
        return found[0].strip() if found else ""

    def at_line_end(self) -> bool:
        return self.sees(_LINE_END)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth == limits.EXPRESSION_DEPTH:
            raise UnsupportedError(f"This is nested past the limit of {limits.EXPRESSION_DEPTH} levels.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def _comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each line of each comment, less those that are only a rule of dashes."""
    line, counted_to = 1, 0
    for found in _COMMENT.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
        inside = found[0][2:].removesuffix("*/") if found[0][1] == "*" else found[0].lstrip("/")
        yield from ((line, each.strip()) for each in inside.split("\n") if not _RULE.fullmatch(each))
