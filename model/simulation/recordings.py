"""Turns a game's recording, or a snapshot, into a playthrough."""

from collections.abc import Iterator
from dataclasses import replace

from model.chart import Value
from model.errors import InputError
from model.simulation.playable import Playable
from model.simulation.player import Player, replay
from model.simulation.playthrough import (
    FIXED_MENUS,
    Answer,
    Input,
    Meanwhile,
    Playthrough,
    SetVariable,
    Start,
)
from model.simulation.recording_file import Entry, Recording

_MOST_WEIGHED = 12


def playthrough_of(recording: Recording, playable: Playable) -> Playthrough:
    """The game's answers become inputs, wherever they differ from what the simulator would have had."""
    if recording.chart != playable.program.key:
        raise InputError(f"is of the chart {recording.chart[:80]}; open that chart first", recording.path)
    current = Start(snapshot=recording.snapshot)
    start = Start(snapshot=recording.snapshot | {FIXED_MENUS: True}) if recording.version == 1 else current
    player, inputs = Player(playable, start), list[Input]()
    if player.opening.problem:
        raise InputError(player.opening.problem, recording.path)
    for input, entries in _turns(recording.entries):
        turn = _pruned(player, input, _surrounded(player, input, entries))
        for each in turn:
            player.give(each)
        inputs += turn
    exact = Playthrough(tuple(inputs), start, recording.path.stem)
    plain = replace(exact, start=current)
    return plain if start is current or _replay_alike(playable, exact, plain) else exact


def _replay_alike(playable: Playable, first: Playthrough, second: Playthrough) -> bool:
    return all(
        (one.after, one.problem, repr(one.cues)) == (other.after, other.problem, repr(other.cues))
        for one, other in zip(replay(playable, first), replay(playable, second), strict=True)
    )


def _turns(entries: list[Entry]) -> Iterator[tuple[Input, list[Entry]]]:
    starts = [place for place, each in enumerate(entries) if each.input and not each.nested]
    for first, end in zip(starts, [*starts[1:], len(entries)], strict=False):
        if input := entries[first].input:
            yield input, entries[first + 1 : end]


def _surrounded(player: Player, input: Input, entries: list[Entry]) -> list[Input]:
    """One input, after what the game had ready for it and did during it."""
    before, during, after = list[Input](), list[Input](), list[Input]()
    defaults = {key: each.default for key, each in player.playable.program.queries.items()}
    answers, read = dict[tuple[str, tuple[Value, ...]], Value](), set[str]()
    calls = last_cue = 0
    # The game can change a variable only when it has control. This is the last place where it had.
    changes, place = before, 0

    def timed(input: Input) -> Input:
        return Meanwhile(last_cue, input) if last_cue else input

    for entry in entries:
        if entry.resumed and last_cue:
            changes, place, read = during, len(during), set()
        if entry.cue is not None:
            last_cue = calls = calls + 1
            changes, place, read = during, len(during), set()
        elif entry.query is not None:
            calls, key = calls + 1, (entry.query, entry.args)
            if key in answers and answers[key] != entry.value:
                during.append(Meanwhile(calls, Answer(*key, entry.value)))
            elif key not in answers and player.answers.get(key, defaults.get(entry.query)) != entry.value:
                before.append(Answer(*key, entry.value))
            answers[key] = entry.value
        elif entry.game is not None and entry.game not in read:
            read.add(entry.game)
            changes.insert(place, timed(SetVariable(entry.game, entry.value)))
            place += 1
        elif nested := entry.input:
            changes = during if last_cue else after
            place, read = len(changes), set()
            changes.append(timed(nested))
    return [*before, *during, input, *after]


def _pruned(player: Player, input: Input, turn: list[Input]) -> list[Input]:
    """Less the settings that only repeat what the chart itself did to a game variable."""
    settings = [each for each in turn if _sets_variable(each) and each is not input]
    whole = _result(player, turn) if settings else None
    for group in [settings, *([each] for each in settings[:_MOST_WEIGHED])] if settings else ():
        dropped = set(map(id, group))
        without = [each for each in turn if id(each) not in dropped]
        if len(without) < len(turn) and _result(player, without) == whole:
            turn = without
    return turn


def _sets_variable(input: Input) -> bool:
    return isinstance(input.input if isinstance(input, Meanwhile) else input, SetVariable)


def _result(player: Player, inputs: list[Input]) -> tuple[object, ...]:
    with player.at(player.moment):
        steps = list(map(player.give, inputs))
        cues = [repr(cue) for step in steps for cue in step.cues]
        return player.moment, cues, [arrow for step in steps for arrow in step.arrows]
