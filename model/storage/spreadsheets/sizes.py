"""The limits on a table's size. What could not be read again is not written either."""

from collections.abc import Iterable, Iterator, Sequence

from model import limits
from model.errors import InputError
from model.storage.spreadsheets.columns import Cells


def too_many_rows() -> InputError:
    return InputError(f"has more rows than the limit of {limits.TABLE_ROWS:,}")


def too_long_a_cell(place: str = "") -> InputError:
    return InputError(f"a cell is longer than the limit of {limits.TEXT_BYTES:,} characters", place=place)


def within_limits(rows: Iterable[Cells]) -> Iterator[Cells]:
    """The header and the rows below it, up to a refusal at the first that goes past a limit."""
    total = 0
    for count, (number, cells) in enumerate(rows):
        if count > limits.TABLE_ROWS:
            raise too_many_rows()
        if (total := total + len(cells)) > limits.TABLE_CELLS:
            raise InputError(f"has more cells than the limit of {limits.TABLE_CELLS:,}")
        if max(map(len, cells), default=0) > limits.TEXT_BYTES:
            raise too_long_a_cell(f"row {number}")
        yield number, cells


def require_readable_size(rows: Sequence[Sequence[str]]) -> None:
    list(within_limits(enumerate(map(list, rows), 1)))
