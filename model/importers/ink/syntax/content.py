"""Parses running text, with its glue, tags, diverts and logic in braces."""

import re
from collections.abc import Callable
from typing import Literal

from model.importers.ink.syntax.expressions import ExpressionParser
from model.importers.ink.syntax.nodes import (
    Alternatives,
    Clause,
    Conditional,
    Content,
    Divert,
    Evaluation,
    Expression,
    Mark,
    Node,
    Prose,
    Tag,
    Unsupported,
)
from model.importers.ink.syntax.scanner import PATH, Scanner
from model.importers.story.passages import Origin, UnsupportedError

Setting = Literal["line", "choice", "string"]
_STOPS: dict[Setting, str] = {"line": "", "choice": r"\[\]", "string": '"'}
_TEXT = {
    setting: re.compile(rf"(?>(?:\\.|-(?!>)|<(?![->])|[^-<{{}}|\n\\#{stops}])+)")
    for setting, stops in _STOPS.items()
}
_ESCAPE = re.compile(r"\\(.)")
_GLUE, _BRACE, _HASH = re.compile("<>"), re.compile(r"\{"), re.compile(r"#[ \t]*")
_ARROW = re.compile(r"[ \t]*(?:->|<-)")
_KINDS = re.compile(r"([!&~$][!&~$ ]*)|((?:(?:once|cycle|shuffle|stopping)\b[ \t]*)+):")
DASH = re.compile(r"[ \t]*-(?!>)")
_ELSE = re.compile(r"[ \t]*else[ \t]*:")
_THREAD = "A thread has no equivalent. Write its choices in this menu, or call it if it has none."


class ContentParser:
    def __init__(self, scanner: Scanner, block: Callable[[], Content]) -> None:
        """`block` parses the statements of one branch of logic that takes several lines."""
        self._scanner, self._block = scanner, block
        self.expressions = ExpressionParser(scanner, lambda: self.mixed("string"))
        # Braces are tried as a condition, a sequence and a value, which would be exponential without this.
        self._parsed: dict[tuple[int, Setting], tuple[Content | UnsupportedError, int]] = {}

    def mixed(self, setting: Setting) -> Content:
        """As far as the end of the line, or whatever else ends text in this setting."""
        scanner, content = self._scanner, Content()
        target = content
        while True:
            origin = scanner.origin
            if found := scanner.match(_TEXT[setting]):
                target.append(Prose(origin, _ESCAPE.sub(r"\1", found[0])))
            elif scanner.match(_GLUE):
                content.append(Mark(origin, "glue"))
            elif scanner.sees(_BRACE):
                target += self._logic(setting)
            elif found := scanner.match(_HASH):
                if setting == "string":
                    target.append(Prose(origin, found[0]))
                else:
                    content.append(Tag(origin, target := []))
            else:
                break
        if setting == "line" and scanner.sees(_ARROW):
            if content and isinstance(last := content[-1], Prose):
                last.text = last.text.rstrip(" \t") + " "
            content += self.diverts()
        return content

    def diverts(self) -> Content:
        """`-> a`, `-> a -> b`, `-> a ->`, `->->` or `->-> b`. An arrow by itself gives nothing."""
        scanner, found = self._scanner, Content()
        origin = scanner.origin
        if scanner.take("<-"):
            scanner.path()
            self.expressions.arguments()
            return [Unsupported(origin, _THREAD)]
        while scanner.take("->"):
            if found and isinstance(found[-1], Divert):
                found[-1].kind = "tunnel"
            is_onward = scanner.take("->")
            scanner.skip_spaces()
            if scanner.sees(PATH):
                path = scanner.path()
                scanner.take(".")  # Ink overlooks a full stop after the name.
                found.append(Divert(origin, path, self.expressions.arguments() or []))
            elif is_onward:
                found.append(Divert(origin, (), []))
            if is_onward and isinstance(found[-1], Divert):
                found[-1].kind = "onward"
                break
        scanner.skip_spaces()
        return found

    def _logic(self, setting: Setting) -> Content:
        scanner, key = self._scanner, (self._scanner.position, setting)
        if key not in self._parsed:
            try:
                with scanner.nested():
                    self._parsed[key] = self._in_braces(setting), scanner.position
            except UnsupportedError as error:
                self._parsed[key] = error, scanner.position
        result, scanner.position = self._parsed[key]
        if isinstance(result, UnsupportedError):
            raise UnsupportedError(*result.args)
        return result

    def _in_braces(self, setting: Setting) -> Content:
        scanner, origin = self._scanner, self._scanner.origin
        scanner.expect("{")
        scanner.skip_spaces()
        kinds = scanner.match(_KINDS)
        test = None if kinds else self._test()
        node: Node
        if scanner.at_line_end():
            node = _alternatives(origin, kinds[0], self._elements()) if kinds else self._clauses(origin, test)
            if scanner.take("}"):
                return [node]
            return [Unsupported(origin, "This brace is never closed."), node]
        node = (
            _alternatives(origin, kinds[0], self._pieces(setting)) if kinds else self._inline(test, setting)
        )
        scanner.expect("}")
        return [node]

    def _inline(self, test: Expression | None, setting: Setting) -> Node:
        scanner, origin, start = self._scanner, self._scanner.origin, self._scanner.position
        if test:
            first, *others = self._pieces(setting)
            if len(others) > 1:
                raise UnsupportedError("This cannot be read: a condition in a line has at most two parts.")
            return Conditional(
                origin, [Clause(test, first, origin), *(Clause(None, x, origin) for x in others)]
            )
        try:
            pieces = self._pieces(setting)
            if len(pieces) > 1 and scanner.text.startswith("}", scanner.position):
                return _alternatives(origin, "", pieces)
        except UnsupportedError:
            pass
        scanner.position = start
        return Evaluation(origin, self.expressions.parse(), is_shown=True)

    def _test(self) -> Expression | None:
        """An expression and a colon, if they come next."""
        start = self._scanner.position
        try:
            test = self.expressions.parse()
            self._scanner.expect(":")
        except UnsupportedError:
            self._scanner.position = start
            return None
        return test

    def _pieces(self, setting: Setting) -> list[Content]:
        pieces = [self.mixed(setting)]
        while self._scanner.take("|"):
            pieces.append(self.mixed(setting))
        return pieces

    def _elements(self) -> list[Content]:
        scanner, elements = self._scanner, []
        scanner.skip_blank_lines()
        while scanner.match(DASH):
            origin, content = scanner.origin, self._block()
            elements.append([Mark(origin, "newline"), *content] if content else [])
        if not elements:
            raise scanner.unexpected("a dash before each element")
        return elements

    def _clauses(self, origin: Origin, subject: Expression | None) -> Conditional:
        scanner, clauses = self._scanner, []
        scanner.skip_blank_lines()
        is_plain_if = subject is not None and not scanner.sees(DASH)
        if is_plain_if:
            clauses.append(Clause(None, [Mark(origin, "newline"), *self._block()], origin))
        while scanner.match(DASH):
            place, is_else = scanner.origin, scanner.match(_ELSE)
            if is_else and subject and not clauses:
                clauses.append(Clause(None, [], place))
            test = None if is_else else self._test()
            clauses.append(Clause(test, [Mark(place, "newline"), *self._block()], place))
        if not clauses:
            raise scanner.unexpected("a dash before each condition")
        if subject and not clauses[0].test:
            if len(clauses) > 2 or clauses[-1].test:
                raise UnsupportedError("This cannot be read: only an else can follow the first branch here.")
            return Conditional(origin, [clauses[0]._replace(test=subject), *clauses[1:]])
        if not all(each.test for each in clauses[:-1]):
            raise UnsupportedError("This cannot be read: only the last branch can do without a condition.")
        return Conditional(origin, clauses, subject)


def _alternatives(origin: Origin, kinds: str, elements: list[Content]) -> Alternatives:
    is_shuffled = "~" in kinds or "shuffle" in kinds
    if "!" in kinds or "once" in kinds:
        return Alternatives(origin, "once", is_shuffled, elements)
    stops = "$" in kinds or "stopping" in kinds or not (is_shuffled or "&" in kinds or "cycle" in kinds)
    return Alternatives(origin, "stopping" if stops else "cycle", is_shuffled, elements)
