"""What a state's card and an arrow's label say, and how much room they take."""

from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from model.chart import HISTORY_KINDS, Chart, Script, State, Transition, scripts_of
from model.geometry.text import elided, single_spaced, text_width, wrapped
from model.script.syntax.lines import parse_speech
from model.script.syntax.triggers import TriggerKind, parse_trigger

NAME_SIZE = 13
"""Font sizes are in pixels. Names are semi-bold."""
TEXT_SIZE = 11
ROW_HEIGHT = 15
TITLE_HEIGHT = 32
INSET = 12
"""From a card's sides to its text."""
ICON_ROOM = 16
"""What an icon takes, with the gap after it."""
PADDING = 24
"""From a parent's border or header to its children."""
INITIAL_ROOM = 28
"""The starting mark points at the middle of a state's title, from this far to its left."""
PILL_INSET = 8
PILL_MARGIN = 3
"""Above a pill's first row and below its last."""
PILL_GAP = 4
STICKY_SIZE = (184, 96)

_CARD_TEXT = 216
_PILL_TEXT = 176
_CARD_ROWS = 8
_PILL_ACTION_ROWS = 3
_BOLD = 1.06
_SLOT_WORDS = {"enter": "", "start": "at start", "during": "each {}", "exit": "on exit", "actions": ""}

RowKind = Literal["trigger", "guard", "speech", "action", "heading", "more"]


class Row(NamedTuple):
    text: str
    kind: RowKind
    speaker: str = ""
    """Who speaks, on every row of a spoken line. The first row's text starts with the name."""


class Pill(NamedTuple):
    """An arrow's label. Unless its kind is "always", its first row starts with an icon."""

    kind: TriggerKind
    rows: tuple[Row, ...]
    width: float
    height: float


class Card(NamedTuple):
    """From the top: the title, the rows, the pills of the arrows that have no target, any children."""

    title: str
    rows: tuple[Row, ...]
    handlers: tuple[tuple[str, Pill, float], ...]
    """Each targetless arrow's id, its pill, and the pill's distance from the card's top."""
    width: float
    height: float
    """The size that shows all this. In a parent, `height` is that of its header."""


def card_of(chart: Chart, state_id: str) -> Card:
    """A history is a circle with no words, and a decision a diamond around its title."""
    state = chart.states[state_id]
    title = elided(single_spaced(state.name), NAME_SIZE * _BOLD, _CARD_TEXT)
    title_width = text_width(title, NAME_SIZE * _BOLD)
    if state.kind in HISTORY_KINDS:
        return Card("", (), (), 32, 32)
    if state.kind == "decision":
        return Card(title, (), (), in_eights(max(64, title_width * 1.45 + 24)), 56)
    rows = _state_rows(state, chart.tick)
    top: float = TITLE_HEIGHT + (len(rows) * ROW_HEIGHT + 8 if rows else 0)
    widths = [title_width + ICON_ROOM, *(text_width(row.text, TEXT_SIZE) for row in rows)]
    handlers = []
    for arrow in map(chart.transitions.__getitem__, chart.tree.outgoing(state_id)):
        if not arrow.targets:
            pill = pill_of(chart, arrow)
            handlers.append((arrow.id, pill, top))
            widths.append(pill.width)
            top += pill.height + PILL_GAP
    height = top + PILL_GAP if handlers else top
    return Card(title, rows, tuple(handlers), in_eights(max(72, *widths) + 2 * INSET), max(40, height))


def pill_of(chart: Chart, arrow: Transition) -> Pill:
    """Has no rows and no size when there is nothing to say, as on a history's default arrow."""
    source = chart.states.get(arrow.source)
    bare = "always"
    if source and source.kind in HISTORY_KINDS:
        bare = ""
    elif source and source.kind == "decision":
        bare = "else"
    actions = tuple(line.text for line in arrow.actions[: _PILL_ACTION_ROWS + 1])
    return _pill(arrow.trigger, arrow.guard, actions, len(arrow.actions), bare, chart.tick)


def tag_of(name: str) -> Pill:
    """The tag at the end of a stub, which names the arrow's other end."""
    return _sized("always", [Row(elided(single_spaced(name), TEXT_SIZE, _PILL_TEXT), "trigger")])


@lru_cache(maxsize=32768)
def _pill(typed: str, guard: str, actions: tuple[str, ...], count: int, bare: str, tick: str) -> Pill:
    trigger = parse_trigger(typed)
    words = single_spaced(typed)
    if trigger.kind == "always":
        words = "" if guard else bare
    elif trigger.kind == "after" and trigger.delay.isdecimal():
        words = single_spaced(f"{words} {tick if trigger.delay == '1' or tick.endswith('s') else tick + 's'}")
    elif trigger.kind == "choice" and not trigger.error:
        words = f"“{single_spaced(trigger.choice)}”" + (" once" if trigger.once else "")
    rows = [Row(text, "trigger") for text in wrapped(words, TEXT_SIZE, _PILL_TEXT - ICON_ROOM, 2) if text]
    if guard:
        rows += [
            Row(text, "guard") for text in wrapped(f"[{single_spaced(guard)}]", TEXT_SIZE, _PILL_TEXT, 2)
        ]
    lines = [_line_rows(line, _PILL_TEXT, 2 if count == 1 else 1) for line in actions]
    return _sized(trigger.kind, rows + _capped(lines, count, _PILL_ACTION_ROWS))


def _sized(kind: TriggerKind, rows: list[Row]) -> Pill:
    if not rows:
        return Pill(kind, (), 0, 0)
    widths = [text_width(row.text, TEXT_SIZE) for row in rows]
    widths[0] += 0 if kind == "always" else ICON_ROOM
    width = 2 * ceil(max(widths) / 2) + 2 * PILL_INSET
    return Pill(kind, tuple(rows), width, len(rows) * ROW_HEIGHT + 2 * PILL_MARGIN)


def _state_rows(state: State, tick: str) -> tuple[Row, ...]:
    lines: list[list[Row]] = []
    if state.link:
        lines.append([Row(elided(single_spaced(state.link), TEXT_SIZE, _CARD_TEXT), "heading")])
    count = len(lines)
    for slot, script in scripts_of(state).items():
        if script:
            lines += _script_lines(script, _SLOT_WORDS[slot].format(tick))
            count += len(script)
    return tuple(_capped(lines, count, _CARD_ROWS))


def _script_lines(script: Script, heading: str) -> list[list[Row]]:
    lines = [_line_rows(line.text, _CARD_TEXT, 3) for line in script[: _CARD_ROWS + 1]]
    if heading:
        lines[0].insert(0, Row(elided(single_spaced(heading), TEXT_SIZE, _CARD_TEXT), "heading"))
    return lines


def _line_rows(line: str, width: float, most: int) -> list[Row]:
    indent = " " * min(8, (len(line) - len(line.lstrip())) * 3 // 4)
    width -= text_width(indent, TEXT_SIZE)
    words = single_spaced(line)
    if speech := parse_speech(words):
        texts = wrapped(words if speech.speaker else speech.words, TEXT_SIZE, width, most)
        return [Row(indent + text, "speech", speech.speaker) for text in texts]
    return [Row(indent + elided(words, TEXT_SIZE, width), "action")] if words else []


def _capped(lines: list[list[Row]], count: int, most: int) -> list[Row]:
    """The rows of as many of `count` lines as fit, then how many lines are left out."""
    rows: list[Row] = []
    shown = 0
    for line in lines:
        if rows and len(rows) + len(line) > most - (shown + 1 < count):
            break
        rows += line
        shown += 1
    return [*rows, Row(f"+ {count - shown} more", "more")] if shown < count else rows


def in_eights(size: float) -> int:
    return 8 * ceil(size / 8)
