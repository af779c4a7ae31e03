"""The sections, choices and jumps of a scene's script, found in one pass by their indentation."""

from functools import lru_cache
from typing import Literal, NamedTuple

from model.chart import Chart, Script, State, Transition
from model.script.syntax.nodes import (
    ChoiceLine,
    HeadingLine,
    JumpLine,
    SectionCallLine,
    TriviaLine,
)
from model.script.syntax.scene_lines import END, unescape_choice
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import format_choice


class SceneBranch(NamedTuple):
    kind: Literal["section", "choice", "jump", "call"]
    text: str
    """A section's name, a choice's words, or the name that a jump or a call gives."""
    line: str
    depth: int
    """How many choices it stands under."""
    choice: str
    """The words of the innermost of those."""
    is_bare: bool = False
    """Whether a jump's target has no quotes, and so may be a section."""


def branches_of(script: Script) -> tuple[SceneBranch, ...]:
    latest = _latest_reading(next((line.id for line in script if line.id), ""))
    read, branches = latest[0]
    if read is not script:
        branches = _read_branches(script)
        latest[0] = script, branches
    return branches


@lru_cache(maxsize=8192)
def _latest_reading(first_id: str) -> list[tuple[Script, tuple[SceneBranch, ...]]]:
    """One cell for each scene. Hashing a long script would cost more than reading it."""
    return [((), ())]


def has_branches(state: State) -> bool:
    return state.kind == "scene" and bool(branches_of(state.scene))


def _read_branches(script: Script) -> tuple[SceneBranch, ...]:
    branches: list[SceneBranch] = []
    open_choices: list[tuple[int, str]] = []
    for stored in script:
        line = parse_line(stored.text)
        while open_choices and line.indent <= open_choices[-1][0] and not isinstance(line, TriviaLine):
            open_choices.pop()
        if not isinstance(line, HeadingLine | ChoiceLine | JumpLine | SectionCallLine):
            continue
        place = stored.id, len(open_choices), open_choices[-1][1] if open_choices else ""
        match line:
            case HeadingLine():
                branches.append(SceneBranch("section", line.name.text, *place))
            case ChoiceLine():
                words = unescape_choice(line.words_source.text)
                branches.append(SceneBranch("choice", words, *place))
                open_choices.append((line.indent, words))
            case JumpLine():
                branches.append(
                    SceneBranch("jump", line.target, *place, line.target_source.text == line.target)
                )
            case SectionCallLine():
                branches.append(SceneBranch("call", line.section.text, *place))
    return tuple(branches)


def jump_transitions(chart: Chart) -> dict[str, Transition]:
    """Each jump from a scene to a state as a transition, by its line's id. Its label is its choice."""
    jumps = {}
    for state in chart.states.values():
        if state.scene and state.kind == "scene":
            branches = branches_of(state.scene)
            sections = {END, *(each.text for each in branches if each.kind == "section")}
            for each in branches:
                leaves = each.kind == "jump" and each.line and not (each.is_bare and each.text in sections)
                if leaves and len(targets := chart.tree.lookup(each.text)) == 1:
                    jumps[each.line] = Transition.model_construct(
                        id=each.line,
                        source=state.id,
                        targets=tuple(targets),
                        trigger=format_choice(each.choice) if each.choice else "",
                    )
    return jumps


def with_jumps(chart: Chart, previous: Chart | None = None) -> Chart:
    """The chart as it is drawn, and never stored: its scenes' jumps are among its transitions.

    What is the same as in the `previous` result is the very same object, so that it is not drawn again.
    """
    if not (jumps := jump_transitions(chart)):
        return chart
    known = previous.transitions if previous else {}
    jumps = {key: known[key] if known.get(key) == jump else jump for key, jump in jumps.items()}
    transitions = chart.transitions | jumps
    is_same = transitions == known and list(transitions) == list(known)
    return chart.but(transitions=known if is_same else transitions)
