"""Finds the loop that alone reads a sorted list, if all that it does is to update a few variables.

That is how a greedy algorithm is written. The loop's body is then a function of the variables and
an item, and `skipping` can try it on two items that swap, without running the rest.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from theory.symbolic.rewriting import compiled, source_of

PURE = ("abs", "float", "int", "len", "max", "min")

_ALLOWED = (
    *(ast.Assign, ast.AugAssign, ast.If, ast.Continue, ast.Break, ast.Pass, ast.Name, ast.Constant),
    *(ast.Tuple, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript),
    *(ast.Attribute, ast.Call, ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
)
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_TEMPLATE = """
def body(__stopped, {names}, __item):
    if __stopped:
        return __stopped, {names}
    __target = __item
    for __once in (0,):
        pass
    else:
        return False, {names}
    return True, {names}
"""


class Loop(NamedTuple):
    """`code` defines `body(*state, item) -> state`. A state starts with whether the loop broke."""

    code: CodeType
    lines: range  # of the expression that it goes through
    variables: tuple[str, ...]
    totals: tuple[int, ...]  # the places in a state of those that are updated in place
    read: tuple[str, ...]


Destination = Loop | tuple[str, int] | None  # or the name of a function, and an argument's place


def reader_of(frame: FrameType, name: str) -> Loop | None:
    """The loop that reads the result of the call of this name that the frame is making."""
    code = frame.f_code
    found = _destination(code, code.co_filename, frame.f_lineno, name)
    if isinstance(found, Loop | None):
        return found
    helper, place = frame.f_globals.get(found[0]), found[1]
    if type(helper) is not FunctionType or place >= helper.__code__.co_argcount:
        return None
    return _parameter(helper.__code__, helper.__code__.co_filename, place)


@lru_cache(maxsize=1024)
def _destination(code: CodeType, file: str, line: int, name: str) -> Destination:
    if not (scope := _Scope.of(code, file)):
        return None
    calls = [
        x
        for x in ast.walk(scope.function)
        if isinstance(x, ast.Call) and x.lineno <= line <= (x.end_lineno or 0)
        if ast.unparse(x.func).rpartition(".")[2] == name
    ]
    if len(calls) != 1 or not scope.is_own(call := calls[0]):
        return None
    match scope.parents[call], call.func:
        case ast.Expr(), ast.Attribute(ast.Name(variable) as owner, "sort"):
            return scope.follow_variable(variable, sorted_at=owner)
        case ast.Assign([ast.Name(variable)]), _:
            return scope.follow_variable(variable)
    return scope.follow(call)


@lru_cache(maxsize=1024)
def _parameter(code: CodeType, file: str, place: int) -> Loop | None:
    scope = _Scope.of(code, file)
    found = scope and scope.follow_variable(code.co_varnames[place])
    return found if isinstance(found, Loop) else None


class _Scope:
    def __init__(self, function: ast.FunctionDef, code: CodeType, source: str) -> None:
        self.function, self.code, self.source = function, code, source
        self.parents = {x: node for node in ast.walk(function) for x in ast.iter_child_nodes(node)}

    @classmethod
    def of(cls, code: CodeType, file: str) -> _Scope | None:
        try:
            tree = ast.parse(source := source_of(file))
        except SyntaxError:
            return None
        for node in ast.walk(tree):
            if not isinstance(node, ast.FunctionDef) or node.name != code.co_name:
                continue
            if code.co_firstlineno == min([node.lineno, *(x.lineno for x in node.decorator_list)]):
                names = {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}
                is_open = names & {"locals", "vars", "eval", "exec"}
                return None if is_open else cls(node, code, source)
        return None

    def is_own(self, node: ast.AST) -> bool:
        """It is not in a nested function or a comprehension."""
        return not any(isinstance(x, _FUNCTIONS + _COMPREHENSIONS) for x in self._around(node))

    def follow_variable(self, name: str, sorted_at: ast.Name | None = None) -> Destination:
        if name not in self.code.co_varnames or name in self.code.co_cellvars:
            return None
        uses = [x for x in ast.walk(self.function) if isinstance(x, ast.Name) and x.id == name]
        stores = [self.parents[x] for x in uses if not isinstance(x.ctx, ast.Load)]
        reads = [x for x in uses if isinstance(x.ctx, ast.Load) and x is not sorted_at]
        if sorted_at:  # nothing else may hold the list
            if name in self.code.co_varnames[: self.code.co_argcount + self.code.co_kwonlyargcount]:
                return None
            if not all(map(_makes_a_list, stores)) or self._is_repeated(sorted_at):
                return None
            reads = [x for x in reads if x.lineno > sorted_at.lineno or not self._is_appended(x)]
        if len(reads) != 1 or any(isinstance(x, ast.AugAssign) for x in stores):
            return None
        return self.follow(reads[0])

    def follow(self, node: ast.expr) -> Destination:
        match self.parents[node]:
            case ast.For() as loop if loop.iter is node:
                return self._compiled(loop)
            case ast.Call(ast.Name(helper), args) if node in args and self.is_own(node):
                is_local = helper in (*self.code.co_varnames, *self._shared())
                if not is_local and not any(isinstance(x, ast.Starred) for x in args):
                    return helper, args.index(node)
        return None

    def _compiled(self, loop: ast.For) -> Loop | None:
        nodes = [x for part in (loop.target, *loop.body) for x in ast.walk(part)]
        if not all(map(_is_pure, nodes)):
            return None
        names = [x for x in nodes if isinstance(x, ast.Name)]
        stored = [x for x in names if isinstance(x.ctx, ast.Store)]
        variables = tuple(sorted({x.id for x in stored}))
        if not variables or not {*variables} <= {*self.code.co_varnames, *self.code.co_cellvars}:
            return None
        totals = {x.id for x in stored if isinstance(self.parents[x], ast.AugAssign)}
        if any(x.id in totals and not isinstance(self.parents[x], ast.AugAssign) for x in stored):
            return None
        function: Any = ast.parse(_TEMPLATE.format(names=", ".join(variables))).body[0]
        function.body[1].targets = [deepcopy(loop.target)]
        function.body[2].body = deepcopy(loop.body)
        return Loop(
            compiled([function], self.source, self.code.co_filename),
            range(loop.iter.lineno, (loop.iter.end_lineno or 0) + 1),
            variables,
            tuple(1 + variables.index(name) for name in totals),
            tuple({x.id for x in names} - {*variables}),
        )

    def _shared(self) -> tuple[str, ...]:
        return *self.code.co_cellvars, *self.code.co_freevars

    def _is_appended(self, node: ast.Name) -> bool:
        return getattr(self.parents[node], "attr", None) == "append"

    def _is_repeated(self, node: ast.AST) -> bool:
        """A second stable sort would read the order that the first one left."""
        return any(isinstance(x, ast.For | ast.While) for x in self._around(node))

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        while (node := self.parents[node]) is not self.function:
            yield node


def _makes_a_list(statement: ast.AST) -> bool:
    match statement:
        case ast.Assign([ast.Name()], ast.List() | ast.ListComp() | ast.Call(ast.Name("list"))):
            return True
    return False


def _is_pure(node: ast.AST) -> bool:
    match node:
        case ast.Call(function):
            return isinstance(function, ast.Name) and function.id in PURE
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return False
    return isinstance(node, _ALLOWED)
