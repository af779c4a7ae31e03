"""Brings each label that is jumped to out to the left edge, where it can be a section's heading."""

from collections import Counter

from model import limits
from model.importers.ink.script.graph import StepGraph
from model.importers.ink.steps import (
    Block,
    Branching,
    Choosing,
    Gosub,
    Goto,
    Label,
    Remark,
    Step,
    Stop,
    blocks_of,
    steps_in,
)

_DEEPEST = limits.BLOCK_DEPTH - 3


def drop_needless_elses(knots: list[Block]) -> None:
    """A menu that runs out ends the story. That need not be said of one that cannot run out."""
    repeated = StepGraph(knots).repeated
    for step in (x for knot in knots for x in steps_in(knot) if isinstance(x, Choosing)):
        is_lasting = any(not (each.is_once or each.guard) for each in step.offers)
        is_safe = step not in repeated and not all(each.is_conditional for each in step.offers)
        if (is_lasting or is_safe) and len(step.otherwise) == 1 and isinstance(step.otherwise[0], Stop):
            step.otherwise.clear()
            step.is_never_empty = True


def falls_through(block: Block) -> bool:
    for step in reversed(block):
        if isinstance(step, Goto | Stop):
            return False
        if isinstance(step, Label) or _holds_label(step):
            return any(map(falls_through, _ways(step))) or isinstance(step, Label)
        if _ways(step) and not any(map(falls_through, _ways(step))):
            return False
    return True


def _ways(step: Step) -> list[Block]:
    return blocks_of(step)[:-1] if isinstance(step, Choosing) and step.is_never_empty else blocks_of(step)


def _holds_label(step: Step) -> bool:
    return any(isinstance(each, Label) for inner in blocks_of(step) for each in steps_in(inner))


def arrange(knots: list[Block]) -> None:
    _simplify(knots)
    for knot in knots:
        head = knot[0]
        assert isinstance(head, Label)
        knot[:] = _hoisted(knot, f"{head.names[0]} continued", 0)
    _simplify(knots)
    _close_menus_above_branches(knots)


def _close_menus_above_branches(knots: list[Block]) -> None:
    """An event can start a knot again, and a spent menu must not then run on into one of its own branches."""
    edges = StepGraph(knots).edges
    for menu in [x for knot in knots for x in steps_in(knot) if isinstance(x, Choosing) and x.is_never_empty]:
        targets = {x.target for each in menu.offers for x in steps_in(each.body) if isinstance(x, Goto)}
        if all(each.is_once for each in menu.offers) and not targets.isdisjoint(edges[menu]):
            menu.otherwise.append(Stop(menu.origin, "end", is_added=True))


def _simplify(knots: list[Block]) -> None:
    """Removes the labels that nothing goes to, and the jumps that were only implied and are not needed."""
    size = 0
    while size != (size := sum(1 for knot in knots for _ in steps_in(knot))):
        shortcuts: dict[Label, Label] = {}
        for knot in knots:
            _find_shortcuts(knot, shortcuts)
        links = [x for knot in knots for x in steps_in(knot) if isinstance(x, Goto | Gosub)]
        for link in links:
            link.target = shortcuts.get(link.target, link.target)
        arrivals = Counter(each.target for each in links)
        for knot in knots:
            knot[:] = _pruned(knot, set(), arrivals)


def _find_shortcuts(block: Block, shortcuts: dict[Label, Label]) -> None:
    for step, following in zip(block, [*block[1:], None], strict=False):
        if isinstance(step, Label) and step.role == "added":
            if isinstance(following, Label) and following.role != "stitch":
                shortcuts[step] = following
            elif isinstance(following, Goto) and following.is_added:
                shortcuts[step] = following.target
        for inner in blocks_of(step):
            _find_shortcuts(inner, shortcuts)


def _pruned(block: Block, below: set[Label], arrivals: Counter[Label]) -> Block:
    """`below` are the labels that its end leads to."""
    steps, is_reached = Block(), True
    for step in block:
        if isinstance(step, Label) and step.role in ("label", "added") and not arrivals[step]:
            continue
        if is_reached or not (isinstance(step, Goto | Stop) and step.is_added):
            steps.append(step)
            is_entered = is_reached or isinstance(step, Label) or _holds_label(step)
            is_reached = is_entered and falls_through([step])
    kept = Block()
    for step in reversed(steps):
        if isinstance(step, Goto) and step.is_added and step.target in below:
            continue
        for inner in blocks_of(step):
            inner[:] = _pruned(inner, below, arrivals)
        if isinstance(step, Branching) and not any(blocks_of(step)):
            continue
        kept.append(step)
        if isinstance(step, Label):
            below = {step, *below}
        elif isinstance(step, Goto) and step.is_added:
            below = {step.target}
        elif not isinstance(step, Remark):
            below = set()
    return kept[::-1]


def _hoisted(block: Block, name: str, depth: int) -> Block:
    """What follows a label in a branch moves below the branching, which then jumps over it."""
    result = Block()
    for step in block:
        result.append(step)
        if isinstance(step, Label) and step.role == "stitch":
            name = f"{step.names[0]} continued"
        onward, moved = Label(step.origin, (name,)), Block()
        for inner in blocks_of(step):
            if depth == _DEEPEST and any(map(blocks_of, inner)):
                inner[:] = [Label(step.origin, (name,)), *_hoisted(inner, name, 0)]
            else:
                inner[:] = _hoisted(inner, name, depth + 1)
            if label := next((each for each in inner if isinstance(each, Label)), None):
                place = inner.index(label)
                moved += [*inner[place:], Goto(step.origin, onward, is_added=True)]
                inner[place:] = [Goto(label.origin, label, is_added=label.role == "added")]
        if moved:
            result += [Goto(step.origin, onward, is_added=True), *moved, onward]
    return result
