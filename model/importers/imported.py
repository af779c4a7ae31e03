"""What an importer gives."""

from dataclasses import dataclass

from model.chart import Chart, Leftover
from model.errors import InputError
from model.storage.spreadsheets.table import Table
from model.wording import counted


@dataclass(frozen=True, slots=True)
class Imported:
    chart: Chart
    notices: tuple[str, ...] = ()
    """What the designer should know about how the file was understood."""
    faults: tuple[tuple[int, str], ...] = ()
    """The rows that cannot be read: number and cause. While there are any, the chart is not to be used."""
    table: Table | None = None
    errors: tuple[InputError, ...] = ()
    """The lines of a story that are errors in the chart, each by its place in the story's files."""

    @property
    def leftovers(self) -> list[Leftover]:
        found = [*self.chart.leftovers, *(x for element in self.chart.elements() for x in element.leftovers)]
        return sorted(found, key=lambda leftover: leftover.line)

    @property
    def summary(self) -> str:
        parts = [counted(len(self.chart.states), "state"), counted(len(self.chart.transitions), "transition")]
        if lines := sum(
            bool(line.text.strip()) for each in self.chart.states.values() for line in each.scene
        ):
            scenes = sum(each.kind == "scene" for each in self.chart.states.values())
            parts.insert(
                0, f"{'A scene' if scenes == 1 else counted(scenes, 'scene')} of {counted(lines, 'line')}"
            )
        if pieces := len(self.leftovers):
            parts.append(f"{counted(pieces, 'piece')} with no equivalent, each marked as an error")
        if self.errors:
            parts.append(f"{counted(len(self.errors), 'line')} to rewrite before it can run")
        return ", ".join(parts)


def describe(leftover: Leftover) -> str:
    return f"{leftover.reason} {' '.join(leftover.source.split())[:200]}"
