"""The data that Cuechart and a driver exchange: plans in, observations out. See docs/conformance.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError

from model.chart import Chart
from model.errors import InputError

PROTOCOL = 1
PlanStep = list[Any]
"""A verb and its arguments."""
# Lua has one empty table for both the empty list and the empty object.
JsonObject = Annotated[dict[str, Any], BeforeValidator(lambda given: {} if given == [] else given)]


@dataclass(frozen=True, eq=False)
class ChartSource:
    chart: Chart
    path: Path | None = None


class HostDescription(BaseModel, extra="forbid"):
    queries: dict[str, Any] = {}
    variables: dict[str, Any] = {}
    commands: list[str] = []
    tasks: list[str] = []
    takes: list[Literal["say", "stage_direction", "broadcast"]] = []


@dataclass(frozen=True)
class DriverPlan:
    charts: list[ChartSource]
    steps: list[PlanStep]
    host: HostDescription | None = None
    saves: dict[str, Any] = field(default_factory=dict)

    def as_data(self, locate: Callable[[ChartSource], Any]) -> dict[str, Any]:
        data: dict[str, Any] = {"charts": [*map(locate, self.charts)], "saves": self.saves}
        if self.host is not None:
            data["host"] = self.host.model_dump()
        return data | {"steps": self.steps}


class LineEntry(BaseModel):
    line: str
    text: str
    speaker: str | None = None


class CommandEntry(BaseModel):
    command: str
    args: list[Any]


class BroadcastEntry(BaseModel):
    event: str
    fields: JsonObject


class ChangeEntry(BaseModel):
    change: str
    name: str


class ResultEntry(BaseModel):
    result: Any


CueEntry = LineEntry | CommandEntry | BroadcastEntry
LogEntry = CueEntry | ChangeEntry | ResultEntry


class MenuEntry(BaseModel):
    id: str
    text: str


class LookResult(BaseModel):
    states: list[str]
    finished: bool
    cues: list[CueEntry]
    choices: list[MenuEntry]


class StepObservation(BaseModel, extra="forbid"):
    result: Any = None
    fault: str = ""
    error: bool = False
    ill_typed: bool = False
    message: str = ""
    log: list[LogEntry] = []
    warnings: list[str] = []


Runtime = Callable[[Sequence[DriverPlan]], list[list[StepObservation]]]
_REPLY = TypeAdapter(list[list[StepObservation]])


def read_reply(reply: bytes | str, plans: Sequence[DriverPlan], driver: str) -> list[list[StepObservation]]:
    """Refuses a reply that breaks the protocol. The result of each `look` becomes a `LookResult`."""
    try:
        runs = _REPLY.validate_json(reply)
    except ValidationError as error:
        raise _invalid(error, driver) from error
    if [len(run) for run in runs] != [len(plan.steps) for plan in plans]:
        raise InputError("its reply must have a list for each plan, and an observation for each step", driver)
    for number, (plan, run) in enumerate(zip(plans, runs, strict=True)):
        for place, (step, seen) in enumerate(zip(plan.steps, run, strict=True)):
            if step[0] == "look" and seen.result is not None:
                try:
                    seen.result = LookResult.model_validate(seen.result)
                except ValidationError as error:
                    raise _invalid(error, driver, number, place, "result") from error
    return runs


def _invalid(error: ValidationError, driver: str, *within: int | str) -> InputError:
    first = error.errors()[0]
    path = "".join(f"/{each}" for each in (*within, *first["loc"]))
    return InputError(f"reply.json{path} is wrong: {first['msg']}", driver)
