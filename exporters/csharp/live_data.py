"""Splits a chart's code into data, which a running game can take, and structure, which needs a rebuild.

link/LiveData.cs reads the data.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from exporters.targets import GENERATED
from model.compiler.codegen import tree
from model.compiler.codegen.generator import Piece, Section
from model.compiler.program import Program

_DATA_FIELDS = {
    "Tables": ("fingerprint",),
    "TransitionRow": ("name",),
    "Phrase": ("parts", "speaker", "speaker_id", "expression", "tags"),
    "VariableRow": ("default", "minimum", "maximum", "constant"),
    "VariantRow": ("values",),
}
"""By record. Where a script has one of these built in, as it has a range, the script changes too."""


def structure_stamp(tables: tree.Term, sections: Sequence[Section]) -> str:
    """Changes when anything but the data does."""
    pieces = _pieces(sections)
    # A function may be named for the words of a choice.
    numbers = {each.name: str(n) for n, each in enumerate(x for x in pieces if isinstance(x, tree.Function))}
    tokens: list[object] = []

    def add(code: Any) -> None:
        match code:
            case tuple():
                tokens.append("(")
                for each in code:
                    add(each)
                tokens.append(")")
            case tree.Remark() | tree.CodeType():
                pass
            case tree.Name(name=name):
                tokens.append(numbers.get(name, name))
            case tree.Function(parameters=parameters, body=body):
                add((parameters, body))
            case tree.NewRecord(type=kind, fields=given):
                add((kind.name, *(x for x in given if x[0] not in _DATA_FIELDS.get(kind.name, ()))))
            case _ if is_dataclass(code):
                add((type(code).__name__, *(getattr(code, each.name) for each in fields(code))))
            case _:
                tokens.append(code)

    add((tables, *pieces))
    return hashlib.sha256(json.dumps(tokens).encode()).hexdigest()[:12]


def live_data(program: Program, sections: Sequence[Section], stamp: str) -> bytes:
    data: dict[str, Any] = {"generated": GENERATED, "structure": stamp, "fingerprint": program.fingerprint}
    for row in _rows(_pieces(sections)):
        given, kind = dict(row.fields), row.type.name
        values = {name: _value(given[name]) for name in _DATA_FIELDS[kind] if name in given}
        data.setdefault(kind, {})[_value(given["id"])] = values
    return json.dumps(data | {"languages": program.translations}).encode() + b"\n"


def _pieces(sections: Sequence[Section]) -> list[Piece]:
    """All but the translations."""
    return [piece for each in sections if each.title != "Translation" for piece in each.pieces]


def _rows(pieces: Sequence[Piece]) -> Iterator[tree.NewRecord]:
    for piece in pieces:
        match piece:
            case tree.Perform(tree.Invoke(arguments=(*_, tree.NewRecord() as row))):
                if row.type.name in _DATA_FIELDS:
                    yield row


def _value(term: tree.Term) -> Any:
    match term:
        case tree.NewList(items=items):
            return [_value(each) for each in items]
        case tree.NewMap(pairs=pairs):
            return {_value(key): _value(value) for key, value in pairs}
    assert isinstance(term, tree.Constant)
    return term.value
