"""A compiled chart's tables. They are built once and shared by every instance."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.planning import Configuration
    from model.engine.stepping import Core

    Data = dict[str, Any]
    """A machine's variables by key, and its bookkeeping under `visits:`, `used:` and the like."""
    Code = Callable[[Core, Data], Any]
    Parts = tuple[str | int | tuple[str], ...]
    """Literal text, the index of a value, or markup."""


class Row(object):
    """Class attributes are the defaults, so a table spells out only what differs."""

    id = name = ""
    contained = False  # its functions touch nothing but the machine's own data

    def __init__(self, id: str, **fields: Any) -> None:
        self.id = id
        for name in fields:
            setattr(self, name, fields[name])


class StateRow(Row):
    kind = "simple"  # or nested, parallel, final, history, deep_history, decision
    path = ""
    parent: Any = None
    initial: Any = ()
    enter: Code | None = None
    start: Code | None = None
    during: Code | None = None
    exit: Code | None = None
    implies: tuple[str, ...] = ()  # the states and choices without which it cannot have been entered
    order = 0
    ancestors: tuple[StateRow, ...] = ()  # nearest first, ending with the root
    children: list[StateRow]
    histories: list[StateRow]
    transitions: list[TransitionRow]
    variables: list[VariableRow]


class TransitionRow(Row):
    kind = "event"  # or after, always, done, choice, default
    source: Any = None
    targets: Any = ()
    events: tuple[str, ...] = ()
    guard: Code | None = None
    actions: Code | None = None
    delay: Any = None
    local = once = False
    restless = False  # its guard may change with nothing but time
    rolls: tuple[str, ...] = ()  # the keys under which its dice are held
    stamp = ""  # changes when the guard of a choice, `always` or `done` does


class VariableRow(Row):
    key = ""
    type = "int"
    default: Any = 0
    minimum: Any = None
    maximum: Any = None
    state: str | None = None
    game = False
    constant = ""  # if no script sets it: a stamp that changes when its value may
    argument: Code | None = None  # the value that a link gives it

    def clamp(self, value: Any) -> Any:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        return self.maximum if self.maximum is not None and value > self.maximum else value


class Signature(Row):
    """An event, a query or a command."""

    parameters: tuple[tuple[str, str, str], ...] = ()  # id, name and type
    type = "bool"
    default: Any = None


class Phrase(Row):
    """The words of a line or a choice."""

    speaker: str | None = None
    speaker_id = ""
    parts: Parts = ()
    values: Code | None = None
    keys: tuple[str, ...] = ()  # a permanent name for each value


class Tables(object):
    def __init__(self, key: str, shape: str, initial: tuple[str, ...], looks: bool = False) -> None:
        self.key = key
        self.shape = shape  # changes when the tree of states does
        self.looks = looks  # an action asks which states are active
        self.states: dict[str | None, StateRow] = {}
        self.transitions: dict[str, TransitionRow] = {}
        self.variables: dict[str, VariableRow] = {}
        self.named: dict[str, list[VariableRow]] = {}
        self.events: list[Signature] = []
        self.queries: dict[str, Signature] = {}
        self.commands: dict[str, Signature] = {}
        self.outputs: dict[str, Code] = {}
        self.phrases: dict[str, Phrase] = {}
        self.languages: dict[str, dict[str, Parts]] = {}
        self.redirects: dict[str, str] = {}
        self.known_events: set[str] = set()
        self.former_names: dict[str, str] = {}
        self.reported: set[str] = set()  # the unknown events that have been warned of
        self.endings: dict[str, list[StateRow]] = {}
        self.configurations: dict[frozenset[StateRow], Configuration] = {}
        self.contained: set[Code | None] = {None}
        self.cached = 0
        self.root = self.states[None] = self._new_state("", {"kind": "nested", "initial": initial})

    def _new_state(self, id: str, fields: Data) -> StateRow:
        return StateRow(id, children=[], histories=[], transitions=[], variables=[], **fields)

    def state(self, id: str, name: str, parent: str | None = None, **fields: Any) -> None:
        """States come in document order."""
        state = self.states[id] = self._new_state(id, fields)
        state.name, state.parent, state.order = name, self.states[parent], len(self.states)
        state.ancestors = (state.parent,) + state.parent.ancestors
        siblings = state.parent.histories if "history" in state.kind else state.parent.children
        siblings.append(state)
        self.contained.update((state.enter, state.exit) if state.contained else ())
        ending = ""
        for each in (state,) + state.ancestors[:-1]:
            ending = each.name.replace("/", "\\/") + ("/" + ending if ending else "")
            self.endings.setdefault(ending, []).append(state)
        if "/" in name:
            self.endings.setdefault(name, []).append(state)
        state.path = ending

    def transition(self, id: str, source: str, targets: tuple[str, ...] = (), **fields: Any) -> None:
        """Transitions come after all states, in order of priority."""
        row = TransitionRow(id, source=self.states[source], **fields)
        row.targets = tuple(self.states[each] for each in targets)
        row.source.transitions.append(row)
        self.transitions[id] = row
        self.contained.update((row.guard, row.actions) if row.contained else ())

    def variable(self, id: str, name: str, **fields: Any) -> None:
        row = self.variables[id] = VariableRow(id, name=name, **fields)
        row.key = row.key or name
        self.named.setdefault(name, []).append(row)
        self.states[row.state].variables.append(row)

    def event(self, id: str, name: str, **fields: Any) -> None:
        self.events.append(Signature(id, name=name, **fields))

    def query(self, id: str, name: str, **fields: Any) -> None:
        self.queries[name] = Signature(id, name=name, **fields)

    def command(self, id: str, name: str, **fields: Any) -> None:
        self.commands[name] = Signature(id, name=name, **fields)

    def output(self, name: str, value: Code) -> None:
        self.outputs[name] = value

    def phrase(self, id: str, parts: Parts, **fields: Any) -> None:
        self.phrases[id] = Phrase(id, parts=parts, **fields)

    def translation(self, language: str, id: str, parts: Parts) -> None:
        self.languages.setdefault(language, {})[id] = parts

    def known_event(self, name: str) -> None:
        self.known_events.add(name)

    def former_name(self, former: str, present: str) -> None:
        self.former_names[former] = present

    def redirect(self, deleted: str, state: str) -> None:
        self.redirects[deleted] = state


def in_order(states: Any) -> list[StateRow]:
    return sorted(states, key=lambda state: state.order)
