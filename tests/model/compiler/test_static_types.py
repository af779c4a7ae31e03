"""Elaborated code has exact types, and only conversions that a typed language can make."""

from dataclasses import fields, is_dataclass

from model.compiler.codegen import tree
from model.compiler.codegen.generator import CodeGenerator
from model.compiler.codegen.tree import FLOAT, INT, NONE, Apply
from model.compiler.lowering import compile_chart
from model.compiler.static_types import DYNAMIC, JSON, SCALARS, Elaborator, required, typed_engine
from tests.support.charts import SAMPLE_KEYS, build, sample


def terms(code):
    if isinstance(code, tuple | list):
        for each in code:
            yield from terms(each)
    elif is_dataclass(code) and not isinstance(code, tree.CodeType):
        if isinstance(code, tree.Term):
            yield code
        for field in fields(code):
            yield from terms(getattr(code, field.name))


def elaborated(chart, **options):
    elaborator = Elaborator(**options)
    return [elaborator.pieces(each.pieces) for each in CodeGenerator(compile_chart(chart)).sections()]


def is_possible(given, wanted):
    names = {given.name, wanted.name}
    return (
        required(given) == required(wanted)
        or names in ({"int", "float"}, {"function"})
        or "Json" in names
        or ("Value" in names and names <= {*SCALARS, *DYNAMIC})
    )


def test_the_engine_and_the_samples_need_only_possible_conversions_and_have_no_unknown_item_types():
    found = list(terms([typed_engine(), *(elaborated(sample(key)) for key in SAMPLE_KEYS)]))
    conversions = {
        (each.operands[0].type, each.type)
        for each in found
        if isinstance(each, Apply) and each.operator == "convert"
    }
    assert (INT, FLOAT) in conversions
    assert [each for each in conversions if not is_possible(*each)] == []
    assert [each for each in found if each.type.name in ("list", "map") and NONE in each.type.arguments] == []


def test_an_answer_is_dynamic_until_it_is_checked_unless_the_host_is_typed():
    chart = build("A B", "A -> B: [far() > 2]", queries=[{"name": "far", "type": "float", "default": 0.0}])
    for host_is_typed, kind in ((False, JSON), (True, FLOAT)):
        found = terms(elaborated(chart, host_is_typed=host_is_typed))
        assert [each.type for each in found if isinstance(each, tree.HostMember)] == [kind]
