"""A stand-in for a host that tapes its answers at the cost of one call, since every character has one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.host import ask_host, read_game

if TYPE_CHECKING:
    from model.engine.core.machine import Machine

# A bool may be given as a list that the game goes on to change, so only its truth is kept.
_KEEPING = {"bool": "True if answer else False", "int": "answer", "float": "answer"}
_QUERY = """
def ask(%(parameters)s):
    answer = host.%(name)s(%(parameters)s)
    answers.append(%(kept)s)
    return answer
"""
_compiled: dict[str, Any] = {}
_stand_in_classes: dict[tuple[str, ...], Any] = {}


def _parameters_of(method: Any) -> str:
    """Python calls a function with plain parameters twice as fast."""
    function = getattr(method, "__func__", None)
    code = getattr(function, "__code__", None)
    if (
        code is None
        or getattr(function, "__defaults__", None)
        or code.co_flags & 0x04
        or code.co_argcount < 1
    ):
        return "*given"
    return ", ".join("given_%d" % number for number in range(code.co_argcount - 1))


def _quick_query(host: Any, name: str, kind: str, answers: list[Any]) -> Any:
    source = _QUERY % {
        "name": name,
        "parameters": _parameters_of(getattr(host, name)),
        "kept": _KEEPING[kind],
    }
    if source not in _compiled:
        namespace: dict[str, Any] = {}
        maker = "def make(host, answers):" + source.replace("\n", "\n    ") + "return ask"
        try:
            eval(compile(maker, "<the link's stand-in>", "exec"), namespace)
        except SyntaxError:  # Its name is one of Python's own words.
            namespace["make"] = lambda host, answers: None
        _compiled[source] = namespace["make"]
    return _compiled[source](host, answers)


def _game_variable(name: str) -> property:
    def read(self: Any) -> Any:
        variable, answers = self._taped_variables[name]
        m = self._taped_machine
        if variable.type not in ("int", "float"):
            return read_game(m, variable)
        answer = getattr(m.host, name)
        answers.append(answer)
        return answer

    return property(read)


def taping_stand_in(m: Machine, answers: dict[str, list[Any]]) -> Any:
    variables = {each.name: (each, answers[each.id]) for each in m.tables.states[0].variables if each.game}
    names = tuple(sorted(variables)) + ("",) + tuple(sorted(m.tables.queries))
    if names not in _stand_in_classes:
        members = {str(name): _game_variable(name) for name in variables}
        _stand_in_classes[names] = type("TapingStandIn", (object,), members)
    stand_in = _stand_in_classes[names]()
    stand_in._taped_machine, stand_in._taped_variables = m, variables
    for name, query in m.tables.queries.items():
        is_plain = query.type in _KEEPING and hasattr(m.host, name)
        ask = _quick_query(m.host, name, query.type, answers[query.id]) if is_plain else None
        setattr(stand_in, name, ask or _slow_query(m, query))
    return stand_in


def _slow_query(m: Machine, query: Any) -> Any:
    return lambda *given: ask_host(m, query, list(given))
