"""Parses a file of ink, statement by statement, into the story that it is part of."""

import re
from collections.abc import Callable

from model import limits
from model.importers.ink.syntax.content import DASH, ContentParser
from model.importers.ink.syntax.nodes import (
    Assignment,
    Comment,
    Constant,
    Content,
    Definition,
    Evaluation,
    Expression,
    External,
    Flow,
    FlowParameter,
    FunctionCall,
    FunctionReturn,
    Gather,
    Global,
    InkChoice,
    InkStory,
    ListDefinition,
    ListItem,
    Mark,
    Node,
    Operation,
    Prose,
    Reference,
    Tag,
    Unsupported,
    walk,
)
from model.importers.ink.syntax.scanner import NAME, Scanner
from model.importers.story.passages import Origin, UnsupportedError

Include = Callable[[str], Content]
"""Parses the file of this name, and gives what stands above its first knot."""

_HEADING = re.compile(rf"(==+|=)[ \t]*(function[ \t]+)?({NAME})")
_DEFINITION = re.compile(rf"(VAR|CONST|LIST|EXTERNAL)[ \t]+({NAME})")
INCLUDE = re.compile(r"INCLUDE[ \t]+(?=\S)")
_TODO = re.compile(r"TODO\b")
_BULLETS = re.compile(r"(?:[*+][ \t]*)+")
_DASHES = re.compile(r"(?:-(?!>)[ \t]*)+")
_LABEL = re.compile(rf"\([ \t]*({NAME})[ \t]*\)[ \t]*")
_BELOW_LABEL = re.compile(r"\n[ \t]*(?=[^\s*+=~-])")
_CONDITION = re.compile(r"\s*\{")
_ARROW = re.compile(r"->|<-")
_CLOSING = re.compile(r"\}")
_PARAMETER = re.compile(rf"[ \t]*(ref[ \t]+)?(?:->[ \t]*)?({NAME})")
_LIST_ITEM = re.compile(rf"\s*(\(\s*)?({NAME})[ \t]*\)?(?:[ \t]*=[ \t]*(-?\d{{1,9}}))?[ \t]*\)?")
_NEXT_ITEM = re.compile(r"\s*,")
_RETURN = re.compile(r"return\b")
_ASSIGNMENT = re.compile(rf"(temp[ \t]+)?({NAME})[ \t]*(?:([-+]?)=(?!=)|(\+\+|--))")


class FileParser:
    def __init__(self, scanner: Scanner, story: InkStory, include: Include) -> None:
        self._scanner, self._story, self._include = scanner, story, include
        self._content = ContentParser(scanner, lambda: self._statements(is_inner=True))
        self._expressions = self._content.expressions

    def parse(self) -> Content:
        """Adds its knots and definitions to the story, and gives what stands above the first knot."""
        scanner, knot = self._scanner, self._story.top
        top = self._statements()
        while heading := scanner.match(_HEADING):
            flow = Flow(
                scanner.origin, heading[3], is_function=bool(heading[2]), note=scanner.take_comments()
            )
            if heading[1] == "=":
                knot.stitches.append(flow)
            else:
                self._story.knots.append(knot := flow)
            try:
                flow.parameters = self._parameters()
                if scanner.rest_of_line().strip("= \t"):
                    raise UnsupportedError("This cannot be read: nothing can follow a heading on its line.")
            except UnsupportedError as error:
                flow.content.append(self._skipped(error, flow.origin))
            flow.content += self._statements()
        return top

    def _parameters(self) -> list[FlowParameter]:
        scanner, found = self._scanner, list[FlowParameter]()
        if scanner.take("("):
            while not scanner.take(")"):
                if (found and not scanner.take(",")) or not (parameter := scanner.match(_PARAMETER)):
                    raise scanner.unexpected("a parameter or )")
                found.append(FlowParameter(parameter[2], bool(parameter[1])))
        return found

    def _skipped(self, error: UnsupportedError, start: Origin) -> Unsupported:
        """One error stands for all that was passed over, so it holds the source of all of it."""
        self._scanner.rest_of_line()
        return Unsupported(self._scanner.origin_since(start), str(error))

    def _statements(self, is_inner: bool = False) -> Content:
        scanner, content = self._scanner, Content()
        while True:
            scanner.skip_blank_lines()
            if scanner.sees(_HEADING) or (is_inner and (scanner.sees(DASH) or scanner.sees(_CLOSING))):
                return content
            origin, note = scanner.origin, scanner.take_comments()
            try:
                if definition := self._definition(origin):
                    definition.note, note = note, ""
                    self._story.definitions.append(definition)
                found = [] if definition or scanner.is_finished else self._statement(origin)
                is_gather = bool(found) and isinstance(found[0], Gather)
                if not (is_gather or scanner.at_line_end() or (is_inner and self._is_closing())):
                    raise scanner.unexpected("the end of the line")
            except UnsupportedError as error:
                found = [self._skipped(error, origin)]
            # A comment beside a gather belongs below it, not in the last choice's branch.
            place = int(bool(found) and isinstance(found[0], Gather))
            content += [*found[:place], *([Comment(origin, note)] if note else []), *found[place:]]
            if scanner.is_finished:
                return content

    def _is_closing(self) -> bool:
        self._scanner.skip_spaces()
        return self._scanner.sees(_CLOSING)

    def _statement(self, origin: Origin) -> Content:
        scanner = self._scanner
        if scanner.sees(_ARROW):
            return self._content.diverts()
        if bullets := scanner.match(_BULLETS):
            return [self._choice(origin, bullets[0])]
        if dashes := scanner.match(_DASHES):
            label = scanner.match(_LABEL)
            return [Gather(origin, _depth(dashes[0]), label[1] if label else "")]
        if scanner.sees(_TODO):
            return [Comment(origin, scanner.rest_of_line())]
        if scanner.match(INCLUDE):
            return self._include(scanner.rest_of_line())
        if scanner.take("~"):
            action = self._action(origin)
            calls = any(isinstance(each, FunctionCall) for each in walk([action]))
            return [action, Mark(origin, "newline")] if calls else [action]
        content = self._content.mixed("line")
        if not content:
            raise scanner.unexpected("a backslash")
        if isinstance(last := content[-1], Prose):
            last.text = last.text.rstrip(" \t")
        return content if isinstance(content[0], Tag) else [*content, Mark(origin, "newline")]

    def _action(self, origin: Origin) -> Node:
        scanner = self._scanner
        scanner.skip_spaces()
        if scanner.match(_RETURN):
            is_bare = scanner.at_line_end() or self._is_closing()
            return FunctionReturn(origin, None if is_bare else self._expressions.parse())
        if found := scanner.match(_ASSIGNMENT):
            value = Constant(1) if found[4] else self._expressions.parse()
            if operator := (found[3] or found[4] or "")[:1]:
                value = Operation(operator, [Reference((found[2],)), value])
            return Assignment(origin, found[2], value, bool(found[1]))
        return Evaluation(origin, self._expressions.parse(), is_shown=False)

    def _choice(self, origin: Origin, bullets: str) -> InkChoice:
        scanner, conditions = self._scanner, list[Expression]()
        if label := scanner.match(_LABEL):
            scanner.match(_BELOW_LABEL)
        while scanner.sees(_CONDITION) and (conditions or not scanner.at_line_end()):
            position = scanner.position
            try:
                scanner.match(_CONDITION)
                condition = self._expressions.parse()
                scanner.expect("}")
            except UnsupportedError:
                scanner.position = position
                break
            conditions.append(condition)
        if conditions and scanner.at_line_end():
            scanner.skip_spaces()
            scanner.match(_BELOW_LABEL)
        scanner.skip_spaces()
        start, offered, taken = self._content.mixed("choice"), Content(), Content()
        if scanner.take("["):
            offered = self._content.mixed("choice")
            scanner.expect("]")
            taken = self._content.mixed("choice")
        is_fallback = not (start or offered or taken)
        taken += [*self._content.diverts(), Mark(origin, "newline")]
        name, is_sticky = label[1] if label else "", bullets[0] == "+"
        return InkChoice(
            origin, _depth(bullets), name, is_sticky, conditions, start, offered, taken, is_fallback
        )

    def _definition(self, origin: Origin) -> Definition | None:
        scanner = self._scanner
        if not (found := scanner.match(_DEFINITION)):
            return None
        if found[1] == "EXTERNAL":
            return External(origin, found[2], [each.name for each in self._parameters()])
        scanner.expect("=")
        if found[1] != "LIST":
            return Global(origin, found[2], self._expressions.parse(), found[1] == "CONST")
        items: list[ListItem] = []
        while not items or scanner.match(_NEXT_ITEM):
            if not (item := scanner.match(_LIST_ITEM)):
                raise scanner.unexpected("an item of the list")
            value = int(item[3]) if item[3] else items[-1].value + 1 if items else 1
            items.append(ListItem(item[2], value, bool(item[1])))
        return ListDefinition(origin, found[2], items)


def _depth(marks: str) -> int:
    if (depth := len("".join(marks.split()))) > limits.EXPRESSION_DEPTH:
        raise UnsupportedError(f"This is nested past the limit of {limits.EXPRESSION_DEPTH} levels.")
    return depth
