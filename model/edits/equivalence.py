"""Preconditions under which group, ungroup and lift preserve a chart's behaviour."""

from itertools import product

from model.chart import Chart, Transition
from model.chart.titles import one_line
from model.compiler.structure import can_be_together
from model.errors import InputError
from model.script.nodes import Vary, expressions_in, statements_in, values_in
from model.script.references import Mention, mentions_in
from model.script.scope import Names
from model.script.syntax.nodes import JumpLine
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import hears, parse_trigger
from model.script.typecheck.elements import check_element


def transition_title(transition: Transition) -> str:
    """How a refusal names an arrow."""
    label = one_line(transition.trigger.strip() or transition.guard.strip(), 40)
    return f"arrow {label}" if label.startswith(('"', "“")) else f"arrow “{label or 'always'}”"


def is_jump(mention: Mention) -> bool:
    """Whether a state is named as where a scene goes, and not in a question about it."""
    return mention.slot == "scene" and isinstance(parse_line(mention.line), JumpLine)


def listens_for_done(transition: Transition, state_id: str) -> bool:
    """Whether the arrow answers the event that is raised when this state finishes."""
    trigger = parse_trigger(transition.trigger)
    if trigger.kind == "done":
        return transition.source == state_id
    return any(hears(name, f"done.state.{state_id}") for name in trigger.events)


def is_completion_used(chart: Chart, state_id: str | None) -> bool:
    """Whether anything depends on this state reaching an ending. For the chart itself, that ends the run."""
    if state_id is None:
        return True
    parent = chart.states[state_id].parent
    if parent and chart.states[parent].kind == "parallel" and is_completion_used(chart, parent):
        return True
    return any(listens_for_done(transition, state_id) for transition in chart.transitions.values())


def has_final_states(chart: Chart, state_id: str) -> bool:
    """A scene that is a region counts as one, since it finishes at the end of its script."""
    return any(
        state.kind == "final"
        or (state.kind == "scene" and chart.states[state.parent or ""].kind == "parallel")
        for state in map(chart.states.__getitem__, chart.tree.descendants(state_id))
    )


def require_movable(chart: Chart, transition: Transition, new_source: str) -> None:
    """Refuses an arrow whose label would mean something else if it left another state."""
    names, trigger = Names(chart), parse_trigger(transition.trigger)
    scripts = check_element(transition, names)
    conditions = [*filter(None, [scripts.guard]), *values_in(scripts.choice)]
    expressions = [*conditions, *expressions_in(scripts.blocks.get("actions", ()))]
    old, new = chart.states[transition.source].name, chart.states[new_source].name
    subject = f"{old}'s {transition_title(transition)}"
    if trigger.weight:
        raise InputError(f"{subject} is drawn by weight, which {new} cannot do. Remove the weight first.")
    if trigger.kind == "after":
        raise InputError(f"{subject} waits from when {old} is entered, not {new}. Move or delete it first.")
    if trigger.kind == "done":
        raise InputError(f"{subject} waits for {old} to finish, not {new}. Move or delete it first.")
    if any(each.uses("elapsed", "elapsed_seconds") for each in expressions):
        raise InputError(
            f"{subject} uses elapsed(), which would count the time in {new}. Use a variable instead."
        )
    if trigger.kind == "always" and any(each.uses("chance", "random") for each in conditions):
        raise InputError(
            f"{subject} rolls its dice when {old} is entered, not {new}. Give it a trigger first."
        )
    moved = mentions_in(transition.but(source=new_source), names)
    for here, there in zip(mentions_in(transition, names), moved, strict=False):
        if here.use.id != there.use.id:
            raise InputError(
                f"{subject} uses {here.use.name}, which is not the same variable in {new}. "
                "Rename it or change its owner first."
            )


def describe_kept_state(chart: Chart, transition: Transition) -> str:
    """What an arrow remembers between uses, in words, or "". Copies of it would each remember alone."""
    if parse_trigger(transition.trigger).once:
        return "that it was chosen"
    if parse_trigger(transition.trigger).cooldown:
        return "when it was last taken"
    actions = check_element(transition, Names(chart)).blocks.get("actions", ())
    return "which line it said last" if any(isinstance(x, Vary) for x in statements_in(actions)) else ""


def require_same_tick_order(before: Chart, after: Chart) -> None:
    """Actions for each tick run outermost first, so a change of depth can reorder those of two regions."""
    ticking = [key for key in before.tree.descendants(None) if before.states[key].during]
    old, new = (
        {key: (len(chart.tree.ancestors(key)), place) for place, key in enumerate(ticking)}
        for chart in (before, after)
    )
    moved = [key for key in ticking if old[key] != new[key]]
    unmoved = [key for key in ticking if old[key] == new[key]]
    for one, other in product(moved, unmoved):
        if (old[one] < old[other]) != (new[one] < new[other]) and can_be_together(before, [one, other]):
            raise InputError(
                f"{before.states[one].name} and {before.states[other].name} would run their actions for "
                "each tick in the opposite order, as outer states go first. Move those actions first."
            )
