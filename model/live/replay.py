"""Replays a character's tape into a timeline, piece by piece."""

from collections.abc import Iterator

from model.errors import InputError
from model.live.messages import TapeMessage
from model.live.running_charts import ChartVersion
from model.simulation.option_renames import OptionRenames
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Start
from model.simulation.recording_import import held_start, inputs_of
from model.simulation.steps import Step
from model.simulation.tape import TapeReader
from model.simulation.timeline import Timeline


class TapeReplay:
    """It compiles the chart for itself, so one thread may play it while another shows a second replay."""

    def __init__(self, version: ChartVersion, fingerprint: str) -> None:
        self.version, self.fingerprint = version, fingerprint
        self._playable = compile_playable(version.chart, version.context).prepared()
        self._reader = TapeReader(self._playable)
        self._renames = OptionRenames(self._playable, {})
        self.timeline: Timeline | None = None
        """Replaced whenever the tape begins again."""
        self.transitions: list[str] = []
        """Those that were taken last."""

    @property
    def is_lost(self) -> bool:
        return self._reader.is_lost

    def play(self, message: TapeMessage) -> Iterator[Step]:
        """Adds a piece's steps to the end of the timeline. The first piece must have a snapshot.

        Raises `InputError`.
        """
        piece = self._reader.read(message.content)
        if piece.snapshot is not None:
            start = Start(snapshot=piece.snapshot)
            self.timeline = Timeline(self._playable, held_start(self._playable, start) or start)
            self.transitions = []
            if problem := self.timeline.runner.opening.problem:
                raise InputError(problem)
        if self.timeline is None:
            raise InputError("its tape does not begin with a snapshot")
        self.timeline.go_to(self.timeline.last)
        for input in inputs_of(piece.entries, self.timeline.runner, self._renames):
            step = self.timeline.apply(input)
            self.transitions = step.transitions or self.transitions
            yield step
