"""Makes every decision about a chart once, so that no exporter has to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from model.chart import HISTORY_KINDS, Chart, Event, Speaker, State, StateKind, Transition, Variable
from model.chart.cast import readings_of
from model.chart.ids import declared_id, derived_id, reason_id
from model.chart.tree import join_path
from model.compiler.analysis import Analysis, analyse
from model.compiler.constants import constant_stamps, link_arguments
from model.compiler.declarations import declared_default
from model.compiler.delays import unit_of
from model.compiler.diagnostics import CannotRun
from model.compiler.phrases import fingerprint, lower_line, lower_phrase
from model.compiler.program import CompiledPhrase, CompiledState, CompiledTransition, Program
from model.compiler.scenes import SceneLowering
from model.compiler.structure import by_priority
from model.compiler.translations import TranslationLowering, Translations
from model.compiler.tuning import lower_variants
from model.engine.core.values import as_type
from model.script.diagnostics import NameKind
from model.script.nodes import (
    Expr,
    ExprOp,
    Jump,
    Say,
    StageDirection,
    Wait,
    choices_in,
    expressions_in,
    statements_in,
    timers_in,
    values_in,
)
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.elements import ElementScripts


def compile_chart(
    chart: Chart, translations: Translations | None = None, file: Path | None = None
) -> Program:
    """Raises `CannotRun`, naming `file`, if the chart has errors."""
    # Imported here, so that the window can open before networkx is loaded.
    from model.compiler.dominators import FlowGraph

    analysis = analyse(chart)
    if analysis.problems:
        raise CannotRun(analysis.problems, file)
    asked: set[tuple[str, str]] = {
        (node.op, node.value)
        for scripts in analysis.scripts.values()
        for root in _roots(scripts)
        for node in root.walk()
        if node.op in ("visits", "elapsed", "elapsed_seconds")
    }
    scenes = {
        key: SceneLowering(key, analysis.scripts[key].blocks.get("scene", ()))
        for key, state in chart.states.items()
        if state.kind == "scene"
    }
    states: dict[str, CompiledState] = {}
    for key in chart.tree.descendants(None):
        states[key] = _state(analysis, chart.states[key], states, asked)
        if key in scenes:
            states[key] = replace(states[key], beats=tuple(scenes[key].beats))
    arrows = [each for key in states for each in by_priority(chart, key)]
    speakers = {
        name: Speaker(id=declared_id("speakers", name), name=name) for name in _used(analysis, "speaker")
    }
    speakers |= analysis.names.speakers
    phrases = {each.id: each for each in _phrases(analysis, speakers)}
    events = [Event(id=declared_id("events", name), name=name) for name in _used(analysis, "event")]
    transitions = {each.id: _transition(chart, each, analysis.scripts[each.id]) for each in arrows}
    for key, scene in scenes.items():
        transitions |= {each.id: each for each in _scene_transitions(states[key], scene, states)}
    variables = {key: _variable(each, chart) for key, each in chart.variables.items()}
    variants = lower_variants(chart)
    arguments = link_arguments(variables, states)
    blocks = [block for each in analysis.scripts.values() for block in each.blocks.values()]
    statements = [each for block in blocks for each in statements_in(block)]
    joined = {each.id: each for each in statements if isinstance(each, Say) and each.pieces}
    translated = TranslationLowering(analysis, phrases, joined)
    for language, texts in sorted((translations or {}).items()):
        translated.add(language, texts, speakers.values())
    return Program(
        key=chart.key or "untitled",
        note=chart.note,
        tick=chart.tick,
        ticks_per_second=chart.ticks_per_second,
        uses_seconds=chart.ticks_per_second is not None
        or any(
            root.uses("seconds", "elapsed_seconds") for x in analysis.scripts.values() for root in _roots(x)
        ),
        shape=derived_id(*(f"{each.id} {each.parent} {each.kind}" for each in states.values())),
        looks=any(root.uses("active") for each in analysis.scripts.values() for root in _mid_step(each)),
        initial=chart.initial,
        states=states,
        transitions=transitions,
        variables=variables,
        events=(*chart.events.values(), *events),
        queries={key: each.but(default=declared_default(each, chart)) for key, each in chart.queries.items()},
        commands=chart.commands,
        outputs={
            o.name: value for key, o in chart.outputs.items() if (value := analysis.scripts[key].expression)
        },
        speakers=tuple(speakers.values()),
        phrases=translated.phrases,
        translations=translated.languages,
        locales=translated.locales,
        redirects=dict(_redirects(chart, states)),
        arguments=arguments,
        constants=constant_stamps(variables, states, arguments, blocks, analysis.names, variants),
        enums=analysis.names.enums,
        variants=variants,
        readings=readings_of(chart),
        implied=FlowGraph(chart.initial, states, transitions).implications(),
        directions={each.id: each for each in statements if isinstance(each, StageDirection)},
    )


def _mid_step(scripts: ElementScripts) -> Iterator[Expr]:
    yield from (root for block in scripts.blocks.values() for root in expressions_in(block))
    yield from filter(None, (scripts.delay, scripts.cooldown))


def _roots(scripts: ElementScripts) -> Iterator[Expr]:
    yield from _mid_step(scripts)
    yield from filter(None, (scripts.guard, scripts.weight, scripts.expression, *values_in(scripts.choice)))
    yield from values_in(scripts.reason or ())


def _used(analysis: Analysis, kind: NameKind) -> list[str]:
    """The names that scripts use without a declaration."""
    names = (
        # In a trigger, `attack.*` is another way to write `attack`.
        use.name.removesuffix(".*") if place == "trigger" else use.name
        for each in analysis.scripts.values()
        for place, checked in each.results.items()
        for use in checked.uses
        if use.kind == kind and use.id is None
    )
    declared = analysis.names.events if kind == "event" else {}
    return [name for name in dict.fromkeys(names) if name and name not in declared]


def _state(
    analysis: Analysis, state: State, outer: Mapping[str, CompiledState], asked: set[tuple[str, str]]
) -> CompiledState:
    kind: StateKind | Literal["simple"] = state.kind
    if kind in ("state", "parallel") and not analysis.chart.tree.children(state.id):
        kind = "simple"
    return CompiledState(
        id=state.id,
        name=state.name,
        path=(outer[state.parent].path + "/" if state.parent else "") + join_path([state.name]),
        parent=state.parent,
        kind="nested" if kind == "state" else kind,
        initial=state.initial if kind == "state" else (),
        blocks=analysis.scripts[state.id].blocks,
        keeps_timers=state.keeps_timers and state.kind in HISTORY_KINDS,
        no_repeat=state.no_repeat and state.kind == "decision",
        counted=("visits", state.id) in asked,
        timed=("elapsed", state.id) in asked,
        timed_in_seconds=("elapsed_seconds", state.id) in asked,
    )


def _transition(chart: Chart, transition: Transition, scripts: ElementScripts) -> CompiledTransition:
    trigger, source, targets = (
        parse_trigger(transition.trigger),
        chart.states[transition.source],
        transition.targets,
    )
    if transition.local and targets == (source.id,) and source.kind != "decision":
        # Starts the contents again without leaving the state itself.
        inside = [
            key for key in chart.tree.children(source.id) if chart.states[key].kind not in HISTORY_KINDS
        ]
        targets = source.initial if inside and source.kind == "state" else tuple(inside)
    watched = [*filter(None, [scripts.guard]), *values_in(scripts.choice)]
    changing: list[ExprOp] = ["query", "elapsed_seconds", "elapsed"]
    if trigger.kind == "always":
        changing += ["chance", "random"]
    guard = f"[{transition.guard.strip()}]" if scripts.guard else ""
    return CompiledTransition(
        id=transition.id,
        name=f"{transition.trigger.strip()} {guard}".strip()
        or ("else" if source.kind == "decision" else "always"),
        source=source.id,
        targets=targets,
        kind="default" if source.kind in HISTORY_KINDS else trigger.kind,
        events=tuple(name.removesuffix(".*") for name in trigger.events),
        delay=scripts.delay,
        guard=scripts.guard,
        weight=scripts.weight,
        cooldown=scripts.cooldown,
        actions=scripts.blocks.get("actions", ()),
        local=transition.local
        and bool(targets)
        and all(chart.tree.is_inside(each, source.id) for each in targets),
        once=trigger.once,
        holds_dice=trigger.kind in ("always", "choice") and source.kind != "decision",
        restless=trigger.kind in ("always", "choice") and any(each.uses(*changing) for each in watched),
        stamp=_stamp(trigger.kind, scripts.guard, trigger.once, bool(targets), scripts.cooldown),
        reason=None if scripts.reason is None else reason_id(transition.id),
    )


def _scene_transitions(
    state: CompiledState, scene: SceneLowering, states: Mapping[str, CompiledState]
) -> Iterator[CompiledTransition]:
    """A scene's choices, its timers, and its jumps to states."""
    script = state.blocks.get("scene", ())
    plain = CompiledTransition(
        "", "", state.id, targets=(), kind="choice", events=(), delay=None, guard=None, actions=(),
        local=False, once=False, holds_dice=False, restless=False, stamp="",
    )  # fmt: skip
    for choice in choices_in(script):
        watched = [*filter(None, [choice.guard]), *values_in(choice.words)]
        yield replace(
            plain, id=choice.id, name=choice.label, guard=choice.guard, once=choice.once, holds_dice=True,
            restless=any(each.uses("query", "elapsed_seconds", "elapsed") for each in watched),
            stamp=_stamp("choice", choice.guard, choice.once, False, choice.cooldown),
            cooldown=choice.cooldown, beat=scene.branches[choice.id],
            reason=None if choice.reason is None else reason_id(choice.id),
        )  # fmt: skip
    for timer in timers_in(script):
        name = f"{'wait' if isinstance(timer, Wait) else 'after'} {timer.delay.text}"
        yield replace(
            plain, id=timer.id, name=name, kind="after", delay=timer.delay, beat=scene.branches[timer.id]
        )
    for jump in statements_in(script):
        if isinstance(jump, Jump) and jump.kind == "state":
            name = f"-> {states[jump.target].name}"
            yield replace(plain, id=jump.id, name=name, targets=(jump.target,), kind="jump")


def _stamp(kind: str, guard: Expr | None, once: bool, leads_on: bool, cooldown: Expr | None) -> str:
    condition = (fingerprint(guard) if guard else "") + unit_of(cooldown)
    if kind == "choice":
        return condition + ("1" if once else "")
    # A `done` with no target may have run already, and must not run again because its guard was edited.
    return kind + condition if kind == "always" or (kind == "done" and leads_on) else ""


def _variable(variable: Variable, chart: Chart) -> Variable:
    low, high = (as_type(bound, variable.type) for bound in (variable.minimum, variable.maximum))
    default = declared_default(variable, chart)
    default = default if low is None else max(default, low)
    return variable.but(default=default if high is None else min(default, high), minimum=low, maximum=high)


def _phrases(analysis: Analysis, speakers: Mapping[str, Speaker]) -> Iterator[CompiledPhrase]:
    for owner, scripts in analysis.scripts.items():
        if "choice" in scripts.results:
            tags = parse_trigger(analysis.chart.transitions[owner].trigger).tags
            yield replace(lower_phrase(owner, owner, None, scripts.choice), tags=tags)
        if scripts.reason is not None:
            yield replace(lower_phrase(reason_id(owner), owner, None, scripts.reason), is_reason=True)
        for block in scripts.blocks.values():
            for statement in statements_in(block):
                if isinstance(statement, Say):
                    yield lower_line(statement, owner, speakers.get(statement.speaker))
            for choice in choices_in(block):
                yield replace(
                    lower_phrase(choice.id, owner, None, choice.words), is_choice=True, tags=choice.tags
                )
                if choice.reason is not None:
                    yield replace(
                        lower_phrase(reason_id(choice.id), owner, None, choice.reason), is_reason=True
                    )


def _redirects(chart: Chart, states: Mapping[str, CompiledState]) -> Iterator[tuple[str, str]]:
    """Follows a redirect whose own target was deleted and redirected in turn.

    One to a choice in a scene leads to that choice's menu.
    """
    places = {key: key for key in chart.states}
    places |= {choice: beat.id for each in states.values() for beat in each.beats for choice in beat.choices}
    for deleted, target in sorted(chart.redirects.items()):
        seen = {deleted}
        while target not in places and target in chart.redirects and target not in seen:
            seen.add(target)
            target = chart.redirects[target]
        if target in places and deleted not in places:
            yield deleted, places[target]
