"""Terms and conditions as readable mathematics."""

from fractions import Fraction
from typing import Any

from flint import fmpq

MAX_LENGTH = 2000  # shared subterms can make the full text exponentially long

_OR, _AND, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(7)
_RELATIONS = {"<=": "≤", "<": "<", "==": "=", "!=": "≠"}
_REVERSED = {"<=": "≥", "<": ">", "==": "=", "!=": "≠"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def show(nodes: list[Any]) -> str:
    """The text of the last node, whose parts come before it. A very long text is shortened."""
    writer = _Writer()
    return [writer.text(each) for each in nodes][-1]


def _digits(x: Fraction | int) -> str:
    return str(fmpq(*x.as_integer_ratio()))


class _Writer:
    def __init__(self) -> None:
        self.written: dict[Any, tuple[str, int]] = {}

    def text(self, node: Any, least: int = _OR) -> str:
        """The node's text, in brackets if it binds less tightly than `least`."""
        if node not in self.written:
            text, binding = self._write(node)
            if len(text) > MAX_LENGTH:
                text = f"{text[: MAX_LENGTH // 2]} … {text[-MAX_LENGTH // 4 :]}"
            self.written[node] = text, binding
        text, binding = self.written[node]
        return text if binding >= least else f"({text})"

    def _write(self, node: Any) -> tuple[str, int]:
        if node.op not in (*_RELATIONS, "and", "or"):
            return self._term(node)
        if node.op in _RELATIONS:
            left, right = map(self.text, node.args)
            if node.args[0].op == "constant":
                return f"{right} {_REVERSED[node.op]} {left}", _RELATION
            return f"{left} {_RELATIONS[node.op]} {right}", _RELATION
        if not node.args:
            return "true" if node.op == "and" else "false", _ATOM
        parts = (self.text(arg, _RELATION) for arg in node.args)
        return f" {node.op} ".join(parts), _AND if node.op == "and" else _OR

    def _term(self, node: Any) -> tuple[str, int]:
        match node.op, node.args:
            case "variable", _:
                return node.name, _ATOM
            case "pi", _:
                return "π", _ATOM
            case "constant", _:
                text = _digits(node.data).replace("-", "−")
                return text, _SUM if node.data < 0 else _ATOM if node.integer else _PRODUCT
            case "add", _:
                parts = sorted(map(self.text, node.args), key=lambda text: text[0] == "−")
                return " + ".join(parts).replace("+ −", "− "), _SUM
            case "mul", _:
                return self._quotient(node)
            case "pow", (base,):
                return self._quotient(node) if node.data < 0 else self._power(base, node.data)
            case "power", (base, exponent):
                return f"{self.text(base, _ATOM)}^{self.text(exponent, _ATOM)}", _POWER
            case "exp", (x,) if x.value == 1:
                return "e", _ATOM
            case "abs", (x,):
                return f"|{self.text(x)}|", _ATOM
            case "floor", (x,):
                return f"⌊{self.text(x)}⌋", _ATOM
            case "if", _:
                return "(if {} then {} else {})".format(*map(self.text, node.args)), _ATOM
        name = "ln" if node.op == "log" else node.op
        return f"{name}({', '.join(map(self.text, node.args))})", _ATOM

    def _power(self, base: Any, k: Fraction) -> tuple[str, int]:
        text = self.text(base, _ATOM)
        if k.denominator == 1:
            return text + str(k).translate(_RAISED), _POWER
        return f"√{text}" if 2 * k == 1 else f"{text}^({k})", _POWER

    def _quotient(self, node: Any) -> tuple[str, int]:
        weight, top, bottom = Fraction(1), [], []
        for each in node.args if node.op == "mul" else [node]:
            if each.op == "constant":
                weight = each.data
            elif each.op == "pow" and each.data < 0:
                base, k = each.args[0], -each.data
                bottom.append(self.text(base, _POWER) if k == 1 else self._power(base, k)[0])
            else:
                top.append(self.text(each, _POWER))
        for side, number in (top, abs(weight.numerator)), (bottom, weight.denominator):
            if number != 1:
                side.insert(0, _digits(number))
        text = "·".join(top) or "1"
        if bottom:
            text += f"/{bottom[0]}" if len(bottom) == 1 else f"/({'·'.join(bottom)})"
        return (f"−{text}", _SUM) if weight < 0 else (text, _PRODUCT)
