"""Tells a search's results in terms of a scene's own lines."""

from collections.abc import Iterator
from dataclasses import replace

from model.chart.titles import one_line
from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.guards import never_true
from model.checks.wording import mention, scene_finding, subject
from model.compiler.program import Program
from model.explorer.search import StateSpaceSearch


def locate(program: Program, key: str) -> tuple[str, str]:
    """The element that an id belongs to, and the id again if it is that of a scene's choice or jump."""
    transition = program.transitions.get(key)
    return (transition.source, key) if transition and transition.in_scene else (key, "")


def mention_step(search: StateSpaceSearch, key: str) -> str:
    """A transition's name within a sentence, whether it is drawn or written in a scene."""
    transition = search.program.transitions[key]
    if not transition.in_scene:
        return mention(search.chart, key)
    phrase = search.program.phrases.get(key)
    what = f'the choice "{one_line(phrase.words, 40)}"' if phrase else f"the jump {transition.name}"
    return f"{what} in {subject(search.chart, transition.source)}"


def unreached_in_scene(
    search: StateSpaceSearch, context: CheckContext, key: str, is_exhaustive: bool
) -> Iterator[Finding]:
    """Reports the first of each run of unreached lines and choices, unless a static check explains it."""
    if key not in search.first_edge and is_exhaustive:
        return
    scene = context.flow.scenes[key]
    beats = [each for each in scene.beats.values() if each.id in scene.reached]
    stops = {x for each in beats for x in (each.choices or [each.id]) if each.kind in ("line", "menu")}
    explained = {each.line for each in never_true(context)}
    explained |= {
        x.id for x in scene.choices.values() if x.guard and x.guard.op == "const" and not x.guard.value
    }
    is_in_run = False
    for line in (each.id for each in search.chart.states[key].scene if each.id in stops):
        is_unreached = line not in search.first_edge
        if is_unreached and not is_in_run and line not in explained:
            yield _finding(search, key, line, is_exhaustive)
        is_in_run = is_unreached


def _finding(search: StateSpaceSearch, scene: str, line: str, is_exhaustive: bool) -> Finding:
    if not is_exhaustive:
        message = "this was not reached, though the search could not try everything. Try it yourself."
        return replace(scene_finding(search.chart, "not-heard", scene, line, message), severity="info")
    is_choice = search.program.phrases[line].is_choice
    what = "this choice can never be taken" if is_choice else "this line can never be said"
    message = f"{what}. Check the conditions on the way, or delete it."
    return scene_finding(search.chart, "never-taken" if is_choice else "never-said", scene, line, message)
