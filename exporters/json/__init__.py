"""`--to json`: the compiled chart, for a runtime written in another engine. `schema.json` describes it."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from exporters.json.trees import block, expression
from exporters.targets import GENERATED, Export, Job
from model.chart import Parameter, Variable, Variant
from model.compiler.program import (
    CompiledBeat,
    CompiledPhrase,
    CompiledState,
    CompiledTransition,
    Parts,
    Program,
)
from model.script.nodes import Cancel, expressions_in, statements_in
from model.script.option_values import game_form

Data = dict[str, Any]


def export(job: Job) -> Export:
    text = json.dumps(_program(job.program), ensure_ascii=False, indent=1) + "\n"
    return Export({f"{job.program.key}.json": text.encode()}, omissions=job.unusable_translations)


def _program(program: Program) -> Data:
    return {
        "comment": GENERATED,
        # A runtime that knows no scenes or settings must refuse a chart that has one.
        "export": 2
        if _has_action_game_parts(program)
        or program.enums
        or program.settings
        or program.variants
        or program.readings
        or program.has_scenes
        or program.uses_seconds
        or _has_forms_or_terms(program)
        else 1,
        "key": program.key,
        "tick": program.tick,
        "ticks_per_second": program.ticks_per_second,
        "shape": program.shape,
        "initial": program.initial,
        "states": [_state(each) for each in program.states.values()],
        "transitions": [_transition(each) for each in program.transitions.values()],
        "enums": [
            {"id": x.id, "name": x.name, "options": [each.model_dump() for each in x.options]}
            for x in program.enums.values()
        ],
        "variables": [_variable(program, each) for each in program.variables.values()],
        "variants": [_variant(program, each) for each in program.variants.values()],
        "events": [
            {"id": each.id, "name": each.name, "fields": _parameters(each.fields)} for each in program.events
        ],
        "queries": [
            {
                "id": q.id,
                "name": q.name,
                "parameters": _parameters(q.parameters),
                "type": q.type,
                "default": game_form(q.default, q.type),
            }
            for q in program.queries.values()
        ],
        "commands": [
            {"id": each.id, "name": each.name, "parameters": _parameters(each.parameters)}
            | ({"task": True, "result": each.result} if each.task else {})
            for each in program.commands.values()
        ],
        "outputs": [{"name": name, "value": expression(value)} for name, value in program.outputs.items()],
        "speakers": [
            {"id": each.id, "name": each.display or each.name, "colour": each.colour or None}
            for each in program.speakers
        ],
        "phrases": [_phrase(each) for each in program.phrases.values()],
        "translations": {
            language: {key: _parts(parts) for key, parts in texts.items()}
            for language, texts in program.translations.items()
        },
        "locales": {language: asdict(each) for language, each in program.locales.items()},
        "redirects": dict(program.redirects),
        "known_events": program.known_events,
        "former_names": dict(program.former_names),
        "implied": dict(program.implied),
    }


def _has_action_game_parts(program: Program) -> bool:
    """Weights, cooldowns, kept timers, `cancel`, or a function that came with them."""
    transitions = program.transitions.values()
    roots = [
        *(root for each in transitions for root in each.expressions),
        *(root for each in program.blocks for root in expressions_in(each)),
        *(root for each in program.phrases.values() for root in each.values),
        *program.outputs.values(),
    ]
    return (
        any(each.weight or each.cooldown for each in transitions)
        or any(each.keeps_timers for each in program.states.values())
        or any(isinstance(each, Cancel) for script in program.blocks for each in statements_in(script))
        or any(each.uses("sqrt", "lerp", "round_to") for each in roots)
    )


def _has_forms_or_terms(program: Program) -> bool:
    translated = [parts for each in program.translations.values() for parts in each.values()]
    every = (part for parts in (*(x.parts for x in program.phrases.values()), *translated) for part in parts)
    tags = {part[0].partition("=")[0] for part in every if isinstance(part, tuple)}
    return bool(program.locales or tags & {"select", "term"})


def _variable(program: Program, variable: Variable) -> Data:
    plain = ("id", "name", "type", "default", "minimum", "maximum", "state", "game", "setting")
    argument, read = program.arguments.get(variable.id), program.readings.get(variable.id)
    return {name: getattr(variable, name) for name in plain} | {
        "default": game_form(variable.default, variable.type),
        "constant": program.constants.get(variable.id),
        "argument": argument and expression(argument),
        "reads": read and {"character": read.character, "state": read.state, "output": read.output},
    }


def _variant(program: Program, variant: Variant) -> Data:
    values = {key: game_form(each, program.variables[key].type) for key, each in variant.values.items()}
    return {"id": variant.id, "name": variant.name, "values": values}


def _parameters(parameters: Iterable[Parameter]) -> list[Data]:
    return [each.model_dump() for each in parameters]


def _state(state: CompiledState) -> Data:
    fields = {
        name: getattr(state, name)
        for name in ("id", "name", "parent", "kind", "initial", "no_repeat", "keeps_timers")
    }
    scripts = {slot: block(state.blocks.get(slot, ())) for slot in ("enter", "start", "during", "exit")}
    return fields | scripts | {"beats": [_beat(each) for each in state.beats]}


def _beat(beat: CompiledBeat) -> Data:
    plain = (
        "id",
        "kind",
        "following",
        "target",
        "is_prompt",
        "choices",
        "variants",
        "order",
        "after",
        "section",
        "timer",
    )
    return {name: getattr(beat, name) for name in plain} | {
        "actions": block(beat.actions),
        "task": beat.task
        and {"command": beat.task.command, "args": [*map(expression, beat.task.args)], "stamp": beat.stamp},
        "cases": [{"test": expression(test), "then": target} for test, target in beat.cases],
    }


def _transition(arrow: CompiledTransition) -> Data:
    plain = ("id", "source", "targets", "kind", "events", "local", "once", "stamp", "beat", "reason")
    return {name: getattr(arrow, name) for name in plain} | {
        "delay": arrow.delay and expression(arrow.delay),
        "cooldown": arrow.cooldown and expression(arrow.cooldown),
        "weight": arrow.weight and expression(arrow.weight),
        "guard": arrow.guard and expression(arrow.guard),
        "actions": block(arrow.actions),
    }


def _phrase(phrase: CompiledPhrase) -> Data:
    return {
        "id": phrase.id,
        "speaker": phrase.speaker and phrase.speaker.id,
        "speaker_value": phrase.speaker_value,
        "runs_on": phrase.runs_on,
        "lead_in": phrase.lead_in,
        "expression": phrase.expression or None,
        "tags": phrase.tags,
        "parts": _parts(phrase.parts),
        "values": [
            {"key": key, "value": expression(value)}
            for key, value in zip(phrase.keys, phrase.values, strict=True)
        ],
    }


def _parts(parts: Parts) -> list[str | Data]:
    return [
        p if isinstance(p, str) else {"value": p} if isinstance(p, int) else {"markup": p[0]} for p in parts
    ]
