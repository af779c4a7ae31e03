"""Gives a linked chart a variable for each thing that it reads of another character.

To the checks, the explorer and the simulator, such a variable belongs to the game: it may change at any time,
and the designer may set it. In an export, a world sets it.
"""

from model.chart import Chart, Variable
from model.chart.cast import Cast, CharacterOutline, UsedCast
from model.chart.value_types import enum_name
from model.project.condensing import condensed
from model.project.recent import reusing_recent
from model.script.readings import key_in, reading_mentions, reading_of


class _RecordedCast(Cast):
    """Keeps every answer, so that a mistaken reading gets the same message once the chart is linked."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self.keys: tuple[str, ...] = ()
        self.outlines: dict[str, CharacterOutline] = {}

    def character_keys(self) -> tuple[str, ...]:
        self.keys = tuple(self._cast.character_keys())
        return self.keys

    def outline(self, key: str) -> CharacterOutline | None:
        if found := self._cast.outline(key):
            self.outlines[key] = found
        return found


@reusing_recent
def with_readings(chart: Chart, shared: Chart) -> Chart:
    """Leaves the chart with only the part of its cast that it uses."""
    if shared.cast is None:
        return chart
    cast, readings = _RecordedCast(shared.cast), {}
    scenes = [condensed(each) for each in chart.states.values() if each.scene]
    for mention in reading_mentions(chart.put(*scenes).but(cast=cast)):
        outline = cast.outline(key_in(mention))
        if outline and (reading := reading_of(outline, outline.elements[mention.use.id or ""])):
            readings[reading.id] = reading
    variables = [Variable(id=x.id, name=x.name, type=x.type, game=True) for x in readings.values()]
    wanted = {enum_name(each.type) for each in variables} - {each.name for each in chart.enums.values()}
    enums = [each for each in shared.enums.values() if each.name in wanted]
    return chart.put(*enums, *variables).but(cast=UsedCast(cast.keys, cast.outlines, readings))
