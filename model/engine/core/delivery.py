"""Gives a settled step's cues to the host, and its changes to listeners, in order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.cast import PendingBroadcast
from model.engine.core.dispatch import MENU, dispatch_cause
from model.engine.core.failures import fail, host_failed, present_site
from model.engine.core.machine import NO_FIELDS
from model.engine.core.recording import record_answer
from model.engine.core.scenes import can_continue, is_held
from model.engine.core.stepping import MOST_MICROSTEPS, run_step
from model.engine.core.tasks import (
    cancel_task,
    entrust_task,
    hand_over_task,
    stall_task,
    withdraw_cancelled_cues,
)
from model.engine.primitives import has_method

if TYPE_CHECKING:
    from model.engine.core.machine import Failure, Machine, PendingEffect


def is_cue(effect: PendingEffect) -> bool:
    return effect.kind == "line" or effect.kind == "direction" or is_request(effect)


def host_method(cue: PendingEffect) -> str:
    """The name of the method that takes it. The host may lack any but a command's or a task's."""
    if cue.kind == "line":
        return "say"
    if cue.kind == "direction":
        return "stage_direction"
    return "broadcast" if cue.kind == "broadcast" else cue.name


def is_request(effect: PendingEffect) -> bool:
    """Whether it asks the game to do something, which may change what the menu should offer."""
    return effect.kind == "command" or effect.kind == "task" or effect.kind == "broadcast"


def host_takes_broadcasts(m: Machine) -> bool:
    """A world takes its characters' broadcasts. A host that has a method for them is told as well."""
    return m.host is not None and has_method(m.host, "broadcast")


def deliver_effects(m: Machine) -> None:
    """A step made from inside a command adds its effects behind those that are still waiting their turn.

    If the host throws, the step stands, and the cues behind wait to be taken. The caller reports.
    """
    if m.outbox is not None and m.effects is not None:
        m.outbox.extend(m.effects)
        m.effects = None
    # A scene goes on once its command has been delivered, and may give another.
    for _count in range(MOST_MICROSTEPS):
        if m.effects is None:
            return
        if _deliver(m, m.effects) and m.failure is None:
            if m.observers is not None and is_held(m):
                record_answer(m, {"held": True})
            renew_menu(m)
    fail(m, "unsettled", "the scene gives commands without end (10,000)", present_site(m, "->"))
    m.effects = None


def _deliver(m: Machine, outbox: list[PendingEffect]) -> bool:
    """True if it held a request."""
    m.effects = None
    m.outbox = outbox
    requested = False
    try:
        requested = _empty_outbox(m, outbox)
    except BaseException as thrown:
        host_failed(m, thrown)
    m.outbox = None
    set_aside(m, outbox)
    return requested


def set_aside(m: Machine, effects: list[PendingEffect]) -> None:
    """For effects that cannot be delivered: the cues wait to be taken, but tasks are still cancelled."""
    for effect in effects:
        task = effect.task
        if task is None:
            if is_cue(effect):
                keep_waiting(m, effect)
        elif effect.kind == "cancel":
            try:
                cancel_task(m, task.scene)
            except BaseException as thrown:
                host_failed(m, thrown)
        elif hand_over_task(m, task):
            keep_waiting(m, effect)
            stall_task(m, task.ticket)


def _empty_outbox(m: Machine, outbox: list[PendingEffect]) -> bool:
    """True if it held a request."""
    requested = False
    started = 0
    failure: Failure | None = None
    while outbox:
        effect = outbox.pop(0)
        task = effect.task
        if effect.listener is not None and effect.id is not None:
            effect.listener.hear(effect.kind, effect.id, effect.name)
        elif effect.failure is not None:
            failure = effect.failure if failure is None else failure
        elif task is None:
            if effect.kind != "write":
                requested = _offer(m, effect) or requested
        elif effect.kind == "cancel":
            cancel_task(m, task.scene)
        elif hand_over_task(m, task):
            started += 1
            if started > MOST_MICROSTEPS:
                site = present_site(m, f"await {effect.name}()")
                fail(m, "unsettled", "the scene starts tasks without end (10,000)", site)
            else:
                requested = m.facade.renews_menus
                try:
                    _offer(m, effect)
                except BaseException as thrown:
                    host_failed(m, thrown)
            if m.failure is not None:
                stall_task(m, task.ticket)
                break
    if m.failure is None:
        m.failure = failure
    return requested


def _offer(m: Machine, cue: PendingEffect) -> bool:
    """True if the menu must be worked out again."""
    is_stale = is_request(cue) and m.facade.renews_menus
    m.stale = m.stale or is_stale
    if m.observers is not None:
        record_answer(m, {"cue": cue.kind})
        if m.observers.tap is not None and cue.kind == "line":
            m.observers.tap.on_use(m, cue.kind, cue.name)
        if m.observers.tracer is not None:
            m.observers.tracer.on_cue(m)
    if m.member is not None and cue.kind == "broadcast" and cue.fields is not None:
        m.member.world.broadcasts.append(
            PendingBroadcast(sender=m.member.name, event=cue.name, fields=cue.fields)
        )
        if not host_takes_broadcasts(m):
            return is_stale
    if m.host is None or not m.facade.deliver(m, cue):
        keep_waiting(m, cue)
    return is_stale


def keep_waiting(m: Machine, cue: PendingEffect) -> None:
    if m.cues is None:
        m.cues = []
    m.cues.append(cue)


def renew_menu(m: Machine) -> None:
    """Lets scenes go on after their commands, and works out the menu again with the same dice."""
    m.stale = False
    if m.configuration.live_choices or can_continue(m):
        run_step(m, dispatch_cause(m.tables, m.configuration, MENU), NO_FIELDS)


def take_waiting_cues(m: Machine, most: int) -> list[PendingEffect]:
    """The oldest cues that the host did not take. Each is given once."""
    withdraw_cancelled_cues(m)
    if m.cues is None:
        return []
    count = min(most, len(m.cues))
    taken = m.cues[:count]
    m.cues = m.cues[count:] if count < len(m.cues) else None
    for cue in taken:
        m.stale = m.stale or is_request(cue)
        if cue.task is not None:
            entrust_task(m, cue.task.ticket)
    return taken
