"""Plays plans against an export, as a game would. This file also runs alone, in Python or in Ren'Py."""

# Ren'Py 7 runs it with its annotations cut, so it keeps to syntax that Python 2.7 also has.

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Data = dict[str, Any]


class Host:
    """Has the chart's queries, commands and game variables as attributes, and nothing else."""


class Game:
    def __init__(self, plan: Data) -> None:
        self.plan, self.host = plan, Host()
        self.npc: Any = None
        self.answers: dict[Any, Any] = {}
        self.cues: list[Any] = []
        self.pending: list[Data] = []
        self.due: list[Data] = []
        self.calls = 0
        members = dict(plan["game"], say=self.say, broadcast=self.broadcast)
        members.update((name, partial(self.ask, name)) for name in plan["queries"])
        members.update((name, partial(self.command, name)) for name in plan["commands"])
        vars(self.host).update(members)

    def called(self, is_cue: bool) -> None:
        self.calls += 1
        for each in self.due:
            if each["call"] == self.calls and (is_cue or each["input"]["do"] == "answer"):
                self.perform(each["input"])

    def ask(self, name: str, *args: Any) -> Any:
        self.called(False)
        return self.answers.get((name, args), self.answers.get((name, None), self.plan["queries"][name]))

    def say(self, line: Any) -> None:
        self.cues.append({"line": line.id, "text": line.text})
        self.called(True)

    def command(self, name: str, *args: Any) -> None:
        self.cues.append({"command": name, "args": list(args)})
        self.called(True)

    def broadcast(self, event: str, fields: Data) -> None:
        self.cues.append({"event": event, "fields": dict(fields)})
        self.called(True)

    def begin(self, kind: Any) -> None:
        plan = self.plan
        for each in plan["before"]:
            self.perform(each)
        if plan["snapshot"]:
            self.npc = kind.restore(plan["snapshot"], self.host)
        else:
            self.npc = kind(self.host, plan["seed"])
        for each in plan["after"]:
            self.perform(each)

    def give(self, input: Data) -> None:
        if input["do"] in ("send", "tick", "choose", "refresh"):
            self.due, self.pending, self.calls = self.pending, [], 0
        try:
            self.perform(input)
        finally:
            self.due = []

    def perform(self, input: Data) -> None:
        do = input["do"]
        if do == "send":
            self.npc.send(input["name"], **input["fields"])
        elif do == "set":
            setattr(self.host if input["game"] else self.npc.vars, input["name"], input["value"])
        elif do == "answer":
            self.answers[input["name"], None if input["args"] is None else tuple(input["args"])] = input[
                "value"
            ]
        elif do == "meanwhile":
            self.pending.append(input)
        else:
            getattr(self.npc, do)(*input["args"])

    def look(self, fault: type[Exception]) -> Data:
        for cue in self.npc.take_cues():
            self.say(cue) if cue.kind == "line" else getattr(self.host, cue.name)(*cue.args)
        snapshot, outputs = self.npc.snapshot(), {}
        for name in self.plan["outputs"]:
            try:
                outputs[name] = getattr(self.npc.outputs, name)
            except fault:
                continue
        cues, self.cues = self.cues, []
        return {
            "states": [path[-1] for path in snapshot["states"]],
            "variables": dict(snapshot["variables"]),
            "game": {name: getattr(self.host, name) for name in self.plan["game"]},
            "outputs": outputs,
            "cues": cues,
            "choices": [[each.id, each.text] for each in self.npc.choices],
        }


def play(export: Any, plan: Data) -> list[Data]:
    """What the game sees after each step. Anything but the chart's own fault ends the run."""
    game, seen = Game(plan), []
    steps = [partial(game.begin, export.Npc)]
    steps.extend(partial(game.give, each) for each in plan["inputs"])
    for step in steps:
        reason = ""
        try:
            try:
                step()
            except export.Fault as fault:
                reason = fault.reason
            if game.npc is None:
                return [{"fault": reason}]
            seen.append(dict(game.look(export.Fault), fault=reason))
        except Exception as error:
            seen.append({"error": "%s: %s" % (type(error).__name__, error)})  # noqa: UP031
            break
    return seen


def drive(exports: Data, plans: list[Data]) -> list[list[Data]]:
    return [play(exports[each["key"]], each) for each in plans]
