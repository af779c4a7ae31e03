"""Compares two versions of a chart, and lists the effects on saves made with the older."""

from collections.abc import Iterator
from typing import Literal

from model.chart import HISTORY_KINDS, Chart, State, Variable
from model.chart.titles import describe
from model.chart.value_types import enum_name
from model.checks.saves.effect import SaveEffect
from model.checks.saves.option_effects import option_effects, type_change
from model.checks.saves.scene_effects import scene_effects
from model.checks.saves.tuning_effects import tuning_effects
from model.checks.saves.unrecorded_data import unrecorded_data_effects
from model.compiler.analysis import analyse
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.lowering import compile_chart
from model.compiler.program import Program
from model.edits.scripts import spoken_lines
from model.engine.inspection import Tables, surviving_configuration, survivor_of
from model.script.syntax.delays import parse_delay
from model.script.syntax.source import SourceText
from model.script.syntax.statements import is_spoken
from model.script.syntax.triggers import parse_trigger

_MOST_NAMED = 4


_NO_LONGER_SET = "is no longer set by any script, so saves take its starting value"


def effects_on_saves(old: Chart, new: Chart) -> list[SaveEffect]:
    """Compares two resolved charts, worst effect first. Raises `CannotRun` if the new one has errors."""
    if old.key and old.key != new.key:
        message = f"The key was {old.key} and is now {new.key}, so every old save is refused. Change it back."
        return [SaveEffect("save-key", "error", "", message)]
    program = compile_chart(new)
    tables = LoadedProgram(program).tables
    effects = [
        *_states(old, new, tables),
        *_regions(old, new),
        *_variables(old, new),
        *option_effects(old, new),
        *_pending_work(old, new),
    ]
    # An old chart with errors cannot be compiled, and no game can have shipped it.
    if not analyse(old).problems:
        before = compile_chart(old)
        effects += [
            *_constants(before, program),
            *tuning_effects(before, program),
            *_due_transitions(new, before, program),
            *scene_effects(before, program, tables),
            *unrecorded_data_effects(before, program),
        ]
    return sorted(effects, key=lambda each: each.severity == "info")


def with_redirect(chart: Chart, deleted: str, state: str | None) -> Chart:
    """Redirects saves in a deleted state to `state`, or with None to the start of its parent."""
    others = {key: target for key, target in chart.redirects.items() if key != deleted}
    return chart.but(redirects=others | ({deleted: state} if state else {}))


def can_rest(state: State) -> bool:
    """Whether the state can be active between steps, and so in a save."""
    return state.kind not in (*HISTORY_KINDS, "decision")


def _restore_target(tables: Tables, path: list[str]) -> tuple[str, str]:
    """Where the engine restores a save made at this path: a state's id, and the innermost states' names."""
    target = survivor_of(tables, path)
    leaves = surviving_configuration(tables, [path], {}).leaves
    leaves = [each for each in leaves if target in (each, *each.ancestors)]
    names = [each.name for each in leaves[:_MOST_NAMED]]
    if len(leaves) > _MOST_NAMED:
        names.append(f"{len(leaves) - _MOST_NAMED:,} more")
    return leaves[0].id, " and ".join(names)


def _states(old: Chart, new: Chart, tables: Tables) -> Iterator[SaveEffect]:
    for key, state in old.states.items():
        now = new.states.get(key)
        if state.kind in HISTORY_KINDS and not (now and now.kind in HISTORY_KINDS):
            yield SaveEffect("save-history", "info", "", f"What {state.name} remembered is dropped.")
        if (
            not can_rest(state)
            or old.tree.children(key)
            or (now and can_rest(now) and not new.tree.children(key))
        ):
            continue
        path = [*reversed(old.tree.ancestors(key)), key]
        element, names = _restore_target(tables, path)
        opening = f"Saves made in {old.tree.short_path(key)} carry on in {names}"
        if now:
            yield SaveEffect("save-state", "info" if can_rest(now) else "warning", element, f"{opening}.")
        elif any(each in tables.redirects for each in path):
            yield SaveEffect("save-state", "info", element, f"{opening}, as redirected.", key)
        else:
            message = f"{opening}, because it was deleted. Redirect them if they belong elsewhere."
            yield SaveEffect("save-state", "warning", element, message, key)


def _regions(old: Chart, new: Chart) -> Iterator[SaveEffect]:
    for key, state in old.states.items():
        # One innermost survivor stands for each region.
        inside = [
            next(
                (s for s in (*old.tree.descendants(r), r) if s in new.states and not old.tree.children(s)), ""
            )
            for r in (old.tree.children(key) if state.kind == "parallel" else ())
            if can_rest(old.states[r])
        ]
        kept = [each for each in inside if each]
        for other in kept[1:]:
            shared = new.tree.common_parent([kept[0], other])
            if shared is None or new.states[shared].kind != "parallel":
                first = new.states[kept[0]].name
                second = new.states[other].name
                message = (
                    f"{first} and {second} can no longer be active together. Saves in both keep {first}."
                )
                yield SaveEffect("save-region", "warning", other, message)
    for key, state in new.states.items():
        parallel = state.parent and new.states[state.parent].kind == "parallel"
        if (
            parallel
            and can_rest(state)
            and not any(s in old.states for s in (key, *new.tree.descendants(key)))
        ):
            message = f"The new region {state.name} starts fresh in old saves, without its enter actions."
            yield SaveEffect("save-region", "info", key, message)


def _variables(old: Chart, new: Chart) -> Iterator[SaveEffect]:
    for key, before in old.variables.items():
        if not before.game and (loss := _loss(before, new.variables.get(key))):
            yield SaveEffect(
                "save-variable", "warning", key if key in new.variables else "", f"{before.name} {loss}."
            )
    for key, variable in new.variables.items():
        if not variable.game and (key not in old.variables or old.variables[key].game):
            start = "the variant's value or its default" if variable.setting else "its default"
            yield SaveEffect(
                "save-variable",
                "info",
                key,
                f"{variable.name} is new, and starts at {start} in old saves.",
            )


def _constants(old: Program, new: Program) -> Iterator[SaveEffect]:
    for key, stamp in new.constants.items():
        name = new.variables[key].name
        if key not in old.variables or old.variables[key].game or old.constants.get(key) == stamp:
            continue
        if old.variables[key].setting or new.variables[key].setting:
            continue
        severity: Literal["info", "warning"] = "info" if key in old.constants else "warning"
        change = "has a new value, which saves take" if key in old.constants else _NO_LONGER_SET
        message = f"{name} {change} unless the game set it. Format 1 saves cannot tell, and keep their value."
        yield SaveEffect("save-variable", severity, key, message)


def _due_transitions(chart: Chart, old: Program, new: Program) -> Iterator[SaveEffect]:
    for key, each in new.transitions.items():
        before = old.transitions.get(key)
        if each.kind not in ("always", "done") or each.source not in old.states:
            continue
        if new.states[each.source].kind == "decision":
            continue
        if not before or (before.kind, before.stamp) != (each.kind, each.stamp):
            message = f"{describe(chart, chart.transitions[key])} is taken on loading, where it is due."
            if not each.targets or (each.guard and old.shape == new.shape):
                message += " Format 1 saves cannot tell that it is new, and do not take it then."
            yield SaveEffect("save-arrow", "info", key, message)


def _loss(before: Variable, now: Variable | None) -> str:
    if now is None:
        return f"was deleted, so {'any override of it' if before.setting else 'its saved value'} is dropped"
    if now.game:
        return "now belongs to the game, so its saved value is dropped"
    if (enum_name(before.type) or enum_name(now.type)) and (change := type_change(before, now)):
        return change
    if before.type == "text" != now.type:
        return "is no longer a text, so a saved value that is not a number, true or false is reset"
    if (before.type, now.type) == ("float", "int"):
        return "is now a whole number, so saved values are rounded"
    if now.type == "bool" != before.type:
        return "is now true or false, so every saved number but 0 becomes true"
    if now.state not in (None, before.state):
        return "now belongs to another state, so saves made outside that state drop its value"
    raised = now.minimum is not None and (before.minimum is None or now.minimum > before.minimum)
    lowered = now.maximum is not None and (before.maximum is None or now.maximum < before.maximum)
    return "has a narrower range, so saved values outside it are clamped" if raised or lowered else ""


def _timers(chart: Chart) -> dict[str, str]:
    triggers = {key: parse_trigger(transition.trigger) for key, transition in chart.transitions.items()}
    return {key: trigger.delay for key, trigger in triggers.items() if trigger.kind == "after"}


def _in_seconds(chart: Chart, delay: str) -> bool:
    return parse_delay(SourceText(delay), chart.tick).seconds is not None


def _pending_work(old: Chart, new: Chart) -> Iterator[SaveEffect]:
    before, now = _timers(old), _timers(new)
    if old.ticks_per_second and old.ticks_per_second != new.ticks_per_second:
        message = (
            f"There were {old.ticks_per_second} ticks per second. A running timer in ticks keeps its count "
            "of them, and one in seconds keeps its time."
        )
        yield SaveEffect("save-timer", "info", "", message)
    for key, delay in now.items():
        transition = new.transitions[key]
        if key not in before and transition.source in old.states:
            yield SaveEffect(
                "save-timer",
                "info",
                key,
                f"{describe(new, transition)} is new, and starts counting on loading.",
            )
        elif before.get(key, delay) != delay:
            is_kept = _in_seconds(old, before[key]) == _in_seconds(new, delay)
            outcome = "keeps its time" if is_kept else "starts again"
            message = f"{describe(new, transition)} was after {before[key]}. If running, it {outcome}."
            yield SaveEffect("save-timer", "info", key, message)
    for key in before:
        if key not in now and old.transitions[key].source in new.states:
            yield SaveEffect(
                "save-timer", "info", "", f"{describe(old, old.transitions[key])} is gone, and will not fire."
            )
    if gone := len(_line_ids(old) - _line_ids(new)):
        count = "A deleted line is" if gone == 1 else f"{gone:,} deleted lines are"
        yield SaveEffect("save-line", "info", "", f"{count} skipped where still waiting to be said.")
    for each in (*old.events.values(), *old.commands.values()):
        if not new.find(each.id):
            yield SaveEffect(
                "save-cue",
                "info",
                "",
                f"{each.name} was deleted, and is dropped where a save has it waiting.",
            )


def _line_ids(chart: Chart) -> set[str]:
    return {line.id for each in chart.elements() for line in spoken_lines(each) if is_spoken(line.text)}
