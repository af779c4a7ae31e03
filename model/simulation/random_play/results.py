"""What a batch of plays found, ready to draw or print."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from model.wording import counted, percent

Measure = Literal["lines", "choices", "words"]


class Bar(NamedTuple):
    label: str
    size: int
    """Of the plot's `unit`."""
    play_bits: int
    """Bit n is set if play n is behind the bar."""
    element: str = ""
    """The id of what it is about, in the resolved chart."""
    note: str = ""
    span: tuple[float, float] | None = None
    """For a column of a histogram: the lowest and highest values in it."""
    is_part: bool = False
    """Whether it is a share of the nearest bar above that is not."""
    is_passed: bool = False
    """Whether plays meet its element on their way, and do not end there."""

    @property
    def plays(self) -> list[int]:
        return [number for number, bit in enumerate(reversed(f"{self.play_bits:b}")) if bit == "1"]


@dataclass(frozen=True)
class Plot:
    key: str
    """The same in every batch: `endings`, `lines`, or a variable's id."""
    title: str
    caption: str
    bars: tuple[Bar, ...]
    total: int
    """What a bar's count is a share of."""
    kind: Literal["outcomes", "faults", "elements", "length", "conversations", "variable"]
    is_histogram: bool = False
    unit: str = "play"
    measure: Measure | None = None
    """For conversations: the field that is plotted."""

    def share(self, bar: Bar) -> float:
        return bar.size / self.total if self.total else 0

    def describe(self, bar: Bar) -> str:
        share = f"{bar.size:,} of {counted(self.total, self.unit)} ({percent(self.share(bar))})"
        return f"{share}, {bar.note}" if bar.note else share


@dataclass(frozen=True)
class Results:
    plays: int
    """How many were played, which is fewer than were asked for if the batch was stopped."""
    plots: tuple[Plot, ...]
    met: dict[str, int]
    """By the id of a state, transition or line: the number of plays that met it."""
    faulty_plays: int
    """Those with a fault, a broken rule or a scene that never stops."""

    def plot(self, key: str) -> Plot | None:
        return next((each for each in self.plots if each.key == key), None)
