"""A program as a list of source statements that fill the engine's tables, in any dialect."""

import re
from collections import Counter
from collections.abc import Iterator

from model.chart import Parameter
from model.compiler.dialect import Code, Dialect
from model.compiler.program import CompiledPhrase, CompiledState, CompiledTransition, Program
from model.compiler.routines import Routines


class Listing:
    """The statements expect the engine's names, an empty `TABLES` and an empty `SITES` to be in scope."""

    def __init__(self, program: Program, dialect: Dialect, logs: bool = False) -> None:
        self.program, self.dialect = program, dialect
        self.routines = Routines(program, dialect, logs)
        self._names = Counter[str]()
        self._pending: list[str] = []

    @property
    def header(self) -> tuple[object, ...]:
        """The arguments that make the empty tables."""
        return self.program.key, self.program.shape, self.program.initial, self.program.looks

    def sections(self) -> Iterator[tuple[str, list[str]]]:
        """Titles, each with its statements. `routines.sites` is complete after the last."""
        program = self.program
        yield "States", [each for state in program.states.values() for each in self._state(state)]
        yield (
            "Transitions",
            [each for arrow in program.transitions.values() for each in self._transition(arrow)],
        )
        yield "Declarations", list(self._declarations())
        spoken = (phrase for phrase in program.phrases.values() if not phrase.is_choice)
        yield "Lines", [each for phrase in spoken for each in self._line(phrase)]
        for language, parts in program.translations.items():
            yield (
                "Translation",
                [self.dialect.row("translation", (language, *each), {}) for each in parts.items()],
            )
        known = [self.dialect.row("known_event", (each,), {}) for each in program.known_events]
        former = [self.dialect.row("former_name", each, {}) for each in program.former_names.items()]
        yield "Events that the project knows", known + former
        yield "Deleted states", [self.dialect.row("redirect", each, {}) for each in program.redirects.items()]

    def _function(self, role: str, subject: str, body: list[str]) -> Code | None:
        if not body:
            return None
        stem = f"{role}_{re.sub(r'[^a-z0-9]+', '_', subject.lower())[:40].strip('_') or 'it'}".rstrip("_")
        self._names[stem] += 1
        # Only a numbered name has "_N", so it cannot clash with a state whose name ends in a number.
        name = stem if self._names[stem] == 1 else f"{stem}_N{self._names[stem]}"
        definition, reference = self.dialect.function(name, body)
        self._pending.append(definition)
        return Code(reference)

    def _result(self, role: str, subject: str, value: object) -> Code | None:
        return self._function(role, subject, [f"return {self.dialect.literal(value)}"])

    def _row(self, table: str, /, *args: object, **fields: object) -> list[str]:
        """The row, after the functions that it names. Fields that are empty are left to their defaults."""
        wanted = {
            k: v for k, v in fields.items() if v or (v is not None and k in ("default", "minimum", "maximum"))
        }
        statements, self._pending = [*self._pending, self.dialect.row(table, args, wanted)], []
        return statements

    def _is_contained(self, reaches: int) -> bool:
        """Whether the row has functions, and all of them keep to the machine's own data."""
        return bool(self._pending) and self.routines.reaches == reaches

    def _state(self, state: CompiledState) -> list[str]:
        self.routines.begin(state.id, state.path)
        reaches = self.routines.reaches
        code = {
            s: self._function(f"on_{s}", state.name, self.routines.block(b)) for s, b in state.blocks.items()
        }
        kind = None if state.kind == "simple" else state.kind
        return self._row(
            "state", state.id, state.name, parent=state.parent, kind=kind, initial=state.initial,
            implies=self.program.implied.get(state.id), contained=self._is_contained(reaches), **code,
        )  # fmt: skip

    def _transition(self, arrow: CompiledTransition) -> list[str]:
        source, routines = self.program.states[arrow.source], self.routines
        subject = f"{source.name} {arrow.name.partition('[')[0]}"
        routines.begin(arrow.id, source.path, arrow.holds_dice)
        reaches = routines.reaches
        words = self._phrase(self.program.phrases[arrow.id], subject) if arrow.kind == "choice" else []
        guard = arrow.guard and self._result("when", subject, routines.value(arrow.guard))
        rolls = tuple(routines.held or ())
        routines.begin(arrow.id, source.path)
        delay = arrow.delay and (
            arrow.delay.value
            if arrow.delay.op == "const"
            else self._result("wait", subject, routines.value(arrow.delay))
        )
        return words + self._row(
            "transition", arrow.id, arrow.source, arrow.targets, name=arrow.name,
            kind=None if arrow.kind == "event" else arrow.kind, events=arrow.events, delay=delay, guard=guard,
            actions=self._function("do", subject, routines.block(arrow.actions)), local=arrow.local,
            once=arrow.once, restless=arrow.restless, rolls=rolls, stamp=arrow.stamp,
            contained=arrow.kind == "event" and self._is_contained(reaches),
        )  # fmt: skip

    def _line(self, phrase: CompiledPhrase) -> list[str]:
        arrow = self.program.transitions.get(phrase.owner)
        state = self.program.states[arrow.source if arrow else phrase.owner]
        self.routines.begin(phrase.owner, state.path)
        return self._phrase(phrase, state.name)

    def _phrase(self, phrase: CompiledPhrase, subject: str) -> list[str]:
        speaker = phrase.speaker
        return self._row(
            "phrase", phrase.id, phrase.parts, speaker=speaker and (speaker.display or speaker.name),
            speaker_id=speaker and speaker.id, keys=phrase.keys,
            values=phrase.values and self._result("shown", subject, self.routines.values(phrase.values)),
        )  # fmt: skip

    def _declarations(self) -> Iterator[str]:
        program = self.program
        for each in program.variables.values():
            argument = program.arguments.get(each.id)
            if argument and each.state:
                self.routines.begin(each.state, program.states[each.state].path)
            yield from self._row(
                "variable", each.id, each.name, type=each.type, default=each.default, minimum=each.minimum,
                maximum=each.maximum, state=each.state, game=each.game,
                key=each.state and self.routines.keys[each.id], constant=program.constants.get(each.id),
                argument=argument and self._result("argument", each.name, self.routines.value(argument)),
            )  # fmt: skip
        for event in program.events:
            yield from self._row("event", event.id, event.name, parameters=_plain(event.fields))
        for query in program.queries.values():
            yield from self._row("query", query.id, query.name, type=query.type, default=query.default)
        for command in program.commands.values():
            yield from self._row("command", command.id, command.name, parameters=_plain(command.parameters))
        for name, expression in program.outputs.items():
            self.routines.begin("", "")
            yield from self._row(
                "output", name, self._result("output", name, self.routines.value(expression))
            )


def _plain(parameters: tuple[Parameter, ...]) -> tuple[tuple[str, str, str], ...]:
    return tuple((each.id, each.name, each.type) for each in parameters)
