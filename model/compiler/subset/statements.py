"""Reads the subset's statements, with the comments between them."""

import ast
from collections.abc import Iterator, Sequence

from model.compiler.codegen import tree
from model.compiler.subset.expressions import ExpressionReader
from model.compiler.subset.scopes import Namespace, SubsetError, outside_subset


class StatementReader:
    def __init__(self, names: Namespace, source: str) -> None:
        self.names, self.expressions, self.lines = names, ExpressionReader(names), source.splitlines()

    def block(self, nodes: Sequence[ast.stmt], *given: tree.Name) -> tree.Body:
        """`given` are the locals that the block starts with."""
        outer = self.names.values
        self.names.values = outer.new_child({each.name: each.type for each in given})
        body = tuple(each for node in nodes for each in (*self._remarks(node), self._statement(node)))
        self.names.values = outer
        return body

    def _remarks(self, node: ast.stmt) -> Iterator[tree.Remark]:
        first = node.lineno - 1
        while self.lines[first - 1].lstrip().startswith("#"):
            first -= 1
        for line in self.lines[first : node.lineno - 1]:
            yield tree.Remark(line.strip().removeprefix("#").strip())

    def _statement(self, node: ast.stmt) -> tree.Instruction:
        read, test = self.expressions.read, self.expressions.test
        match node:
            case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation, value=ast.expr() as value):
                return self._declare(node, tree.Name(self.names.type_of(annotation), name), read(value))
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name not in self.names.values:
                term = read(value)
                return self._declare(node, tree.Name(term.type, name), term)
            case ast.Assign(targets=[target], value=value):
                return tree.Store(self._target(target), read(value))
            case ast.AugAssign(target=target, op=operator, value=value) if read(target).type.name != "list":
                place = self._target(target)
                return tree.Store(place, self.expressions.arithmetic(place, operator, read(value)))
            case ast.Expr(value=ast.Call() as call):
                return tree.Perform(read(call))
            case ast.If():
                return self._branch(node)
            case ast.While(test=condition, body=body, orelse=[]):
                return tree.While(test(condition), self.block(body))
            case ast.For(target=ast.Name(id=name), orelse=[]) if name not in self.names.values:
                return self._loop(node, name)
            case ast.Try(body=[attempt], handlers=[handler], orelse=[], finalbody=[]):
                return self._protect(attempt, handler)
            case ast.Return(value=value):
                return tree.Return(read(value) if value else None)
            case ast.Break():
                return tree.Break()
        raise outside_subset(node)

    def _declare(self, node: ast.stmt, local: tree.Name, value: tree.Term) -> tree.Declare:
        if local.name in self.names.values:
            raise SubsetError(node, f"{local.name} is already a name here")
        self.names.values[local.name] = local.type
        return tree.Declare(local, value)

    def _target(self, node: ast.expr) -> tree.Term:
        term = self.expressions.read(node)
        if isinstance(term, tree.Name) and term.name in self.names.values.maps[-1]:
            raise SubsetError(node, f"{term.name} is the name of a function or a constant")
        if not isinstance(term, tree.Name | tree.Member | tree.Item):
            raise outside_subset(node)
        return term

    def _branch(self, node: ast.If) -> tree.Branch:
        cases, rest = [], list[ast.stmt]([node])
        while len(rest) == 1 and isinstance(case := rest[0], ast.If) and case.col_offset == node.col_offset:
            cases.append((self.expressions.test(case.test), self.block(case.body)))
            rest = case.orelse
        return tree.Branch(tuple(cases), self.block(rest))

    def _loop(self, node: ast.For, name: str) -> tree.Instruction:
        match node.iter:
            case ast.Call(func=ast.Name(id="range"), args=[_] | [_, _] as limits):
                start, stop = (tree.Constant(tree.INT, 0), *map(self.expressions.read, limits))[-2:]
                local = tree.Name(tree.INT, name)
                return tree.ForRange(local, start, stop, self.block(node.body, local))
        items = self.expressions.read(node.iter)
        if items.type.name != "list":
            raise SubsetError(node, "`for` takes a list; a map has no order, so write sorted(map)")
        local = tree.Name(items.type.arguments[0], name)
        return tree.ForEach(local, items, self.block(node.body, local))

    def _protect(self, attempt: ast.stmt, handler: ast.ExceptHandler) -> tree.Protect:
        if handler.name and handler.type and ast.unparse(handler.type) == "BaseException":
            body = self.block(handler.body, tree.Name(tree.CodeType("Error"), handler.name))
            match self.block([attempt])[-1]:
                case tree.Perform(tree.Invoke() as call):
                    return tree.Protect(call, None, handler.name, body)
                case tree.Store(tree.Name() as result, tree.Invoke() as call):
                    return tree.Protect(call, result, handler.name, body)
        raise SubsetError(attempt, "`try` holds one call, and catches `BaseException as error`")
