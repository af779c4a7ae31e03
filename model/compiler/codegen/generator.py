"""A program as portable code: a function for each script, and statements that fill the engine's tables."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from model.chart import Parameter
from model.compiler.codegen import tree
from model.compiler.codegen.conditions import add_condition, add_marks
from model.compiler.codegen.expressions import ExpressionEmitter
from model.compiler.codegen.routine import OPAQUE, M, Routine, V, call, code_type, constant, for_game, member
from model.compiler.codegen.slots import ChartNames
from model.compiler.codegen.statements import StatementEmitter, listed
from model.compiler.codegen.tick_rollback import add_backup
from model.compiler.codegen.tree import NONE, TEXT, CodeType, Term
from model.compiler.delays import constant_delay, unit_of
from model.compiler.program import CompiledBeat, CompiledPhrase, CompiledState, CompiledTransition, Program
from model.engine.core.clock import SECOND
from model.engine.core.tables import LocaleRow, RelationRow, Site
from model.script.nodes import Assign, Block, Expr, StageDirection, in_seconds

TABLES = tree.Name(CodeType("Tables"), "TABLES")
Piece = tree.Function | tree.Instruction


@dataclass(frozen=True)
class Section:
    title: str
    pieces: list[Piece]
    """Each function comes before the statement that names it."""


class CodeGenerator:
    def __init__(self, program: Program, logs: bool = False) -> None:
        """With `logs`, the code calls `write_log`, which only the simulator has."""
        self.program, self.names, self._logs = program, ChartNames(program), logs
        self.sites: list[Site] = []
        self._function_names = Counter[str]()
        self._pending: list[Piece] = []
        busy = (each for each in program.states.values() if "during" in each.blocks)
        self._hold_during = {outer.id for each in busy for outer in self._ancestors(each)}

    def new_tables(self) -> Term:
        """The value of `TABLES`, which the sections then fill."""
        program = self.program
        rate = program.ticks_per_second
        return _record(
            "Tables",
            ticks_per_second=rate,
            tick_length=rate and SECOND / rate,
            key=program.key,
            shape=program.shape,
            fingerprint=program.fingerprint,
            sees_states=program.looks,
        )

    def sections(self) -> Iterator[Section]:
        program = self.program
        root = self._add("root", self._labels(program.initial))
        yield Section(
            "States", [*root, *(piece for each in program.states.values() for piece in self._state(each))]
        )
        yield Section(
            "Transitions", [p for each in program.transitions.values() for p in self._transition(each)]
        )
        for state in program.states.values():
            if state.kind == "scene":
                yield Section("A scene", list(self._scene(state)))
        yield Section("Declarations", list(self._declarations()))
        spoken = (each for each in program.phrases.values() if not each.is_choice)
        yield Section("Lines", [piece for each in spoken for piece in self._line(each)])
        if program.directions:
            rows = map(_direction, program.directions.values())
            yield Section(
                "Stage directions", [piece for row in rows for piece in self._add("direction", row)]
            )
        for language, parts in program.translations.items():
            table = _entry(member(TABLES, "languages"), language)
            stores = (tree.Store(_entry(table, key), _term(each)) for key, each in parts.items())
            yield Section("Translation", [tree.Store(table, _term({})), *stores] if parts else [])
        for language, locale in program.locales.items():
            yield Section("Plural rules and number signs", list(self._locale(language, locale)))
        known = _stores("known_events", dict.fromkeys(program.known_events, True))
        yield Section("Events that the project knows", known + _stores("former_names", program.former_names))
        yield Section("Deleted states", _stores("redirects", program.redirects))
        sites = (self._add("site", each.element, each.state, each.expression) for each in self.sites)
        yield Section(
            "Where each fault is reported, numbered from 0", [piece for each in sites for piece in each]
        )

    def expression(self, name: str, expression: Expr) -> tree.Function:
        """For what is not part of the chart, such as a watch. It adds to `sites`."""
        routine = self._routine("", "")
        routine.add(tree.Return(ExpressionEmitter(routine).emit(expression)[0]))
        return tree.Function(name, (M, V), OPAQUE, tuple(routine.body))

    def _routine(self, element: str, path: str) -> Routine:
        return Routine(self.program, self.names, self.sites, element, path)

    def _labels(self, states: Sequence[str]) -> list[str]:
        return [self.names.labels[each] for each in states]

    def _add(self, table: str, *arguments: object) -> list[Piece]:
        """A row, after the functions that it names."""
        pieces = [*self._pending, tree.Perform(call(NONE, f"add_{table}", TABLES, *map(_term, arguments)))]
        self._pending = []
        return pieces

    def _function(self, role: str, subject: str, routine: Routine, result: CodeType = NONE) -> Term | None:
        if not routine.body:
            return None
        stem = f"{role}_{re.sub(r'[^a-z0-9]+', '_', subject.lower())[:40].strip('_') or 'it'}".rstrip("_")
        self._function_names[stem] += 1
        # Only a numbered name has "_N", so it cannot clash with a state whose name ends in a number.
        name = stem if self._function_names[stem] == 1 else f"{stem}_N{self._function_names[stem]}"
        self._pending.append(tree.Function(name, (M, V), result, tuple(routine.body)))
        return tree.Name(CodeType("routine"), name)

    def _result(self, role: str, subject: str, routine: Routine, expression: Expr | None) -> Term | None:
        if expression:
            routine.add(tree.Return(ExpressionEmitter(routine).emit(expression)[0]))
        return self._function(role, subject, routine, code_type(expression.type) if expression else NONE)

    def _values(self, role: str, subject: str, routine: Routine, values: tuple[Expr, ...]) -> Term | None:
        if values:
            routine.add(tree.Return(listed(ExpressionEmitter(routine).emit(*values))))
        return self._function(role, subject, routine, OPAQUE)

    def _script(self, element: str, path: str, block: Block, every_tick: bool = False) -> Routine:
        return self._extend(self._routine(element, path), element, path, block, every_tick)

    def _actions(self, arrow: CompiledTransition, path: str) -> Routine:
        routine = self._routine(arrow.id, path)
        add_marks(routine, arrow)
        return self._extend(routine, arrow.id, path, arrow.actions, False)

    def _extend(self, routine: Routine, element: str, path: str, block: Block, every_tick: bool) -> Routine:
        def log(values: tuple[Expr, ...]) -> Term:
            return self._values("logged", "values", self._routine(element, path), values) or constant(None)

        routine.is_hot = every_tick
        emitter = StatementEmitter(routine, log if self._logs else None)
        if not routine.body and len(block) == 1 and isinstance(block[0], Assign):
            emitter.atomic_assignment(block[0])
        else:
            emitter.block(block)
        return routine

    def _state(self, state: CompiledState) -> list[Piece]:
        names, blocks = self.names, {slot: each for slot, each in state.blocks.items() if slot != "scene"}
        routines = {
            slot: self._script(state.id, state.path, b, slot == "during") for slot, b in blocks.items()
        }
        on_steps = [slot for slot in ("enter", "exit") if slot in blocks]
        backs_up = (
            add_backup(routines["during"], state.id, self._runs_last(state)) if "during" in routines else None
        )
        code = {slot: self._function(f"on_{slot}", state.name, each) for slot, each in routines.items()}
        row = _record(
            "StateRow", id=state.id, name=state.name, kind=state.kind != "simple" and state.kind,
            initial=self._labels(state.initial) or None, **code, backs_up=backs_up,
            atomic=bool(on_steps) and all(_is_atomic(routines[slot]) for slot in on_steps),
            visits_slot=state.counted and names.visits_slot(state.id),
            seconds_slot=state.timed_in_seconds and names.seconds_slot(state.id),
            since_slot=state.timed and names.since_slot(state.id),
            keeps_timers=state.keeps_timers,
            implies=self.program.implied.get(state.id) or None,
        )  # fmt: skip
        return self._add("state", names.labels[state.parent], row)

    def _runs_last(self, state: CompiledState) -> bool:
        """Whether no other `during` action can follow this state's in a tick."""
        outer = list(self._ancestors(state))
        return state.id not in self._hold_during and all(each.kind != "parallel" for each in outer)

    def _ancestors(self, state: CompiledState) -> Iterator[CompiledState]:
        while state.parent:
            yield (state := self.program.states[state.parent])

    def _transition(self, arrow: CompiledTransition) -> list[Piece]:
        source = self.program.states[arrow.source]
        subject = f"{source.name} {arrow.name.partition('[')[0]}"
        words, guard = self._routine(arrow.id, source.path), self._routine(arrow.id, source.path)
        words.held = guard.held = [] if arrow.holds_dice else None
        guard.is_hot = arrow.kind == "always" and source.kind != "decision"
        pieces = (
            self._phrase(self.program.phrases[arrow.id], subject, words) if arrow.kind == "choice" else []
        )
        actions = self._actions(arrow, source.path)
        ticks = constant_delay(arrow.delay)
        if arrow.kind == "always":
            rolls = arrow.guard is not None and arrow.guard.uses("field", "chance", "random")
            atomic = guard.is_hot and bool(arrow.guard or arrow.cooldown) and not rolls
        else:
            atomic = arrow.kind == "event" and bool(arrow.guard or arrow.actions)
        add_condition(guard, arrow)
        condition = self._function("when", subject, guard, tree.BOOL)
        if arrow.kind == "event":
            atomic = atomic and guard.needs <= {"event"} and _is_atomic(actions)
        delay = arrow.delay if ticks is None else None
        row = _record(
            "TransitionRow", id=arrow.id, name=arrow.name, kind=arrow.kind != "event" and arrow.kind,
            events=arrow.events or None, guard=condition, actions=self._function("do", subject, actions),
            ticks=ticks, delay=self._result("wait", subject, self._routine(arrow.id, source.path), delay),
            in_seconds=in_seconds(arrow.delay), cooldown=unit_of(arrow.cooldown) or None,
            is_local=arrow.local, once=arrow.once, atomic=atomic, restless=arrow.restless,
            asks_host=guard.is_hot and "host" in guard.needs,
            rolls=guard.held or None, stamp=arrow.stamp or None, beat=arrow.beat, reason=arrow.reason,
        )  # fmt: skip
        return pieces + self._add(
            "transition", self.names.labels[source.id], self._labels(arrow.targets), row
        )

    def _scene(self, state: CompiledState) -> Iterator[Piece]:
        label = self.names.labels[state.id]
        yield from self._add("scene", label, state.beats[0].id if state.beats else "")
        for beat in state.beats:
            actions = self._script(state.id, state.path, beat.actions)
            row = _record(
                "Beat", id=beat.id, kind=beat.kind, following=beat.following, target=beat.target or None,
                action=self._function("in", state.name, actions), route=self._route(state, beat),
                timer=beat.timer or None,
                is_prompt=beat.is_prompt, after=beat.after or None, section=beat.section or None,
                task=self._task(state, beat),
            )  # fmt: skip
            yield from (
                self._add("menu", label, row, beat.choices) if beat.choices else self._add("beat", label, row)
            )

    def _task(self, state: CompiledState, beat: CompiledBeat) -> Term | None:
        if not beat.task:
            return None
        command = self.program.commands[beat.task.command]
        arguments = self._values("given", command.name, self._routine(state.id, state.path), beat.task.args)
        result = command.result if beat.actions else None
        return _record("TaskRow", command=command.name, stamp=beat.stamp, arguments=arguments, result=result)

    def _route(self, state: CompiledState, beat: CompiledBeat) -> Term | None:
        routine = self._routine(state.id, state.path)
        for test, target in beat.cases:
            [condition] = ExpressionEmitter(routine).emit(test)
            routine.add(tree.Branch(((condition, (tree.Return(constant(target)),)),)))
        if beat.cases:
            routine.add(tree.Return(constant(beat.target)))
        if beat.variants:
            routine.add(tree.Return(call(TEXT, f"next_in_{beat.order}", M, _term(beat.variants))))
        return self._function("branch_in", state.name, routine, TEXT)

    def _line(self, phrase: CompiledPhrase) -> list[Piece]:
        arrow = self.program.transitions.get(phrase.owner)
        state = self.program.states[arrow.source if arrow else phrase.owner]
        return self._phrase(phrase, state.name, self._routine(phrase.owner, state.path))

    def _phrase(self, phrase: CompiledPhrase, subject: str, routine: Routine) -> list[Piece]:
        speaker = phrase.speaker
        row = _record(
            "Phrase", id=phrase.id, parts=phrase.parts, speaker=speaker and (speaker.display or speaker.name),
            speaker_id=speaker and speaker.id, keys=phrase.keys or None,
            values=self._values("shown", subject, routine, phrase.values),
            expression=phrase.expression or None, tags=phrase.tags or None,
            speaker_value=phrase.speaker_value, runs_on=phrase.runs_on, lead_in=phrase.lead_in,
        )  # fmt: skip
        return self._add("phrase", row)

    def _locale(self, language: str, locale: LocaleRow) -> Iterator[Piece]:
        signs = _record(
            "LocaleRow", decimal_sign=locale.decimal_sign, group_sign=locale.group_sign,
            minus_sign=locale.minus_sign, first_group=locale.first_group, later_groups=locale.later_groups,
        )  # fmt: skip
        yield from self._add("locale", language, signs)
        for rule in locale.rules:
            relations = [_relation(each) for each in rule.relations]
            row = _whole("FormRule", kind=rule.kind, form=rule.form, relations=relations)
            yield from self._add("form_rule", language, row)

    def _declarations(self) -> Iterator[Piece]:
        program, names = self.program, self.names
        for enum in program.enums.values():
            yield from self._add(
                "enum", enum.name, [x.id for x in enum.options], [x.name for x in enum.options]
            )
        for each in program.variables.values():
            routine = self._routine(each.state or "", program.states[each.state].path if each.state else "")
            row = _record(
                "VariableRow", id=each.id, name=each.name, type=each.type, default=_term(each.default),
                slot=each.state and names.slots[each.id], minimum=each.minimum, maximum=each.maximum,
                game=each.game, setting=each.setting, constant=program.constants.get(each.id) or None,
                argument=self._result("argument", each.name, routine, program.arguments.get(each.id)),
            )  # fmt: skip
            yield from self._add("variable", names.labels[each.state], row)
        for reading in program.readings.values():
            yield from self._add("reading", reading.id, reading.character, reading.state, reading.output)
        for variant in program.variants.values():
            row = _record("VariantRow", id=variant.id, name=variant.name, values=variant.values or None)
            yield from self._add("variant", row)
        for event in program.events:
            yield from self._add("event", _signature(event.id, event.name, event.fields))
        for query in program.queries.values():
            yield from self._add(
                "query",
                _whole("QueryRow", id=query.id, name=query.name, type=query.type, default=query.default),
            )
        for command in program.commands.values():
            yield from self._add("command", _signature(command.id, command.name, command.parameters))
        for name, expression in program.outputs.items():
            routine = self._routine("", "")
            value = for_game(ExpressionEmitter(routine).emit(expression)[0], expression.type)
            routine.add(tree.Return(value))
            yield from self._add("output", name, self._function("output", name, routine, value.type))


def _is_atomic(routine: Routine) -> bool:
    """Whether it touches only variables, and changes none if it fails."""
    return routine.needs <= {"event"} and (routine.is_atomic or not routine.may_fail)


def _term(value: object) -> Term:
    match value:
        case str() | bool() | int() | float() | None:
            return constant(value)
        case tuple() | list():
            return listed([_term(each) for each in value])
        case dict():
            return tree.NewMap(
                CodeType("map", (TEXT, OPAQUE)), tuple((_term(k), _term(v)) for k, v in value.items())
            )
    assert isinstance(value, Term)
    return value


def _entry(table: Term, key: str) -> tree.Slot:
    return tree.Slot(OPAQUE, table, key)


def _stores(table: str, entries: Mapping[str, object]) -> list[Piece]:
    return [tree.Store(_entry(member(TABLES, table), key), _term(value)) for key, value in entries.items()]


def _record(kind: str, /, **fields: object) -> tree.NewRecord:
    """Fields that are None or False are left to their defaults."""
    given = (
        (name, _term(value)) for name, value in fields.items() if value is not None and value is not False
    )
    return tree.NewRecord(CodeType(kind), tuple(given))


def _whole(kind: str, /, **fields: object) -> tree.NewRecord:
    return tree.NewRecord(
        CodeType(kind), tuple((name, _term(value)) for name, value in fields.items()), True, False
    )


def _relation(relation: RelationRow) -> tree.NewRecord:
    return _whole(
        "RelationRow", operand=relation.operand, modulus=relation.modulus, is_negated=relation.is_negated,
        ranges=[_whole("RangeRow", low=each.low, high=each.high) for each in relation.ranges],
    )  # fmt: skip


def _direction(direction: StageDirection) -> tree.NewRecord:
    return _record(
        "DirectionRow", id=direction.id, verb=direction.verb, subject=direction.subject,
        attributes=direction.attributes or None, place=direction.place,
    )  # fmt: skip


def _signature(key: str, name: str, parameters: tuple[Parameter, ...]) -> tree.NewRecord:
    rows = [_whole("ParameterRow", id=each.id, name=each.name, type=each.type) for each in parameters]
    return _record("Signature", id=key, name=name, parameters=rows or None)
