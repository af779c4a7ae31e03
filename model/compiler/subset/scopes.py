"""The names and types that code in the subset can see."""

import ast
from collections import ChainMap
from dataclasses import dataclass, field, replace

from model.compiler.codegen.tree import BOOL, FLOAT, INT, NONE, TEXT, CodeType

_SCALARS = {"bool": BOOL, "int": INT, "float": FLOAT, "str": TEXT}


class SubsetError(SyntaxError):
    """The engine's core uses something that cannot be printed in every language."""

    def __init__(self, node: ast.AST, cause: str) -> None:
        super().__init__(cause)
        self.lineno = getattr(node, "lineno", None)


def outside_subset(node: ast.AST) -> SubsetError:
    return SubsetError(node, f"{ast.unparse(node).splitlines()[0][:60]} is outside the engine's subset")


@dataclass
class Namespace:
    """All of the core's modules share one, as they do in an export."""

    opaque: set[str] = field(default_factory=set)
    """The types that each language's primitives define."""
    aliases: dict[str, ast.expr] = field(default_factory=dict)
    records: dict[str, dict[str, CodeType]] = field(default_factory=dict)
    defaulted: dict[str, set[str]] = field(default_factory=dict)
    """By record, the fields whose default is not None."""
    values: ChainMap[str, CodeType] = field(default_factory=ChainMap)
    """Functions and constants, and in front of them the locals of each open block."""

    def type_of(self, node: ast.expr | None, owner: ast.AST | None = None) -> CodeType:
        match node:
            case None:
                raise SubsetError(owner or ast.Pass(), "a type annotation is missing")
            case ast.Constant(value=None):
                return NONE
            case ast.Constant(value=str(name)):
                return self.type_of(ast.copy_location(ast.Name(name), node))
            case ast.Name(id=name) if name in _SCALARS:
                return _SCALARS[name]
            case ast.Name(id=name) if name in self.opaque or name in self.records:
                return CodeType(name)
            case ast.Name(id=name) if name in self.aliases:
                return self.type_of(self.aliases[name])
            case ast.BinOp(left=inner, op=ast.BitOr(), right=ast.Constant(value=None)):
                return replace(self.type_of(inner), optional=True)
            case ast.Subscript(value=ast.Name(id="Literal")):
                return TEXT
            case ast.Subscript(value=ast.Name(id="list"), slice=item):
                return CodeType("list", (self.type_of(item),))
            case ast.Subscript(value=ast.Name(id="dict"), slice=ast.Tuple(elts=[key, value])):
                if self.type_of(key) not in (INT, TEXT):
                    raise SubsetError(node, "a map is keyed by text or int")
                return CodeType("map", (self.type_of(key), self.type_of(value)))
            case ast.Subscript(value=ast.Name(id="Callable"), slice=ast.Tuple(elts=[ast.List(taken), given])):
                return CodeType("function", tuple(map(self.type_of, (*taken, given))))
        raise outside_subset(node)

    def signature(self, function: ast.FunctionDef) -> CodeType:
        taken = (self.type_of(each.annotation, function) for each in function.args.args)
        return CodeType("function", (*taken, self.type_of(function.returns, function)))
