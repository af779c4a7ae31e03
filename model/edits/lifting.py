"""Moves a transition that siblings share to their parent, unless that would change the behaviour."""

from model.chart import HISTORY_KINDS, Chart, State, Transition, script_text
from model.edits.equivalence import describe_kept_state, listens_for_done, require_movable, transition_title
from model.edits.notes import with_notes_of
from model.edits.states import ACTIVE_KINDS
from model.edits.transitions import competing_transitions, reorder
from model.errors import InputError
from model.script.branches import is_conditional
from model.script.syntax.triggers import hears, parse_trigger


def _meaning(transition: Transition) -> tuple[object, ...]:
    return (
        transition.trigger.strip(),
        transition.guard.strip(),
        transition.targets,
        script_text(transition.actions),
    )


def sibling_duplicates(chart: Chart, transition_id: str) -> list[str]:
    """The arrows that do the same as this one from its source's siblings."""
    transition = chart.transitions[transition_id]
    siblings = chart.tree.children(chart.states[transition.source].parent)
    return [
        key
        for sibling in siblings
        if sibling != transition.source and chart.states[sibling].kind in ACTIVE_KINDS
        for key in chart.tree.outgoing(sibling)
        if _meaning(chart.transitions[key]) == _meaning(transition)
    ]


def lift_transition(chart: Chart, transition_id: str) -> Chart:
    """Moves a transition to its source's parent, and deletes its duplicates on the siblings."""
    transition = chart.transitions[transition_id]
    source = chart.states[transition.source]
    if source.parent is None:
        raise InputError(
            f"{source.name} has no parent to lift the arrow to. Group it with its siblings first."
        )
    if source.kind not in ACTIVE_KINDS:
        raise InputError(f"This arrow belongs to {source.name}, and would mean something else on its parent.")
    parent, duplicates = chart.states[source.parent], sibling_duplicates(chart, transition_id)
    _require_liftable(chart, parent, [chart.transitions[key] for key in (transition_id, *duplicates)])
    # Among children the parent was never left, so its own actions and timers must not run again now.
    inward = [chart.tree.is_inside(end, parent.id) for end in transition.targets if end in chart.states]
    lifted = transition.but(source=parent.id, local=bool(inward) and all(inward))
    lifted = with_notes_of(lifted, *map(chart.transitions.__getitem__, duplicates))
    result = chart.without(transition_id, *duplicates).put(lifted)
    # From a child it won over all of the parent's own arrows.
    return reorder(result, transition_id, 0)


def _require_liftable(chart: Chart, parent: State, transitions: list[Transition]) -> None:
    """`transitions` are the one to lift and its duplicates."""
    tree, first = chart.tree, transitions[0]
    by_hand = f"To change that, drag the arrow's start to {parent.name}."
    if parent.kind == "parallel":
        raise InputError(f"The regions of {parent.name} each answer for themselves. {by_hand}")
    for transition in transitions:
        require_movable(chart, transition, parent.id)
        _require_tried_last(chart, transition)
        if (
            transition.local
            and transition.targets
            and all(_is_within(chart, x, transition.source) for x in transition.targets)
        ):
            raise InputError(f"The arrow stays inside {chart.states[transition.source].name}. {by_hand}")
    if len(transitions) > 1 and (memory := describe_kept_state(chart, first)):
        raise InputError(f"Each state's arrow remembers for itself {memory}. {by_hand}")
    for target in filter(None, map(chart.states.get, first.targets)):
        if target.kind in HISTORY_KINDS and target.parent in tree.ancestors(parent.id):
            raise InputError(
                f"The arrow can come back through {target.name} without leaving {parent.name}. {by_hand}"
            )
    sources = {transition.source for transition in transitions}
    for child in map(chart.states.__getitem__, tree.children(parent.id)):
        waits = child.kind in (*ACTIVE_KINDS, "final")
        if waits and child.id not in sources and not _answers_first(chart, child, first):
            raise InputError(
                f"{child.name} does not have this arrow, and would gain it. Group just the states that have "
                f"it, or drag the arrow's start to {parent.name} to give it to all."
            )


def _is_within(chart: Chart, key: str, outer: str) -> bool:
    return key == outer or (key in chart.states and chart.tree.is_inside(key, outer))


def _require_tried_last(chart: Chart, transition: Transition) -> None:
    """A parent's arrows are tried, and offered, after its child's."""
    outgoing, competing = (
        list(chart.tree.outgoing(transition.source)),
        competing_transitions(chart, transition.id),
    )
    for later in map(chart.transitions.__getitem__, outgoing[outgoing.index(transition.id) + 1 :]):
        if later.id in competing or (
            listens_for_done(transition, transition.source) and listens_for_done(later, transition.source)
        ):
            raise InputError(
                f"In {chart.states[transition.source].name} this arrow comes before "
                f"the {transition_title(later)}, "
                "and on the parent it would come after. Use Try Later on it first."
            )


def _answers_first(chart: Chart, state: State, transition: Transition) -> bool:
    """Whether the state's own arrows always take what sets this arrow off."""
    wanted, own = (
        parse_trigger(transition.trigger),
        map(chart.transitions.__getitem__, chart.tree.outgoing(state.id)),
    )
    sure = [parse_trigger(each.trigger) for each in own if not is_conditional(each)]
    if wanted.kind == "always":
        return any(each.kind == "always" for each in sure)
    heard = [name for each in sure for name in each.events]
    return bool(wanted.events) and all(any(hears(name, event) for name in heard) for event in wanted.events)
