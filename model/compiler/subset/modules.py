"""Reads whole modules of the subset: type aliases, constants, records and functions."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from itertools import pairwise

from model.compiler.codegen import tree
from model.compiler.subset.scopes import Namespace, SubsetError, outside_subset
from model.compiler.subset.statements import StatementReader
from model.engine import core, link


@cache
def engine_core() -> tuple[tree.Module, ...]:
    return _read_engine([f"core/{name}" for name in core.MODULES])


@cache
def engine_link() -> tuple[tree.Module, ...]:
    """The live link. It shares the core's namespace, and is printed into a file of its own."""
    paths = [*(f"core/{name}" for name in core.MODULES), *(f"link/{name}" for name in link.MODULES)]
    return _read_engine(paths)[len(core.MODULES) :]


def _read_engine(paths: list[str]) -> tuple[tree.Module, ...]:
    folder = files("model.engine")
    sources = {path: folder.joinpath(f"{path}.py").read_text("utf-8") for path in paths}
    return read_modules(sources, folder.joinpath("primitives.py").read_text("utf-8"))


def read_modules(sources: Mapping[str, str], primitives: str) -> tuple[tree.Module, ...]:
    """Of `primitives`, only the types and signatures are read. Raises `SubsetError`."""
    names, parsed = Namespace(), {name: ast.parse(source) for name, source in sources.items()}
    declarations = ast.parse(primitives)
    for node in ast.walk(declarations):
        match node:
            case ast.AnnAssign(target=ast.Name(id=name), annotation=ast.Name(id="TypeAlias")):
                names.opaque.add(name)
    for name, module in parsed.items():
        with _naming(name):
            _declare_types(names, module)
    for node in declarations.body:
        if isinstance(node, ast.FunctionDef):
            names.values[node.name] = names.signature(node)
    for name, module in parsed.items():
        with _naming(name):
            _declare_values(names, module)
    modules = []
    for name, module in parsed.items():
        with _naming(name):
            definitions = _definitions(StatementReader(names, sources[name]), module)
            modules.append(tree.Module(ast.get_docstring(module) or "", tuple(definitions)))
    return tuple(modules)


@contextmanager
def _naming(module: str) -> Iterator[None]:
    try:
        yield
    except SubsetError as error:
        error.filename = f"{module}.py"
        raise


def _declare_types(names: Namespace, module: ast.Module) -> None:
    for node in module.body:
        match node:
            case ast.ClassDef(name=name, bases=[]):
                names.records[name] = {}
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                names.aliases[name] = value


def _declare_values(names: Namespace, module: ast.Module) -> None:
    for node in module.body:
        match node:
            case ast.ClassDef(name=name, bases=[]):
                fields = {ast.unparse(x.target): x for x in node.body if isinstance(x, ast.AnnAssign)}
                names.records[name] = {key: names.type_of(each.annotation) for key, each in fields.items()}
                defaults = {key: ast.unparse(each.value) for key, each in fields.items() if each.value}
                names.defaulted[name] = {key for key, text in defaults.items() if text != "None"}
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                if name in names.values:
                    raise SubsetError(node, f"{name} is defined twice, and all modules share one namespace")
                if isinstance(node, ast.FunctionDef):
                    names.values[name] = names.signature(node)
                else:
                    names.values[name] = names.type_of(node.annotation)


def _definitions(reader: StatementReader, module: ast.Module) -> Iterator[tree.Definition]:
    for node in module.body:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.If(test=ast.Name(id="TYPE_CHECKING")) | ast.Assign():
                pass
            case ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                yield tree.Declare(tree.Name(reader.names.values[name], name), reader.expressions.read(value))
            case ast.ClassDef(bases=[]):
                yield tree.Record(node.name, tuple(_fields(reader, node)), ast.get_docstring(node) or "")
            case ast.FunctionDef(decorator_list=[], args=ast.arguments(defaults=[], vararg=None, kwarg=None)):
                yield _function(reader, node)
            case _:
                raise outside_subset(node)


def _function(reader: StatementReader, node: ast.FunctionDef) -> tree.Function:
    *taken, result = reader.names.values[node.name].arguments
    parameters = tuple(tree.Name(kind, each.arg) for kind, each in zip(taken, node.args.args, strict=True))
    for each in parameters:
        if each.name in reader.names.values:
            raise SubsetError(node, f"{each.name} is the name of a function or a constant")
    description = ast.get_docstring(node) or ""
    body = reader.block(node.body[1:] if description else node.body, *parameters)
    return tree.Function(node.name, parameters, result, body, description)


def _fields(reader: StatementReader, record: ast.ClassDef) -> Iterator[tree.RecordField]:
    for node, following in pairwise([*record.body, ast.Pass()]):
        if isinstance(node, ast.AnnAssign):
            name, kind = ast.unparse(node.target), reader.names.type_of(node.annotation)
            described = isinstance(following, ast.Expr) and ast.literal_eval(following.value)
            yield tree.RecordField(name, kind, _default(reader, kind, node.value), described or "")
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            raise SubsetError(node, "a record has fields, and no methods")


def _default(reader: StatementReader, kind: tree.CodeType, node: ast.expr | None) -> tree.Term | None:
    match node and ast.unparse(node):
        case "field(default_factory=list)":
            return tree.NewList(kind, ())
        case "field(default_factory=dict)":
            return tree.NewMap(kind, ())
    return reader.expressions.read(node) if node else None
