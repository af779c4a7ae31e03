"""A playthrough in the terms that a game uses: by name, through an export's public methods."""

from typing import Any

from model.engine.inspection import clamped
from model.simulation.playable import Playable
from model.simulation.player import Player, spelled_event
from model.simulation.playthrough import (
    Answer,
    Choose,
    Dice,
    Input,
    Meanwhile,
    Playthrough,
    Refresh,
    Send,
    SetVariable,
    Tick,
)

Plan = dict[str, Any]


def plan_of(playable: Playable, playthrough: Playthrough) -> Plan:
    program, start = playable.program, playthrough.start
    settings = [_spelled(playable, each) for each in start.settings]
    hosts = [each for each in settings if each["do"] == "answer" or each.get("game")]
    plan = {
        "key": program.key,
        "queries": {each.name: each.default for each in program.queries.values()},
        "commands": [each.name for each in program.commands.values()],
        "game": {each.name: each.default for each in program.variables.values() if each.game},
        "outputs": list(program.outputs),
        "seed": start.seed,
        "snapshot": None,
        "before": hosts,
        "after": [],
        "inputs": [_spelled(playable, each) for each in playthrough.inputs],
    }
    if start.states or start.snapshot is not None or hosts != settings:
        # No game can begin like this, so the export takes over from where the simulator's start left off.
        player = Player(playable, start)
        plan["snapshot"] = snapshot = player.character.snapshot_with(player.opening.cues)
        plan["game"] = {x.name: snapshot["variables"][x.id] for x in program.variables.values() if x.game}
        plan["before"] = [each for each in hosts if each["do"] == "answer"]
        plan["after"] = [_spelled(playable, player.forced)]
    return plan


def _spelled(playable: Playable, input: Input) -> dict[str, Any]:
    program = playable.program
    match input:
        case Send():
            name, fields = spelled_event(playable, input)
            return {"do": "send", "name": name, "fields": fields}
        case Tick(count):
            return {"do": "tick", "args": [count]}
        case Choose(choice):
            return {"do": "choose", "args": [choice]}
        case Refresh(choices_only):
            return {"do": "refresh", "args": [choices_only]}
        case SetVariable(key, value):
            variable = playable.tables.variables[key]
            return {
                "do": "set",
                "name": variable.name,
                "game": variable.game,
                "value": clamped(variable, value),
            }
        case Answer(key, args, value):
            return {"do": "answer", "name": program.queries[key].name, "args": args, "value": value}
        case Dice(rolls, repeat):
            return {"do": "force_rolls", "args": [list(rolls), repeat]}
        case Meanwhile(call, inner):
            return {"do": "meanwhile", "call": call, "input": _spelled(playable, inner)}
