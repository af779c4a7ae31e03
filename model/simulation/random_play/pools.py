"""The values that the random game may give for one thing: `0..60`, or `true, false`."""

from dataclasses import dataclass
from random import Random

from model import limits
from model.chart import Value, ValueType
from model.chart.value_types import is_set
from model.engine.core.values import show
from model.errors import InputError
from model.wording import listed


@dataclass(frozen=True)
class RangePool:
    low: float
    high: float
    is_whole: bool

    def draw(self, dice: Random) -> Value:
        if self.is_whole:
            return dice.randint(int(self.low), int(self.high))
        return float(f"{dice.uniform(self.low, self.high):.6g}")

    def __str__(self) -> str:
        return f"{show(self.low)}..{show(self.high)}"


@dataclass(frozen=True)
class ListPool:
    values: tuple[Value, ...]
    """One that is listed twice is twice as likely."""

    def draw(self, dice: Random) -> Value:
        return dice.choice(self.values)

    def __str__(self) -> str:
        return ", ".join(show(each) or '""' for each in self.values)


@dataclass(frozen=True)
class SubsetPool:
    options: tuple[str, ...]

    def draw(self, dice: Random) -> Value:
        return ", ".join(each for each in self.options if dice.random() < 0.5)

    def __str__(self) -> str:
        return ", ".join(self.options)


Pool = RangePool | ListPool | SubsetPool


def parse_pool(text: str, kind: ValueType, options: tuple[str, ...]) -> Pool:
    """`options` are those of an enum or a set. Raises `InputError`."""
    if kind in ("int", "float") and ".." in text:
        low, high = (_number(each.strip(), kind) for each in text.split("..", 1))
        if low > high:
            raise InputError(f"{text.strip()} runs backwards. Put the lower number first.")
        return RangePool(low, high, kind == "int")
    words = [each.strip() for each in text.split(",")]
    if kind in ("int", "float"):
        return ListPool(tuple(_number(each, kind) for each in words))
    if kind == "text":
        return ListPool(tuple(each.removeprefix('"').removesuffix('"') for each in words))
    allowed = ("true", "false") if kind == "bool" else options
    for word in words:
        if word not in allowed:
            raise InputError(f'"{word}" is not {listed(allowed, "or")}.')
    if is_set(kind):
        return SubsetPool(tuple(each for each in options if each in words))
    return ListPool(tuple(each == "true" if kind == "bool" else each for each in words))


def _number(word: str, kind: ValueType) -> float:
    try:
        number = int(word) if kind == "int" else float(word)
    except ValueError:
        wanted = "a whole number" if kind == "int" else "a number"
        raise InputError(f'"{word}" is not {wanted}. Write a range as 1..10, or a list as 1, 5, 9.') from None
    if not abs(number) <= limits.NUMBER:
        raise InputError(f'"{word}" is not a number that a chart can hold.')
    return number
