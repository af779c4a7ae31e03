"""Gives running characters a new version of their chart, as if each had been saved and loaded.

A machine is changed in place, so whatever the game holds of it stays good. Unlike loading a save, this lets
an unchanged task run on.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.cast import mark_changed
from model.engine.core.catching_up import backlog_of, catch_up
from model.engine.core.delivery import deliver_effects, keep_waiting
from model.engine.core.failures import is_free, succeeded
from model.engine.core.host import is_complete_host
from model.engine.core.machine import STALLED, PendingEffect, checkpoint, observe, rewind, tap_of
from model.engine.core.readings import subscribe, unsubscribe
from model.engine.core.recording import recorder_of, start_recording
from model.engine.core.restoring import put_back
from model.engine.core.saving import snapshot_of
from model.engine.core.scenes import beat_of, line_values, speaking_scene
from model.engine.core.tasks import LAST_TICKET, awaited_task, hand_over_task, start_effect
from model.engine.core.tuning import override_setting
from model.engine.core.values import show
from model.engine.core.words import spans_of, speaker_of
from model.engine.link.records import characters_of, is_at_rest, linked_chart, tell_editor
from model.engine.link.roster import start_tape
from model.engine.primitives import describe, split

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, SharedReading, Subscription
    from model.engine.core.machine import Machine, RunningTask
    from model.engine.core.tables import Tables
    from model.engine.link.records import Link, LinkedCharacter, LinkedChart


def replace_chart(link: Link, tables: Tables) -> str:
    """Gives the problem, or reports it, if nobody can take the new tables. Otherwise everybody does."""
    characters = characters_of(link, tables.key)
    outdated: list[str] = []
    for character in characters:
        m = link.platform.find(character.number)
        if m is not None:
            if m.busy or m.outbox is not None or (m.member is not None and m.member.world.busy):
                return "the game is in the middle of a step"
            if m.host is not None and not is_complete_host(tables, m.host):
                return "the game lacks a query, a command or a game variable that the chart now needs"
            outdated = _outdated_tunings(character.chart, m.tables, tables)
    for character in characters:
        m = link.platform.find(character.number)
        if m is not None and is_at_rest(m):
            try:
                _reload_character(link, character, m, tables, outdated)
            except BaseException as thrown:
                link.platform.tell(f"{tables.key} failed as it was reloaded: {describe(thrown)}")
            start_tape(link, m)
    for id in outdated:
        linked_chart(link, tables.key).tunings.pop(id, None)
    return ""


def tell_reloaded(link: Link, key: str, problem: str) -> None:
    fingerprint = ""
    for character in characters_of(link, key):
        m = link.platform.find(character.number)
        fingerprint = fingerprint if m is None else m.tables.fingerprint
    tell_editor(link, {"type": "reloaded", "chart": key, "fingerprint": fingerprint, "problem": problem})


def _outdated_tunings(chart: LinkedChart, old: Tables, new: Tables) -> list[str]:
    """A value that was set for all must not hide the one that the designer has since put in the chart."""
    ids: list[str] = []
    for id in sorted(chart.tunings):
        before = old.variables.get(id)
        after = new.variables.get(id)
        if before is None or after is None or before.constant != after.constant:
            ids.append(id)
    return ids


def _reload_character(
    link: Link, character: LinkedCharacter, m: Machine, tables: Tables, outdated: list[str]
) -> None:
    # In a world, this gives it its time, and has the world look at it again afterwards.
    is_free(m)
    for id in outdated:
        if id in m.assigned:
            override_setting(m, m.tables.variables[id], None)
    line = _current_line(m)
    words = _words_of(m, line)
    fresh = link.platform.new_like(m, tables)
    # A handle that the game has kept must never fit a later task.
    fresh.variables[LAST_TICKET] = m.variables.get(LAST_TICKET, 0)
    work = put_back(fresh, snapshot_of(m))
    if work is None:
        return
    character.tape = None
    dropped = _move_tasks(m, fresh)
    _take_over(m, fresh)
    backlog = backlog_of(m, work)
    starting: list[PendingEffect] = []
    for effect in backlog.tasks:
        if effect.task is not None and (m.tasks is None or effect.task.scene not in m.tasks):
            starting.append(effect)
    backlog.tasks = starting
    for task in dropped:
        task.cancelled = True
        for callback in task.callbacks:
            callback()
    catch_up(m, backlog)
    present = _current_line(m)
    if (
        line is not None
        and present is not None
        and present.name == line.name
        and _words_of(m, present) != words
    ):
        _say_again(m, present)
    recorder = recorder_of(m)
    if recorder is not None:
        start_recording(m, recorder.limit)


def _move_tasks(old: Machine, fresh: Machine) -> list[RunningTask]:
    """Gives those that the new chart does not wait for."""
    dropped: list[RunningTask] = []
    running: dict[int, RunningTask] = {} if old.tasks is None else old.tasks
    waiting: list[PendingEffect] = [] if old.cues is None else old.cues
    stalled = split(show(old.variables.get(STALLED, "")), " ")
    for index in sorted(running):
        task = running[index]
        state = fresh.tables.by_id.get(old.tables.states[index].id)
        scene = None if state is None or state.index not in fresh.configuration.active else state.scene
        awaited = None if scene is None else awaited_task(fresh, scene)
        if scene is None or awaited is None or show(task.ticket) in stalled:
            dropped.append(task)
        else:
            task.scene = scene.state
            fresh.variables[scene.ticket_slot] = task.ticket
            hand_over_task(fresh, task)
            for cue in waiting:
                if cue.task is task:
                    effect = start_effect(fresh, scene, awaited)
                    effect.task = task
                    keep_waiting(fresh, effect)
    return dropped


def _take_over(m: Machine, fresh: Machine) -> None:
    member = m.member
    if member is not None and member.is_present:
        unsubscribe(member)
        for reading in member.world.readings:
            _withdraw_reader(reading, member)
        member.world.paced.pop(member.rank, None)
    fresh.forced = m.forced
    m.tables = fresh.tables
    rewind(m, checkpoint(fresh))
    m.backup = fresh.backup
    m.tallies = fresh.tallies
    m.cues = fresh.cues
    m.tasks = fresh.tasks
    m.stale = fresh.stale
    if m.language is not None and m.language not in m.tables.languages:
        m.language = None
    tap = tap_of(m)
    if tap is not None:
        tap.game = None
    observe(m, m.observers)
    if member is not None and member.is_present:
        subscribe(member)
        mark_changed(member)
        if m.tables.ticks_per_second > 0:
            member.world.paced[member.rank] = member


def _withdraw_reader(reading: SharedReading, member: CastMember) -> None:
    others: list[Subscription] = []
    for reader in reading.unserved:
        if reader.member is not member:
            others.append(reader)
    reading.unserved = others


def _current_line(m: Machine) -> PendingEffect | None:
    """As `current_line_of`, but never runs a step."""
    scene = speaking_scene(m)
    beat = None if scene is None else beat_of(m, scene)
    if scene is None or beat is None:
        return None
    return PendingEffect(kind="line", name=beat.id, values=line_values(m, scene, beat))


def _words_of(m: Machine, line: PendingEffect | None) -> str:
    if line is None or line.values is None:
        return ""
    phrase = m.tables.phrases[line.name]
    speaker = speaker_of(m.tables, m.language, phrase, line.values)
    words = ["" if speaker is None else speaker, "" if phrase.expression is None else phrase.expression]
    for span in spans_of(m.tables, m.language, phrase, line.values):
        words.append(span.text)
        words.extend(span.styles)
    return "\n".join(words)


def _say_again(m: Machine, line: PendingEffect) -> None:
    """For a game that shows the cues that it is given, unless this one still waits to be taken."""
    waiting: list[PendingEffect] = [] if m.cues is None else m.cues
    for cue in waiting:
        if cue.kind == "line" and cue.name == line.name:
            return
    m.effects = [line]
    deliver_effects(m)
    succeeded(m)
