"""Turns a game's recording, or a snapshot, into a playthrough."""

from collections.abc import Iterator
from dataclasses import replace

from model.chart import Value
from model.errors import InputError
from model.simulation.option_renames import OptionRenames
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    FIXED_MENUS,
    Answer,
    HoldCommands,
    Input,
    NestedInput,
    Playthrough,
    Refresh,
    SetVariable,
    Start,
    TimeInput,
)
from model.simulation.recording_file import Recording, RecordingEntry
from model.simulation.runner import ChartRunner, replay

_MAX_TRIED_SINGLY = 12


def playthrough_of(recording: Recording, playable: PlayableChart) -> Playthrough:
    """Converts a recording. A recorded answer becomes an input where it differs from the simulator's."""
    if recording.chart != playable.program.key:
        raise InputError(f"is of the chart {recording.chart[:80]}; open that chart first", recording.path)
    current = Start(snapshot=recording.snapshot)
    start = Start(snapshot=recording.snapshot | {FIXED_MENUS: True}) if recording.version == 1 else current
    if recording.entries and (held := held_start(playable, start)):
        start = current = held
    runner = ChartRunner(playable, start)
    inputs = list[Input]()
    if runner.opening.problem:
        raise InputError(runner.opening.problem, recording.path)
    renames = OptionRenames(playable, recording.snapshot.get("options") or {})
    for input in inputs_of(recording.entries, runner, renames):
        runner.apply(input)
        inputs.append(input)
    if runner.run_state.holds_commands:
        inputs.append(HoldCommands(False))
    exact = Playthrough(tuple(inputs), start, recording.path.stem)
    plain = replace(exact, start=current)
    return plain if start is current or _replays_equally(playable, exact, plain) else exact


def held_start(playable: PlayableChart, start: Start) -> Start | None:
    """The start with commands held, if its snapshot has a scene that is waiting for one to finish."""
    held = replace(start, settings=(HoldCommands(True),))
    return held if playable.tables.beats and ChartRunner(playable, held).character.is_held() else None


def inputs_of(entries: list[RecordingEntry], runner: ChartRunner, renames: OptionRenames) -> Iterator[Input]:
    """Converts whole turns of a recording. Apply each input to the runner before taking the next."""
    for recorded, is_held, rest in _turns(_without_idle_holds(entries)):
        input = renames.input(recorded)
        if is_held != runner.character.holds_commands:
            yield HoldCommands(is_held)
        yield from _without_redundant_settings(runner, input, _inputs_of_turn(runner, input, rest, renames))


def _replays_equally(playable: PlayableChart, first: Playthrough, second: Playthrough) -> bool:
    return all(
        (one.after, one.problem, repr(one.cues)) == (other.after, other.problem, repr(other.cues))
        for one, other in zip(replay(playable, first), replay(playable, second), strict=True)
    )


def _without_idle_holds(entries: list[RecordingEntry]) -> list[RecordingEntry]:
    """Drops each hold in which nothing happened, with the refresh that ended it.

    What is left is what a game would have recorded had it finished the command at once.
    """
    kept: list[RecordingEntry] = []
    can_join = False
    for entry in entries:
        ends_hold = entry.input == Refresh(choices_only=True) and not (entry.held or entry.nested)
        if ends_hold and can_join and kept[-1].held and not kept[-1].input:
            kept.pop()
            continue
        if entry.input and not entry.nested:
            can_join = not isinstance(entry.input, TimeInput) and not entry.held
        kept.append(entry)
    return kept


def _turns(entries: list[RecordingEntry]) -> Iterator[tuple[Input, bool, list[RecordingEntry]]]:
    starts = [index for index, each in enumerate(entries) if each.input and not each.nested]
    for first, end in zip(starts, [*starts[1:], len(entries)], strict=False):
        if input := entries[first].input:
            yield input, entries[first].held, entries[first + 1 : end]


def _inputs_of_turn(
    runner: ChartRunner, input: Input, entries: list[RecordingEntry], renames: OptionRenames
) -> list[Input]:
    """Returns the input with the settings that precede it and the nested inputs that occur during it."""
    before = list[Input]()
    during = list[Input]()
    after = list[Input]()
    defaults = {key: each.default for key, each in runner.playable.program.queries.items()}
    answers = dict[tuple[str, tuple[Value, ...]], Value]()
    read = set[str]()
    calls = last_cue = 0
    # The game can change a variable only when it has control. This is the last place where it had.
    changes, index = before, 0

    def nest(input: Input) -> Input:
        return renames.input(NestedInput(last_cue, input) if last_cue else input)

    for entry in entries:
        if entry.resumed and last_cue:
            changes = during
            index = len(during)
            read = set()
        if entry.cue is not None:
            last_cue = calls = calls + 1
            changes = during
            index = len(during)
            read = set()
        elif entry.query is not None:
            calls = calls + 1
            answer = renames.input(Answer(entry.query, entry.args, entry.value))
            key = (entry.query, answer.args or ())
            if key in answers and answers[key] != answer.value:
                during.append(NestedInput(calls, answer))
            elif key not in answers and runner.answers.get(key, defaults.get(entry.query)) != answer.value:
                before.append(answer)
            answers[key] = answer.value
        elif entry.game is not None and entry.game not in read:
            read.add(entry.game)
            changes.insert(index, nest(SetVariable(entry.game, entry.value)))
            index += 1
        elif entry.held and not entry.input and last_cue:
            during.append(nest(HoldCommands(True)))
        elif nested := entry.input:
            changes = during if last_cue else after
            index, read = len(changes), set()
            changes.append(nest(nested))
    return [*before, *during, input, *after]


def _without_redundant_settings(runner: ChartRunner, input: Input, turn: list[Input]) -> list[Input]:
    """Drops the variable settings that only repeat what the chart itself assigned to a game variable."""
    settings = [each for each in turn if _sets_variable(each) and each is not input]
    whole = _result(runner, turn) if settings else None
    for group in [settings, *([each] for each in settings[:_MAX_TRIED_SINGLY])] if settings else ():
        dropped = set(map(id, group))
        without = [each for each in turn if id(each) not in dropped]
        if len(without) < len(turn) and _result(runner, without) == whole:
            turn = without
    return turn


def _sets_variable(input: Input) -> bool:
    return isinstance(input.input if isinstance(input, NestedInput) else input, SetVariable)


def _result(runner: ChartRunner, inputs: list[Input]) -> tuple[object, ...]:
    with runner.at(runner.run_state):
        steps = list(map(runner.apply, inputs))
        cues = [repr(cue) for step in steps for cue in step.cues]
        return runner.run_state, cues, [transition for step in steps for transition in step.transitions]
