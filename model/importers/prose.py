"""Turns text from a word processor into a scene's script. A line that is script already stays as it is."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from model.chart import Chart, State
from model.script.syntax.blocks import parse_script
from model.script.syntax.nodes import (
    AssignLine,
    CallLine,
    ChoiceLine,
    HeadingLine,
    InvalidLine,
    JumpLine,
    LineSyntax,
    SpeechLine,
    TriviaLine,
)
from model.script.syntax.scene_lines import END
from model.script.syntax.source import indent_of
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import format_choice

_INDENT = "    "
_LONGEST_NAME = 5
"""In words. More than this before a colon is a sentence."""
_LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
_MARGIN = re.compile("[\\s\ufeff\u200b]*")
# Word's own bullets are in the private use area, and its second level is the letter o before a tab.
_BULLET = re.compile("(?P<marks>(?:[*+]\\s*)*[*+](?=\\s)|-(?=\\s)|[•◦▪■●○‣\uf0b7\uf0a7]|o(?=\t))\\s*(?=\\S)")
_ARROW = re.compile("(?:--?>|[–—]>|[→\uf0e0])\\s*")
_DIVIDER = re.compile(r"(?:[-*_—]\s*){3,}")
_CODE = re.compile(r"\w+\s*[-+*/%]*=|\w+\(")
_QUOTED = re.compile(r'["“„]([^"“”„]*)["”“]|[‘\'](.*)[’\']|«\s*([^»]*?)\s*»|\[([^\]]*)\]')
_SENTENCE_ENDS = tuple(".!?…。！？")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


class KnownNames(NamedTuple):
    """What the text may refer to besides its own sections."""

    targets: Collection[str] = ()
    speakers: Collection[str] = ()
    lines: Collection[str] = ()
    """Lines that are to stay as they are, without their margins."""


class ConvertedLine(NamedTuple):
    number: int
    """In the source, from 1."""
    text: str
    change: str = ""
    """`narration` or `choice`, if it was made one."""


def known_names(chart: Chart, scene: State, shared: Chart) -> KnownNames:
    lines = (parse_line(line.text) for line in scene.scene)
    targets = {line.name.text for line in lines if isinstance(line, HeadingLine)}
    for state in chart.states.values():
        targets |= {state.name, chart.tree.path(state.id)}
    return KnownNames(targets, {each.name for owner in (chart, shared) for each in owner.speakers.values()})


def split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text)


def is_passage(text: str) -> bool:
    """Whether it is more than a name or a few words, which are pasted as they are."""
    line = text.strip()
    is_sentence = line.rstrip("\"”’'»").endswith(_SENTENCE_ENDS)
    return len(split_lines(text)) > 1 or is_sentence or bool(_BULLET.match(line))


def convert_prose(text: str, known: KnownNames, whole: bool = False) -> list[ConvertedLine]:
    """`whole` says that it is no fragment, so that its margins are mended even if nothing else is."""
    sources = [_with_plain_margin(line) for line in split_lines(text)]
    converter = _Converter(sources, known)
    lines = [line for index in range(len(sources)) for line in converter.convert(index)]
    is_changed = any(line.change for line in lines)
    is_foreign = is_changed or (whole and any(x.strip() and x.strip() not in known.lines for x in sources))
    return _reindented(lines) if is_foreign and _has_stray_margins(lines) else lines


def _with_plain_margin(line: str) -> str:
    margin = _MARGIN.match(line)
    assert margin, "The pattern also matches nothing."
    spaces = re.sub("[\ufeff\u200b]", "", margin[0])
    return re.sub(r"[^\t]", " ", spaces) + line[margin.end() :]


class _Converter:
    def __init__(self, sources: Sequence[str], known: KnownNames) -> None:
        self._sources, self._known = sources, known
        self._parsed = parsed = [parse_line(each) for each in sources]
        headings = (each.name.text for each in parsed if isinstance(each, HeadingLine))
        self._targets = {*known.targets, *headings, END}
        self._speakers = Counter(each.speaker for each in parsed if isinstance(each, SpeechLine))
        has_choice = any(isinstance(each, ChoiceLine) and not each.errors for each in parsed)
        self._is_script = has_choice or any(each.lstrip().startswith(": ") for each in sources)

    def convert(self, index: int) -> list[ConvertedLine]:
        source, line, number = self._sources[index], self._parsed[index], index + 1
        words = source.strip()
        margin = source[: len(source) - len(source.lstrip())]
        if isinstance(line, TriviaLine | HeadingLine) or words in self._known.lines:
            return [ConvertedLine(number, source)]
        if _DIVIDER.fullmatch(words):
            return [ConvertedLine(number, f"{margin}# {words}")]
        if arrow := _ARROW.match(words):
            target = words[arrow.end() :]
            if self._is_option(index, target):
                return self._choice(number, margin, target)
            jump = source if isinstance(line, JumpLine) else f"{margin}-> {target}"
            return [ConvertedLine(number, _straightened(jump) if target.startswith("“") else jump)]
        if bullet := _BULLET.match(words):
            depth = len("".join(bullet["marks"].split())) - 1
            return self._choice(number, margin + _INDENT * depth, words[bullet.end() :])
        if words.endswith(":") and words[0] in "‘„" and _QUOTED.fullmatch(words[:-1]):
            return self._choice(number, margin, words)
        if isinstance(line, ChoiceLine) and not line.errors:
            return [ConvertedLine(number, _with_straight_guard(line))]
        if isinstance(line, ChoiceLine) and (line.once or line.guard or self._has_body(index)):
            return [ConvertedLine(number, _with_straight_guard(line).rstrip() + ":", "choice")]
        if self._is_prose(line):
            return [ConvertedLine(number, f"{margin}: {words}", "narration")]
        return [ConvertedLine(number, source if isinstance(line, SpeechLine) else _straightened(source))]

    def _choice(self, number: int, margin: str, words: str) -> list[ConvertedLine]:
        """The words may end in a jump, which becomes the choice's body."""
        for script in (words, words + ":"):
            line = parse_line(margin + script)
            if isinstance(line, ChoiceLine) and not line.errors and (line.once or line.guard):
                return [ConvertedLine(number, _with_straight_guard(line), "choice")]
        jump = []
        if (arrow := _ARROW.search(words, 1)) and (target := words[arrow.end() :]) in self._targets:
            words, jump = words[: arrow.start()], [ConvertedLine(number, f"{margin}{_INDENT}-> {target}")]
        words = words.strip().removesuffix(":")
        if quoted := _QUOTED.fullmatch(words):
            words = quoted[quoted.lastindex or 0]
        plain = parse_line(f'"{words}":')
        needs_no_escapes = (
            isinstance(plain, ChoiceLine) and plain.words_source.text == words and "\\" not in words
        )
        choice = plain.text if needs_no_escapes else f"{format_choice(words)}:"
        return [ConvertedLine(number, margin + choice, "choice"), *jump]

    def _is_option(self, index: int, target: str) -> bool:
        """Whether an arrow is a bullet. Nothing can follow a jump, and a name is not a sentence."""
        line = parse_line(f"-> {target}")
        name = line.target if isinstance(line, JumpLine) else target
        if not target or self._has_body(index):
            return bool(target)
        if name in self._targets:
            return False
        above = self._sibling_arrow(index, -1)
        continues_list = above is not None and above[:1].islower() == target[:1].islower()
        is_sentence = name.rstrip("\"”’'»").endswith(_SENTENCE_ENDS)
        return is_sentence or continues_list or self._sibling_arrow(index, 1) is not None

    def _has_body(self, index: int) -> bool:
        later = (self._parsed[each] for each in range(index + 1, len(self._parsed)))
        below = next((each for each in later if not isinstance(each, TriviaLine)), None)
        return below is not None and below.indent > self._parsed[index].indent

    def _sibling_arrow(self, index: int, step: int) -> str | None:
        """What follows the arrow of the next or previous line at this depth, if that has one."""
        indent = self._parsed[index].indent
        for other in range(index + step, len(self._parsed) if step > 0 else -1, step):
            line = self._parsed[other]
            if not isinstance(line, TriviaLine) and line.indent <= indent:
                arrow = _ARROW.match(line.text.strip()) if line.indent == indent else None
                return arrow.string[arrow.end() :] if arrow else None
        return None

    def _is_prose(self, line: LineSyntax) -> bool:
        words = line.text.strip()
        match line:
            case SpeechLine(speaker=name):
                parts = name.split()
                is_clause = len(parts) > _LONGEST_NAME or (len(parts) > 2 and parts[-1].islower())
                is_name = name in self._known.speakers or self._speakers[name] > 1 or self._is_script
                return not is_name and words[0] != '"' and (is_clause or any(x in name for x in ",;!?“”"))
            case InvalidLine():
                return not _CODE.match(words)
            case AssignLine() | CallLine():
                return False
            case ChoiceLine():
                return True
        # A sentence that happens to start with a keyword: "if only she knew."
        return words.endswith(_SENTENCE_ENDS) and "#" not in words


def _straightened(code: str) -> str:
    """Curly quotes inside straight ones are part of a text."""
    return code if '"' in code or "'" in code else code.translate(_STRAIGHT_QUOTES)


def _with_straight_guard(line: ChoiceLine) -> str:
    if line.guard is None:
        return line.text
    guard = line.guard.source
    return line.text[: guard.start] + _straightened(guard.text) + line.text[guard.end :]


def _has_stray_margins(lines: Sequence[ConvertedLine]) -> bool:
    return bool(parse_script(line.text for line in lines).placement_errors)


def _reindented(lines: Sequence[ConvertedLine]) -> list[ConvertedLine]:
    """Only what stands below a choice or another header is indented, unlike a paragraph or a list."""
    result, headers = [], list[int]()
    for line in lines:
        parsed, indent = parse_line(line.text), indent_of(line.text)
        while headers and indent <= headers[-1] and not isinstance(parsed, TriviaLine):
            headers.pop()
        words = line.text.lstrip()
        result.append(line._replace(text=_INDENT * len(headers) + words if words else ""))
        if parsed.opens_block:
            headers.append(indent)
    return result
