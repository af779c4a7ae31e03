"""A reason why a chart cannot run."""

from dataclasses import dataclass
from pathlib import Path

from model.errors import InputError


@dataclass(frozen=True, slots=True)
class ChartDiagnostic:
    code: str
    element: str
    """An id, or "" for the chart as a whole."""
    message: str


class CannotRun(InputError):
    def __init__(self, problems: list[ChartDiagnostic], file: Path | None = None) -> None:
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        super().__init__(f"cannot run: {problems[0].message}{more}", file)
        self.problems = problems
