"""The numbers that a setting's sliders stand for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from model import limits
from model.chart import Variable

_FEWEST_STEPS = 100


class SliderScale(NamedTuple):
    low: float
    high: float
    is_whole: bool

    def fraction_of(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def value_at(self, fraction: float) -> float:
        """A round number, or else one of the ends."""
        places = -math.floor(math.log10((self.high - self.low) / _FEWEST_STEPS))
        value = round(self.low + fraction * (self.high - self.low), places)
        value = self.low if fraction <= 0 else self.high if fraction >= 1 else value
        value = min(max(value, self.low), self.high)
        return round(value) if self.is_whole else float(value)


def scale_of(setting: Variable, values: Sequence[float]) -> SliderScale | None:
    """Spans the range. Where that is open, it leaves room beyond the values. None if there is no choice."""
    numbers = [*values, *(each for each in (setting.minimum, setting.maximum) if each is not None)]
    reach = _round_number_above(1.5 * max(map(abs, numbers), default=0) or 1)
    low = setting.minimum if setting.minimum is not None else -reach if min(numbers, default=0) < 0 else 0
    high = setting.maximum if setting.maximum is not None else reach
    is_usable = setting.type in ("int", "float") and high - low > 1e-9
    return SliderScale(low, high, setting.type == "int") if is_usable else None


def _round_number_above(number: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(number, 1e-6)))
    return min(next(each * power for each in (1, 2, 5, 10) if each * power >= number), limits.NUMBER)
