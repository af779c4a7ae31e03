"""What a designer may set about a batch of random plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from model.errors import InputError

MAX_PLAYS = 20_000
MAX_LENGTH = 10_000
MAX_SEED = 2**31 - 1
MIN_PAUSE, MAX_PAUSE = 0.05, 30.0
MAX_WEIGHT = 1000.0


@dataclass(frozen=True)
class PlayOptions:
    """None leaves a choice to `PlayPlan`, which makes it from the kind of chart."""

    plays: int = 1000
    seed: int = 0
    length: int | None = None
    """In seconds for a real-time chart, and otherwise in moves."""
    pause: float = 0.5
    """For a real-time chart: the mean seconds between moves."""
    interruptions: int | None = None
    """The percentage of moves in a conversation that are the game's."""
    variant: str = ""
    """Its id."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """By event id: how likely the game is to send it, where any other move has 1."""
    values: Mapping[str, str] = field(default_factory=dict)
    """By the key of a `GameValue`: the pool to draw it from, as typed."""

    def __post_init__(self) -> None:
        bounds: list[tuple[str, float | None, float, float]] = [
            ("The number of plays", self.plays, 1, MAX_PLAYS),
            ("The seed", self.seed, 0, MAX_SEED),
            ("The length", self.length, 1, MAX_LENGTH),
            ("The pause", self.pause, MIN_PAUSE, MAX_PAUSE),
            ("The percentage of interruptions", self.interruptions, 0, 100),
            *(("An event's weight", each, 0, MAX_WEIGHT) for each in self.weights.values()),
        ]
        for name, value, low, high in bounds:
            if value is not None and not low <= value <= high:
                raise InputError(f"{name} must be from {low:g} to {int(high):,}.")
