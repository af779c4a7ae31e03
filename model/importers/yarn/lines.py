"""Parses one line of a node's body."""

import re

from model.importers.story.passages import Origin, UnsupportedError
from model.importers.yarn.expressions import NAME, parse_expression
from model.importers.yarn.syntax import Condition, Expression, Statement, Text

_KEYWORD = re.compile(
    r"\s*(if|elseif|else|endif|once|endonce|set|declare|call|jump|detour|return|stop|enum|case|endenum)"
    r"(?=[\s>(]|\Z)\s*"
)
_LINE_TEXT = re.compile(r"(?>(?:\\.|(?!<<|//)[^#{\\])*)")
_COMMAND_TEXT = re.compile(r"(?>(?:(?!>>)[^{])*)")
_ASSIGNMENT = re.compile(rf"\$({NAME})\s*(to\b|[-+*/%]?=)")
_TAG = re.compile(r"\s*#\s*([^\s#$<]+)")
_OLD_LINK = re.compile(r"\[\[.*\]\]")


def parse_body_line(origin: Origin) -> Statement:
    """Never raises: a line that cannot be read is an `error`."""
    reader = _LineReader(origin.source.strip(" \t"))
    statement = Statement(origin, "line")
    try:
        reader.read(statement)
    except UnsupportedError as error:
        # An option or an `if` keeps its kind, so that the lines that belong to it still do.
        kind = statement.kind if statement.kind in ("option", "item", "if", "elseif", "once") else "error"
        return Statement(origin, kind, name=str(error))
    return statement


def parse_when(text: str) -> Condition:
    reader = _LineReader(text)
    condition = Condition() if reader.accept(r"always\b") else reader.once() or Condition(reader.expression())
    reader.finish()
    return condition


class _LineReader:
    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0

    def accept(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self._text, self._position):
            self._position = match.end()
        return match

    def _expect(self, pattern: str | re.Pattern[str], reason: str) -> re.Match[str]:
        if match := self.accept(pattern):
            return match
        raise UnsupportedError(reason)

    def expression(self) -> Expression:
        found, self._position = parse_expression(self._text, self._position)
        return found

    def once(self) -> Condition | None:
        if not self.accept(r"\s*once\b"):
            return None
        return Condition(self.expression() if self.accept(r"\s*if\b") else None, is_once=True)

    def finish(self) -> str:
        """Gives the comment that ends the line."""
        return self._expect(r"\s*(?://+(.*))?\Z", "Yarn allows nothing more on this line.")[1] or ""

    def read(self, statement: Statement) -> None:
        if not self._text or self._text.startswith("//"):
            statement.kind = "comment" if self._text else "blank"
        elif self.accept("<<"):
            self._command(statement)
            self._expect(r"\s*>>", "This command should end here, with >>.")
        elif _OLD_LINK.fullmatch(self._text):
            raise UnsupportedError("This link is from Yarn 1. Write an option with -> and a jump.")
        else:
            if arrow := self.accept(r"([-=])>[ \t]*"):
                statement.kind = "option" if arrow[1] == "-" else "item"
            self._line(statement)
        statement.tags += self._tags()
        statement.comment = self.finish().strip()

    def _tags(self) -> tuple[str, ...]:
        return tuple(each[1] for each in iter(lambda: self.accept(_TAG), None))

    def _pieces(self, pattern: re.Pattern[str]) -> list[str | Expression]:
        pieces: list[str | Expression] = []
        while True:
            pieces.append(self._expect(pattern, "")[0])
            if not self.accept(r"\{"):
                return pieces
            pieces.append(self.expression())
            self._expect(r"\s*\}", "A brace is not closed.")

    def _line(self, statement: Statement) -> None:
        pieces = self._pieces(_LINE_TEXT)
        statement.text = _stripped([_unescaped(x) if isinstance(x, str) else x for x in pieces])
        statement.tags = self._tags()
        if not statement.text:
            raise UnsupportedError("This line has no words.")
        if self.accept(r"\s*<<"):
            if not (condition := self.once()):
                self._expect(r"\s*if\b", "Only if or once can follow a line. Put a command on its own line.")
                condition = Condition(self.expression())
            statement.condition = condition
            self._expect(r"\s*>>", "This condition should end here, with >>.")

    def _command(self, statement: Statement) -> None:
        start = self._position
        keyword = self.accept(_KEYWORD)
        statement.kind = keyword[1] if keyword else "command"
        if statement.kind == "stop" and not self._text.startswith(">>", self._position):
            statement.kind, self._position = "command", start
        match statement.kind:
            case "command":
                statement.text = _stripped(self._pieces(_COMMAND_TEXT))
            case "if" | "elseif":
                statement.condition = Condition(self.expression())
            case "once":
                statement.condition = Condition(self.expression() if self.accept(r"if\b") else None, True)
            case "set" | "declare":
                target = self._expect(_ASSIGNMENT, f"Yarn writes it like this: {statement.kind} $gold = 5.")
                statement.name, statement.value = target[1], self.expression()
                statement.operator = "" if target[2] in ("to", "=") else target[2][0]
                if statement.kind == "declare":
                    statement.operator = named[1] if (named := self.accept(rf"\s*as\s+({NAME})")) else ""
            case "call":
                statement.value = self.expression()
                if statement.value.kind != "function":
                    raise UnsupportedError("Only a function can be called.")
            case "jump" | "detour":
                if self.accept(r"\{"):
                    statement.value = self.expression()
                    self._expect(r"\s*\}", "A brace is not closed.")
                else:
                    statement.name = self._expect(r"[^\s<>{}]+", "Name the node to go to.")[0]
            case "enum" | "case":
                statement.name = self._expect(NAME, "A name is missing.")[0]
                if statement.kind == "case" and self.accept(r"\s*(?:=|to\b)"):
                    statement.value = self.expression()


def split_commands(origin: Origin) -> list[Origin]:
    """Yarn lets more follow a command on its line, as in `<<if $rich>>Welcome!`."""
    found, text = [], origin.source
    while match := re.match(
        r'\s*<<(?>(?:\{(?>(?:"(?>(?:\\.|[^"\\])*)"|[^}])*)\}|(?!>>).)*)>>(?=\s*+(?!#|//)\S)', text
    ):
        found.append(origin._replace(source=match[0]))
        text = text[match.end() :]
    return [*found, origin._replace(source=text)]


def _unescaped(text: str) -> str:
    """The escapes of markup and of a speaker's colon are left for later."""
    return re.sub(r"\\([\\<>{}#/])", r"\1", text)


def _stripped(pieces: list[str | Expression]) -> Text:
    first = pieces[0]
    pieces[0] = first.lstrip() if isinstance(first, str) else first
    last = pieces[-1]
    pieces[-1] = last.rstrip() if isinstance(last, str) else last
    return tuple(each for each in pieces if each != "")
