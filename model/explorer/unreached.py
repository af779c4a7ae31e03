"""Reports the states, transitions and lines that were ruled out, and those that are left undecided."""

from collections.abc import Iterator
from dataclasses import replace

from model.chart.titles import one_line
from model.checks.finding import Finding
from model.checks.guards import never_true, shadowed
from model.checks.internal_events import awaited_internal_events, from_game_fixes, never_raised
from model.checks.reachability import never_done
from model.checks.suppressions import is_intended
from model.checks.wording import mention, scene_finding, subject
from model.explorer.explorer import Explorer
from model.explorer.verdicts import Reasons

_REMEDY = "Check the conditions on the way, or delete it."
_CAUSES = ("unreachable", "never-taken", "never-true", "shadowed", "never-done", "never-raised")


class UnreachedFindings:
    """Leaves out what a static check reports, and most of what only lies behind another finding."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._context, self._reasons = explorer, explorer.context, Reasons(explorer)
        self._chart, self._program = explorer.context.chart, explorer.space.program
        self._reached = explorer.space.first_edge
        checks = never_true, shadowed, never_done, never_raised
        self._explained = {x.line or x.element for check in checks for x in check(self._context)}

    def found(self, with_unknown: bool) -> Iterator[Finding]:
        scenes = (key for key in self._context.flow.scenes if not self._is_unreached_on_purpose(key))
        in_scenes = (each for key in scenes for each in self._in_scene(key))
        findings = (*self._transitions(), *self._states(), *self._lines(), *in_scenes)
        return (each for each in findings if with_unknown or each.severity != "info")

    def _unknown(self, key: str) -> str:
        return f"{self._reasons.why_unknown(self._explorer.targets[key])} Try it yourself."

    def _because(self, key: str) -> str:
        values = self._reasons.values_in_the_way(self._explorer.targets[key])
        return f", since {values} there" if values else ""

    def _transitions(self) -> Iterator[Finding]:
        """Skips those that a decision or a history requires."""
        for key, transition in self._program.transitions.items():
            required = transition.kind == "default" or (
                self._program.states[transition.source].kind == "decision" and not transition.expressions
            )
            is_skipped = transition.in_scene or key in self._reached or key in self._explained or required
            if is_skipped or transition.source not in self._reached:
                continue
            name = subject(self._chart, key)
            if not self._explorer.is_impossible(key):
                yield Finding("not-reached", key, f"{name} was not taken. {self._unknown(key)}", "info")
                continue
            why = (
                f"with {transition.guard.text} true" if transition.guard else "before something else happens"
            )
            if transition.weight:
                why = f"{why} and a weight above 0" if transition.guard else "with a weight above 0"
            message = (
                f"{name} is never taken: no playthrough comes to it {why}{self._because(key)}. "
                "Check what leads up to it, or delete it."
            )
            events = awaited_internal_events(self._context, [self._chart.transitions[key]])
            yield Finding("never-taken", key, message, fixes=from_game_fixes(self._context, events))

    def _states(self) -> Iterator[Finding]:
        for key, state in self._chart.states.items():
            is_hidden = key in self._context.flow.reached and key in self._explorer.targets
            is_outermost = state.parent is None or state.parent in self._reached
            if is_hidden and is_outermost and self._explorer.is_impossible(key):
                message = (
                    f"{subject(self._chart, key)} can never be reached: no playthrough takes an arrow to it. "
                    "Check the guards on the way, or delete it."
                )
                yield Finding("unreachable", key, message)

    def _is_unreached_on_purpose(self, key: str) -> bool:
        """Whether the element, or a state around it, is marked so."""
        transition = self._chart.transitions.get(key)
        holders = (key, *self._context.flow.self_and_ancestors(transition.source if transition else key))
        return any(is_intended(self._chart, holder, code) for holder in holders for code in _CAUSES)

    def _lines(self) -> Iterator[Finding]:
        chart = self._chart
        in_scenes = {line.id for state in chart.states.values() for line in state.scene}
        for key, phrase in self._program.phrases.items():
            if phrase.is_choice or phrase.is_reason or key in self._reached or key in in_scenes:
                continue
            if self._is_unreached_on_purpose(phrase.owner):
                continue
            place = f"{'on' if phrase.owner in chart.transitions else 'in'} {mention(chart, phrase.owner)}"
            line = f'The line "{one_line(phrase.words, 50)}" {place}'
            if self._explorer.is_impossible(key):
                message = f"{line} can never be said{self._because(key)}. {_REMEDY}"
                yield Finding("never-said", phrase.owner, message)
            elif self._explorer.targets[key].previous in self._reached:
                yield Finding(
                    "not-heard", phrase.owner, f"{line} was not heard. {self._unknown(key)}", "info"
                )

    def _in_scene(self, key: str) -> Iterator[Finding]:
        """Reports the first of each run of lines and choices that are impossible, or that are unknown."""
        if key not in self._reached:
            return
        scene = self._context.flow.scenes[key]
        beats = [each for each in scene.beats.values() if each.id in scene.reached]
        stops = {x for each in beats for x in (each.choices or [each.id]) if each.kind in ("line", "menu")}
        locked = {
            x.id for x in scene.choices.values() if x.guard and x.guard.op == "const" and not x.guard.value
        }
        run: bool | None = None
        for line in (each.id for each in self._chart.states[key].scene if each.id in stops):
            is_impossible = None if line in self._reached else self._explorer.is_impossible(line)
            if is_impossible not in (None, run) and line not in self._explained and line not in locked:
                yield self._on_line(key, line)
            run = is_impossible

    def _on_line(self, scene: str, line: str) -> Finding:
        if not self._explorer.is_impossible(line):
            message = f"this was not reached. {self._unknown(line)}"
            return replace(scene_finding(self._chart, "not-heard", scene, line, message), severity="info")
        is_choice = self._program.phrases[line].is_choice
        what = "this choice can never be taken" if is_choice else "this line can never be said"
        message = f"{what}{self._because(line)}. {_REMEDY}"
        return scene_finding(self._chart, "never-taken" if is_choice else "never-said", scene, line, message)
