"""The driver for Python and Ren'Py: plays the plans of docs/conformance.md on exported classes."""

# It imports nothing of ours, and runs with its annotations cut, so it keeps to syntax that Python 2.7 has.

from __future__ import annotations

import json
import re
import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Data = dict[str, Any]


class ScriptedHost:
    """Has the plan's queries, commands and game variables as attributes, and nothing else."""


def hashable(args: Any) -> tuple[Any, ...]:
    """A set comes as a list."""
    return tuple(tuple(each) if hasattr(each, "append") else each for each in args)


def cue_data(cue: Any) -> Data:
    if cue.kind == "line":
        return {"line": cue.id, "speaker": cue.speaker, "text": cue.text}
    if cue.kind in ("command", "task", "direction"):
        return {"command": cue.name, "args": list(cue.args)}
    return {"event": cue.event, "fields": dict(cue.fields)}


class PlanPlayer:
    """Acts as the game. The step `[VERB, ARGUMENT...]` is the method `do_VERB`."""

    def __init__(self, classes: list[Any], host: Data | None = None, saves: Data | None = None) -> None:
        self.classes = classes
        self.saves = dict(saves or {})
        self.npc: Any = None
        self.made_world: Any = None
        self.hearers: Any = None
        self.error: Any = None
        self.log: list[Data] = []
        self.answers: dict[Any, Any] = {}
        self.reactions: dict[str, Any] = {}
        self.scheduled: list[tuple[int, bool, list[Any]]] = []
        self.calls = 0
        self.listeners: list[Any] = []
        self.tasks: list[tuple[str, Any]] = []
        self.host = None if host is None else self.new_host(host)

    def new_host(self, given: Data) -> ScriptedHost:
        host = ScriptedHost()
        vars(host).update(given["variables"])
        for name, answer in given["queries"].items():
            self.answers[name, None] = answer
            vars(host)[name] = partial(self.query, name)
        for name in given["commands"]:
            vars(host)[name] = partial(self.command, name)
        for name in given["tasks"]:
            vars(host)[name] = partial(self.task, name)
        for name in given["takes"]:
            vars(host)[name] = getattr(self, name)
        return host

    def query(self, name: str, *args: Any) -> Any:
        self.react(name, None)
        return self.answers.get((name, hashable(args)), self.answers[name, None])

    def command(self, name: str, *args: Any) -> None:
        self.react(name, {"command": name, "args": list(args)})

    def task(self, name: str, task: Any, *args: Any) -> None:
        self.keep_task(name, task)
        self.command(name, *args)

    def keep_task(self, name: str, task: Any) -> None:
        self.tasks.append((name, task))
        task.on_cancel(lambda: self.log.append({"change": "cancel", "name": name}))

    def find_task(self, name: str, age: int) -> Any:
        return [task for each, task in self.tasks if each == name][-1 - age]

    def say(self, line: Any) -> None:
        self.react("say", cue_data(line))

    def stage_direction(self, cue: Any) -> None:
        self.react("stage_direction", cue_data(cue))

    def broadcast(self, event: str, fields: Data) -> None:
        self.react("broadcast", {"event": event, "fields": dict(fields)})

    def react(self, name: str, cue: Data | None) -> None:
        self.calls += 1
        if cue:
            self.log.append(cue)
        due = [
            step for call, cues_only, step in self.scheduled if call == self.calls and (cue or not cues_only)
        ]
        for step in due + list(self.reactions.get(name, [])):
            result = self.perform(step)
            if result is not None and step[0] not in ("send", "choose", "done", "fail"):
                self.log.append({"result": result})

    def perform(self, step: list[Any]) -> Any:
        return getattr(self, "do_" + step[0])(*step[1:])

    def observe(self, step: list[Any]) -> Data:
        seen: Data = {}
        self.calls = 0
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                seen["result"] = self.perform(step)
            except Exception as error:
                self.error = error
                seen = failure_data(error)
        if step[0] not in ("at", "at_cue"):
            self.scheduled = []
        seen["warnings"] = [message_of(each.message) for each in caught if each.category is RuntimeWarning]
        seen["log"] = self.log
        self.log = []
        return seen

    def do_start(self, chart: int, seed: int, variant: str = "", settings: Any = None) -> None:
        self.npc = self.classes[chart](self.host, seed, variant=variant or None, settings=settings)

    def do_save(self, name: str) -> None:
        self.saves[name] = json.loads(json.dumps(self.npc.snapshot()))

    def do_restore(self, chart: int, name: str) -> None:
        self.npc = self.classes[chart].restore(self.saves[name], self.host)

    def do_look(self) -> Data | None:
        if self.npc is None:
            return None
        cues = self.do_take_cues()
        choices = self.do_choices()
        return {
            "states": list(self.npc.states),
            "finished": self.npc.finished,
            "cues": cues,
            "choices": choices,
        }

    def do_take_cues(self) -> list[Data]:
        cues = self.npc.take_cues()
        for cue in cues:
            if cue.kind == "task":
                self.keep_task(cue.name, cue.task)
        return [cue_data(each) for each in cues]

    def do_done(self, name: str, age: int = 0, value: Any = None) -> Any:
        return self.find_task(name, age).done(value)

    def do_fail(self, name: str, age: int = 0) -> Any:
        return self.find_task(name, age).fail()

    def do_cancelled(self, name: str, age: int = 0) -> Any:
        return self.find_task(name, age).cancelled

    def do_shut_down(self) -> None:
        self.npc.shut_down()

    def do_choices(self) -> list[Data]:
        return [{"id": each.id, "text": each.text} for each in self.npc.choices]

    def do_all_choices(self) -> Any:
        return [[each.text] if each.available else [each.text, each.reason] for each in self.npc.all_choices]

    def do_line(self) -> Any:
        line = self.npc.current_line
        return line and line.text

    def do_next(self) -> Any:
        return self.npc.next_line()

    def do_spans(self) -> Any:
        return [[[text, list(styles)] for text, styles in each.spans] for each in self.npc.choices]

    def do_send(self, event: Any, fields: Data) -> Any:
        return self.npc.send(event, **fields)

    def do_can(self, event: Any, fields: Data) -> Any:
        return self.npc.can(event, **fields)

    def do_cannot(self, event: Any, fields: Data) -> Any:
        return self.npc.cannot(event, **fields)

    def do_tick(self, count: int) -> None:
        self.npc.tick(count)

    def do_advance(self, seconds: float) -> None:
        self.npc.advance_time(seconds)

    def do_time_left(self) -> Any:
        return self.npc.time_left

    def do_choose(self, choice: int | str) -> Any:
        return self.npc.choose(choice)

    def do_refresh(self, choices_only: bool = False) -> None:
        self.npc.refresh(choices_only)

    def do_force(self, fractions: list[float], repeat: bool = False) -> None:
        self.npc.force_rolls(fractions, repeat)

    def do_events(self) -> Any:
        return self.npc.events()

    def do_in(self, state: str) -> Any:
        return self.npc.is_in(state)

    def do_get(self, name: str) -> Any:
        return getattr(self.npc.vars, name)

    def do_set(self, name: str, value: Any) -> None:
        setattr(self.npc.vars, name, value)

    def do_variant(self) -> Any:
        return self.npc.variant

    def do_setting(self, name: str) -> Any:
        return getattr(self.npc.settings, name)

    def do_tune(self, name: str, value: Any = None) -> None:
        setattr(self.npc.settings, name, value)

    def do_output(self, name: str) -> Any:
        return getattr(self.npc.outputs, name)

    def do_language(self, name: str) -> None:
        self.npc.language = name or None

    def do_snapshot(self) -> Any:
        return self.npc.snapshot()

    def do_record(self, limit: int) -> None:
        self.npc.record(limit)

    def do_recording(self) -> Any:
        return self.npc.recording()

    def do_listen(self) -> None:
        stop = self.npc.listen(lambda change: self.log.append({"change": change.kind, "name": change.name}))
        self.listeners.append(stop)

    def do_unlisten(self) -> None:
        self.listeners.pop()()

    def do_game(self, name: str, value: Any = None) -> Any:
        if value is None:
            return getattr(self.host, name)
        setattr(self.host, name, value)
        return None

    def do_answer(self, name: str, value: Any, args: list[Any] | None = None) -> None:
        self.answers[name, None if args is None else hashable(args)] = value

    def do_on(self, name: str, *steps: list[Any]) -> None:
        self.reactions[name] = steps

    def do_at(self, call: int, step: list[Any]) -> None:
        self.scheduled.append((call, False, step))

    def do_at_cue(self, call: int, step: list[Any]) -> None:
        self.scheduled.append((call, True, step))

    @property
    def world(self) -> Any:
        if self.made_world is None:
            self.made_world = self.classes[0].World(self.audience)
        return self.made_world

    def audience(self, sender: str, event: str, fields: Data) -> Any:
        return self.hearers

    def do_audience(self, names: Any = None) -> None:
        self.hearers = names

    def do_add(self, name: str) -> None:
        self.world.add(self.npc, name)

    def do_remove(self, name: str) -> None:
        self.world.remove(name)

    def do_use(self, name: str) -> None:
        self.npc = self.world[name]

    def do_cast(self) -> Any:
        return [[name] + list(self.world[name].states) for name in self.world.names]  # noqa: RUF005

    def do_world_send(self, event: Any, fields: Data) -> None:
        self.world.send(event, **fields)

    def do_world_tick(self, count: int) -> None:
        self.world.tick(count)

    def do_world_advance(self, seconds: Any) -> None:
        self.world.advance_time(seconds)

    def do_world_save(self, name: str) -> None:
        self.saves[name] = json.loads(json.dumps(self.world.snapshot()))

    def do_world_restore(self, save: str, charts: dict[str, int]) -> None:
        def make(name: str, chart: str, snapshot: Any) -> Any:
            return self.classes[charts[name]].restore(snapshot, self.host) if name in charts else None

        self.made_world = self.classes[0].World.restore(self.saves[save], make, self.audience)
        self.npc = None

    def do_element(self) -> Any:
        return self.error.element

    def do_echo(self, value: Any) -> Any:
        return value

    def do_throw(self) -> None:
        raise Exception("the host failed")


def message_of(error: Any) -> str:
    """Python 2 gives bytes, and writes a `u` before a quoted text."""
    text = str(error)
    return re.sub(r"\bu'(?=.*')", "'", text.decode("utf-8")) if isinstance(text, bytes) else text


def failure_data(error: Any) -> Data:
    if hasattr(error, "expression"):
        return {"fault": error.reason, "message": message_of(error)}
    return {"error": True, "message": message_of(error)}


def play_plans(load: Any, plans: list[Data]) -> list[list[Data]]:
    """`load` gives the class of one of a plan's `charts`."""
    runs = []
    for plan in plans:
        player = PlanPlayer([load(each) for each in plan["charts"]], plan.get("host"), plan["saves"])
        runs.append([player.observe(step) for step in plan["steps"]])
    return runs
