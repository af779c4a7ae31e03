"""Replays a character's tape into a timeline, a little at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from threading import Event
from typing import NamedTuple

from model.errors import InputError
from model.live.messages import TapeMessage
from model.simulation.option_renames import OptionRenames
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Start
from model.simulation.recording_import import held_start, inputs_of
from model.simulation.steps import Step
from model.simulation.tape import TapeReader
from model.simulation.timeline import Timeline


class WaitingPiece(NamedTuple):
    message: TapeMessage
    size: int


class TapeReplay:
    def __init__(self, playable: PlayableChart, pieces: Iterable[WaitingPiece]) -> None:
        """The first piece must have a snapshot."""
        self._playable = playable
        self.waiting = deque(pieces)
        """Another thread may add to it."""
        self.timeline: Timeline | None = None
        """Replaced whenever the tape begins again."""
        self.transitions: list[str] = []
        """Those that were taken last."""
        self.bytes_played = 0
        self._steps = self._play()

    def next_step(self) -> Step | None:
        """None when no piece is waiting. The timeline must be at its last step. Raises `InputError`."""
        return next(self._steps, None)

    def catch_up(self, cancelled: Event) -> None:
        while not cancelled.is_set() and self.next_step():
            pass

    def _play(self) -> Iterator[Step | None]:
        playable = self._playable
        reader, renames = TapeReader(playable), OptionRenames(playable, {})
        while True:
            while not self.waiting:
                yield None
            message, size = self.waiting.popleft()
            self.bytes_played += size
            piece = reader.read(message.content)
            if piece.snapshot is not None:
                start = Start(snapshot=piece.snapshot)
                self.timeline, self.transitions = Timeline(playable, held_start(playable, start) or start), []
                if problem := self.timeline.runner.opening.problem:
                    raise InputError(problem)
                yield self.timeline.runner.opening
            if self.timeline is None:
                raise InputError("its tape does not begin with a snapshot")
            for input in inputs_of(piece.entries, self.timeline.runner, renames):
                step = self.timeline.apply(input)
                self.transitions = step.transitions or self.transitions
                yield step
