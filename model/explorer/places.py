"""Places a transition for a finding, whether it is drawn or written in a scene."""

from model.chart.titles import one_line
from model.checks.wording import mention, subject
from model.compiler.program import Program
from model.explorer.search import StateSpace


def locate(program: Program, key: str) -> tuple[str, str]:
    """The element that an id belongs to, and the id again if it is that of a scene's choice or jump."""
    transition = program.transitions.get(key)
    return (transition.source, key) if transition and transition.in_scene else (key, "")


def mention_step(space: StateSpace, key: str) -> str:
    """A transition's name within a sentence, whether it is drawn or written in a scene."""
    transition = space.program.transitions[key]
    if not transition.in_scene:
        return mention(space.chart, key)
    phrase = space.program.phrases.get(key)
    what = f'the choice "{one_line(phrase.words, 40)}"' if phrase else f"the jump {transition.name}"
    return f"{what} in {subject(space.chart, transition.source)}"
