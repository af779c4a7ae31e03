"""What the designer can do on the stage. These go by names, which several charts have in common."""

from typing import NamedTuple

from model.chart import Value
from model.simulation.playthrough import Choose, EndTask, NextLine, Send, SetVariable, TimeInput


class ActorInput(NamedTuple):
    """An input for the named character, or for all if the name is empty."""

    actor: str
    input: Send | Choose | NextLine | EndTask | SetVariable


class SetGameValue(NamedTuple):
    """Sets a game variable or a query's answer for the whole cast."""

    name: str
    value: Value


class SetOwnAnswer(NamedTuple):
    """Sets a query's answer for one character, until it is set for the whole cast."""

    actor: str
    query: str
    value: Value


class SetTaskTime(NamedTuple):
    """Sets a task's length: in seconds if the cast counts them, or else in ticks. 0 waits for a click."""

    task: str
    length: float


StageInput = ActorInput | TimeInput | SetGameValue | SetOwnAnswer | SetTaskTime
