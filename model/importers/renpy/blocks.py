"""Splits a Ren'Py file into logical lines, and nests them by their margins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from model import limits
from model.errors import InputError
from model.importers.story.files import StoryFile
from model.importers.story.passages import Origin

_STRINGS = "|".join(
    [
        *(rf"{mark * 3}(?>(?:\\[\s\S]|(?!{mark * 3})[^\\])*){mark * 3}" for mark in "\"'`"),
        *(rf"{mark}(?>(?:\\[\s\S]|[^\\{mark}])*){mark}" for mark in "\"'`"),
    ]
)
STRING = f"(?>{_STRINGS})"
_TOKEN = re.compile(rf"{STRING}|#.*|\\\n|[^\n\"'`#\\()\[\]{{}}]+|[\s\S]")


@dataclass(slots=True)
class Block:
    """A logical line, with those that are indented below it."""

    text: str
    """With no comment and no margin."""
    origin: Origin
    comments: list[str] = field(default_factory=list)
    """Those above it and on it."""
    follows_gap: bool = False
    children: list["Block"] = field(default_factory=list)

    @property
    def source(self) -> str:
        """Of all of it, without comments."""
        lines, pending = [], [(self, "")]
        while pending:
            block, margin = pending.pop()
            lines.append(margin + block.text)
            pending += ((each, margin + "    ") for each in reversed(block.children))
        return "\n".join(lines)


def read_blocks(file: StoryFile) -> list[Block]:
    """The last is empty, and holds the comments that end the file."""
    top: list[Block] = []
    stack = [(-1, top)]
    for margin, block in _logical_lines(file):
        while margin <= stack[-1][0]:
            stack.pop()
        if len(stack) > limits.NESTING:
            raise _error(f"is nested past the limit of {limits.NESTING} levels", file, block.origin.line)
        stack[-1][1].append(block)
        stack.append((margin, block.children))
    return top


def _error(cause: str, file: StoryFile, line: int) -> InputError:
    return InputError(cause, None, f"{file.name}, line {line}")


def _logical_lines(file: StoryFile) -> Iterator[tuple[int, Block]]:
    parts, comments = list[str](), list[str]()
    number = first = 1
    brackets, follows_gap, has_comment = 0, False, False
    for match in _TOKEN.finditer(file.text + "\n"):
        token = match[0]
        number += token.count("\n")
        if token in ('"', "'", "`"):
            raise _error("has a quote that is never closed", file, number)
        if token.startswith("#"):
            comments.append(token.lstrip("#").strip())
            has_comment = True
        elif token != "\n" or brackets:
            brackets = max(0, brackets + (token in ("(", "[", "{")) - (token in (")", "]", "}")))
            parts.append(" " if token == "\\\n" else token)
        else:
            whole = "".join(parts).replace("\ufeff", "")
            if text := whole.strip():
                margin = len(whole[: len(whole) - len(whole.lstrip())].expandtabs())
                yield margin, Block(text, Origin(file.name, first, text), comments, follows_gap)
                comments, follows_gap = [], False
            elif not has_comment:
                follows_gap = True
            parts, first, has_comment = [], number, False
    if brackets:
        raise _error("has a bracket that is never closed", file, first)
    yield 0, Block("", Origin(file.name, number), comments)


def string_values(written: str) -> list[str]:
    """What a say statement's string says. One in triple quotes says each of its paragraphs."""
    is_raw, written = written.startswith("r"), written.removeprefix("r")
    is_triple = len(written) >= 6 and written[:3] == written[0] * 3
    inside = written[3:-3] if is_triple else written[1:-1]
    if is_raw:
        return [inside]
    pieces = [x.strip() for x in re.split(r"\n *\n", inside) if x.strip()] if is_triple else [inside]
    return [re.sub(r"\\(u[0-9a-fA-F]{1,4}|.)", _unescaped, re.sub(r"[ \n]+", " ", each)) for each in pieces]


def _unescaped(match: re.Match[str]) -> str:
    escaped = match[1]
    if len(escaped) > 1:
        character = chr(int(escaped[1:], 16))
        return character if character.isprintable() or character.isspace() else "\ufffd"
    return "\n" if escaped == "n" else escaped * 2 if escaped in "{[%" else escaped
