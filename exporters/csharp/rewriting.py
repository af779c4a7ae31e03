"""Changes to portable code that let it be printed as better C#."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from model.compiler.codegen import tree

Code = TypeVar("Code")


def _is_node(code: object) -> bool:
    return is_dataclass(code) and not isinstance(code, tree.CodeType | tree.Constant | tree.Name)


def rewritten(code: Code, change: Callable[[Any], Any]) -> Code:
    """Applies `change` to every tuple and every node that has parts, innermost first."""
    given: Any = code
    if isinstance(given, tuple):
        given = change(tuple(rewritten(each, change) for each in given))
    elif _is_node(given):
        given = change(type(given)(*(rewritten(getattr(given, x.name), change) for x in fields(given))))
    result: Code = given
    return result


def nodes(code: Any) -> Iterator[object]:
    if isinstance(code, tuple):
        for each in code:
            yield from nodes(each)
    elif is_dataclass(code) and not isinstance(code, tree.CodeType):
        yield code
        for field in fields(code) if _is_node(code) else ():
            yield from nodes(getattr(code, field.name))


def with_empty_defaults(function: tree.Function, records: Mapping[str, tree.Record]) -> tree.Function:
    """Writes out each empty list or map that a record would get by default, so that it can be pooled."""

    def fill(code: object) -> object:
        if not isinstance(code, tree.NewRecord):
            return code
        empty = (
            (each.name, replace(each.default))
            for each in records[code.type.name].fields
            if isinstance(each.default, tree.NewList | tree.NewMap) and each.name not in dict(code.fields)
        )
        return replace(code, fields=(*code.fields, *empty))

    return rewritten(function, fill)


def with_wrappers_inlined(function: tree.Function, functions: Mapping[str, tree.Function]) -> tree.Function:
    """A function that only wraps its argument in a record has no machine. In its caller, it can be pooled."""

    def inline(code: object) -> object:
        match code:
            case tree.Invoke(_, tree.Name(_, name), (given,)) if name in functions:
                [parameter], body = functions[name].parameters, functions[name].body
                match body:
                    case (tree.Return(tree.NewRecord() as made),) if _names(made) == [parameter]:
                        return rewritten(made, lambda part: _with_replaced(part, parameter, given))
        return code

    return rewritten(function, inline)


def _names(code: object) -> list[tree.Name]:
    return [each for each in nodes(code) if isinstance(each, tree.Name)]


def _with_replaced(code: object, old: tree.Term, new: tree.Term) -> object:
    return tuple(new if each == old else each for each in code) if isinstance(code, tuple) else code


def with_entries_made_only_to_record(function: tree.Function) -> tree.Function:
    """The engine describes each input before it asks whether anything is being recorded. This asks first."""

    def guard(code: object) -> object:
        match code:
            case tree.Perform(
                tree.Invoke(_, tree.Name(_, "record_input" | "record_answer"), (m, tree.NewMap()))
            ):
                observers = tree.Member(tree.CodeType("Observers", optional=True), m, "observers")
                is_observed = tree.Apply(tree.BOOL, "is not", (observers, tree.Constant(tree.NONE, None)))
                return tree.Branch(((is_observed, (code,)),))
        return code

    return rewritten(function, guard)


def with_answers_checked_once(function: tree.Function) -> tree.Function:
    """Joins an answer of the host with the quick check after it, since C# inlines its own quick check."""

    def join(code: object) -> object:
        if not isinstance(code, tuple):
            return code
        joined: list[object] = []
        for each in code:
            match joined[-1:], each:
                case (
                    [tree.Declare(local, asked)],
                    tree.Store(_, tree.Apply(_, "accept int" | "accept float", (_, tree.Invoke() as check))),
                ):
                    arguments = tuple(asked if given == local else given for given in check.arguments)
                    joined[-1] = tree.Declare(local, replace(check, arguments=arguments))
                case _:
                    joined.append(each)
        return tuple(joined)

    return rewritten(function, join)
