"""What decides whether a transition is taken, as portable code: its cooldown, its guard and any draw."""

from model.compiler.codegen import tree
from model.compiler.codegen.expressions import ExpressionEmitter
from model.compiler.codegen.routine import M, Routine, V, call, constant
from model.compiler.codegen.tree import BOOL, FLOAT, INT, NONE, Apply, CodeType, Term
from model.compiler.program import CompiledTransition


def add_condition(routine: Routine, transition: CompiledTransition) -> None:
    """Adds nothing for a transition that is always taken."""
    if transition.weight:
        routine.add(tree.Return(_is_drawn(routine, transition)))
    elif test := _test(routine, transition):
        routine.add(tree.Return(test))


def add_marks(routine: Routine, transition: CompiledTransition) -> None:
    """What taking a transition notes, ahead of its actions."""
    if _avoids_repeats(routine, transition):
        routine.reach("queues")
        routine.add(tree.Perform(call(NONE, "mark_drawn", M, transition.id)))
    if transition.cooldown:
        routine.reach("queues")
        [length] = ExpressionEmitter(routine).emit(transition.cooldown)
        routine.add(tree.Perform(call(NONE, "start_cooldown", M, transition.id, length)))


def _avoids_repeats(routine: Routine, transition: CompiledTransition) -> bool:
    return transition.weight is not None and routine.program.states[transition.source].no_repeat


def _test(routine: Routine, transition: CompiledTransition) -> Term | None:
    emitter, tests = ExpressionEmitter(routine), list[Term]()
    if _avoids_repeats(routine, transition):
        tests.append(Apply(BOOL, "not", (call(BOOL, "was_drawn_last", M, transition.id),)))
    if transition.cooldown:
        tests.append(call(BOOL, "is_ready", M, transition.id))
    if not (tests or transition.weight):
        return emitter.emit(transition.guard)[0] if transition.guard else None
    with emitter.conditionally():
        tests += emitter.emit(transition.guard) if transition.guard else []
    return Apply(BOOL, "and", tuple(tests)) if len(tests) > 1 else next(iter(tests), None)


def _is_drawn(routine: Routine, branch: CompiledTransition) -> Term:
    """Branches are asked in turn. The first makes the draw, and leaves the result for the others."""
    branches = routine.program.draws[branch.source]
    drawn = tree.Slot(INT, V, routine.names.drawn_slot(branch.source))
    if branch is branches[0]:
        weights = tuple(_weight(routine, each) for each in branches)
        draw = call(INT, "draw_branch", M, tree.NewList(CodeType("list", (FLOAT,)), weights))
        routine.add(tree.Store(drawn, draw))
    place = next(number for number, each in enumerate(branches) if each is branch)
    return Apply(BOOL, "==", (drawn, constant(place)))


def _weight(routine: Routine, branch: CompiledTransition) -> Term:
    assert branch.weight
    own = routine.for_element(branch.id)
    test, emitter = _test(own, branch), ExpressionEmitter(own)
    with emitter.conditionally():
        [weight] = emitter.emit(branch.weight)
    return Apply(FLOAT, "if", (test, weight, constant(0.0))) if test else weight
