"""Parses a Yarn file into nodes, by recursive descent over its lines."""

import re
from collections.abc import Iterator, Sequence

from model import limits
from model.errors import InputError
from model.importers.story.files import StoryFile
from model.importers.story.passages import Origin, Story, UnsupportedError
from model.importers.yarn.lines import parse_body_line, parse_when, split_commands
from model.importers.yarn.syntax import Condition, Node, Statement

_HEADER = re.compile(r"([^\s:]+)\s*:(.*)")
_TAB_WIDTH = 8
_CLOSERS = {"if": "endif", "once": "endonce", "enum": "endenum"}
_CLAUSES = {"if": ("elseif", "else"), "once": ("else",), "enum": ()}
_STRAY = ("elseif", "else", "endif", "endonce", "endenum")


def parse_file(file: StoryFile, story: Story) -> list[Node]:
    """What stands in no node and cannot be read is added to the story's refusals."""
    nodes: list[Node] = []
    node: Node | None = None
    body: list[Origin] | None = None
    for number, source in enumerate(file.text.split("\n"), 1):
        origin, text = Origin(file.name, number, source), source.strip()
        if node and body is not None:
            if not text.startswith("==="):
                body.append(origin)
                continue
            node.body += _BodyParser(body).block((), 0)
            node, body, text = None, None, text.lstrip("=").strip()
        if not text:
            continue
        node = node or Node(origin)
        if text.startswith("---"):
            nodes.append(node)
            body = [origin._replace(source=rest)] if (rest := text.lstrip("-")) else []
        elif text.startswith(("//", "#")):
            node.comments.append(text.lstrip("/").strip())
        elif header := _HEADER.match(text):
            _add_header(node, header[1], header[2], origin)
        else:
            story.refusals.append(("This stands in no node, and is not a header.", origin))
    if node and body is not None:
        node.body += _BodyParser(body).block((), 0)
    elif node and node.headers:
        story.refusals.append(("This node has no --- below its headers.", node.origin))
    elif node:
        story.note = "\n".join(filter(None, [story.note, *node.comments]))
    return nodes


def _add_header(node: Node, key: str, text: str, origin: Origin) -> None:
    if key == "when":
        try:
            node.conditions.append(parse_when(text.strip()))
        except UnsupportedError as error:
            node.conditions.append(Condition())
            node.body.append(Statement(origin, "error", name=str(error)))
        return
    value, _, comment = text.partition("//")
    if key == "title":
        node.origin = origin
    if key in node.headers:
        node.comments.append(f"{key}: {value.strip()}")
    node.headers.setdefault(key, value.strip())
    node.comments += filter(None, [comment.strip()])


def _indent(source: str) -> int:
    margin = source[: len(source) - len(source.lstrip(" \t"))]
    return len(margin) + (_TAB_WIDTH - 1) * margin.count("\t")


def _with_layout(lines: Sequence[Origin]) -> Iterator[Statement]:
    """Adds an `indent` and a `dedent` around what is under an arrow, and a `break` where a menu is cut.

    As in Yarn, a blank line or a comment has a margin like any other. So a line with nothing at all on it
    ends an option's branch, and one right below an option or its branch ends the menu.
    """
    margins: list[int] = []
    arrow_margin: int | None = None
    for origin in lines:
        margin, is_below_option = _indent(origin.source), arrow_margin is not None
        if arrow_margin is not None and margin > arrow_margin:
            margins.append(margin)
            yield Statement(origin, "indent")
        while margins and margin < margins[-1]:
            margins.pop()
            is_below_option |= not margins
            yield Statement(origin, "dedent")
        statements = [parse_body_line(each) for each in split_commands(origin)]
        if is_below_option and statements[0].kind == "blank":
            yield Statement(origin, "break")
        yield from statements
        arrow_margin = margin if statements[-1].kind in ("option", "item") else None


class _BodyParser:
    def __init__(self, lines: Sequence[Origin]) -> None:
        self._pending = list(_with_layout(lines))[::-1]

    def _next_kind(self) -> str:
        return self._pending[-1].kind if self._pending else ""

    def block(self, enders: tuple[str, ...], depth: int) -> list[Statement]:
        statements = []
        while self._pending and self._next_kind() not in enders:
            statement = self._pending.pop()
            if depth > limits.NESTING:
                place = f"{statement.origin.file}, line {statement.origin.line}"
                raise InputError(f"is nested past the limit of {limits.NESTING} levels", None, place)
            if statement.kind in ("option", "item"):
                statements.append(self._run(statement, depth))
            elif statement.kind in _CLOSERS:
                statements += self._clauses(statement, enders, depth)
            elif statement.kind in _STRAY:
                reason = (
                    f"This {statement.kind} belongs to nothing above it. Is there a blank line in its option?"
                )
                statements.append(Statement(statement.origin, "error", name=reason))
            elif statement.kind not in ("indent", "dedent", "break"):
                statements.append(statement)
        return statements

    def _run(self, first: Statement, depth: int) -> Statement:
        """Options or items that follow each other."""
        run = Statement(first.origin, f"{first.kind}s", body=[first])
        while True:
            if self._next_kind() == "indent":
                self._pending.pop()
                run.body[-1].body = self.block(("dedent",), depth + 1)
                del self._pending[-1:]
            between = []
            while self._next_kind() in ("comment", "blank"):
                between.append(self._pending.pop())
            if self._next_kind() != first.kind:
                self._pending += reversed(between)
                return run
            run.body.append(following := self._pending.pop())
            following.comment = "\n".join(filter(None, (each.comment for each in (*between, following))))

    def _clauses(self, first: Statement, enders: tuple[str, ...], depth: int) -> list[Statement]:
        closer, allowed = _CLOSERS[first.kind], _CLAUSES[first.kind]
        outer = ("dedent",) if "dedent" in enders else ()
        clauses = [first]
        while True:
            following = () if clauses[-1].kind == "else" else allowed
            clauses[-1].body = self.block((*following, closer, *outer), depth + 1)
            if self._next_kind() not in following:
                break
            clauses.append(self._pending.pop())
        whole = first if first.kind == "enum" else Statement(first.origin, "branches", body=clauses)
        if self._next_kind() != closer:
            return [Statement(first.origin, "error", name=f"This has no {closer}."), whole]
        last = self._pending.pop()
        return [whole, Statement(last.origin, "comment", comment=last.comment)] if last.comment else [whole]
