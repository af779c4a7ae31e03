"""Moving an arrow that siblings share up to their parent. It keeps the chart's behaviour, or is refused."""

from model.chart import HISTORY_KINDS, Chart, State, Transition, script_text
from model.edits.equivalence import arrow_title, hears_done, memory_of, require_movable
from model.edits.notes import with_notes_of
from model.edits.transitions import reorder, rivals_of
from model.errors import InputError
from model.script.syntax.triggers import hears, parse_trigger


def _meaning(arrow: Transition) -> tuple[object, ...]:
    return arrow.trigger.strip(), arrow.guard.strip(), arrow.targets, script_text(arrow.actions)


def twins_of(chart: Chart, transition_id: str) -> list[str]:
    """The arrows that do the same as this one from its source's siblings."""
    arrow = chart.transitions[transition_id]
    siblings = chart.tree.children(chart.states[arrow.source].parent)
    return [
        key
        for sibling in siblings
        if sibling != arrow.source and chart.states[sibling].kind in ("state", "parallel")
        for key in chart.tree.outgoing(sibling)
        if _meaning(chart.transitions[key]) == _meaning(arrow)
    ]


def lift_transition(chart: Chart, transition_id: str) -> Chart:
    """Moves an arrow to its source's parent, where it serves every child, and drops its twins."""
    arrow = chart.transitions[transition_id]
    source = chart.states[arrow.source]
    if source.parent is None:
        raise InputError(
            f"{source.name} has no parent to lift the arrow to. Group it with its siblings first."
        )
    if source.kind not in ("state", "parallel"):
        raise InputError(f"This arrow belongs to {source.name}, and would mean something else on its parent.")
    parent, twins = chart.states[source.parent], twins_of(chart, transition_id)
    _require_liftable(chart, parent, [chart.transitions[key] for key in (transition_id, *twins)])
    # Among children the parent was never left, so its own actions and timers must not run again now.
    inward = [chart.tree.is_inside(end, parent.id) for end in arrow.targets if end in chart.states]
    lifted = arrow.but(source=parent.id, local=bool(inward) and all(inward))
    lifted = with_notes_of(lifted, *map(chart.transitions.__getitem__, twins))
    result = chart.without(transition_id, *twins).put(lifted)
    # From a child it won over all of the parent's own arrows.
    return reorder(result, transition_id, 0)


def _require_liftable(chart: Chart, parent: State, arrows: list[Transition]) -> None:
    """`arrows` are the one to lift and its twins."""
    tree, first = chart.tree, arrows[0]
    by_hand = f"To change that, drag the arrow's start to {parent.name}."
    if parent.kind == "parallel":
        raise InputError(f"The regions of {parent.name} each answer for themselves. {by_hand}")
    for arrow in arrows:
        require_movable(chart, arrow, parent.id)
        _require_tried_last(chart, arrow)
        if arrow.local and arrow.targets and all(_is_within(chart, x, arrow.source) for x in arrow.targets):
            raise InputError(f"The arrow stays inside {chart.states[arrow.source].name}. {by_hand}")
    if len(arrows) > 1 and (memory := memory_of(chart, first)):
        raise InputError(f"Each state's arrow remembers for itself {memory}. {by_hand}")
    for target in filter(None, map(chart.states.get, first.targets)):
        if target.kind in HISTORY_KINDS and target.parent in tree.ancestors(parent.id):
            raise InputError(
                f"The arrow can come back through {target.name} without leaving {parent.name}. {by_hand}"
            )
    sources = {arrow.source for arrow in arrows}
    for child in map(chart.states.__getitem__, tree.children(parent.id)):
        waits = child.kind in ("state", "parallel", "final")
        if waits and child.id not in sources and not _answers_first(chart, child, first):
            raise InputError(
                f"{child.name} does not have this arrow, and would gain it. Group just the states that have "
                f"it, or drag the arrow's start to {parent.name} to give it to all."
            )


def _is_within(chart: Chart, key: str, outer: str) -> bool:
    return key == outer or (key in chart.states and chart.tree.is_inside(key, outer))


def _require_tried_last(chart: Chart, arrow: Transition) -> None:
    """A parent's arrows are tried, and offered, after its child's."""
    outgoing, rivals = list(chart.tree.outgoing(arrow.source)), rivals_of(chart, arrow.id)
    for later in map(chart.transitions.__getitem__, outgoing[outgoing.index(arrow.id) + 1 :]):
        if later.id in rivals or (hears_done(arrow, arrow.source) and hears_done(later, arrow.source)):
            raise InputError(
                f"In {chart.states[arrow.source].name} this arrow comes before the {arrow_title(later)}, "
                "and on the parent it would come after. Use Try Later on it first."
            )


def _answers_first(chart: Chart, state: State, arrow: Transition) -> bool:
    """Whether the state's own arrows always take what sets this arrow off."""
    wanted, own = (
        parse_trigger(arrow.trigger),
        map(chart.transitions.__getitem__, chart.tree.outgoing(state.id)),
    )
    sure = [parse_trigger(each.trigger) for each in own if not each.guard.strip()]
    if wanted.kind == "always":
        return any(each.kind == "always" for each in sure)
    heard = [name for each in sure for name in each.events]
    return bool(wanted.events) and all(any(hears(name, event) for name in heard) for event in wanted.events)
