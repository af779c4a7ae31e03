"""Measures the text and size of a state's card and of a transition's label, which is drawn as a pill."""

from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from model.chart import HISTORY_KINDS, Chart, Script, State, Transition, scripts_of
from model.geometry.scene_outline import SceneBranch, branches_of
from model.geometry.text import elided, single_spaced, text_width, wrapped
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import TriggerKind, parse_trigger
from model.wording import counted

NAME_SIZE = 13
"""The font size of a state's name, which is semi-bold. Font sizes are in pixels."""
TEXT_SIZE = 11
ROW_HEIGHT = 15
TITLE_HEIGHT = 32
ROWS_TOP = TITLE_HEIGHT + 3
INSET = 12
"""The distance from a card's sides to its text."""
ICON_ROOM = 16
"""The width of an icon and the gap after it."""
LINK_WIDTH, LINK_HEIGHT = 720, 400
PADDING = 24
"""The distance from a parent's border or header to its children."""
INITIAL_ROOM = 28
"""How far the initial marker extends to the left of a state's title."""
PILL_INSET = 8
PILL_MARGIN = 3
"""The space above a pill's first row and below its last."""
PILL_GAP = 4
CARD_ARROW_LENGTH = 20
"""From the label of a transition that is drawn in a card to its tag."""
BRANCH_INDENT = 14
"""For each level of the map of a scene's branches."""
STICKY_SIZE = (184, 96)

_CARD_TEXT_WIDTH = 216
_PILL_TEXT_WIDTH = 176
_CARD_TAG_WIDTH = 96
_MAX_FORMULA_WIDTH = 376
_MAX_EXTRA_ROWS = 60
_HANGING_INDENT = "  "
_SPEECH_ROWS, _MAX_LINE_ROWS = 3, 12
_MAX_CARD_ROWS = 8
_MAX_TOPIC_ROWS = 24
_MAX_BRANCH_ROWS = 300
_MAX_PILL_ACTION_ROWS = 3
_BOLD_SCALE = 1.06
_SLOT_HEADINGS = {"enter": "", "start": "at start", "during": "each {}", "exit": "on exit", "actions": ""}

RowKind = Literal["trigger", "guard", "speech", "action", "heading", "more", "choice"]
_BRANCH_STYLES: dict[str, tuple[str, RowKind]] = {
    "section": ("== {}", "heading"),
    "choice": ("“{}”", "choice"),
    "jump": ("→ {}", "action"),
    "call": ("call {}", "action"),
}


class TextRow(NamedTuple):
    text: str
    kind: RowKind
    speaker: str = ""
    """The speaker, on every row of a spoken line. Only the first row's text starts with the name."""
    line: str = ""
    """The id of the line of a scene that it stands for."""
    depth: int = 0
    """Its level in the map of a scene's branches."""

    @property
    def width(self) -> float:
        return text_width(self.text, TEXT_SIZE) + self.depth * BRANCH_INDENT

    @property
    def is_cut_short(self) -> bool:
        return self.kind == "more" or self.text.endswith(("…", "…”"))


class _TextSpace(NamedTuple):
    """The space that a card gives to its rows."""

    width: float = _CARD_TEXT_WIDTH
    extra_rows: int = 0
    """How many more rows than usual it may show."""
    line_rows: int = 0
    """How many rows one line may wrap to, if not the usual number."""


class Pill(NamedTuple):
    """A transition's label. Unless its kind is "always", its first row starts with an icon."""

    kind: TriggerKind
    rows: tuple[TextRow, ...]
    width: float
    height: float
    summary: str = ""
    """What it says when zoomed out: the trigger, or else the guard."""


class CardLabel(NamedTuple):
    """A transition that is drawn in its source's card."""

    id: str
    pill: Pill
    top: float
    """The pill's distance from the card's top."""
    tag: Pill | None
    """The name of its target, if it has one."""


class Card(NamedTuple):
    """A state's contents. From the top: its title, rows of script, labels and any children."""

    title: str
    rows: tuple[TextRow, ...]
    labels: tuple[CardLabel, ...]
    width: float
    height: float
    """The minimum height that shows the contents. For a parent state, it is the height of the header."""

    @property
    def is_cut_short(self) -> bool:
        return any(row.is_cut_short for row in self.rows)

    @property
    def text_size(self) -> tuple[float, float]:
        """Its least size, or more if its rows have spread over a larger box."""
        if not self.rows:
            return self.width, self.height
        bottom = self.labels[-1].top + self.labels[-1].pill.height + 2 * PILL_GAP if self.labels else 0
        return (
            max(self.width, round_up_to_8(max(row.width for row in self.rows) + 2 * INSET)),
            max(self.height, _rows_bottom(self.rows), bottom),
        )


def can_draw_in_card(chart: Chart, transition: Transition) -> bool:
    """Whether it has one target, and a source that is a card."""
    source = chart.states.get(transition.source)
    return bool(source and source.kind not in (*HISTORY_KINDS, "decision") and len(transition.targets) == 1)


def is_in_card(chart: Chart, transition: Transition) -> bool:
    """Whether it is drawn in its source's card: it has no target, or its `Bend` says so."""
    if not transition.targets:
        return True
    bend = chart.bends.get(transition.id)
    return bool(bend and bend.in_card and can_draw_in_card(chart, transition))


def is_open_link(chart: Chart, state_id: str) -> bool:
    """Whether its card ends in room for a picture of the chart that it stands for."""
    return bool(chart.states[state_id].link) and state_id in chart.boxes and chart.boxes[state_id].unfolded


def card_of(chart: Chart, state_id: str) -> Card:
    """Measures a state. A history state is a circle with no text, and a decision is a diamond."""
    state = chart.states[state_id]
    title = elided(single_spaced(state.name), NAME_SIZE * _BOLD_SCALE, _CARD_TEXT_WIDTH)
    title_width = text_width(title, NAME_SIZE * _BOLD_SCALE)
    if state.kind in HISTORY_KINDS:
        return Card("", (), (), 32, 32)
    if state.kind == "decision":
        return Card(title, (), (), round_up_to_8(max(64, title_width * 1.45 + 24)), 56)
    rows = _card_rows(chart, state, _TextSpace())
    top = _rows_bottom(rows)
    widths = [title_width + ICON_ROOM * (2 if state.kind == "scene" or state.link else 1)]
    widths += (row.width for row in rows)
    labels = []
    for transition in map(chart.transitions.__getitem__, chart.tree.outgoing(state_id)):
        if is_in_card(chart, transition):
            pill, tag = pill_of(chart, transition), None
            if transition.targets:
                target = chart.states.get(transition.targets[0])
                tag = tag_of(target.name if target else "?", _CARD_TAG_WIDTH)
            labels.append(CardLabel(transition.id, pill, top, tag))
            widths.append(pill.width + (CARD_ARROW_LENGTH + tag.width if tag else 0))
            top += pill.height + PILL_GAP
    height = top + PILL_GAP if labels else top
    if is_open_link(chart, state_id):
        widths.append(LINK_WIDTH)
        height += LINK_HEIGHT
    return Card(title, rows, tuple(labels), round_up_to_8(max(72, *widths) + 2 * INSET), max(40, height))


def filled_card(chart: Chart, state_id: str, card: Card, width: float, height: float) -> Card:
    """The card with as much of its text as a larger box can show. Its least size stays the same."""
    spare_rows = min(int((height - card.height) // ROW_HEIGHT), _MAX_EXTRA_ROWS)
    if (width <= card.width and spare_rows <= 0) or not card.is_cut_short:
        return card
    state, room = chart.states[state_id], len(card.rows) + spare_rows
    space = _TextSpace(max(_CARD_TEXT_WIDTH, width - 2 * INSET), spare_rows)
    wider = space._replace(extra_rows=min(0, room - _MAX_CARD_ROWS))
    # Every line matters more than the end of a long one.
    for attempt in (space._replace(line_rows=_MAX_LINE_ROWS), space, wider):
        rows = _card_rows(chart, state, attempt)
        fits = len(rows) <= room and all(row.width <= width - 2 * INSET for row in rows)
        if fits and not (attempt.line_rows and any(row.kind == "more" for row in rows)):
            drop = max(0, len(rows) - len(card.rows)) * ROW_HEIGHT
            labels = tuple(label._replace(top=label.top + drop) for label in card.labels)
            return card._replace(rows=rows, labels=labels)
    return card


def formula_width(chart: Chart, state_id: str) -> float:
    """The width of a card that cuts none of its actions short, within reason."""
    rows = _card_rows(chart, chart.states[state_id], _TextSpace(_MAX_FORMULA_WIDTH))
    return round_up_to_8(max((row.width for row in rows if row.kind == "action"), default=0) + 2 * INSET)


def pill_of(chart: Chart, transition: Transition) -> Pill:
    """Measures a transition's label. An empty one, as on a history state's default, has no rows or size."""
    source = chart.states.get(transition.source)
    default_text = "always"
    if source and source.kind in HISTORY_KINDS:
        default_text = ""
    elif source and source.kind == "decision":
        default_text = "else"
    elif source and source.scene and any(each.line == transition.id for each in branches_of(source.scene)):
        default_text = "jump"
    actions = tuple(line.text for line in transition.actions[: _MAX_PILL_ACTION_ROWS + 1])
    return _pill(
        transition.trigger, transition.guard, actions, len(transition.actions), default_text, chart.tick
    )


def tag_of(name: str, width: float = _PILL_TEXT_WIDTH) -> Pill:
    """The tag at the end of a stub, which names the transition's other end."""
    words = single_spaced(name)
    return _pill_from_rows("always", [TextRow(elided(words, TEXT_SIZE, width), "trigger")], words)


@lru_cache(maxsize=32768)
def _pill(
    trigger_text: str, guard: str, actions: tuple[str, ...], count: int, default_text: str, tick: str
) -> Pill:
    trigger = parse_trigger(trigger_text)
    clauses = [single_spaced(f"{each.keyword.text} {each.amount.text}") for each in trigger.clauses]
    words = single_spaced(trigger_text[: trigger.clauses[0].keyword.start] if clauses else trigger_text)
    if trigger.kind == "always":
        words = "" if guard or clauses else default_text
    elif trigger.kind == "after" and trigger.delay.isdecimal():
        words = single_spaced(f"{words} {tick if trigger.delay == '1' or tick.endswith('s') else tick + 's'}")
    elif trigger.kind == "choice" and not trigger.error:
        words = f"“{single_spaced(trigger.choice)}”" + (" once" if trigger.once else "")
    rows = [
        TextRow(text, "trigger")
        for text in wrapped(words, TEXT_SIZE, _PILL_TEXT_WIDTH - ICON_ROOM, 2)
        if text
    ]
    rows += [TextRow(elided(each, TEXT_SIZE, _PILL_TEXT_WIDTH), "trigger") for each in clauses]
    if guard:
        guard = f"[{single_spaced(guard)}]"
        rows += [TextRow(text, "guard") for text in wrapped(guard, TEXT_SIZE, _PILL_TEXT_WIDTH, 3)]
    lines = [_line_rows(line, _PILL_TEXT_WIDTH, 2 if count == 1 else 1) for line in actions]
    rows += _truncate_rows(lines, count, _MAX_PILL_ACTION_ROWS)
    return _pill_from_rows(trigger.kind, rows, words or guard or " ".join(row.text for row in rows))


def _pill_from_rows(kind: TriggerKind, rows: list[TextRow], summary: str) -> Pill:
    if not rows:
        return Pill(kind, (), 0, 0)
    widths = [row.width for row in rows]
    widths[0] += 0 if kind == "always" else ICON_ROOM
    width = 2 * ceil(max(widths) / 2) + 2 * PILL_INSET
    return Pill(kind, tuple(rows), width, len(rows) * ROW_HEIGHT + 2 * PILL_MARGIN, summary)


def _rows_bottom(rows: tuple[TextRow, ...]) -> float:
    return TITLE_HEIGHT + (len(rows) * ROW_HEIGHT + 8 if rows else 0)


def _card_rows(chart: Chart, state: State, space: _TextSpace) -> tuple[TextRow, ...]:
    rows = _state_rows(state, chart.tick, space)
    if state.kind == "scene":
        if state.during or state.exit:
            rows += (TextRow("scene", "heading"),)
        unfolded = state.id in chart.boxes and chart.boxes[state.id].unfolded
        extra_rows = max(0, space.extra_rows - max(0, len(rows) - _MAX_CARD_ROWS))
        rows += _scene_rows(state.scene, unfolded, space._replace(extra_rows=extra_rows))
    if arriving := sum(is_in_card(chart, chart.transitions[key]) for key in chart.tree.incoming(state.id)):
        rows += (TextRow(f"← {counted(arriving, 'arrow')} from cards", "heading"),)
    return rows


def _state_rows(state: State, tick: str, space: _TextSpace) -> tuple[TextRow, ...]:
    lines: list[list[TextRow]] = []
    if state.link:
        lines.append([TextRow(elided(single_spaced(state.link), TEXT_SIZE, space.width), "heading")])
    count = len(lines)
    for slot, script in scripts_of(state).items():
        if script and slot in _SLOT_HEADINGS:
            lines += _script_lines(script, _SLOT_HEADINGS[slot].format(tick), space)
            count += len(script)
    return tuple(_truncate_rows(lines, count, _MAX_CARD_ROWS + space.extra_rows))


def _scene_rows(script: Script, unfolded: bool, space: _TextSpace) -> tuple[TextRow, ...]:
    """Its sections and topics, or when unfolded all its branches. A scene with none shows how it begins."""
    branches = [
        each
        for each in branches_of(script)
        if unfolded or (each.depth == 0 and each.kind in ("section", "choice"))
    ]
    if branches:
        limit = (_MAX_BRANCH_ROWS if unfolded else _MAX_TOPIC_ROWS) + space.extra_rows
        lines = [[_branch_row(each, space.width)] for each in branches[: limit + 1]]
        return tuple(_truncate_rows(lines, len(branches), limit))
    if not script:
        return (TextRow("No lines yet", "heading"),)
    lines = _script_lines(script, "", space)
    return tuple(_truncate_rows(lines, len(script), _MAX_CARD_ROWS + space.extra_rows))


def _branch_row(branch: SceneBranch, width: float) -> TextRow:
    pattern, kind = _BRANCH_STYLES[branch.kind]
    room = max(_CARD_TEXT_WIDTH - ICON_ROOM, width - 2 * ICON_ROOM - branch.depth * BRANCH_INDENT)
    words = elided(single_spaced(branch.text), TEXT_SIZE, room)
    return TextRow(pattern.format(words), kind, line=branch.line, depth=branch.depth)


def _script_lines(script: Script, heading: str, space: _TextSpace) -> list[list[TextRow]]:
    shown = script[: _MAX_CARD_ROWS + space.extra_rows + 1]
    lines = [_line_rows(line.text, space.width, space.line_rows) for line in shown]
    if heading:
        lines[0].insert(0, TextRow(elided(single_spaced(heading), TEXT_SIZE, _CARD_TEXT_WIDTH), "heading"))
    return lines


def _line_rows(line: str, width: float, max_rows: int) -> list[TextRow]:
    """With no `max_rows`, a spoken line wraps to a few rows and an action has one."""
    indent = " " * min(8, (len(line) - len(line.lstrip())) * 3 // 4)
    width -= text_width(indent, TEXT_SIZE)
    words = single_spaced(line)
    if speech := parse_speech(words):
        speaker = speech.speaker_source.text if speech.speaker_value else speech.speaker
        texts = wrapped(words if speaker else speech.words, TEXT_SIZE, width, max_rows or _SPEECH_ROWS)
        return [TextRow(indent + text, "speech", speaker) for text in texts]
    if max_rows <= 1 or text_width(words, TEXT_SIZE) <= width:
        return [TextRow(indent + elided(words, TEXT_SIZE, width), "action")] if words else []
    first, *rest = wrapped(words, TEXT_SIZE, width - text_width(_HANGING_INDENT, TEXT_SIZE), max_rows)
    return [TextRow(indent + text, "action") for text in (first, *(_HANGING_INDENT + each for each in rest))]


def _truncate_rows(lines: list[list[TextRow]], count: int, max_rows: int) -> list[TextRow]:
    """The rows of as many of `count` lines as fit, then how many lines are left out."""
    rows: list[TextRow] = []
    shown = 0
    for line in lines:
        if rows and len(rows) + len(line) > max_rows - (shown + 1 < count):
            break
        rows += line
        shown += 1
    return [*rows, TextRow(f"+ {count - shown} more", "more")] if shown < count else rows


def round_up_to_8(size: float) -> int:
    return 8 * ceil(size / 8)
