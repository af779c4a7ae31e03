"""What the player sees at one moment of a run: the line that a scene is waiting on, and the menu."""

from contextlib import suppress

from model.engine.errors import Fault
from model.engine.facade.cues import Choice, Line
from model.simulation.runner import ChartRunner
from model.simulation.steps import Microstep


def current_line(runner: ChartRunner, language: str = "") -> Line | None:
    line = runner.character.waiting_line()
    return line and line.translated(language)


def followed_line(runner: ChartRunner, microstep: Microstep | None = None) -> str:
    """The id of the scene's line to highlight: the microstep's, the current one, or the first choice."""
    played = (microstep.beat, *microstep.transitions) if microstep else ()
    line = current_line(runner)
    candidates = (*played, line.id if line else "", *runner.run_state.offered)
    return next((each for each in candidates if each in runner.playable.scene_lines), "")


def can_read_on(runner: ChartRunner) -> bool:
    """Whether `NextLine` would be accepted: a scene waits on a line that is not the prompt of a menu."""
    return runner.character.can_read_on()


def unread_line(runner: ChartRunner) -> Line | None:
    """The current line, unless it is the prompt of a menu."""
    return current_line(runner) if can_read_on(runner) else None


def full_menu(runner: ChartRunner, language: str = "") -> list[Choice]:
    """The offered choices and the locked ones. If the words of a locked one fault, only the offered."""
    with suppress(Fault):
        return runner.full_menu(language)
    return runner.playable.choices(runner.run_state, language)
