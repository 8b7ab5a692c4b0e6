"""Whether the text that the user's code is making can only be printed, and so decides nothing."""

import ast
import dis
import sys
from functools import lru_cache
from types import CodeType

from theory.symbolic.rewriting import source_of
from theory.symbolic.runs import current

_PRINTERS = frozenset(
    """print pprint pp display echo log debug info warn warning error exception critical
    set_description set_postfix""".split()  # noqa: SIM905
)
_STREAMS = ("sys.stdout.write", "sys.stderr.write", "tqdm.write")


def is_only_printed() -> bool:
    """Of the statement that is running. A `__repr__` or a `__str__` answers as its caller does."""
    frame, owns = sys._getframe(1), current.executor.project.owns
    while frame.f_back and (
        not owns(frame.f_code.co_filename)
        or frame.f_code.co_name in ("__repr__", "__str__", "__format__", "__create_fn__")
    ):
        frame = frame.f_back
    return _prints(frame.f_code, frame.f_code.co_filename, frame.f_lineno)


@lru_cache(maxsize=1024)
def _prints(code: CodeType, file: str, line: int) -> bool:
    try:
        tree = ast.parse(source_of(file))
    except SyntaxError:
        tree = ast.parse("")
    here = [each for each in _statements(tree) if each.lineno <= line <= (each.end_lineno or 0)]
    if not here:  # there is no source
        on_line = (x for x in dis.get_instructions(code) if x.positions and x.positions[0] == line)
        return any(x.argval == "print" for x in on_line)
    functions = (x for x in ast.walk(tree) if isinstance(x, ast.FunctionDef))
    around = [x for x in functions if x.lineno <= line <= (x.end_lineno or 0)]
    return all(_is_output(each) or _is_kept_for_output(each, around) for each in here)


def _statements(tree: ast.AST) -> list[ast.stmt]:
    """Those that hold no others."""
    return [x for x in ast.walk(tree) if isinstance(x, ast.stmt) and not hasattr(x, "body")]


def _is_output(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(function)):
            name = ast.unparse(function)
            return name.rpartition(".")[2] in _PRINTERS or name in _STREAMS
    return isinstance(statement, ast.Raise)


def _is_kept_for_output(statement: ast.stmt, around: list[ast.FunctionDef]) -> bool:
    """The text goes into a local variable that nothing but output reads."""
    if not around or (name := _receiver(statement)) is None:
        return False
    harmless = [x for x in _statements(around[0]) if _is_output(x) or _receiver(x) == name]
    inside = {id(node) for each in harmless for node in ast.walk(each)}
    uses = [x for x in ast.walk(around[0]) if isinstance(x, ast.Name) and x.id == name]
    values = [x.value for x in harmless if isinstance(x, ast.Assign)]
    is_own = bool(values) and not any(
        isinstance(x, ast.Name | ast.Attribute | ast.Subscript) for x in values
    )
    is_shared = any(isinstance(x, ast.Global) and name in x.names for x in ast.walk(around[0]))
    return is_own and not is_shared and all(id(x) in inside for x in uses)


def _receiver(statement: ast.stmt) -> str | None:
    match statement:
        case (
            ast.Assign([ast.Name(name)])
            | ast.AugAssign(ast.Name(name))
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append")))
        ):
            return name
    return None
