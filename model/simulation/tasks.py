"""The tasks that are running at one moment of a run."""

from collections import Counter
from typing import NamedTuple

from model.chart import Value
from model.engine.inspection import Checkpoint, Machine, Tables, awaited_beats
from model.script.option_values import marked
from model.simulation.playthrough import EndTask


class AwaitedTask(NamedTuple):
    command: str
    """Its id."""
    number: int
    """Its place among the running tasks of that command, from 1."""
    name: str
    args: tuple[Value, ...]
    scene: str
    line: str
    ticket: int

    def finishing(self, value: Value | None = None) -> EndTask:
        return EndTask(self.command, self.number, value=value)

    def failing(self) -> EndTask:
        return EndTask(self.command, self.number, failed=True)


def running_tasks(tables: Tables, state: Checkpoint | Machine) -> list[AwaitedTask]:
    """In the order of their scenes."""
    found, seen = [], Counter[str]()
    for beat, name, ticket, args in awaited_beats(tables, state):
        seen[name] += 1
        command, scene = tables.commands[name], tables.states[beat.scene].id
        values = tuple(marked(value, each.type) for value, each in zip(args, command.parameters, strict=True))
        found.append(AwaitedTask(command.id, seen[name], name, values, scene, beat.id, ticket))
    return found


def task_ended_by(input: EndTask, tables: Tables, state: Checkpoint | Machine) -> AwaitedTask | None:
    wanted = input.command, input.number
    return next((x for x in running_tasks(tables, state) if (x.command, x.number) == wanted), None)
