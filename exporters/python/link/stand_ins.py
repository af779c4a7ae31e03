"""A stand-in for a host that tapes its answers at the cost of one call, since every character has one."""

from __future__ import annotations

import keyword
import re
from typing import TYPE_CHECKING, Any

from model.engine.facade.hosting import StandIn

if TYPE_CHECKING:
    from model.engine.core.machine import Machine

# A bool may be given as a list that the game goes on to change, so only its truth is kept.
_KEEPING = {"bool": "True if answer else False", "int": "answer", "float": "answer"}
# Methods of one class, and not closures, so that Python finds the same function at each call.
_QUERY = """
    def %(name)s(self, %(parameters)s):
        answer = self._taped_host.%(name)s(%(parameters)s)
        self._taped_%(number)d.append(%(kept)s)
        return answer
"""
_GAME_VARIABLE = _QUERY.replace("(%(parameters)s)", "").replace("def ", "@property\n    def ")
_stand_in_classes: dict[str, Any] = {}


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


def _quick_member(host: Any, row: Any, number: int, is_query: bool) -> str:
    """Nothing for a text or an option, which must be checked, or for a name that Python cannot write."""
    is_plain = re.match(r"[A-Za-z][A-Za-z0-9_]*\Z", row.name) and not keyword.iskeyword(row.name)
    if row.type not in _KEEPING or not is_plain:
        return ""
    parameters = _parameters_of(getattr(host, row.name, None)) if is_query else ""
    parts = {"name": row.name, "parameters": parameters, "number": number, "kept": _KEEPING[row.type]}
    return (_QUERY if is_query else _GAME_VARIABLE) % parts


def _slow_member(name: str) -> property:
    return property(lambda self: getattr(self._taped_slowly, name))


def taping_stand_in(m: Machine, answers: dict[str, list[Any]]) -> Any:
    queries = [m.tables.queries[name] for name in sorted(m.tables.queries)]
    rows: list[Any] = list(queries) + [each for each in m.tables.states[0].variables if each.game]
    members = [_quick_member(m.host, row, number, number < len(queries)) for number, row in enumerate(rows)]
    slow = [str(row.name) for row, member in zip(rows, members) if not member]
    source = "class Taping(object):\n    _taped_slow = %r%s" % (slow, "".join(members))
    if source not in _stand_in_classes:
        namespace: dict[str, Any] = {}
        eval(compile(source, "<the link's stand-in>", "exec"), namespace)
        for name in slow:
            setattr(namespace["Taping"], name, _slow_member(name))
        _stand_in_classes[source] = namespace["Taping"]
    stand_in = _stand_in_classes[source]()
    stand_in._taped_host, stand_in._taped_slowly = m.host, StandIn(m)
    for number, row in enumerate(rows):
        setattr(stand_in, "_taped_%d" % number, answers[row.id])
    return stand_in
